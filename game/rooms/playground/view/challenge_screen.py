"""A challenge's Play screen: its goal as a picture, only the controls that it needs, and stars to win."""

from collections.abc import Hashable
from functools import partial

from game.common.model.plane.diagnosis import missing
from game.common.model.plane.patterns import MOST_CLASSES
from game.common.view.hand import Hand, NextStep
from game.common.view.play import TILE, Tile, TrainTile, edit_tiles
from game.common.view.stars import StarBurst, celebration, draw_stars
from game.rooms.playground.model.challenges import ChallengeRun
from game.rooms.playground.model.playground import ERASER
from game.rooms.playground.view.challenge_coach import ChallengeCoach
from game.rooms.playground.view.dashboard import Dashboard
from game.rooms.playground.view.inspector import Inspector
from game.rooms.playground.view.levers import Levers
from game.rooms.playground.view.pattern_button import draw_goal
from game.rooms.playground.view.play_canvas import PlayCanvas
from game.rooms.playground.view.play_parts import LivingNetwork, colour_tiles
from game.text.language import _
from game.ui.controls import Action
from game.ui.geometry import GAP, Box
from game.ui.layout import Column, Grid, Node, Overlay, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

_LEFT, _RIGHT = 208, 380


class ChallengeScreen:
    def __init__(
        self, host: Host, run: ChallengeRun, dashboard: Dashboard, back: Action, onward: Action
    ) -> None:
        self._host, self._run, self._back, self._onward = host, run, back, onward
        self._model, self._controls, self._dashboard = run.model, run.challenge.controls, dashboard
        self.canvas, self.confetti = PlayCanvas(host, run.model, "dots" in self._controls), dashboard.confetti
        self._levers, self.hand = Levers(host, run.model, run.challenge), Hand(host, self._next_step)
        self._coach = ChallengeCoach(host, run, self.canvas, self._levers)
        self.burst: StarBurst | None = None

    def tick(self) -> None:
        self._coach.tick(self._share())

    def award(self) -> None:
        """A new star has been won."""
        if self._run.best < len(self._run.challenge.stars):
            self._host.speaker.play("point")
        else:
            self.burst = StarBurst(self._host, self._run.best)

    def _train(self) -> None:
        if missing(self._model.dots):
            self._coach.hurry()
        elif self._model.learner.blown_up:
            self._model.take_smaller_steps()
        else:
            self._model.toggle()

    def _next_step(self) -> NextStep | None:
        if self.burst:
            return NextStep("next", patience=3)
        # Someone who looks inside a neuron is not stuck.
        return None if self._dashboard.network.pinned else self._coach.next_step()

    def structure(self) -> Hashable:
        return self.burst

    def _stay(self) -> None:
        self.burst = None

    def _wanted(self) -> str:
        stars = self._run.challenge.stars
        met = self._run.stars()
        if self._run.best == len(stars):
            return _("Every star is yours. Well done!")
        return "★ " + stars[met].wording(self._model.learner, " · ")

    def _share(self) -> float:
        score = self._model.learner.score()
        return round(score.right / score.total, 2) if score.total and not missing(self._model.dots) else 0

    def _network(self) -> Node:
        if self._levers.needs_graph():
            return self._dashboard.network.layout(bright=True)
        return card(LivingNetwork(self._model), radius=16)

    def _words(self, is_narrow: bool = False) -> Node:
        challenge = self._run.challenge
        title = Label(_(challenge.title), 20 if is_narrow else 22, bold=True, wrap=is_narrow)
        goal = Label(_(challenge.goal), 16 if is_narrow else 17, "quiet", wrap=True)
        wanted = Label(self._wanted, 17, "accent", bold=True, wrap=True, middle=is_narrow, name="wanted")
        share = Drawing(self._share, _draw_share).inset(0, 2).tall(16)
        # A short title would fit one line of a narrow card, and a long one needs two.
        heading = 32 if not is_narrow or len(_(challenge.title)) < 16 else 56
        words = Column(title.tall(heading), goal, wanted.tall(72 if is_narrow else 46), share, gap=2)
        return card(words, 14 if is_narrow else 16, 10, radius=16)

    def layout(self, area: Box) -> Node:
        host, model, challenge, controls = self._host, self._model, self._run.challenge, self._controls
        help = _("Each star also needs everything that the stars above it need.")
        goal = Drawing(
            lambda: None,
            lambda paint, box, _state: draw_goal(paint, box, challenge),
            "goal",
            _(challenge.goal),
        )
        stars = Drawing(
            lambda: self._run.best,
            lambda paint, box, won: draw_stars(paint, box, won, len(challenge.stars)),
            "star",
            help,
        )
        aim = card(Column(goal.fitted(Box.square), stars.tall(44), gap=6), radius=16)
        back = Tile(host, "back", "left", "", self._back, _("Back to all the challenges."))
        hint = Tile(
            host,
            "hint",
            "hint",
            "",
            partial(host.notify, _(challenge.hint)),
            _("Gives you a clue. It costs no stars."),
        )
        colours: list[Node] = []
        edits: list[Node] = []
        if "dots" in controls:
            colours = colour_tiles(
                host, model, MOST_CLASSES if "colours" in controls else model.colours, model.pick
            )
            edits = edit_tiles(
                host,
                model,
                partial(model.pick, ERASER),
                lambda: model.tool == ERASER,
                model.clear,
                labelled=False,
            )
        again = Tile(
            host,
            "restart",
            "restart",
            "",
            partial(model.restart, False),
            _("Starts again from the same starting weights, for a fair comparison."),
        )
        dice = Tile(
            host,
            "new_weights",
            "dice",
            "",
            partial(model.restart, True),
            _("Starts again from new random weights."),
        )
        train = (
            Row(TrainTile(host, model, self._train), again.wide(72), dice.wide(72)).tall(88)
            if "train" in controls
            else None
        )
        work: Node = Column(self._network(), *self._levers.layout(), train, gap=10)
        if spot := self._dashboard.network.pinned if self._levers.needs_graph() else None:
            inspector = Inspector(
                host, self.canvas, spot, self._dashboard.network.pin, "weights" in controls
            ).layout()
            work = (
                Row(work, card(inspector))
                if area.is_upright
                else Column(self._network(), card(inspector).tall(400))
            )
        if self.burst:
            stay = Tile(host, "stay", "left", "", self._stay, _("Back to this challenge.")).wide(108)
            work = celebration(
                self.burst,
                Label(_(challenge.title), 20, "quiet", align="centre").tall(60),
                self._onward,
                _("On to the next challenge."),
                stay,
            )
        canvas = Overlay(self.canvas, self.confetti).fitted(Box.square)
        if area.is_upright:
            tools: Node = Row(*colours, *edits, back, hint).tall(72)
            below = 400 if spot or self.burst else 380 if controls - {"dots", "colours", "train"} else 240
            page = Column(
                Row(aim.wide(140), self._words(), gap=GAP).tall(184), canvas, work.tall(below), tools, gap=10
            ).at_most(900, 1400)
            return Overlay(page, self.hand)
        side = min(area.h, area.w - _LEFT - _RIGHT - 2 * GAP)
        tools = (
            Column(Grid(colours, 2).tall(100 * -(-len(colours) // 2)), Row(*edits).tall(TILE), Space())
            if colours
            else self._words(is_narrow=True)
        )
        left = Column(aim.tall(_LEFT + 50), tools, Row(back, hint).tall(TILE), gap=GAP)
        right = work if spot or self.burst or not colours else Column(self._words().tall(184), work, gap=10)
        page = Row(left.wide(_LEFT), canvas.wide(side).first(), right, gap=GAP).at_most(
            side + _LEFT + 540, side
        )
        return Overlay(page, self.hand)


def _draw_share(paint: Painter, box: Box, share: float) -> None:
    paint.bar(box, share, "positive" if share >= 1 else "slider", box.h if share else 0)
