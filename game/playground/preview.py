"""The home screen's picture of the Playground: a real network learning one pattern after another."""

from collections.abc import Hashable, Sequence
from itertools import cycle

import numpy as np

from game.plane.dots import Dots
from game.plane.learner import Learner
from game.plane.picture import FINEST, LearnerPicture
from game.plane.recipes import DotsRecipe
from game.plane.settings import DEFAULT_SPEED, Shape, Tuning
from game.scheduler import Job
from game.ui.painter import Painter
from game.ui.screen import Preview
from game.views.heatmap import HeatmapStyle

_SHOWN = ("spiral", "pinwheel", "checkerboard", "moons", "target")
_DOTS, _DOTS_A_STEP = 160, 4
_STEPS_EACH = 9 * DEFAULT_SPEED


class PlaygroundPreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._seed, self._names = seed, cycle(_SHOWN)
        self._picture = LearnerPicture()
        self._job = Job(self._step, lambda: DEFAULT_SPEED)
        self._next_pattern()

    def _next_pattern(self) -> None:
        self._dots = DotsRecipe(next(self._names), _DOTS).dots(self._seed)
        self._turns = np.random.default_rng(self._seed).permutation(_DOTS)
        self._learner = Learner(Shape(), Tuning(), Dots(), (self._seed, 0), self._dots.classes)
        self._seed, self._steps = self._seed + 1, 0

    def _step(self) -> None:
        """The dots appear, and then it learns them."""
        self._steps += 1
        if len(self._learner.dots) < _DOTS:
            self._learner.set_dots(self._dots.only(self._turns < self._steps * _DOTS_A_STEP))
        elif self._steps < _STEPS_EACH:
            self._learner.step()
        else:
            self._next_pattern()

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        return self._learner.version

    def draw(self, paint: Painter) -> None:
        self._picture.draw(
            paint,
            self.box,
            self._learner,
            HeatmapStyle(min(FINEST, int(self.box.w / 3))),
            zoom=(self.box.w / 568) ** 0.7,
        )
        paint.round_off(self.box, "panel")
