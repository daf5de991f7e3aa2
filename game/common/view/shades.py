"""Lookup tables from a network's confidence to packed pixels, and surfaces over such pixels."""

from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.ui.pixels import Pixels
from game.ui.theme import Theme
from nn.arrays import Floats, Ints

LEVELS = 256


def packed(colours: ArrayLike) -> Pixels:
    """Opaque pixels from red, green and blue along the last axis."""
    red, green, blue = np.moveaxis(np.asarray(colours).round().astype(np.uint32), -1, 0)
    pixels: Pixels = 0xFF000000 | red << 16 | green << 8 | blue
    return pixels


def surface_of(pixels: Pixels, opaque: bool = True) -> pygame.Surface:
    """A surface that shares its memory with `pixels`, which are in rows."""
    surface = pygame.image.frombuffer(pixels.data, pixels.shape[::-1], "BGRA")
    if opaque:
        # Copying is several times as fast as blending.
        surface.set_alpha(None)
    return surface


@lru_cache(maxsize=4)
def class_shades(theme: Theme) -> Pixels:
    """For each class in turn, `LEVELS` shades from unsure to sure."""
    unsure = np.array(theme["panel"])
    sureness = np.linspace(0, 1, LEVELS)[:, None] ** 0.9
    return packed(np.concatenate([unsure + (np.array(field) - unsure) * sureness for field in theme.fields]))


def shade_index(winners: Ints, sureness: Floats) -> Ints:
    """Where in `class_shades` a class lies at a sureness from 0 to 1."""
    index: Ints = (sureness * (LEVELS - 1)).astype(np.intp) + winners * LEVELS
    return index


@lru_cache(maxsize=4)
def _signed_table(theme: Theme) -> Pixels:
    shades = class_shades(theme)
    return np.concatenate([shades[LEVELS - 1 : 0 : -1], shades[LEVELS : 2 * LEVELS]])


def signed_shades(values: Floats, theme: Theme) -> Pixels:
    """The first class's colour at −1, dark at 0 and the second class's at +1."""
    return _signed_table(theme).take((values * (LEVELS - 1) + (LEVELS - 0.5)).astype(np.intp), mode="clip")


def verdict(scores: Floats) -> tuple[Ints, Floats]:
    """The winning class, and its lead in probability over the runner-up, from one row of scores a class.

    Scores are a softmax's sums. A single row is a sigmoid's sum: the second class's lead over the first.
    """
    if len(scores) == 1:
        return (scores[0] > 0).astype(np.intp), np.abs(np.tanh(scores[0] / 2))
    best, second = scores[0], np.full_like(scores[0], -np.inf)
    winners = np.zeros(best.shape, np.intp)
    for index, row in enumerate(scores[1:], 1):
        winners[row > best] = index
        second, best = np.maximum(second, np.minimum(best, row)), np.maximum(best, row)
    return winners, (1 - np.exp(second - best)) / np.exp(scores - best).sum(axis=0)
