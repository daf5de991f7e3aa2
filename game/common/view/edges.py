"""Edges: green and solid for positive, red and dashed for negative, bolder when larger."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import NDArray

from game.common.view.graph_layout import GraphLayout
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.theme import RGB, Role, Theme
from nn.arrays import Floats, Ints

# A large network shows its strongest edges only: more would be a blur, and slow.
MOST_EDGES = 480
_MOST_THICK = 90
_INKS = 127


def sign_ink(weight: float) -> Role:
    return "positive" if weight > 0 else "negative" if weight < 0 else "quiet"


def edge_ink(theme: Theme, weight: float, strength: float) -> RGB:
    return theme.mix("panel", sign_ink(weight), strength)


def draw_edge(
    paint: Painter, path: Sequence[Point] | Floats, weight: float, strength: float, width: float
) -> None:
    """One edge, straight between two points or along many that lie evenly. `strength` is its colour's."""
    ink = edge_ink(paint.theme, weight, strength)
    if len(path) == 2:
        paint.line(path[0], path[1], ink, width, (13, 0.62) if weight < 0 else None)
    else:
        paint.ribbon(np.asarray(path), ink, width, (3, 1) if weight < 0 else None)


def strengths(amounts: Floats) -> Floats:
    """Sizes from 0 to 1. Large weights stay told apart, since the scale grows with the layer's largest."""
    sizes = np.abs(amounts)
    scaled: Floats = sizes / max(float(sizes.max()), 2.0)
    return scaled


@lru_cache(maxsize=4)
def _palette(theme: Theme) -> list[RGB]:
    """Ever stronger inks, a negative and a positive one by turns."""
    return [edge_ink(theme, sign, k / _INKS) for k in range(_INKS + 1) for sign in (-1, 1)]


@lru_cache(maxsize=2048)
def _shape(across: int, down: int, width: int, dash: float) -> tuple[Ints, NDArray[np.uint16]]:
    """A line's pixels, counted from its start through rows that are `across` long, and how much of each it
    covers, from 0 to 256. `dash` is how far apart its gaps are, or 0."""
    x = np.arange(across, dtype=np.int32)[:, None]
    middle, stretch = (x + 0.5) * (down / across), math.hypot(1, down / across)
    reach = math.ceil((width / 2 + 0.5) * stretch)
    y = middle.round().astype(np.int32) + np.arange(-reach, reach + 1, dtype=np.int32)
    cover = np.minimum(width / 2 + 0.5 - np.abs(y - middle) / stretch, 1)
    is_drawn = (cover > 0.02) & (y >= min(down, 0) - width) & (y <= max(down, 0) + width)
    if dash:
        is_drawn &= x % dash < 0.7 * dash
    return (y * across + x)[is_drawn].astype(np.int32), (cover[is_drawn] * 256).astype(np.uint16)


def draw_edges(
    paint: Painter, layout: GraphLayout, amounts: Sequence[Floats], most: int = MOST_EDGES
) -> None:
    """`amounts` has a matrix for each layer: its weights, or what they carry. An amount of 0 has no edge.

    Draw them first: between the columns they bring the panel's colour with them.
    """
    for gap, matrix in enumerate(amounts):
        _draw_gap(paint, layout, gap, matrix, most // len(amounts))


def _draw_gap(paint: Painter, layout: GraphLayout, gap: int, matrix: Floats, most: int) -> None:
    """Each pixel gets the strongest ink of the edges that cross it. That is several times as fast as
    drawing one anti-aliased line after another."""
    scale, (before, after) = paint.scale, layout.columns[gap : gap + 2]
    left = round(before.right * scale)
    across = round(after.left * scale) - left
    sizes = strengths(matrix).ravel()
    order = np.argpartition(sizes, -min(most, len(sizes)))[-most:]
    order = order[np.argsort(sizes[order])]
    order = order[sizes[order] > 0]
    if across <= 0 or not len(order):
        return
    sizes, is_positive = sizes[order], matrix.ravel()[order] > 0
    boldest = 3.2 if matrix.size <= 40 else 2.4
    widths = np.maximum((sizes**1.3 * boldest * scale).round(), 1).astype(int)
    widths[: -(_MOST_THICK // (len(layout.columns) - 1))] = 1
    # Among few edges, even a weak one can be seen without clutter.
    faintest, power = (0.4, 0.5) if matrix.size <= 16 else (0.1, 0.9)
    inks = ((faintest + (1 - faintest) * sizes**power) * _INKS).astype(np.uint16)
    neurons, sources = np.divmod(order, matrix.shape[1])
    starts = (before.centres[sources, 1] * scale).astype(np.int32)
    ends = (after.centres[neurons, 1] * scale).astype(np.int32)
    top = min(starts.min(), ends.min()) - widths[-1]
    bottom = max(starts.max(), ends.max()) + widths[-1] + 1
    dashes = np.where(is_positive, 0, max(min(8 * scale, across / 4), 2))
    shapes = map(partial(_shape, across), (ends - starts).tolist(), widths.tolist(), dashes.tolist())
    places, covers = zip(*shapes, strict=True)
    counts = list(map(len, places))
    # In place, since at 4K these are too long for the processor's cache to hold many.
    pixels, shades = ((starts - top) * across).repeat(counts), (inks * 2).repeat(counts)
    pixels += np.concatenate(places)
    shades *= np.concatenate(covers)
    shades >>= 8
    picture = np.zeros((bottom - top) * across, np.uint8)
    np.maximum.at(picture, pixels, shades.astype(np.uint8) & 0xFE | is_positive.repeat(counts))
    surface = pygame.image.frombuffer(picture.data, (across, bottom - top), "P")
    surface.set_palette(_palette(paint.theme))
    paint.surface.blit(surface, (left, top))
