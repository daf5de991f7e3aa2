"""The home screen's picture of the Playground: a real network learning one pattern after another."""

from collections.abc import Hashable, Sequence
from itertools import cycle

from game.files.patterns import shipped_patterns
from game.plane.picture import LearnerPicture
from game.plane.settings import DEFAULT_SPEED, Sprinkle
from game.playground.model import Playground
from game.scheduler import Job
from game.ui.painter import Painter
from game.ui.screen import Preview
from game.views.heatmap import HeatmapStyle

_SHOWN = ("spiral", "pinwheel", "checkerboard", "moons", "target")
_STEPS_EACH = 8 * DEFAULT_SPEED


class PlaygroundPreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._seed, self._names = seed, cycle(_SHOWN)
        self._picture = LearnerPicture()
        self._job = Job(self._step, lambda: DEFAULT_SPEED)
        self._next_pattern()

    def _next_pattern(self) -> None:
        model = Playground(self._seed)
        model.sprinkle = Sprinkle(count=160, test_share=0)
        model.choose_pattern(shipped_patterns().find(next(self._names)))
        self._learner, self._steps = model.learner, 0
        self._seed += 1

    def _step(self) -> None:
        self._learner.step()
        self._steps += 1
        if self._steps == _STEPS_EACH:
            self._next_pattern()

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        return self._learner.version

    def draw(self, paint: Painter) -> None:
        self._picture.draw(paint, self.box, self._learner, HeatmapStyle(100), zoom=(self.box.w / 568) ** 0.7)
        paint.round_off(self.box, "panel")
