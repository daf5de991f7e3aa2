"""What a network answers over a plane: colour for the class, strength for confidence, a line between."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from game.common.view import boundary, shades
from game.common.view.shades import LEVELS
from game.ui import pixels
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.pixels import Pixels
from game.ui.theme import Theme
from nn.arrays import Floats

# From places on the plane (a row each, both axes from −1 to 1, y upward) to scores (see `shades.verdict`).
Field = Callable[[Floats], Floats]

_LINE_WIDTH = 2.0
_GLOW = 15


def to_screen(box: Box, place: Point) -> Point:
    return box.at((place[0] + 1) / 2, (1 - place[1]) / 2)


def to_plane(box: Box, pos: Point) -> Point:
    return (pos[0] - box.x) / box.w * 2 - 1, 1 - (pos[1] - box.y) / box.h * 2


def grid_places(xs: Floats, ys: Floats) -> Floats:
    """Every pair of the coordinates, row by row."""
    return np.array(np.meshgrid(xs, ys), np.float32).reshape(2, -1).T


def _cubic(wanted: Floats, steps: int) -> tuple[Floats, Floats]:
    """Fewer evenly spaced places, and the matrix that turns values there into values at the `wanted` ones
    by Catmull-Rom splines."""
    knots = np.arange(-1, steps + 2)
    away = np.abs(np.linspace(0, steps, len(wanted))[:, None] - knots)
    near, far = (1.5 * away - 2.5) * away**2 + 1, ((2.5 - 0.5 * away) * away - 4) * away + 2
    weights = np.where(away < 1, near, far * (away < 2))
    return wanted[0] + knots / steps * (wanted[-1] - wanted[0]), weights.astype(np.float32)


@dataclass(frozen=True, slots=True)
class HeatmapStyle:
    """`cells` is about how many samples lie along the longer side. `shimmer` is a time in seconds.

    The line fades out where the network is unsure everywhere, unless it is `firm`. `asked` is for a picture
    that moves: the field is asked at only about so many places along that side, and the samples are curves
    through its answers.
    """

    cells: int = 144
    hard: bool = False
    line: bool = True
    shimmer: float | None = None
    firm: bool = False
    asked: int | None = None


class Heatmap:
    """Asks its field again only when `version` changes. It passes the same array of places each time, so
    a field can keep what it derives from them."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._grid: Hashable = None
        self._sampled: Hashable = None
        self._painted: Hashable = None

    def draw(self, paint: Painter, box: Box, version: Hashable, style: HeatmapStyle) -> None:
        rect = paint.rect(box)
        if (grid := (rect.size, style.cells, style.asked)) != self._grid:
            self._grid = grid
            self._lay_grid(*grid)
        if (sampled := (grid, version, style.hard, style.line, style.firm, paint.scale)) != self._sampled:
            self._sampled = sampled
            self._sample(style, max(_LINE_WIDTH * paint.scale * min(1, (box.w / 500) ** 0.5), 1))
        if (painted := (sampled, paint.calm or style.shimmer, paint.theme)) != self._painted:
            self._painted = painted
            self._colour(paint, style)
        pixels.overwrite(paint.surface, rect, partial(self._write, paint.theme))

    def _lay_grid(self, size: tuple[int, int], cells: int, asked: int | None) -> None:
        # Enlarging is the slowest part, so in a large picture that moves, each row stands for two or three.
        self._repeat = repeat = min(max(round(max(size) / 450), 1), 3) if asked else 1
        # Whole pixels to a cell put each sample exactly on a pixel of the enlarged picture.
        self._cell = cell = max(2, round(max(size) / cells / repeat) * repeat)
        across, down = (math.ceil(length / cell) for length in size)
        self._xs = (np.arange(across + 1, dtype=np.float32) * cell + 0.5) / size[0] * 2 - 1
        self._ys = 1 - (np.arange(down + 1, dtype=np.float32) * cell + 0.5) / size[1] * 2
        self._curves: tuple[Floats, Floats] | None = None
        xs, ys = self._xs, self._ys
        if asked and asked < max(across, down):
            counts = (max(round(count * asked / max(across, down)), 1) for count in (across, down))
            (xs, to_xs), (ys, to_ys) = map(_cubic, (xs, ys), counts)
            self._curves = to_ys, to_xs.T
        self._places, self._asked = grid_places(xs, ys), (len(ys), len(xs))
        self._rows = np.empty((down * cell // repeat, across * cell), np.uint32)
        self._picture = shades.surface_of(self._rows)

    def _sample(self, style: HeatmapStyle, line_width: float) -> None:
        scores = self._field(self._places).reshape(-1, *self._asked)
        if self._curves:
            scores = self._curves[0] @ scores @ self._curves[1]
        winners, sureness = shades.verdict(scores)
        self._doubt = 1 - sureness
        self._index = shades.shade_index(winners, np.ones_like(sureness) if style.hard else sureness)
        soft = 0.85 if style.firm else min(float(sureness.max()) * 4 - 0.6, 0.85)
        strength = 1.0 if style.hard else soft
        is_lined = style.line and strength > 0
        leads = boundary.leads(scores) if is_lined or style.hard else scores
        areas = leads[:, None] if style.hard else ()
        self._edges = [boundary.Stroke.inside(boundary.rim(lead, self._cell)) for lead in areas]
        # Every stretch of the line borders some class other than the last.
        self._line = (
            boundary.Stroke.along(boundary.rim(leads[:-1], self._cell), line_width, strength)
            if is_lined
            else None
        )

    def _colour(self, paint: Painter, style: HeatmapStyle) -> None:
        coarse = shades.class_shades(paint.theme).take(self._index)
        if style.shimmer is not None and not (style.hard or paint.calm):
            glow = self._glow(style.shimmer)
            coarse = coarse - glow if paint.theme.is_light else coarse + glow
        pygame.transform.smoothscale(shades.surface_of(coarse), self._picture.size, self._picture)

    def _write(self, theme: Theme, part: Pixels, left: int, top: int) -> None:
        pixels.copy_rows(self._rows, self._repeat, part, left, top)
        for label, edge in enumerate(self._edges):
            edge.paint(part, left, top, int(shades.class_shades(theme)[(label + 1) * LEVELS - 1]))
        red, green, blue = theme["text"]
        if self._line:
            self._line.paint(part, left, top, red << 16 | green << 8 | blue)

    def _glow(self, seconds: float) -> Pixels:
        """Slow ripples of light, as bright as the network is unsure."""
        x, y = self._xs, self._ys[:, None]
        ripples = np.sin(7 * x + 0.9 * seconds) * np.sin(6 * y - 0.7 * seconds)
        ripples += np.sin(11 * x - 0.6 * seconds + 1) * np.sin(13 * y + 1.1 * seconds)
        light = ((ripples + 2) * self._doubt * (_GLOW / 4)).astype(np.uint32)
        glow: Pixels = light * np.uint32(0x010101)
        return glow
