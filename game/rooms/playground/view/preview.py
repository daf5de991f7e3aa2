"""Pictures of the Playground for the home screen and the attract loop: real networks, learning."""

from collections.abc import Hashable
from itertools import cycle

import numpy as np

from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import Learner
from game.common.model.plane.recipes import DotsRecipe
from game.common.model.plane.settings import DEFAULT_SPEED, Architecture, Tuning
from game.common.view.heatmap import HeatmapStyle
from game.common.view.plane.picture import FINEST, LearnerPicture, live_cells
from game.common.view.room import Preview
from game.rooms.playground.model.artwork import shipped_paintings
from game.rooms.playground.model.paint import Paint
from game.rooms.playground.view.easel import Enlarged
from game.scheduler import STEP, STEPS_PER_SECOND, Scheduler
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import paper

_SHOWN = ("face", "spiral", "fish", "pinwheel", "heart", "target")
_DOTS, _DOTS_A_STEP = 200, 5
_STEPS_EACH, _STEPS_A_PAINTING = 9 * DEFAULT_SPEED, 8 * STEPS_PER_SECOND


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
            paint.in_theme(paper()),
            self.box,
            self._learner,
            HeatmapStyle(min(FINEST, int(self.box.w / 3)), line=False, asked=live_cells(self._learner)),
            zoom=(self.box.w / 568) ** 0.7,
        )
        paint.round_off(self.box, "panel")


class PaintPreview(Preview):
    """A network copies one ready-made picture after another. The original stands in a corner."""

    def begin(self) -> None:
        self._model, self._ready = Paint(self.seed), cycle(shipped_paintings().levels.values())
        self._copy, self._original, self._scheduler = Enlarged(), Enlarged(), Scheduler()
        self._model.speed = 240

    def step(self) -> None:
        if self.steps % _STEPS_A_PAINTING == 1:
            self._model.take(next(self._ready))
            self._model.start()
        self._scheduler.advance(self._model.jobs, STEP, 0, patient=True)

    def look(self) -> Hashable:
        return self._model.copier.version

    def draw(self, paint: Painter) -> None:
        model, corner = self._model, Box(self.box.x, self.box.y, self.box.w * 0.27, self.box.h * 0.27)
        self._copy.draw(paint, self.box, model.copier.copy, self.look(), "panel")
        paint.fill(corner, "panel")
        self._original.draw(
            paint, corner.moved(-3, -3).inset(3), model.artwork.pixels, model.artwork.version, "panel"
        )
