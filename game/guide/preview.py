"""The home screen's picture of the guide: a small network's neurons as they learn."""

from collections.abc import Hashable, Sequence

from game.plane.comparison import Comparison, Entrant
from game.plane.picture import LearnerNeurons
from game.plane.recipes import DotsRecipe
from game.plane.settings import Shape, Tuning
from game.scheduler import Job
from game.ui.painter import Painter
from game.ui.screen import Preview
from game.views.network_graph import GraphScene, NetworkGraph

_EPOCHS = 150


class GuidePreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._run = Comparison(
            DotsRecipe("circle", 60).dots(seed), [Entrant(Shape((4,)), Tuning(0.1))], seed, 15
        )
        self._graph = NetworkGraph("", self._scene, "", largest=24)
        self._job = Job(self._step, lambda: self._run.speed)
        self._neurons = LearnerNeurons()

    def _step(self) -> None:
        self._run.step()
        if self._run.learners[0].epochs >= _EPOCHS:
            self._run.restart(new_weights=True)

    def _scene(self) -> GraphScene:
        learner = self._run.learners[0]
        return GraphScene(learner.network, self._run.version, self._neurons.of(learner))

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        return self._run.version

    def draw(self, paint: Painter) -> None:
        self._graph.at(self.box).draw(paint)
