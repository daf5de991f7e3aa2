"""The line where the winning class changes, anti-aliased at full resolution from a coarse grid.

Only cells beside the line are looked at. In each, the lead of one class is interpolated to every pixel
and divided by its slope, which gives that pixel's distance from the line.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.ui.pixels import Pixels
from nn.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Rim:
    """Pixels near the edge of one class's area, and how far inside (+) or outside (−) each lies.

    They are counted through rows that are `stride` long.
    """

    pixels: Ints
    distance: Floats
    stride: int


def leads(scores: Floats) -> list[Floats]:
    """How far each class is ahead of the best of the others."""
    if len(scores) == 1:
        return [-scores[0], scores[0]]
    return [row - np.delete(scores, index, axis=0).max(axis=0) for index, row in enumerate(scores)]


@lru_cache(maxsize=16)
def _cell(size: int, stride: int) -> tuple[Floats, Ints]:
    """For each pixel of a cell: the weights of its four corners, and its offset in the picture."""
    down, across = np.indices((size, size)).reshape(2, -1)
    u, v = across / size, down / size
    weights = np.array([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v], np.float32)
    return weights, (down * stride + across).astype(np.int32)


def rim(lead: Floats, cell: int) -> Rim:
    """`lead` has a value at each corner of cells that are `cell` pixels wide."""
    ahead = (lead > 0).view(np.uint8)
    corners_ahead = ahead[:-1, :-1] + ahead[:-1, 1:] + ahead[1:, :-1] + ahead[1:, 1:]
    crossed = (corners_ahead & 3).astype(bool)
    near = crossed.copy()
    near[1:] |= crossed[:-1]
    near[:-1] |= crossed[1:]
    near[:, 1:] |= crossed[:, :-1]
    near[:, :-1] |= crossed[:, 1:]
    across = near.shape[1]
    row, column = np.divmod(np.flatnonzero(near), across)
    corners = lead.take((row * (across + 1) + column)[:, None] + (0, 1, across + 1, across + 2))
    a, b, c, d = corners.T
    slope = np.hypot(b - a + d - c, c - a + d - b) / (2 * cell)
    weights, offsets = _cell(cell, across * cell)
    distance = (corners / np.maximum(slope, 1e-9)[:, None]) @ weights
    origins = ((row * across * cell + column) * cell).astype(np.int32)
    return Rim((origins[:, None] + offsets).ravel(), distance.ravel(), across * cell)


@dataclass(frozen=True, slots=True)
class Stroke:
    """Pixels of the picture, and how much of each it covers, from 0 to 256."""

    rows: Ints
    columns: Ints
    cover: Pixels

    @classmethod
    def along(cls, edge: Rim, width: float, strength: float) -> "Stroke":
        reach, distance = width / 2 + 0.5, np.abs(edge.distance)
        touched = np.flatnonzero(distance < reach)
        cover = np.minimum(reach - distance[touched], 1) * (256 * strength)
        return cls(*np.divmod(edge.pixels[touched], edge.stride), cover.astype(np.uint32))

    @classmethod
    def inside(cls, edge: Rim) -> "Stroke":
        touched = edge.pixels[edge.distance > 0]
        return cls(*np.divmod(touched, edge.stride), np.full(len(touched), 256, np.uint32))

    def paint(self, part: Pixels, left: int, top: int, colour: int) -> None:
        """Onto the `part` of the picture that begins at `left` and `top`."""
        rows, columns, (height, width) = self.rows - top, self.columns - left, part.shape
        seen = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        places, cover = (rows[seen].astype(np.intp), columns[seen].astype(np.intp)), self.cover[seen]
        under, rest = part[places], 256 - cover
        # Red and blue are blended in one multiplication, and green in another.
        red_blue = ((under & 0xFF00FF) * rest + (colour & 0xFF00FF) * cover) >> 8 & 0xFF00FF
        green = ((under & 0xFF00) * rest + (colour & 0xFF00) * cover) >> 8 & 0xFF00
        part[places] = red_blue | green
