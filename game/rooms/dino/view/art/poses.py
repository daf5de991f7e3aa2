"""The dino, drawn from circles and curves. Lengths are from the ground between its feet, y upward."""

import math
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.rooms.dino.model.looks import Look, Wear
from game.rooms.dino.view.art.palette import DARK
from game.rooms.dino.view.art.pen import Pen, bend, draw_sprite
from game.rooms.dino.view.art.wear import draw_wear
from game.ui.geometry import Box, Point
from game.ui.theme import RGB, rgb

# Poses 0 to STRIDES − 1 are the running legs.
STRIDES = 8
STANDING, RISING, FALLING, CRASHED = range(STRIDES, STRIDES + 4)
# The poses from here on are the running legs of a ducked dino.
CROUCHED = CRASHED + 1
POSES = range(CROUCHED + STRIDES)
FRAME = Box(-52, 88, 106, 92)
_WHITE = (255, 255, 255)


class _Skin(NamedTuple):
    body: RGB
    shade: RGB
    belly: RGB
    spikes: RGB
    wear: Wear = "nothing"


_SKINS = {
    name: _Skin(rgb(body), rgb(shade), rgb(belly), rgb(spikes))
    for name, codes in {
        "gold": "#FFB938 #DE8A22 #FFE9B0 #FF6B6B",
        "green": "#6FDB5A #3FA83E #E2FBC0 #FFB938",
        "blue": "#4FB4FF #2A7FD6 #D2EEFF #FFE066",
        "pink": "#FF8AD0 #DB5AA8 #FFE0F3 #8F6BFF",
        "purple": "#AE86FF #7F56DB #E9DDFF #5CF0BE",
        "red": "#FF6257 #CF3A38 #FFD9C4 #FFE066",
    }.items()
    for body, shade, belly, spikes in [codes.split()]
}
_PALE = _Skin(rgb("#F4F4F4"), rgb("#BEBEC8"), _WHITE, rgb("#B4B4C4"))


def _feet(pose: int) -> tuple[Point, Point]:
    """The far foot and the near one."""
    if pose >= STRIDES:
        return (((4, 0), (-6, 0)), ((-4, 1), (-14, 3)), ((10, 4), (1, 1)), ((12, 3), (5, 0)))[pose - STRIDES]
    far, near = (2 * math.pi * (pose / STRIDES + half) for half in (0.5, 0))
    return (
        (-1 - 10 * math.cos(far), max(8 * math.sin(far), 0)),
        (-3 - 10 * math.cos(near), max(8 * math.sin(near), 0)),
    )


def _leg(pen: Pen, colour: RGB, hip: Point, foot: Point) -> None:
    knee = ((hip[0] + foot[0]) / 2 + 1 + foot[1] / 3, (hip[1] + foot[1]) / 2 + 1)
    pen.limb(colour, 5.2, hip, knee)
    pen.limb(colour, 3.3, knee, (foot[0], foot[1] + 3.3), (foot[0] + 5, foot[1] + 3.3))


def _head(pen: Pen, skin: _Skin, pose: int) -> None:
    pen.oval(skin.body, (13, 52.5), 13, 12)
    pen.limb(skin.body, 9.6, (14, 51), (25.5, 51))
    pen.oval(skin.shade, (30, 56), 1.2)
    if skin is not _PALE:
        pen.oval(rgb("#FF9150"), (10, 47.5), 3.4, 2.3)
    if pose == CRASHED:
        pen.limb(DARK, 1.1, (12, 52), (18, 58))
        pen.limb(DARK, 1.1, (12, 58), (18, 52))
        pen.oval(DARK, (25, 46.5), 2.6, 2.2)
        return
    pen.oval(_WHITE, (15, 55), 5, 5.4)
    pen.oval(DARK, (16.5, 55 + (pose == RISING) - (pose == FALLING)), 3.1, 3.4)
    pen.oval(_WHITE, (17.5, 56.6), 1.1)
    pen.limb(rgb("#8A4A16") if skin is not _PALE else DARK, 0.75, *bend((18, 47.5), (22, 44), (30.5, 46.5)))


def _draw(pen: Pen, skin: _Skin, pose: int) -> None:
    swing = math.sin(4 * math.pi * pose / STRIDES) if pose < STRIDES else 0
    tip = (-43, {RISING: 25, FALLING: 45, CRASHED: 15}.get(pose, 36 + 2.5 * swing))
    back = bend((-4, 38), (-22, 29), tip)
    far_foot, near_foot = _feet(pose)
    _leg(pen, skin.shade, (2, 18), far_foot)
    pen.move(0, 1.2 * swing)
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
    pen.shape(skin.body, [*back, *bend(tip, (-27, 15), (-4, 12))])
    pen.oval(skin.body, (-1, 26), 16.5, 14.5)
    pen.limb(skin.body, 9.5, (5.5, 30), (9, 47))
    pen.oval(skin.belly, (7.5, 25), 7.5, 10.5)
    for spot, radius in (((-9, 31), 2), ((-15, 27.5), 1.5), ((-4, 34.5), 1.3)):
        pen.oval(skin.shade, spot, radius)
    pen.limb(skin.shade, 2.3, (8, 32), (14, 29), (18, 35 if pose in (RISING, CRASHED) else 30 + swing))
    _head(pen, skin, pose)
    draw_wear(pen, skin.wear)
    pen.move(0, 0)
    _leg(pen, skin.body, (-5, 19), near_foot)


def _draw_ducked(pen: Pen, skin: _Skin, stride: int) -> None:
    far_foot, near_foot = _feet(stride)
    _leg(pen, skin.shade, (2, 13), (far_foot[0], far_foot[1] / 2))
    for x, y, size in ((18, 32, 6), (8, 28, 6.5), (-3, 29, 7), (-14, 27, 6.5), (-25, 24, 5), (-34, 22, 4)):
        pen.shape(skin.spikes, [(x - size * 0.7, y - 2), (x - 2, y + size), (x + size * 0.7, y - 2)])
    pen.shape(skin.body, [*bend((-6, 28), (-26, 24), (-50, 22)), *bend((-50, 22), (-28, 12), (-6, 9))])
    pen.oval(skin.body, (-1, 18), 21, 11.5)
    pen.oval(skin.belly, (7, 12), 11, 5)
    pen.move(14, -30)
    _head(pen, skin, stride)
    draw_wear(pen, skin.wear)
    pen.move(0, 0)
    _leg(pen, skin.body, (-6, 14), (near_foot[0], near_foot[1] / 2))


@lru_cache(maxsize=160)
def _drawn(pose: int, unit: float, skin: _Skin) -> pygame.Surface:
    draw = _draw_ducked if pose >= CROUCHED else _draw
    return draw_sprite(FRAME, unit, skin.body, lambda pen: draw(pen, skin, pose % CROUCHED))


def dressed(pose: int, unit: float, look: Look) -> pygame.Surface:
    return _drawn(pose, unit, _SKINS[look.colour]._replace(wear=look.wear))


@lru_cache(maxsize=256)
def sprite(pose: int, unit: float, tint: RGB, opacity: float = 1.0) -> pygame.Surface:
    """At `unit` pixels to a design unit."""
    ghost = _drawn(pose, unit, _PALE).copy()
    veil = pygame.Surface(ghost.size, pygame.SRCALPHA)
    veil.fill((*tint, round(255 * opacity)))
    ghost.blit(veil, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost
