"""The line where the winning class changes, anti-aliased at full resolution from a coarse grid.

Only cells beside the line are looked at. In each, the lead of one class is interpolated to every pixel
and divided by its slope, which gives that pixel's distance from the line.
"""

from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np
from numpy.lib.stride_tricks import as_strided

from game.ui.pixels import Pixels
from nn.arrays import Flags, Floats, Ints


@dataclass(frozen=True, slots=True)
class Rim:
    """Cells near the edge of a class's area, each `cell` pixels wide: their first pixels, and a row for each
    of the four corners that says how far inside (+) or outside (−) it lies."""

    rows: Ints
    columns: Ints
    corners: Floats
    cell: int


def leads(scores: Floats) -> Floats:
    """How far each class is ahead of the best of the others."""
    if len(scores) == 1:
        return np.concatenate([-scores, scores])
    rows = list(scores)
    return np.array([row - reduce(np.maximum, rows[:k] + rows[k + 1 :]) for k, row in enumerate(rows)])


@lru_cache(maxsize=16)
def _cell(size: int) -> tuple[Floats, Ints, Ints]:
    """For each pixel of a cell: the weights of its four corners, its row and its column."""
    down, across = np.indices((size, size)).reshape(2, -1)
    u, v = across / size, down / size
    return np.array([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v], np.float32), down, across


@lru_cache(maxsize=16)
def _starts_a_cell(shape: tuple[int, ...]) -> Flags:
    """The grid's last row and column only end cells."""
    starts = np.zeros(shape, bool)
    starts[:, :-1, :-1] = True
    return starts.ravel()[: -shape[2] - 1]


def rim(leads: Floats, cell: int) -> Rim:
    """`leads` has a grid for each of some classes, with a value at each corner of the cells."""
    _classes, down, across = leads.shape
    # Grids laid end to end are several times as fast, and a neighbour is then 1 or `across` further on.
    ahead, is_cell = leads.ravel() > 0, _starts_a_cell(leads.shape)
    pairs = ahead[:-1].view(np.uint8) + ahead[1:].view(np.uint8)
    crossed = ((pairs[:-across] + pairs[across:]) & 3).astype(bool) & is_cell
    near = crossed.copy()
    for step in (1, across):
        near[step:] |= crossed[:-step]
        near[:-step] |= crossed[step:]
    firsts = np.flatnonzero(near & is_cell)
    a, b, c, d = corners = leads.take(firsts + np.array([[0], [1], [across], [across + 1]]))
    rising, falling = d - a, b - c
    slope = np.sqrt(rising * rising + falling * falling) * (0.5**0.5 / cell)
    rows = firsts // across
    return Rim(rows % down * cell, (firsts - rows * across) * cell, corners / np.maximum(slope, 1e-9), cell)


@dataclass(frozen=True, slots=True)
class Stroke:
    """Pixels of the picture, and how much of each it covers, from 0 to 256."""

    rows: Ints
    columns: Ints
    cover: Pixels

    @classmethod
    def along(cls, edge: Rim, width: float, strength: float) -> "Stroke":
        reach, corners = width / 2 + 0.5, edge.corners
        cells = np.flatnonzero((corners.min(axis=0) < reach) & (corners.max(axis=0) > -reach))
        distance = (corners.take(cells, axis=1).T @ _cell(edge.cell)[0]).ravel()
        touched = np.flatnonzero(np.abs(distance, distance) < reach)
        cover = np.minimum(reach - distance.take(touched), 1) * (256 * strength)
        return cls(*_places(edge, cells, touched), cover.astype(np.int32).view(np.uint32))

    @classmethod
    def inside(cls, edge: Rim) -> "Stroke":
        touched = np.flatnonzero(edge.corners.T @ _cell(edge.cell)[0] > 0)
        return cls(*_places(edge, np.arange(len(edge.rows)), touched), np.full(len(touched), 256, np.uint32))

    def paint(self, part: Pixels, left: int, top: int, colour: int) -> None:
        """Onto the `part` of the picture that begins at `left` and `top`."""
        rows, columns, (height, width) = self.rows - top, self.columns - left, part.shape
        # Without its sign, a negative number is a huge one.
        seen = (rows.view(np.uintp) < height) & (columns.view(np.uintp) < width)
        pitch = part.strides[0] // part.itemsize
        places, cover = (rows * pitch + columns)[seen], self.cover[seen]
        pixels = as_strided(part, [(height - 1) * pitch + width], [part.itemsize])
        under, rest = pixels.take(places), 256 - cover
        # Red and blue are blended in one multiplication, and green in another.
        red_blue = ((under & 0xFF00FF) * rest + (colour & 0xFF00FF) * cover) & 0xFF00FF00
        green = ((under & 0xFF00) * rest + (colour & 0xFF00) * cover) & 0xFF0000
        pixels[places] = (red_blue | green) >> 8


def _places(edge: Rim, cells: Ints, touched: Ints) -> tuple[Ints, Ints]:
    """The rows and columns of pixels that are counted through some `cells` of the rim, one after another."""
    _weights, down, across = _cell(edge.cell)
    which = touched // len(down)
    within = touched - which * len(down)
    rows, columns = edge.rows.take(cells).take(which), edge.columns.take(cells).take(which)
    return rows + down.take(within), columns + across.take(within)
