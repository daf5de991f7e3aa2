"""A circuit's plane: the output as a heatmap, each hidden neuron's line, and the four corners."""

from itertools import pairwise

import numpy as np

from game.common.model.memo import Memo
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.common.view.markers import draw_marker
from game.rooms.wiring.model.hidden_space import HiddenSpace
from game.rooms.wiring.model.run import CircuitRun
from game.rooms.wiring.model.wiring import PLANE
from game.ui.geometry import Box, Point, between
from game.ui.painter import Painter
from nn import Predictor
from nn.arrays import Floats

_LOW, _HIGH = PLANE
_SPAN = _HIGH - _LOW


def on_screen(box: Box, places: Floats) -> Floats:
    shares = (places - _LOW) / _SPAN
    points: Floats = shares * (box.w, -box.h) + (box.x, box.bottom)
    return points


def spot(box: Box, place: Point) -> Point:
    return box.at((place[0] - _LOW) / _SPAN, (_HIGH - place[1]) / _SPAN)


def on_plane(box: Box, pos: Point) -> Point:
    return _LOW + (pos[0] - box.x) / box.w * _SPAN, _HIGH - (pos[1] - box.y) / box.h * _SPAN


def dividing_line(a: float, b: float, bias: float) -> Floats | None:
    """The ends of the line a·x + b·y + bias = 0 on the plane, or None if it does not cross the plane."""
    around = (_LOW, _LOW), (_HIGH, _LOW), (_HIGH, _HIGH), (_LOW, _HIGH), (_LOW, _LOW)
    ends = [
        between(start, end, before / (before - after))
        for (start, before), (end, after) in pairwise(((x, y), a * x + b * y + bias) for x, y in around)
        if (before > 0) != (after > 0)
    ]
    return np.array(ends) if ends else None


def draw_corner(paint: Painter, centre: Point, target: int, right: bool, radius: float) -> None:
    """A wrong corner has a ring, as a wrong dot has in the Playground."""
    draw_marker(paint, centre, target, radius)
    if not right:
        paint.circle(centre, radius * 1.7, "text", stroke=radius / 6)


class OutputPicture:
    """The heatmap, over the inputs or over a hidden space."""

    def __init__(self, cells: int) -> None:
        self._heatmap, self._cells = Heatmap(self._sums), cells
        self._predictor: Memo[Predictor] = Memo()

    def draw(
        self, paint: Painter, box: Box, run: CircuitRun, space: HiddenSpace | None = None, moves: bool = False
    ) -> None:
        self._network, self._space = run.circuit.network, space
        style = HeatmapStyle(self._cells, asked=self._cells // 2 if moves else None)
        self._heatmap.draw(paint, box, (run, run.epoch, space is None), style)

    def _sums(self, places: Floats) -> Floats:
        inputs = _LOW + (places + 1) * (_SPAN / 2)
        if self._space:
            return self._space.sums(inputs)[None].astype(np.float32)
        predictor = self._predictor.get(self._network, lambda: Predictor(self._network))
        return predictor(inputs).sums.astype(np.float32)
