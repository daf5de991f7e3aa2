"""The workbench's wires: drawing them, cutting them, and the loose one that is being dragged."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from game.common.model.memo import Memo
from game.common.view.backdrop import Backdrop
from game.common.view.edges import draw_edge
from game.rooms.wiring.model.circuit import Connection
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.circuit_layout import CircuitLayout
from game.ui.geometry import Box, Point
from game.ui.painter import Painter, evenly
from game.ui.widget import Pointer, Widget

_SPACING = 4
_TAP_REACH, _SWIPE_REACH = 14, 1.5


@dataclass(eq=False)
class _Stroke:
    start: Point
    end: Point
    crossed: bool = False


class Wires(Widget):
    """With the scissors in hand, a tap on a wire or a stroke across it cuts it."""

    interactive = True
    takes_focus_on_press = False

    def __init__(self, layout: CircuitLayout, model: Wiring, selection: Selection) -> None:
        super().__init__()
        self._layout, self._model, self._selection = layout, model, selection
        self._paths = {wire: evenly(path, _SPACING) for wire, path in layout.paths.items()}
        self._stroke = _Stroke((0, 0), (0, 0))
        self._look: Memo[tuple[int | None, ...]] = Memo()

    def _boldness(self, wire: Connection) -> int | None:
        """From −5 to 5 by the weight, or None for a cut wire. Few levels mean few new pictures."""
        circuit = self._model.circuit
        if not circuit.has(wire):
            return None
        weight = circuit[wire]
        level = min(1 + int(abs(weight) ** 0.7), 5)
        # A weight that is printed as 0.00 counts as positive.
        return -level if weight < -0.005 else level

    def look(self) -> tuple[int | None, ...]:
        return self._look.get(self._model.version, lambda: tuple(map(self._boldness, self._paths)))

    def mount(self, paint: Painter) -> None:
        # Every number that changes on top has its patch of the wires drawn again, so they are kept.
        self._backdrop = Backdrop(paint, self.box, self._draw_wires)

    def draw(self, paint: Painter) -> None:
        self._backdrop.draw(paint, self.look())

    def _draw_wires(self, paint: Painter) -> None:
        wires = sorted(
            zip(self.look(), self._paths.values(), strict=True), key=lambda wire: abs(wire[0] or 0)
        )
        for boldness, whole_path in wires:
            path = whole_path - self.box[:2]
            if boldness is None:
                paint.ribbon(path, "rule", 1.5, (1, 1))
            else:
                level = abs(boldness)
                draw_edge(paint, path, boldness, 0.6 + 0.08 * level, (1.6 + 0.9 * level) * self._layout.zoom)

    def press(self, pointer: Pointer) -> None:
        self._stroke = _Stroke(pointer.pos, pointer.pos)

    def drag(self, pointer: Pointer) -> None:
        stroke = self._stroke
        start, stroke.end = stroke.end, pointer.pos
        if self._selection.cutting and start != stroke.end:
            for wire in self._layout.wires_crossed(start, stroke.end, _SWIPE_REACH):
                self._model.cut(wire, stroke)
                stroke.crossed = True

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        stroke = self._stroke
        is_tap = not stroke.crossed and math.dist(stroke.start, stroke.end) < _TAP_REACH
        if self._selection.cutting and is_tap:
            near = self._layout.wires_crossed(stroke.end, stroke.end, _TAP_REACH)
            if wire := next(filter(self._model.circuit.has, near), None):
                self._model.cut(wire)


class LooseWire(Widget):
    """The wire that follows the pointer out of a neuron. It takes up only the room that it needs."""

    def __init__(self, bounds: Box) -> None:
        super().__init__()
        self._bounds = bounds
        self._ends: tuple[Point, Point] | None = None
        self.source: str | None = None

    def stretch(self, source: str, start: Point, pos: Point) -> None:
        end = Box.around(pos, 24).kept_in(self._bounds).centre
        self.source, self._ends = source, (start, end)
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.box = Box.around(middle, abs(start[0] - end[0]) + 24, abs(start[1] - end[1]) + 24)

    def let_go(self) -> None:
        self.source, self._ends, self.box = None, None, Box()

    def look(self) -> Hashable:
        return self._ends

    def draw(self, paint: Painter) -> None:
        if self._ends:
            paint.ribbon(np.array(self._ends), "text", 3.5)
            paint.circle(self._ends[1], 8, "text")
