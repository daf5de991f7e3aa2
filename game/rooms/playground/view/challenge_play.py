"""One challenge being played."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

import pygame

from game.common.model.plane.diagnosis import diagnose
from game.common.model.report import Report
from game.common.model.settings import Setting
from game.common.view.controls import slider
from game.common.view.play import by_depth
from game.common.view.room import Mode
from game.rooms.playground.model.challenges import Challenge, ChallengeRun
from game.rooms.playground.model.settings import playground_settings
from game.rooms.playground.view.challenge_screen import ChallengeScreen
from game.rooms.playground.view.controls import activation_row, extra_inputs
from game.rooms.playground.view.dashboard import Dashboard
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import percent
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import DOWN, Column, Fitted, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card, pressed


class ChallengePlay(Mode):
    """`record` hears of each new best, and `onward` leads to the next challenge."""

    def __init__(
        self, host: Host, challenge: Challenge, record: Callable[[int], object], back: Action, onward: Action
    ) -> None:
        self._host, self._challenge = host, challenge
        self._record, self._back, self._onward = record, back, onward
        self.attempt = ChallengeRun(challenge)
        self.dashboard = Dashboard(host, self.attempt.model, challenge.controls, self._report)
        self.play = ChallengeScreen(host, self.attempt, self.dashboard, back, onward)
        self._watch = Job(self._award)
        self._awarded = 0

    def jobs(self) -> Sequence[Job]:
        return self.attempt.job, self._watch

    def start(self) -> None:
        if "train" in self._challenge.controls:
            self.attempt.model.start()

    def _award(self) -> None:
        self.attempt.stars()
        if self.attempt.best > self._awarded:
            self._awarded = self.attempt.best
            self._record(self._awarded)
            self.dashboard.confetti.throw()
            if not self._host.inside:
                self.play.award()
        if not self._host.inside:
            self.play.tick()

    def _report(self) -> Report:
        attempt, stars = self.attempt, self._challenge.stars
        learner = attempt.model.learner
        if attempt.stars() == len(stars):
            return Report("all stars", _("Every star is yours. Well done!"), "good", urgent=True)
        usual, score = diagnose(learner, attempt.model.running, editable=False), learner.score()
        wanted = stars[attempt.stars()].wording(learner, ", ")
        if "train" not in self._challenge.controls:
            words = _("Each weight tilts the line, and the bias shifts it. The next star needs: {wanted}.")
            return Report("by hand", words.format(wanted=wanted))
        if any(star.no_line for star in stars) and len(learner.dots) and learner.dots.clashes:
            words = _("Two colours on one spot would fool anyone, so that does not count. Erase one of them.")
            return Report("stacked", words, "trouble", urgent=True)
        if usual.kind in ("solved", "overfitting") and score.test_total:
            words = _("It gets {share} of the hollow dots right. The next star needs: {wanted}.")
            return Report(
                "next star", words.format(share=percent(score.test_right / score.test_total), wanted=wanted)
            )
        if usual.kind == "solved":
            words = _("Every dot is right. The next star needs: {wanted}.").format(wanted=wanted)
            return Report("next star", words, "good", urgent=True)
        # The usual advice names controls that a challenge may not have.
        if usual.kind == "line":
            return usual._replace(words=_("One straight line cannot do this."))
        if usual.kind == "stuck":
            return usual._replace(
                words=_("It is hardly getting better. Change something, or ask for a hint.")
            )
        return usual

    def key(self, event: pygame.Event) -> bool:
        if self.dashboard.key(event):
            return True
        if pressed(event, pygame.K_ESCAPE):
            self._back()
        return False

    def structure(self) -> Hashable:
        return self.dashboard.structure(), self.play.structure()

    def screen(self) -> Hashable:
        return self, self.play.burst

    def has_play(self) -> bool:
        return True

    def settings(self) -> Mapping[str, Setting]:
        return playground_settings(self.attempt.model)

    def layout(self, area: Box) -> Node:
        return by_depth(self._host, partial(self.play.layout, area), partial(self._inside, area))

    def _inside(self, area: Box) -> Node:
        banner = card(Label(_(self._challenge.goal), 17, bold=True, align="centre"), 16, 0)
        buttons = Row(
            Button("back", "", self._back, _("Back to all the challenges."), icon="grid"),
            Button(
                "hint",
                _("Hint"),
                partial(self._host.notify, _(self._challenge.hint)),
                _("Gives you a clue. It costs no stars."),
                icon="hint",
            ).share(2.2),
            Button(
                "next", "", self._onward, _("On to the next challenge."), icon="right", selected=self._is_done
            ),
            gap=4,
        )
        return self.dashboard.layout(area, Column(Fitted(self._side_panel), buttons.tall(FINGER)), banner)

    def _side_panel(self, box: Box) -> Node:
        challenge, settings = self._challenge, self.settings()
        help = _("Each star also needs everything that the stars above it need.")
        rows: list[Node | None] = [
            Label(_(challenge.title), 18, bold=True).inset(3, 0).tall(28),
            Label(_(challenge.goal), 16, wrap=True).inset(3, 0).tall(88, 6)
            if "dots" in challenge.controls
            else None,
            *(
                Drawing(partial(self._star_state, k), _draw_star_row, f"star.{k}", help).tall(FINGER)
                for k in range(len(challenge.stars))
            ),
            Space().tall(6),
        ]
        controls = {
            **{name: slider(settings[name]) for name in ("rate", "batch", "strength")},
            "activation": activation_row(settings),
            "extras": extra_inputs(settings).tall(2 * FINGER + 4),
            "train": slider(settings["speed"]),
        }
        for name, control in controls.items():
            if name in challenge.controls and (Column(*rows, control, gap=4).length(DOWN) or 0) <= box.h:
                rows.append(control.then(10))
        return Column(Column(*rows, gap=4), Space(), gap=0)

    def _is_done(self) -> bool:
        return self.attempt.best == len(self._challenge.stars)

    def _star_state(self, index: int) -> tuple[str, bool]:
        return self._challenge.stars[index].wording(self.attempt.model.learner), index < self.attempt.best


def _draw_star_row(paint: Painter, box: Box, state: tuple[str, bool]) -> None:
    words, earned = state
    paint.rounded(box, "control" if earned else "background", 10)
    star, text = box.inset(8, 2).cut_left(26, 8)
    paint.icon("star", star.centre, "accent" if earned else "rule", 26)
    paint.paragraph(words, text, 14, "text" if earned else "quiet", middle=True)
