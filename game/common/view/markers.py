"""Dots. Each class has a colour and a shape; test dots are hollow, and wrong ones get a ring."""

import math
from functools import lru_cache
from itertools import repeat

import numpy as np
import pygame

from game.text.language import N_
from game.ui import sprites
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.theme import Theme
from nn.arrays import Flags, Floats, Ints

Stamps = list[tuple[pygame.Surface, list[int]]]

CLASS_NAMES = (N_("Gold"), N_("Blue"), N_("Pink"), N_("Green"))
# Circle, square, triangle and diamond: corners, their distance from the middle, and the first one's angle.
_SHAPES = ((32, 1.0, 0), (4, 1.25, 45), (3, 1.42, -90), (4, 1.28, 0))


@lru_cache(maxsize=16)
def dot_radius(count: int) -> float:
    """Dots shrink as they grow many, so that the heatmap stays in sight."""
    return round(float(np.interp(math.log(count + 1), np.log([20, 250, 5000]), [8, 5, 2.5])) * 2) / 2


@lru_cache(maxsize=256)
def marker(label: int, radius: float, hollow: bool, theme: Theme) -> pygame.Surface:
    corners, reach, turn = _SHAPES[label % len(_SHAPES)]
    size, rim = 2 * math.ceil(radius * 1.5 + 2), radius * 0.22
    dark, colour = theme.darkest, theme.classes[label]
    layers = [(rim, dark), (0, colour), *([(-radius * 0.4, theme["panel"])] if hollow else [])]

    def draw(surface: pygame.Surface, zoom: int) -> None:
        centre = pygame.Vector2(size * zoom - 1) / 2
        for grow, ink in layers:
            spoke = pygame.Vector2(radius * reach + grow / math.cos(math.pi / corners), 0) * zoom
            pygame.draw.polygon(
                surface, ink, [centre + spoke.rotate(turn + 360 * k / corners) for k in range(corners)]
            )

    # Every pixel of a sprite costs time, so it loses what is empty on all four sides.
    sprite = sprites.smooth((size, size), dark, draw)
    used = sprite.get_bounding_rect()
    spare = min(used.left, used.top, size - used.right, size - used.bottom)
    return sprite.subsurface(sprite.get_rect().inflate(-2 * spare, -2 * spare)).copy()


def draw_marker(paint: Painter, centre: Point, label: int, radius: float = 9, hollow: bool = False) -> None:
    paint.stamp(marker(label, radius * paint.scale, hollow, paint.theme), centre)


def _stamps(sprite: pygame.Surface, pixels: Floats) -> Stamps:
    return list(zip(repeat(sprite), (pixels - sprite.width / 2).round().astype(int).tolist()))


def stamp_all(surface: pygame.Surface, sprite: pygame.Surface, pixels: Floats) -> None:
    surface.fblits(_stamps(sprite, pixels))


def to_pixels(rect: pygame.Rect, places: Floats) -> Floats:
    pixels: Floats = (places * (1, -1) + 1) / 2 * rect.size + rect.topleft
    return pixels


def dot_stamps(paint: Painter, pixels: Floats, labels: Ints, is_test: Flags, radius: float) -> Stamps:
    """For `Surface.fblits`."""
    stamps: Stamps = []
    for hollow in (False, True):
        for label in range(int(labels.max(initial=-1)) + 1):
            if len(chosen := pixels[(labels == label) & (is_test == hollow)]):
                stamps += _stamps(marker(label, radius * paint.scale, hollow, paint.theme), chosen)
    return stamps


def draw_dots(paint: Painter, pixels: Floats, labels: Ints, is_test: Flags, radius: float) -> None:
    paint.surface.fblits(dot_stamps(paint, pixels, labels, is_test, radius))


def draw_rings(paint: Painter, pixels: Floats, radius: float) -> None:
    # Hundreds of bright rings would merge, and hide the dots that they mark.
    alpha = round(float(np.interp(len(pixels), (100, 1000), (1, 0.3))), 1)
    ring = sprites.disc(paint.px(radius * 1.55 + 1.5), paint.theme["text"], paint.px(radius * 0.22), alpha)
    stamp_all(paint.surface, ring, pixels)
