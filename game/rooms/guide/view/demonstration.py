"""An experiment that runs by itself, and starts again from new weights when it has made its point."""

from collections.abc import Sequence
from functools import partial

from game.common.model.plane.comparison import Comparison
from game.common.model.plane.experiments import shipped_experiments
from game.common.view.live import LiveExperiment
from game.common.view.plane.comparison import ComparisonView
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Node, Row
from game.ui.screen import Host

_SECONDS = 16


class Demonstration(LiveExperiment):
    def __init__(self, host: Host, names: Sequence[str]) -> None:
        super().__init__(host)
        self._names, self._level = names, shipped_experiments().find(names[0])
        self.view = ComparisonView(Comparison.of(self._level, host.seed), self._level.view)
        self._job, self._steps = Job(self._tick), 0
        self.view.start()

    def jobs(self) -> Sequence[Job]:
        return self._job, *self.view.jobs()

    def layout(self, area: Box) -> Node:
        return self.view.layout()

    def outcome(self) -> str:
        return _(self._level.claim)

    def actions(self) -> Node:
        first, *others = self._names
        return Row(self._try_button(first, True), *(self._try_button(n, False).share(1.8) for n in others))

    def _try_button(self, name: str, is_first: bool) -> Node:
        experiment = shipped_experiments().find(name)
        go, help = partial(self.host.go, "playground", experiment), _(experiment.claim)
        if is_first:
            return Button(f"try.{name}", _("Try it"), go, help, icon="play", style="main", size=18)
        return Button(f"try.{name}", _(experiment.title), go, help)

    def _tick(self) -> None:
        view = self.view
        self._steps += 1
        if view.kind == "backprop":
            if not view.backprop.is_playing:
                view.start()
        elif self._steps % (_SECONDS * STEPS_PER_SECOND) == 0:
            view.comparison.restart(new_weights=True)
            view.start()
