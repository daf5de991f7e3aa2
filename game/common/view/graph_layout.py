"""Where each neuron of a network stands in a box, and which part of the network lies under a finger."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.ui.geometry import Box, Point
from nn import BIAS
from nn.arrays import Floats

# A column whose neurons would be smaller than this stands in two staggered lanes instead.
_SMALLEST_SINGLE = 15


class Spot(NamedTuple):
    """A neuron, or one thing that feeds it. Column 0 is the inputs.

    `source` is a neuron of the column before, for that weight, or `BIAS`.
    """

    column: int
    neuron: int
    source: int | None = None

    def is_in(self, sizes: Sequence[int]) -> bool:
        """Whether a network with these column sizes has this part."""
        has_neuron = self.column < len(sizes) and self.neuron < sizes[self.column]
        return has_neuron and (self.source or 0) < sizes[self.column - 1]


class GraphColumn(NamedTuple):
    """Edges arrive at `left` and leave from `right`, each at its neuron's height."""

    centres: Floats
    size: float
    left: float
    right: float


class GraphLayout:
    def __init__(
        self,
        box: Box,
        sizes: Sequence[int],
        largest: float = 40,
        output_zoom: float = 1.4,
        spacing: float = 1.5,
    ) -> None:
        self.box, self.sizes, self._spacing = box, tuple(sizes), spacing
        widest = box.w / len(sizes) * 0.62
        shapes = [self._shape(count, min(largest, widest), widest) for count in sizes[:-1]]
        shapes.append(self._shape(sizes[-1], min(largest, widest) * output_zoom, widest))
        first, last = box.x + shapes[0][0] / 2, box.right - shapes[-1][0] / 2
        self.columns, xs = [], np.linspace(first, last, len(sizes))
        for x, count, (width, size, pitch) in zip(xs, sizes, shapes, strict=True):
            order = np.arange(count)
            lanes = (order % 2 - 0.5) * (width - size)
            centres = np.column_stack([x + lanes, box.centre[1] + (order - (count - 1) / 2) * pitch])
            self.columns.append(GraphColumn(centres, size, x - width / 2, x + width / 2))

    def _shape(self, count: int, largest: float, widest: float) -> tuple[float, float, float]:
        """A column's width, its neurons' size, and the distance from one to the next."""
        pitch = self.box.h / count
        size = min(largest, pitch * 0.87)
        if size >= min(_SMALLEST_SINGLE, largest):
            return size, size, min(pitch, size * self._spacing)
        pitch = self.box.h / (count + 1)
        size = min(pitch * 1.72, widest / 2)
        return 2 * size + 1, size, pitch

    @cached_property
    def _tiles(self) -> list[list[tuple[Box, Box]]]:
        def with_bias(tile: Box) -> tuple[Box, Box]:
            return tile, Box.around(
                (tile.x - 1, tile.centre[1]), min(6, tile.w * 0.24), min(16, tile.h * 0.5)
            )

        return [
            [with_bias(Box.around(centre, column.size)) for centre in column.centres.tolist()]
            for column in self.columns
        ]

    def neuron(self, column: int, index: int) -> Box:
        return self._tiles[column][index][0]

    def bias(self, column: int, index: int) -> Box:
        """A tab on the neuron's left side, where its edges arrive."""
        return self._tiles[column][index][1]

    def edge(self, spot: Spot) -> tuple[Point, Point]:
        before, after = self.columns[spot.column - 1], self.columns[spot.column]
        start = before.right, before.centres[spot.source or 0, 1]
        end = after.left, after.centres[spot.neuron, 1]
        return start, end

    def pick(self, pos: Point, strengths: Sequence[Floats] | None = None) -> Spot | None:
        """The nearest neuron, bias or edge, so that small ones can be hit too. Of edges that run close
        together, it favours those with larger `strengths` (0 to 1), since they are the ones in sight."""
        x, y = pos
        for index, column in enumerate(self.columns):
            if column.left - 7 <= x <= column.right + 7:
                nearest = int(np.hypot(*(column.centres - pos).T).argmin())
                tile = self.neuron(index, nearest)
                if abs(tile.centre[1] - y) < tile.h / 2 + 12:
                    on_bias = index and x < tile.x + 2
                    return Spot(index, nearest, BIAS if on_bias else None)
        for index, after in enumerate(self.columns[1:], 1):
            before = self.columns[index - 1]
            if before.right < x < after.left:
                slopes = (after.centres[:, 1:] - before.centres[:, 1]) / (after.left - before.right)
                heights = before.centres[:, 1] + slopes * (x - before.right)
                distances = np.abs(heights - y) / np.hypot(1, slopes)
                ranks = distances - (3 * strengths[index - 1] if strengths else 0)
                neuron, source = divmod(int(ranks.argmin()), ranks.shape[1])
                return Spot(index, neuron, source) if distances[neuron, source] < 20 else None
        return None
