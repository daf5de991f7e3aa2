"""A landscape's errors as a picture, in bands of colour like a map."""

from collections.abc import Generator
from functools import lru_cache

import numpy as np
import pygame

from game.lab.landscape import Landscape
from game.ui.theme import RGB, Theme
from game.views import shades
from nn.arrays import Floats

BANDS, _STRIP = 14, 32
# A picture's size in pixels, and its theme.
Canvas = tuple[tuple[int, int], Theme]


def height_ink(theme: Theme, height: float) -> RGB:
    """Dark valleys and bright peaks."""
    low, middle = theme.mix("background", "slider", 0.12), theme.mix("panel", "slider", 0.6)
    return (
        theme.mix(low, middle, height * 2)
        if height < 0.5
        else theme.mix(middle, "error", (height * 2 - 1) * 0.6)
    )


@lru_cache(maxsize=2)
def _stretch(size: int, samples: int) -> Floats:
    """The matrix that interpolates `samples` values to `size`."""
    distances = np.abs(np.linspace(0, samples - 1, size)[:, None] - np.arange(samples))
    return np.asarray(np.maximum(0, 1 - distances), np.float32)


@lru_cache(maxsize=2)
def _bands(theme: Theme) -> shades.Pixels:
    """512 colours by height, in flat bands with soft edges."""
    levels = np.linspace(0, BANDS, 512)
    stepped = (np.floor(levels) + np.clip((levels % 1 - 0.9) * 10, 0, 1)) / BANDS
    return shades.packed([height_ink(theme, height) for height in stepped.tolist()])


def draw_relief(landscape: Landscape, canvas: Canvas) -> Generator[None, None, pygame.Surface]:
    """Bands of equal ratio, like the contours of a map. It pauses between strips."""
    (width, height), theme = canvas
    heights = np.log(landscape.errors[::-1] + 1e-30)
    heights = ((heights - heights.min()) / (np.ptp(heights) or 1) * 511).astype(np.float32)
    down, across = _stretch(height, len(heights)), heights @ _stretch(width, len(heights)).T
    pixels = np.empty((height, width), np.uint32)
    for top in range(0, height, _STRIP):
        yield
        levels = (down[top : top + _STRIP] @ across).astype(np.intp)
        _bands(theme).take(levels, mode="clip", out=pixels[top : top + _STRIP])
    return shades.surface_of(pixels)
