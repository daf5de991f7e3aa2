"""Cacti, put together from rounded bars so that any size is cheap to draw."""

import math

from game.rooms.dino.model.obstacles import TALL
from game.rooms.dino.view.art.palette import FLOWER, SUN
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import RGB

# The picture is a little larger than what can be hit, so that a near miss is a miss.
_MARGIN = 5
_WIDEST_PLANT = 40


def draw_cactus(
    paint: Painter,
    left: float,
    ground: float,
    width: float,
    height: int,
    colours: tuple[RGB, ...],
    grown: float = 1,
) -> None:
    """A wide one is several plants. A tall one has a flower, so that it can be told at a glance."""
    left, width, top = left - _MARGIN, width + 2 * _MARGIN, (height + _MARGIN) * grown
    flip = bool(height % 2)
    while width > 2.6 * _WIDEST_PLANT:
        _plant(paint, left, ground, _WIDEST_PLANT, top, flip := not flip, colours)
        left, width = left + _WIDEST_PLANT - 4, width - _WIDEST_PLANT + 4
    if width > _WIDEST_PLANT + 2 * _MARGIN:
        small, large = width * 0.46, width * 0.58
        _plant(paint, left + flip * (width - small), ground, small, top * 0.84, not flip, colours)
        left, width = left + (not flip) * (width - large), large
    _plant(paint, left, ground, width, top, flip, colours)
    if height >= TALL:
        draw_flower(paint, (left + width / 2, ground - top))


def draw_flower(paint: Painter, centre: Point) -> None:
    x, y = centre
    for petal in range(5):
        angle = petal * math.tau / 5
        paint.circle((x + 4.2 * math.sin(angle), y - 4.2 * math.cos(angle)), 3.2, FLOWER)
    paint.circle(centre, 2.6, SUN)


def _plant(
    paint: Painter,
    left: float,
    ground: float,
    width: float,
    height: float,
    flip: bool,
    colours: tuple[RGB, ...],
) -> None:
    main, light, shade = colours
    trunk, arm = min(width * 0.42, 17), min(width * 0.22, 10)
    middle = left + width / 2
    for x, elbow, reach in ((left, 0.3, 0.68), (left + width - arm, 0.44, 0.84))[:: -1 if flip else 1]:
        x = 2 * middle - x - arm if flip else x
        ink = main if x > middle else shade
        paint.rounded(Box(x, ground - height * reach, arm, height * (reach - elbow)), ink, arm / 2)
        paint.rounded(
            Box(min(x, middle - arm), ground - height * elbow - arm, width / 2 + arm, arm), ink, arm / 2
        )
    body = Box(middle - trunk / 2, ground - height, trunk, height)
    paint.rounded(body, main, trunk / 2)
    paint.fill(body.cut_bottom(min(trunk / 2, height))[0], main)
    if height > trunk:
        paint.fill(Box(middle + trunk * 0.14, body.y + trunk * 0.4, 1.6, height - trunk * 0.7), light)
        paint.fill(Box(middle - trunk * 0.26, body.y + trunk * 0.55, 1.6, height - trunk * 0.55), shade)
