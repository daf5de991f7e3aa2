"""An experiment that runs by itself, and starts again from new weights when it has made its point."""

from collections.abc import Sequence

from game.common.model.plane.comparison import Comparison
from game.common.model.plane.experiments import ComparisonLevel
from game.common.view.plane.comparison import ComparisonView
from game.scheduler import STEPS_PER_SECOND, Job

_SECONDS = 16


class Demonstration:
    def __init__(self, experiment: ComparisonLevel, seed: int) -> None:
        self.view = ComparisonView(Comparison.of(experiment, seed), experiment.view)
        self._job, self._steps = Job(self._tick), 0
        self.view.start()

    def jobs(self) -> Sequence[Job]:
        return self._job, *self.view.jobs()

    def _tick(self) -> None:
        view = self.view
        self._steps += 1
        if view.kind == "backprop":
            if not view.backprop.is_playing:
                view.start()
        elif self._steps % (_SECONDS * STEPS_PER_SECOND) == 0:
            view.comparison.restart(new_weights=True)
            view.start()
