"""The workbench's wires: drawing them, cutting them, and the loose one that is being dragged."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.model.paths import evenly
from game.common.view.edges import draw_edge, edge_ink
from game.rooms.wiring.model.circuit import Connection
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.circuit_layout import CircuitLayout
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.widget import Pointer, Widget

_SPACING, _MARGIN, _STRIP = 4, 6, 24
_TAP_REACH, _SWIPE_REACH = 14, 1.5


@dataclass(eq=False)
class _Stroke:
    start: Point
    end: Point
    crossed: bool = False


class Wire(Widget):
    """Every number that changes on top has its patch of the wire drawn again, so its picture is kept."""

    def __init__(self, wire: Connection, layout: CircuitLayout, model: Wiring) -> None:
        super().__init__()
        self._wire, self._model, self._zoom = wire, model, layout.zoom
        self._path = evenly(layout.paths[wire], _SPACING)
        (left, top), (right, bottom) = self._path.min(axis=0).tolist(), self._path.max(axis=0).tolist()
        self.bounds = Box(left, top, right - left, bottom - top).inset(-_MARGIN)

    def mount(self, paint: Painter) -> None:
        self._picture = Memo[pygame.Surface]()
        # Most of its box is empty. These strips, side by side, hold all of the wire.
        rect, self._strips = paint.rect(self.box), []
        self._surface = pygame.Surface(rect.size, pygame.SRCALPHA)
        xs, ys = (self._path * paint.scale - rect.topleft).T
        margin, width = paint.px(_MARGIN), paint.px(_STRIP)
        for left in range(0, rect.w, width):
            heights = np.interp((left - margin, left + width + margin), xs, ys)
            heights = np.append(heights, ys[(left - margin < xs) & (xs < left + width + margin)])
            top = max(int(heights.min()) - margin, 0)
            area = pygame.Rect(left, top, width, int(heights.max()) + margin - top)
            self._strips.append((area.move(rect.topleft), area))

    def look(self) -> int | None:
        """From −5 to 5 by the weight, or None for a cut wire. Few levels mean few new pictures."""
        circuit = self._model.circuit
        if not circuit.has(self._wire):
            return None
        weight = circuit[self._wire]
        level = min(1 + int(abs(weight) ** 0.7), 5)
        # A weight that is printed as 0.00 counts as positive.
        return -level if weight < -0.005 else level

    def draw(self, paint: Painter) -> None:
        picture = self._picture.get(self.look(), partial(self._drawn, paint))
        paint.surface.blits([(picture, place, area) for place, area in self._strips], False)

    def _drawn(self, paint: Painter) -> pygame.Surface:
        rect, boldness = paint.rect(self.box), self.look()
        picture, path = self._surface, self._path - np.divide(rect.topleft, paint.scale)
        onto, level = Painter(picture, paint.scale, paint.theme), abs(boldness or 0)
        strength = 0.6 + 0.08 * level
        # Its rim fades out from its own colour.
        ink = edge_ink(paint.theme, boldness, strength) if boldness else paint.theme["rule"]
        for _place, area in self._strips:
            picture.fill((*ink, 0), area)
        if boldness is None:
            onto.ribbon(path, "rule", 1.5, (1, 1))
        else:
            draw_edge(onto, path, boldness, strength, (1.6 + 0.9 * level) * self._zoom)
        return picture


class Wires(Widget):
    """With the scissors in hand, a tap on a wire or a stroke across it cuts it."""

    interactive = True
    takes_focus_on_press = False

    def __init__(self, layout: CircuitLayout, model: Wiring, selection: Selection) -> None:
        super().__init__()
        self._layout, self._model, self._selection = layout, model, selection
        self._stroke = _Stroke((0, 0), (0, 0))

    def place(self, box: Box) -> Iterator[Widget]:
        yield self.at(box)
        wires = (Wire(wire, self._layout, self._model) for wire in self._layout.paths)
        yield from (wire.at(wire.bounds) for wire in wires)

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
