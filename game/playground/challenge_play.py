"""One challenge being played."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

import pygame

from game.language import _
from game.numbers import percent
from game.plane.diagnosis import diagnose
from game.playground.bench import Bench
from game.playground.challenges import Attempt, Challenge
from game.playground.dials import SLIDER, Dials, speed_slider
from game.playground.mode import Mode
from game.report import Report
from game.scheduler import Job
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Panel, Widget, pressed


class ChallengePlay(Mode):
    """`record` hears of each new best, and `onward` leads to the next challenge."""

    def __init__(
        self, host: Host, challenge: Challenge, record: Callable[[int], object], back: Action, onward: Action
    ) -> None:
        self._host = host
        self._challenge = challenge
        self._record = record
        self._back = back
        self._onward = onward
        self.attempt = Attempt(challenge)
        self.bench = Bench(host, self.attempt.model, challenge.controls, self._report)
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
            self.bench.canvas.confetti.throw()

    def _report(self) -> Report:
        attempt, stars = self.attempt, self._challenge.stars
        learner = attempt.model.learner
        if attempt.stars() == len(stars):
            return Report("all stars", _("Every star is yours. Well done!"), "good", urgent=True)
        usual, score = diagnose(learner, attempt.model.running, editable=False), learner.score()
        wanted = stars[attempt.stars()].wording(learner).replace("\n", ", ")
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
        if self.bench.key(event):
            return True
        if pressed(event, pygame.K_ESCAPE):
            self._back()
        return False

    def structure(self) -> Hashable:
        return self.bench.structure()

    def build(self, area: Box) -> Iterator[Widget]:
        return self.bench.build(area, self._side_panel, self._banner)

    def _banner(self, box: Box) -> Iterator[Widget]:
        yield Panel(box)
        yield Label(box.inset(16, 0), _(self._challenge.goal), 17, bold=True, align="centre")

    def _side_panel(self, box: Box) -> Iterator[Widget]:
        challenge, model = self._challenge, self.attempt.model
        row, rest = box.cut_bottom(FINGER, 8)
        column = Column(rest, 6)
        yield Label(column.take(28, 4).inset(3, 0), _(challenge.title), 18, bold=True)
        if "dots" in challenge.controls:
            yield Label(column.take(88).inset(3, 0), _(challenge.goal), 16, wrap=True)
        for index in range(len(challenge.stars)):
            help = _("Each star also needs everything that the stars above it need.")
            yield Drawing(
                column.take(FINGER, 4),
                partial(self._star_state, index),
                _draw_star_row,
                f"star.{index}",
                help,
            )
        column.take(4)
        dials = Dials(model)
        offered = (
            ("rate", dials.rate, SLIDER),
            ("batch", dials.batch, SLIDER),
            ("strength", dials.strength, SLIDER),
            ("activation", dials.activation, FINGER),
            ("extras", dials.extras, 2 * FINGER + 4),
        )
        for control, dial, height in offered:
            if control in challenge.controls and column.rest.h >= height:
                yield from dial(column.take(height, 10))
        if "train" in challenge.controls and column.rest.h >= SLIDER:
            yield speed_slider(column.take(SLIDER), model)
        back, hint, onward = row.columns([1, 2.2, 1], 4)
        yield Button("back", back, "", self._back, _("Back to all the challenges."), icon="grid")
        show_hint = partial(self._host.notify, _(challenge.hint))
        yield Button(
            "hint", hint, _("Hint"), show_hint, _("Gives you a clue. It costs no stars."), icon="hint"
        )
        yield Button(
            "next",
            onward,
            "",
            self._onward,
            _("On to the next challenge."),
            icon="right",
            selected=self._is_done,
        )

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
