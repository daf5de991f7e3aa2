"""The guide's experiment: evolution, reward and imitation side by side on one course."""

from collections.abc import Hashable, Sequence
from functools import partial

from game.common.view.live import LiveExperiment
from game.rooms.dino.model.three_ways import OBSTACLES, Lane, three_lanes
from game.rooms.dino.view.art import notes, palette, scoreboard
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.scenery import draw_scenery
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import N_, _
from game.text.numbers import whole
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label

_TEMPO = 1.5
# Each method's proper name, and what its learner is told.
_NAMES = {
    "evolution": (
        N_("Evolutionary algorithm (neuroevolution)"),
        N_("It is told only one score for a whole run."),
    ),
    "reward": (N_("Reinforcement learning"), N_("It is told how each jump went.")),
    "imitation": (N_("Supervised learning (imitation)"), N_("The white ghost is shown the right jump.")),
}


class ThreeWays(LiveExperiment):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._seed = host.seed
        self.lanes = three_lanes(self._seed)
        self._job = Job(self._step, lambda: _TEMPO * STEPS_PER_SECOND)

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def _step(self) -> None:
        for lane in self.lanes:
            lane.step()

    def start(self) -> None:
        self._seed += 1
        self.lanes = three_lanes(self._seed)

    def structure(self) -> Hashable:
        return self._seed

    def has_come_out(self) -> bool:
        return all(lane.has_learned for lane in self.lanes)

    def outcome(self) -> str:
        crashes = {lane.method: whole(lane.crashes) for lane in self.lanes}
        if self.has_come_out():
            words = _(
                "All three have learned the course. Crashes on the way: {evolution} by evolution, "
                "{reward} by reinforcement and {imitation} by imitation."
            )
            return words.format(**crashes)
        return _("Which one needs the most crashes before it gets past all {count} cacti?").format(
            count=OBSTACLES
        )

    def actions(self) -> Node:
        help = _("Starts again from new random weights.")
        again = Button("again", _("Again"), self.start, help, icon="dice", style="main", size=18)
        help = _("Raise a dino in any world, with any method, and race it.")
        return Row(again, Button("to_dino", _("Raise your own"), partial(self.host.go, "dino"), help))

    def layout(self, area: Box) -> Node:
        return Column(*map(self._row, self.lanes), gap=8)

    def _row(self, lane: Lane) -> Node:
        def state() -> Hashable:
            return lane.activity.steps, self._job.between_steps

        def draw(paint: Painter, box: Box, _state: Hashable) -> None:
            camera = Camera(paint, box, lane.activity, self._job.between_steps)
            draw_scenery(camera, lane.activity)
            counters = [(_("Crashes"), whole(lane.crashes))]
            scoreboard.draw_counters(paint, box, counters, right=True)
            if lane.has_learned:
                notes.tag(
                    paint,
                    "✓ " + _("Learned"),
                    (box.x + 76, box.y + 26),
                    palette.DARK,
                    16,
                    palette.MOODS["good"],
                )
            paint.round_off(box, "panel", 12)

        name, told = _NAMES[lane.method]
        words = Column(
            Label(_(name), 17, "accent", bold=True, wrap=True, middle=True),
            Label(_(told), 15, wrap=True),
            gap=2,
        )
        return Row(words.wide(190), Drawing(state, draw, f"lane.{lane.method}"), gap=10)
