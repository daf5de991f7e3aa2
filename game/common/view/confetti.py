"""A brief celebration."""

from collections.abc import Hashable
from itertools import cycle

import numpy as np
import pygame

from game.scheduler import STEP
from game.ui import pixels
from game.ui.painter import Painter
from game.ui.widget import Widget

_PIECES = 110
_SECONDS = 1.9


class Confetti(Widget):
    """Lay it over whatever is being celebrated."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self.steps_left = 0

    def throw(self) -> None:
        rng = self._rng
        self._side = rng.integers(0, 2, _PIECES)
        angle, speed = rng.uniform(0.7, 1.45, _PIECES), rng.uniform(0.9, 2.9, _PIECES)
        self._velocity = np.array([np.cos(angle) * (1 - 2 * self._side), -np.sin(angle)]) * speed
        self._spin = rng.uniform(5, 14, _PIECES)
        self.steps_left = round(_SECONDS / STEP)

    def tick(self) -> None:
        self.steps_left = max(self.steps_left - 1, 0)

    def look(self) -> Hashable:
        return self.steps_left

    def draw(self, paint: Painter) -> None:
        if not self.steps_left or paint.calm:
            return
        age = _SECONDS - self.steps_left * STEP
        flown = self._velocity * (1 - np.exp(-2.6 * age)) / 2.6
        size = 9 * min(1, (_SECONDS - age) * 2.5)
        inks = (*paint.theme.classes, paint.theme["positive"], paint.theme["error"])
        sizes = np.column_stack([np.full(_PIECES, 0.7), np.abs(np.cos(self._spin * age))]) * size
        shares = np.column_stack([self._side + flown[0], 1 + flown[1] + 0.16 * age**2])
        corners = shares * self.box[2:] + self.box[:2] - sizes / 2
        rects = np.hstack([corners * paint.scale, np.maximum(sizes * paint.scale, 1)]).round()
        for ink, rect in zip(cycle(inks), rects.astype(int).tolist()):
            pixels.fill(paint.surface, pygame.Rect(rect), ink)
