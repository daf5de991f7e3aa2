"""The dino, drawn from circles and curves. Lengths are from the ground between its feet, y upward."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.rooms.dino.view.art.palette import DARK, GOLD
from game.ui.geometry import Point
from game.ui.sprites import smooth
from game.ui.theme import RGB, rgb

# Poses 0 to STRIDES − 1 are the running legs.
STRIDES = 8
STANDING, RISING, FALLING, CRASHED = range(STRIDES, STRIDES + 4)
LEFT, TOP, WIDTH, HEIGHT = -46, 74, 86, 78
_WHITE = (255, 255, 255)


class _Skin(NamedTuple):
    body: RGB
    shade: RGB
    belly: RGB
    spikes: RGB


_GOLDEN = _Skin(GOLD, rgb("#DE8A22"), rgb("#FFE9B0"), rgb("#FF6B6B"))
_PALE = _Skin(rgb("#F4F4F4"), rgb("#BEBEC8"), _WHITE, rgb("#B4B4C4"))


class _Pen:
    def __init__(self, surface: pygame.Surface, unit: float) -> None:
        self._surface, self._unit, self.lift = surface, unit, 0.0

    def _at(self, point: Point) -> pygame.Vector2:
        return pygame.Vector2(point[0] - LEFT, TOP - point[1] - self.lift) * self._unit

    def shape(self, colour: RGB, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._at(point) for point in points])

    def oval(self, colour: RGB, centre: Point, across: float, up: float | None = None) -> None:
        size = pygame.Vector2(across, up or across) * self._unit
        pygame.draw.ellipse(self._surface, colour, (self._at(centre) - size, size * 2))

    def limb(self, colour: RGB, radius: float, *points: Point) -> None:
        for point in points:
            self.oval(colour, point, radius)
        for start, end in pairwise(map(pygame.Vector2, points)):
            side = (end - start).normalize().rotate(90) * radius
            corners = (start + side, end + side, end - side, start - side)
            self.shape(colour, [(corner.x, corner.y) for corner in corners])


def _bend(start: Point, pull: Point, end: Point) -> list[Point]:
    a, b, c = map(pygame.Vector2, (start, pull, end))
    points = (a.lerp(b, step / 10).lerp(b.lerp(c, step / 10), step / 10) for step in range(11))
    return [(point.x, point.y) for point in points]


def _feet(pose: int) -> tuple[Point, Point]:
    """The far foot and the near one."""
    if pose >= STRIDES:
        return (((4, 0), (-6, 0)), ((-4, 1), (-14, 3)), ((10, 4), (1, 1)), ((12, 3), (5, 0)))[pose - STRIDES]
    far, near = (2 * math.pi * (pose / STRIDES + half) for half in (0.5, 0))
    return (
        (-1 - 10 * math.cos(far), max(8 * math.sin(far), 0)),
        (-3 - 10 * math.cos(near), max(8 * math.sin(near), 0)),
    )


def _leg(pen: _Pen, colour: RGB, hip: Point, foot: Point) -> None:
    knee = ((hip[0] + foot[0]) / 2 + 1 + foot[1] / 3, (hip[1] + foot[1]) / 2 + 1)
    pen.limb(colour, 5.2, hip, knee)
    pen.limb(colour, 3.3, knee, (foot[0], foot[1] + 3.3), (foot[0] + 5, foot[1] + 3.3))


def _face(pen: _Pen, skin: _Skin, pose: int) -> None:
    pen.oval(skin.shade, (30, 56), 1.2)
    if skin is _GOLDEN:
        pen.oval(rgb("#FF9150"), (10, 47.5), 3.4, 2.3)
    if pose == CRASHED:
        pen.limb(DARK, 1.1, (12, 52), (18, 58))
        pen.limb(DARK, 1.1, (12, 58), (18, 52))
        pen.oval(DARK, (25, 46.5), 2.6, 2.2)
        return
    pen.oval(_WHITE, (15, 55), 5, 5.4)
    pen.oval(DARK, (16.5, 55 + (pose == RISING) - (pose == FALLING)), 3.1, 3.4)
    pen.oval(_WHITE, (17.5, 56.6), 1.1)
    pen.limb(rgb("#8A4A16") if skin is _GOLDEN else DARK, 0.75, *_bend((18, 47.5), (22, 44), (30.5, 46.5)))


def _draw(pen: _Pen, skin: _Skin, pose: int) -> None:
    swing = math.sin(4 * math.pi * pose / STRIDES) if pose < STRIDES else 0
    tip = (-43, {RISING: 25, FALLING: 45, CRASHED: 15}.get(pose, 36 + 2.5 * swing))
    back = _bend((-4, 38), (-22, 29), tip)
    far_foot, near_foot = _feet(pose)
    _leg(pen, skin.shade, (2, 18), far_foot)
    pen.lift = 1.2 * swing
    spikes: list[tuple[Point, int, float]] = [
        ((9, 63), 105, 7),
        ((2, 58), 145, 7.5),
        ((-0.5, 48), 165, 7.5),
        ((-5, 38), 125, 8),
    ]
    spikes += [(back[step], 95, size) for step, size in ((3, 7.5), (5, 6), (7, 4.5))]
    for (x, y), degrees, size in spikes:
        out = pygame.Vector2(size, 0).rotate(degrees)
        corners = [(x + d.x, y + d.y) for d in (out.rotate(115) * 0.7, out * 0.8, out.rotate(-115) * 0.7)]
        pen.shape(skin.spikes, corners)
        pen.limb(skin.spikes, 0.9, *corners)
    pen.shape(skin.body, [*back, *_bend(tip, (-27, 15), (-4, 12))])
    pen.oval(skin.body, (-1, 26), 16.5, 14.5)
    pen.limb(skin.body, 9.5, (5.5, 30), (9, 47))
    pen.oval(skin.belly, (7.5, 25), 7.5, 10.5)
    pen.oval(skin.body, (13, 52.5), 13, 12)
    pen.limb(skin.body, 9.6, (14, 51), (25.5, 51))
    for spot, radius in (((-9, 31), 2), ((-15, 27.5), 1.5), ((-4, 34.5), 1.3)):
        pen.oval(skin.shade, spot, radius)
    pen.limb(skin.shade, 2.3, (8, 32), (14, 29), (18, 35 if pose in (RISING, CRASHED) else 30 + swing))
    _face(pen, skin, pose)
    pen.lift = 0
    _leg(pen, skin.body, (-5, 19), near_foot)


@lru_cache(maxsize=96)
def _drawn(pose: int, unit: float, skin: _Skin) -> pygame.Surface:
    size = round(WIDTH * unit), round(HEIGHT * unit)
    return smooth(size, skin.body, lambda surface, zoom: _draw(_Pen(surface, unit * zoom), skin, pose))


@lru_cache(maxsize=256)
def sprite(pose: int, unit: float, tint: RGB | None = None, opacity: float = 1.0) -> pygame.Surface:
    """At `unit` pixels to a design unit. Without a `tint` it is the golden dino."""
    if tint is None:
        return _drawn(pose, unit, _GOLDEN)
    ghost = _drawn(pose, unit, _PALE).copy()
    veil = pygame.Surface(ghost.size, pygame.SRCALPHA)
    veil.fill((*tint, round(255 * opacity)))
    ghost.blit(veil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost
