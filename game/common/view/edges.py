"""Edges: green and solid for positive, red and dashed for negative, bolder when larger."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.common.view.graph_layout import GraphLayout
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.theme import RGB, Role, Theme
from nn.arrays import Floats

# Anti-aliased lines are slow, so a large network shows its strongest edges only.
MOST_EDGES = 480
_MOST_THICK = 90
_LEVELS = 24


def sign_ink(weight: float) -> Role:
    return "positive" if weight > 0 else "negative" if weight < 0 else "quiet"


def draw_edge(
    paint: Painter, path: Sequence[Point] | Floats, weight: float, strength: float, width: float
) -> None:
    """One edge, straight between two points or along many that lie evenly. `strength` is its colour's."""
    ink = paint.theme.mix("panel", sign_ink(weight), strength)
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
def _inks(theme: Theme) -> list[list[RGB]]:
    shares = [0.1 + 0.9 * (level / _LEVELS) ** 0.9 for level in range(_LEVELS + 1)]
    return [[theme.mix("panel", ink, share) for share in shares] for ink in map(sign_ink, (-1, 1))]


def draw_edges(
    paint: Painter, layout: GraphLayout, amounts: Sequence[Floats], most: int = MOST_EDGES
) -> None:
    """`amounts` has a matrix for each layer: its weights, or what they carry. An amount of 0 has no edge."""
    for gap, matrix in enumerate(amounts):
        _draw_gap(paint, layout, gap, matrix, most // len(amounts))


def _draw_gap(paint: Painter, layout: GraphLayout, gap: int, matrix: Floats, most: int) -> None:
    surface, scale = paint.surface, paint.scale
    before, after = layout.columns[gap : gap + 2]
    left, right = before.right * scale, after.left * scale
    starts, ends = (before.centres[:, 1] * scale).tolist(), (after.centres[:, 1] * scale).tolist()
    sizes = strengths(matrix).ravel()
    order = np.argsort(sizes)[-most:]
    boldest = 3.2 if matrix.size <= 40 else 2.4
    widths = np.maximum((sizes[order] ** 1.3 * boldest * scale).round(), 1).astype(int)
    widths[: -(_MOST_THICK // (len(layout.columns) - 1))] = 1
    # Among few edges, even a weak one can be seen without clutter.
    levels = (sizes[order] ** (0.55 if matrix.size <= 16 else 1) * _LEVELS).astype(int)
    signs = np.sign(matrix.ravel()[order])
    for sign, inks in zip((-1, 1), _inks(paint.theme), strict=True):
        for index, level, width in np.column_stack([order, levels, widths])[signs == sign].tolist():
            end, start = divmod(index, len(starts))
            pygame.draw.aaline(surface, inks[level], (left, starts[start]), (right, ends[end]), width)
        if sign < 0:
            # Bars of background cut every negative edge into dashes at once.
            top, bottom = min(starts[0], ends[0]) - 4 * scale, max(starts[-1], ends[-1]) + 4 * scale
            pitch = min(8 * scale, (right - left) / 4)
            for x in np.arange(left + pitch * 0.7, right - 2, max(pitch, 2)).tolist():
                surface.fill(paint.theme["panel"], (x, top, max(round(pitch * 0.3), 1), bottom - top))
