"""Apples and pears, from green over yellow to red."""

from functools import lru_cache

import numpy as np
import pygame

from game.rooms.guide.model.fruit_sorter import PEAR
from game.ui import sprites
from game.ui.geometry import Point
from game.ui.painter import Painter

_SKINS = np.array([(88, 176, 72), (246, 214, 72), (246, 214, 72), (226, 62, 58)])
_STALK, _LEAF = (150, 104, 60), (70, 160, 84)
# Discs that make up each: across, down and radius, in halves of its size.
_APPLE = ((-0.24, 0.1, 0.62), (0.24, 0.1, 0.62), (-0.17, 0.38, 0.52), (0.17, 0.38, 0.52))
_PEAR = ((0, 0.38, 0.62), (0, -0.05, 0.42), (0, -0.38, 0.33))


@lru_cache(maxsize=64)
def _sprite(kind: int, colour: float, size: int) -> pygame.Surface:
    red, green, blue = (round(float(np.interp(colour, (-0.8, -0.4, 0, 0.4), part))) for part in _SKINS.T)
    skin, top = (red, green, blue), -1 if kind == PEAR else -0.85

    def draw(surface: pygame.Surface, zoom: int) -> None:
        middle, half = pygame.Vector2(surface.size) / 2, size * zoom / 2
        pygame.draw.line(surface, _STALK, middle, middle + half * pygame.Vector2(0.08, top), round(half / 7))
        pygame.draw.circle(surface, _LEAF, middle + half * pygame.Vector2(0.3, top + 0.14), half * 0.17)
        for across, down, radius in _PEAR if kind == PEAR else _APPLE:
            pygame.draw.circle(surface, skin, middle + half * pygame.Vector2(across, down), radius * half)

    return sprites.smooth((size, round(size * 1.1)), skin, draw)


def draw_fruit(paint: Painter, centre: Point, kind: int, colour: float, size: float) -> None:
    """`colour` runs from −1 to 1."""
    paint.stamp(_sprite(kind, colour, paint.px(size)), centre)
