"""Small anti-aliased pictures, in pixels. Drawing them once and stamping them is what keeps frames short."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame

from game.ui import pixels
from game.ui.theme import RGB
from nn.arrays import Floats

_VEIL_ROWS = 32


def coverage(size: int, radius: float) -> Floats:
    """How much of each pixel a square with rounded corners covers."""
    beyond = np.maximum(np.abs(np.arange(size) + 0.5 - size / 2) - (size / 2 - radius), 0)
    covered: Floats = np.clip(radius + 0.5 - np.hypot(beyond[:, None], beyond), 0, 1)
    return covered


def tinted(cover: Floats, colour: RGB) -> pygame.Surface:
    sprite = pygame.Surface(cover.shape, pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = cover * 255 + 0.5
    return sprite


@lru_cache(maxsize=512)
def disc(radius: int, colour: RGB, stroke: int = 0, alpha: float = 1.0) -> pygame.Surface:
    cover = coverage(2 * radius, radius)
    if 0 < stroke < radius:
        cover[stroke:-stroke, stroke:-stroke] -= coverage(2 * (radius - stroke), radius - stroke)
    return tinted(cover.clip(0, 1) * alpha, colour)


@lru_cache(maxsize=64)
def outside_disc(radius: int, colour: RGB) -> pygame.Surface:
    return tinted(1 - coverage(2 * radius, radius), colour)


def blit_corners(surface: pygame.Surface, rect: pygame.Rect, sprite: pygame.Surface) -> None:
    """A quarter of a round sprite in each corner."""
    r, left, top = sprite.width // 2, rect.left, rect.top
    right, bottom = rect.right - r, rect.bottom - r
    surface.blit(sprite, (left, top), (0, 0, r, r))
    surface.blit(sprite, (right, top), (r, 0, r, r))
    surface.blit(sprite, (left, bottom), (0, r, r, r))
    surface.blit(sprite, (right, bottom), (r, r, r, r))


def misses_corners(rect: pygame.Rect, radius: int, area: pygame.Rect) -> bool:
    """Whether `area` lies inside a box with round corners, and away from those."""
    return rect.inflate(-2 * radius, 0).contains(area) or rect.inflate(0, -2 * radius).contains(area)


def draw_rounded(
    surface: pygame.Surface, rect: pygame.Rect, colour: RGB, radius: int, stroke: int, alpha: float
) -> None:
    x, y, w, h = rect
    r = min(radius, w // 2, h // 2)
    if not stroke and misses_corners(rect, r, surface.get_clip()):
        fill(surface, rect, colour, alpha)
        return
    blit_corners(surface, rect, disc(r, colour, stroke, alpha))
    bar = min(stroke, r) or r
    strips = [(x + r, y, w - 2 * r, bar), (x + r, y + h - bar, w - 2 * r, bar)]
    if stroke:
        strips += [(x, y + r, bar, h - 2 * r), (x + w - bar, y + r, bar, h - 2 * r)]
    else:
        strips.append((x, y + r, w, h - 2 * r))
    for strip in strips:
        fill(surface, pygame.Rect(strip), colour, alpha)


@lru_cache(maxsize=256)
def small_rounded(
    size: tuple[int, int], colour: RGB, radius: int, stroke: int, alpha: float
) -> pygame.Surface:
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    draw_rounded(sprite, sprite.get_rect(), colour, radius, stroke, alpha)
    return sprite


def fill(surface: pygame.Surface, rect: pygame.Rect, colour: RGB, alpha: float) -> None:
    if alpha >= 1:
        pixels.fill(surface, rect, colour)
    elif rect := rect.clip(surface.get_clip()):
        # One band, used again and again, stays in the processor's cache.
        veil = pygame.Surface((rect.w, min(rect.h, _VEIL_ROWS)), pygame.SRCALPHA)
        veil.fill((*colour, round(alpha * 255)))
        for y in range(rect.top, rect.bottom, _VEIL_ROWS):
            surface.blit(veil, (rect.x, y), (0, 0, rect.w, rect.bottom - y))


def tile_coverage(size: int) -> Floats:
    return coverage(size, min(size * 0.2, 6 + size * 0.05))


@lru_cache(maxsize=64)
def frame(size: int, colour: RGB) -> pygame.Surface:
    return tinted(tile_coverage(size), colour)


def smooth(
    size: tuple[int, int], edge: RGB, draw: Callable[[pygame.Surface, int], object], zoom: int = 4
) -> pygame.Surface:
    """Let `draw(surface, zoom)` paint large, then shrink it. `edge` is the colour its outline fades from."""
    large = pygame.Surface((size[0] * zoom, size[1] * zoom), pygame.SRCALPHA)
    pygame.surfarray.pixels2d(large).fill(large.map_rgb((*edge, 0)))
    draw(large, zoom)
    return pygame.transform.smoothscale(large, size)
