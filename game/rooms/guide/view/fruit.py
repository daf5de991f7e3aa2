"""Apples and pears, from green over yellow to red."""

import numpy as np

from game.rooms.guide.model.fruit_sorter import PEAR
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.theme import RGB

_SKINS = np.array([(88, 176, 72), (246, 214, 72), (246, 214, 72), (226, 62, 58)])
_STALK, _LEAF = (150, 104, 60), (70, 160, 84)
# Discs that make up each: across, down and radius, in halves of its size.
_APPLE = ((-0.24, 0.1, 0.62), (0.24, 0.1, 0.62), (-0.17, 0.38, 0.52), (0.17, 0.38, 0.52))
_PEAR = ((0, 0.38, 0.62), (0, -0.05, 0.42), (0, -0.38, 0.33))


def draw_fruit(paint: Painter, centre: Point, kind: int, colour: float, size: float) -> None:
    """`colour` runs from −1 to 1."""
    (x, y), half = centre, size / 2
    red, green, blue = (round(float(np.interp(colour, (-0.8, -0.4, 0, 0.4), part))) for part in _SKINS.T)
    skin: RGB = red, green, blue
    top = y - half * (1 if kind == PEAR else 0.85)
    paint.line((x, y), (x + half * 0.08, top), _STALK, size / 14)
    paint.circle((x + half * 0.3, top + half * 0.14), half * 0.17, _LEAF)
    for across, down, radius in _PEAR if kind == PEAR else _APPLE:
        paint.circle((x + across * half, y + down * half), radius * half, skin)
