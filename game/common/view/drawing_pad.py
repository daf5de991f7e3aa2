"""A surface to draw on with a mouse, with fingers or with the keyboard."""

from collections.abc import Hashable

import pygame

from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import ARROWS, ENTER, Live, Pointer, Widget, pressed


class DrawingPad(Widget):
    """It turns all of them into `pen_down`, `pen_move` and `pen_up`. A place runs from 0 to 1 across and down
    its `area`, and stays a `margin` from the edge. Arrows move a cursor by a `stride`, and draw while Shift
    is held. Enter makes a dot."""

    interactive, explains_on_hover = True, False
    margin = 0.001
    stride: Point = (0.04, 0.04)
    first_cursor: Point = (0.5, 0.5)

    def __init__(self, name: str, help: Live[str]) -> None:
        super().__init__(name, help)
        self._pens: dict[int, Point] = {}
        self._cursor: Point | None = None
        self._is_key_drawing = False

    def pen_down(self, place: Point) -> None: ...
    def pen_move(self, start: Point, end: Point) -> None: ...
    def pen_up(self) -> None: ...

    @property
    def area(self) -> Box:
        return self.box

    def look(self) -> Hashable:
        return self.focused and self._cursor

    def draw_cursor(self, paint: Painter, ink: Ink = "text") -> None:
        if self.focused and self._cursor:
            paint.circle(self.area.at(*self._cursor), 12, ink, stroke=3)

    def _within(self, x: float, y: float) -> Point:
        return min(max(x, self.margin), 1 - self.margin), min(max(y, self.margin), 1 - self.margin)

    def _place(self, pointer: Pointer) -> Point:
        area, (x, y) = self.area, pointer.pos
        return self._within((x - area.x) / area.w, (y - area.y) / area.h)

    def press(self, pointer: Pointer) -> None:
        self._cursor, self._is_key_drawing = None, False
        if self.area.holds(pointer.pos):
            self._pens[pointer.id] = self._place(pointer)
            self.pen_down(self._pens[pointer.id])

    def drag(self, pointer: Pointer) -> None:
        if start := self._pens.get(pointer.id):
            self._pens[pointer.id] = self._place(pointer)
            self.pen_move(start, self._pens[pointer.id])

    def release(self, pointer: Pointer) -> None:
        self._pens.pop(pointer.id, None)
        self.pen_up()

    def cancel(self) -> None:
        self._pens.clear()
        self._is_key_drawing = False
        self.pen_up()

    def key(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYUP and event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
            self.cancel()
        if not pressed(event, *ARROWS, *ENTER):
            return False
        start, (across, down) = self._cursor or self.first_cursor, ARROWS.get(event.key, (0, 0))
        self._cursor = self._within(start[0] + across * self.stride[0], start[1] + down * self.stride[1])
        was_drawing, self._is_key_drawing = self._is_key_drawing, bool(event.mod & pygame.KMOD_SHIFT)
        if event.key in ENTER or (self._is_key_drawing and not was_drawing):
            self.pen_down(start)
        if self._is_key_drawing:
            self.pen_move(start, self._cursor)
        else:
            self.pen_up()
        return True
