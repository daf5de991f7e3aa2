"""The home screen's picture of the Playground: a real network learning one pattern after another."""

from itertools import cycle

import numpy as np

from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import Learner
from game.common.model.plane.recipes import DotsRecipe
from game.common.model.plane.settings import DEFAULT_SPEED, Architecture, Tuning
from game.common.view.heatmap import HeatmapStyle
from game.common.view.plane.picture import FINEST, LearnerPicture
from game.common.view.room import Preview
from game.ui.painter import Painter

_SHOWN = ("spiral", "pinwheel", "checkerboard", "moons", "target")
_DOTS, _DOTS_A_STEP = 160, 4
_STEPS_EACH = 9 * DEFAULT_SPEED


class PlaygroundPreview(Preview):
    rate = DEFAULT_SPEED

    def begin(self) -> None:
        self._names, self._picture = cycle(_SHOWN), LearnerPicture()
        self._next_pattern()

    def _next_pattern(self) -> None:
        self._dots = DotsRecipe(next(self._names), _DOTS).dots(self.seed)
        self._turns = np.random.default_rng(self.seed).permutation(_DOTS)
        self._learner = Learner(Architecture(), Tuning(), Dots(), (self.seed, 0), self._dots.classes)
        self.seed, self._shown = self.seed + 1, 0

    def step(self) -> None:
        """The dots appear, and then it learns them."""
        self._shown += 1
        if len(self._learner.dots) < _DOTS:
            self._learner.set_dots(self._dots.only(self._turns < self._shown * _DOTS_A_STEP))
        elif self._shown < _STEPS_EACH:
            self._learner.step()
        else:
            self._next_pattern()

    def draw(self, paint: Painter) -> None:
        self._picture.draw(
            paint,
            self.box,
            self._learner,
            HeatmapStyle(min(FINEST, int(self.box.w / 3))),
            zoom=(self.box.w / 568) ** 0.7,
        )
        paint.round_off(self.box, "panel")
