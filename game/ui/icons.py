"""Button icons, drawn as strokes and fills on a 24×24 grid."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.ui.geometry import Point
from game.ui.sprites import smooth
from game.ui.theme import RGB


class Path(NamedTuple):
    points: list[Point]
    filled: bool = False
    stroke: float = 2.2


def path(*numbers: float, filled: bool = False, stroke: float = 2.2) -> Path:
    return Path(list(zip(numbers[::2], numbers[1::2], strict=True)), filled, stroke)


def arc(x: float, y: float, radius: float, start: int, end: int) -> Path:
    angles = [math.radians(start + (end - start) * step / 32) for step in range(33)]
    return Path([(x + radius * math.cos(angle), y - radius * math.sin(angle)) for angle in angles])


_SPEAKER = path(3, 9.5, 7, 9.5, 12, 5, 12, 19, 7, 14.5, 3, 14.5, 3, 9.5, filled=True)
_STAR: list[Point] = [
    *((12, 3), (14.7, 9.2), (21.4, 9.8), (16.3, 14.2), (17.8, 20.8), (12, 17.3)),
    *((6.2, 20.8), (7.7, 14.2), (2.6, 9.8), (9.3, 9.2), (12, 3)),
]

ICONS: dict[str, list[Path]] = {
    "play": [path(6, 4, 20, 12, 6, 20, 6, 4, filled=True)],
    "pause": [path(7.5, 5.5, 7.5, 18.5, stroke=5), path(16.5, 5.5, 16.5, 18.5, stroke=5)],
    "step": [path(5, 5, 15, 12, 5, 19, 5, 5, filled=True), path(19.5, 5, 19.5, 19, stroke=2.6)],
    "restart": [arc(12, 12.5, 8, 145, -170), path(4.5, 3, 4.5, 8.6, 10, 8.6)],
    "dice": [
        path(5, 3, 19, 3, 21, 5, 21, 19, 19, 21, 5, 21, 3, 19, 3, 5, 5, 3, stroke=2),
        *(path(x, y, stroke=3.4) for x, y in ((8, 8), (16, 8), (12, 12), (8, 16), (16, 16))),
    ],
    "erase": [path(21, 20, 8, 20, 3, 15, 14, 4, 21, 11, 12, 20), path(8.5, 9.5, 15.5, 16.5)],
    "undo": [path(9, 4, 4, 9, 9, 14), path(4, 9, 15, 9), arc(15, 14.5, 5.5, 90, -90), path(15, 20, 10, 20)],
    "bin": [path(4, 7, 20, 7), path(9, 7, 9, 3, 15, 3, 15, 7), path(6, 7, 7, 21, 17, 21, 18, 7)],
    "plus": [path(12, 5, 12, 19), path(5, 12, 19, 12)],
    "minus": [path(5, 12, 19, 12)],
    "close": [path(6, 6, 18, 18), path(6, 18, 18, 6)],
    "check": [path(4, 13, 9.5, 18.5, 20, 6.5, stroke=2.8)],
    "left": [path(15, 5, 8, 12, 15, 19)],
    "right": [path(9, 5, 16, 12, 9, 19)],
    "up": [path(5, 15, 12, 8, 19, 15)],
    "down": [path(5, 9, 12, 16, 19, 9)],
    "save": [path(12, 3, 12, 15), path(7, 10, 12, 15, 17, 10), path(4, 15, 4, 20, 20, 20, 20, 15)],
    "open": [path(3, 19, 3, 5, 9, 5, 11, 8, 21, 8, 21, 19, 3, 19)],
    "star": [Path(_STAR, filled=True, stroke=1.4)],
    "hint": [arc(12, 9.5, 6.5, -55, 235), path(9, 18, 15, 18), path(10.5, 21.5, 13.5, 21.5)],
    "book": [path(12, 6, 8, 4, 3, 4, 3, 18, 8, 18, 12, 20, 16, 18, 21, 18, 21, 4, 16, 4, 12, 6, 12, 20)],
    "sound": [_SPEAKER, arc(13, 12, 7, -45, 45)],
    "mute": [_SPEAKER, path(16, 9, 22, 15), path(16, 15, 22, 9)],
    "eye": [arc(12, 20.5, 14, 38, 142), arc(12, 3.5, 14, 218, 322), path(12, 12, stroke=6)],
    "question": [arc(12, 8, 4.6, 175, -55), path(14.6, 11.8, 12, 13.8, 12, 15.5), path(12, 20.3, stroke=3)],
    "brush": [
        path(20, 4, 11.5, 12.5, stroke=3.4),
        path(9.5, 14, 6, 15, 5, 19, 3, 21, 8.5, 20, 10.5, 16, 9.5, 14, filled=True),
    ],
    "dots": [path(x, y, stroke=6) for x, y in ((6, 8), (16.5, 5.5), (18.5, 16), (9, 18))],
    "network": [
        *(path(x, y, 12, mid, stroke=1.3) for x, y in ((3.5, 12), (20.5, 12)) for mid in (4, 12, 20)),
        *(path(x, y, stroke=5.4) for x, y in ((3.5, 12), (20.5, 12), (12, 4), (12, 12), (12, 20))),
    ],
    "thumb_up": [
        path(4, 11, 4, 20, stroke=3),
        path(8, 11, 12, 3, 14, 4, 13.5, 10, 21, 10, 19, 20, 8, 20, 8, 11, filled=True),
    ],
    "thumb_down": [
        path(4, 13, 4, 4, stroke=3),
        path(8, 13, 12, 21, 14, 20, 13.5, 14, 21, 14, 19, 4, 8, 4, 8, 13, filled=True),
    ],
    "person": [path(12, 7, stroke=8), arc(12, 22, 8, 10, 170)],
    "map": [
        path(3, 6, 9, 4, 15, 6, 21, 4, 21, 18, 15, 20, 9, 18, 3, 20, 3, 6, stroke=2),
        path(9, 4, 9, 18, stroke=2),
        path(15, 6, 15, 20, stroke=2),
    ],
    "flag": [path(5, 21, 5, 4), path(5, 4, 20, 8.5, 5, 13, 5, 4, filled=True)],
    "grid": [path(x, y, stroke=6.5) for x in (7, 17) for y in (7, 17)],
    "scissors": [
        arc(6, 6.5, 3, 0, 360),
        arc(6, 17.5, 3, 0, 360),
        path(8.5, 8.5, 21, 19),
        path(8.5, 15.5, 21, 5),
    ],
    "slope": [arc(12, 7, 10.5, 180, 360), path(5.8, 11.5, stroke=7)],
    "camera": [
        path(3, 19, 3, 8, 7, 8, 9, 5, 15, 5, 17, 8, 21, 8, 21, 19, 3, 19, stroke=2),
        arc(12, 13, 3.2, 0, 360),
    ],
    "note": [
        path(5, 3, 19, 3, 19, 21, 5, 21, 5, 3, stroke=2),
        *(path(9, y, 15, y, stroke=2) for y in (8, 12, 16)),
    ],
    "knobs": [
        *(path(3, y, 21, y, stroke=2) for y in (6, 12, 18)),
        *(path(x, y, stroke=5.5) for x, y in ((15, 6), (8, 12), (14, 18))),
    ],
}


@lru_cache(maxsize=128)
def icon(name: str, size: int, colour: RGB) -> pygame.Surface:
    def draw(surface: pygame.Surface, zoom: int) -> None:
        unit = size * zoom / 24
        for shape in ICONS[name]:
            points = [pygame.Vector2(point) * unit for point in shape.points]
            radius = shape.stroke * unit / 2
            if shape.filled:
                pygame.draw.polygon(surface, colour, points)
            for point in points:
                pygame.draw.circle(surface, colour, point, radius)
            for start, end in pairwise(points):
                side = (end - start).normalize().rotate(90) * (radius - 0.5)
                pygame.draw.polygon(surface, colour, [start + side, end + side, end - side, start - side])

    return smooth((size, size), colour, draw)
