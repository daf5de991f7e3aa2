"""The home screen's picture of the guide: a small network's neurons as they learn."""

from game.common.model.memo import Memo
from game.common.model.plane.comparison import Comparison, Entrant
from game.common.model.plane.recipes import DotsRecipe
from game.common.model.plane.settings import Architecture, Tuning
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.plane.picture import LearnerNeurons
from game.common.view.room import Preview
from game.ui.painter import Painter

_EPOCHS = 150


class GuidePreview(Preview):
    rate = 15

    def begin(self) -> None:
        dots, entrant = DotsRecipe("circle", 60).dots(self.seed), Entrant(Architecture((4,)), Tuning(0.1))
        self._run, self._neurons = Comparison(dots, [entrant], self.seed, self.rate), LearnerNeurons()
        self._graph = Memo[NetworkGraph]()

    def step(self) -> None:
        self._run.step()
        if self._run.learners[0].epochs >= _EPOCHS:
            self._run.restart(new_weights=True)

    def _scene(self) -> GraphScene:
        learner = self._run.learners[0]
        return GraphScene(learner.network, self._run.version, self._neurons.of(learner))

    def draw(self, paint: Painter) -> None:
        graph = self._graph.get(self.box, lambda: NetworkGraph("", self._scene, "", largest=self.box.w / 6))
        graph.at(self.box).draw(paint)
