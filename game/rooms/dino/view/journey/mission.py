"""One mission's screen."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import pygame

from game.common.view.confetti import Confetti
from game.common.view.hand import Hand, NextStep
from game.common.view.room import Mode
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.breeding import Breeding
from game.rooms.dino.model.journey.journey import Journey
from game.rooms.dino.model.journey.missions import Mission
from game.rooms.dino.model.player_dino import PlayerDino
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.view.art.scoreboard import headline_place
from game.rooms.dino.view.brain_panel import BrainPanel
from game.rooms.dino.view.buttons import MAP, run_button
from game.rooms.dino.view.journey.mission_controls import mission_controls
from game.rooms.dino.view.journey.mission_scene import MissionScene, below_cards
from game.rooms.dino.view.journey.prize import Prize
from game.rooms.dino.view.parents import parents_shown
from game.rooms.dino.view.progress_panel import ProgressPanel
from game.rooms.dino.view.sounds import play_cues
from game.scheduler import Job
from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Node, Overlay, Row
from game.ui.screen import Host
from game.ui.widget import Label, Live, card, pressed


class MissionScreen(Mode):
    """`go` opens the mission of that name or, with None, the map. `adopt` makes a winner `mine`."""

    def __init__(
        self,
        host: Host,
        journey: Journey,
        name: str,
        mission: Mission,
        go: Callable[[str | None], None],
        mine: PlayerDino,
        adopt: Callable[[SavedDino], None],
    ) -> None:
        self._host, self._journey, self.name, self._go = host, journey, name, go
        self.attempt = attempt = MissionAttempt(mission, host.seed)
        self._mine, self._adopt, attempt.dino.look = mine, adopt, mine.look
        number = journey.names.index(name) + 1 if name in journey.names else 0
        self.scene = MissionScene(attempt, number, journey.won_in(name))
        self._brain, self._progress = BrainPanel(attempt), ProgressPanel(attempt)
        self._confetti, self._hand = Confetti(host.seed), Hand(host, self._next_step)
        self._watch = Job(self._react)
        self._prize: Prize | None = None
        self._won_before = journey.won
        # The test that has been seen to its end, and the choices that last earned nothing.
        self._judged: object = None
        self._failed: Hashable = None
        self._hinting = False

    def jobs(self) -> Sequence[Job]:
        return self.attempt.job, self._watch

    def start(self) -> None:
        self.attempt.start()

    def has_play(self) -> bool:
        return True

    def screen(self) -> Hashable:
        return self, self._celebrating

    @property
    def _choices(self) -> Hashable:
        return tuple(self.attempt.picks), frozenset(self.attempt.senses)

    @property
    def _celebrating(self) -> bool:
        return self._prize is not None and self.attempt.game is self._judged

    def _react(self) -> None:
        attempt = self.attempt
        play_cues(self._host.speaker, attempt)
        self._journey.record(self.name, attempt.stars)
        if attempt.phase != "done" or attempt.game is self._judged:
            return
        self._judged, self.scene.best_stars = attempt.game, max(self.scene.best_stars, attempt.stars)
        totals = range(self._won_before + 1, self._journey.won + 1)
        self._prize, self._won_before = None, self._journey.won
        if attempt.stars:
            self._prize = Prize(self._host, attempt, self._mine, self._adopt, totals)
            self._confetti.throw()
            self._host.focus("next")
        else:
            # The second failure brings the hint unasked.
            self._hinting |= self._failed is not None
            self._failed = self._choices
            self._host.speaker.play("hmm")

    def _next_step(self) -> NextStep | None:
        attempt = self.attempt
        if self._celebrating:
            return NextStep("next", patience=9)
        if attempt.asking:
            box = self._host.box_of(self._good_answer()) if attempt.method.rounds <= 1 else None
            return NextStep(box.at(0.6, 0.35), _("Your turn!"), 6) if box else None
        if attempt.running:
            is_late = (
                attempt.mission.is_live and not attempt.game and not attempt.steered and attempt.spent > 0.3
            )
            return NextStep(self._another_choice(), _("You can step in now."), 4) if is_late else None
        if self._failed == self._choices and self._another_choice() and not attempt.mission.is_live:
            return NextStep(self._another_choice(), _("Try another choice."), 2)
        return NextStep("train", patience=4)

    def _good_answer(self) -> str:
        method = self.attempt.method
        if isinstance(method, Breeding):
            points = [points for _parent, points in method.candidates]
            return f"pick.{points.index(max(points)) + 1}"
        return "thumb_up" if method.streak else "thumb_down"

    def _another_choice(self) -> str:
        """The name of a control that would change something, which need not be the right one."""
        attempt, mission = self.attempt, self.attempt.mission
        if mission.decisions:
            return f"option.1.{attempt.picks[0] % len(mission.decisions[0].options) + 1}"
        if mission.senses and attempt.senses:
            # Each failure leads on to the next sense, so following the hand tries them all.
            offered = mission.senses.offered
            start = offered.index(attempt.senses[-1])
            others = (name for name in (*offered[start:], *offered) if name not in attempt.senses)
            return f"see.{next(others, offered[start])}"
        return "new_course" if mission.new_courses else ""

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self._go(None)
        elif pressed(event, pygame.K_p) or (pressed(event, pygame.K_SPACE) and self._is_between_tries):
            self.attempt.toggle()
        else:
            return self.scene.steer(event)
        return True

    @property
    def _is_between_tries(self) -> bool:
        return self.attempt.phase == "done" and not self._celebrating

    def structure(self) -> Hashable:
        attempt = self.attempt
        pages = self._progress.view, self._hinting, self._celebrating, self._prize and self._prize.structure()
        return (
            attempt.activity,
            attempt.phase,
            attempt.asking,
            attempt.plan.asks and attempt.running,
            attempt.method.courses * attempt.plan.asks,
            tuple(attempt.picks),
            parents_shown(attempt.activity),
            pages,
        )

    def layout(self, area: Box) -> Node:
        stage = Overlay(self.scene, self._confetti, self.scene.pads(), self._hint())
        inside, upright = self._host.inside, area.is_upright
        if self._prize and self._celebrating:
            prize = self._prize.layout(
                partial(self._go, self._journey.after(self.name)), partial(self._go, None)
            )
            page: Node = (
                Column(stage, prize.tall(580), gap=GAP) if upright else Row(stage, prize.wide(430), gap=GAP)
            )
            return Overlay(page, self._hand)
        attempt = self.attempt
        controls = mission_controls(self._host, attempt, inside or upright)
        if inside:
            last = Column(controls, self._buttons(tall=False).tall(52))
            panels = Row(
                self._brain.layout().share(452), self._progress.layout().share(350), last.share(422), gap=GAP
            )
            page = Column(stage, panels.tall(308), gap=GAP)
        elif upright:
            page = Column(
                stage,
                controls.tall(240 if attempt.mission.has_choices or attempt.plan.asks else 150),
                self._buttons().tall(160),
                gap=GAP,
            )
        else:
            page = Column(stage, Row(controls, self._buttons().wide(380), gap=GAP).tall(140), gap=GAP)
        return Overlay(page, self._hand)

    def _hint(self) -> Node | None:
        if not self._hinting or self._celebrating or self.attempt.running:
            return None
        words = Label(
            _(self.attempt.mission.hint),
            18,
            "accent",
            bold=True,
            align="centre",
            wrap=True,
            middle=True,
            name="hint.words",
        )

        def place(sky: Box) -> Box:
            return Box.around(
                (sky.centre[0], headline_place(below_cards(sky)) + 64), min(sky.w - 40, 640), 60
            )

        return card(words, 16, 4).fitted(place)

    def _toggle_hint(self) -> None:
        self._hinting = not self._hinting or self.attempt.running
        self.attempt.running &= not self._hinting

    def _buttons(self, tall: bool = True) -> Node:
        attempt = self.attempt
        size = 30 if tall else 20
        run: Button = run_button(self._host, attempt, size, _("Again") if attempt.phase == "done" else "")
        if attempt.plan.asks and attempt.running and not attempt.game:
            # The player's answers are what matters now, and a green button would draw the finger away.
            run = Button("train", _("Pause"), run.action, run.help, icon="pause", size=size * 0.7)

        def small(
            name: str, label: str, icon: str, action: Action, help: str, selected: Live[bool] = False
        ) -> Node:
            return Button(name, label if tall else "", action, help, icon=icon, selected=selected)

        to_map = small(MAP.name, _(MAP.label), MAP.icon, partial(self._go, None), _(MAP.help))
        hint = small("hint", _("Hint"), "hint", self._toggle_hint, _("Pauses, and shows a hint."))
        if attempt.is_hands_on and attempt.phase == "training":
            last = small(
                "test", _("Test it"), "check", attempt.test, _("Ends the training now, and begins the test.")
            )
        else:
            help = _("Makes time pass faster. It learns just the same.")
            last = small("faster", _("Faster"), "step", attempt.toggle_faster, help, lambda: attempt.faster)
        if tall:
            return Column(run, Row(to_map, hint, last).tall(48))
        return Row(run.share(3), to_map, hint, last, gap=6)
