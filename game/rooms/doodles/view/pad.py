"""The pad to draw on."""

from collections.abc import Callable, Hashable

import numpy as np
import pygame

from game.rooms.doodles.model.doodles import Doodles
from game.rooms.doodles.model.drawing import Doodle, along
from game.rooms.doodles.view.canvas import PEN, InkCanvas
from game.rooms.doodles.view.pictures import colour_of
from game.text.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Ink, paper
from game.ui.widget import ARROWS, ENTER, Pointer, Widget, pressed

_KEY_STRIDE = 0.04


class DoodlePad(Widget):
    """Make it once. `guide` gives a drawing to trace."""

    interactive = opaque = True
    explains_on_hover = False

    def __init__(self, host: Host, model: Doodles, guide: Callable[[], Doodle | None]) -> None:
        super().__init__("pad", lambda: _("Draw here. Violet shows the parts that its answer comes from."))
        self._host, self._model, self._guide, self._canvas = host, model, guide, InkCanvas()
        self.is_erasing = False
        self._cursor: Point | None = None

    def look(self) -> Hashable:
        model = self._model
        return (
            model.pad,
            model.owner,
            model.is_editing,
            model.clues is None,
            self._guide(),
            self.focused and self._cursor,
        )

    def draw(self, paint: Painter) -> None:
        model, owner = self._model, self._model.owner
        ink: Ink = (
            paper().mix("text", colour_of(owner.number), 0.8) if owner and not model.is_editing else "text"
        )
        self._canvas.draw(paint, self.box, model.pad, model.clues, self._guide(), ink)
        paint.round_off(self.box, "background", 18)
        if owner:
            paint.rounded(self.box, colour_of(owner.number), 18, stroke=8)
        if self.focused and self._cursor:
            paint.circle(self.box.at(*self._cursor), 14, paper()["quiet"], stroke=3)

    def _apply(self, place: Point) -> None:
        model, before = self._model, self._model.pad
        if not model.is_drawing:
            # With nothing to rub out, whoever touches the pad wants to draw.
            self.is_erasing &= model.can_erase
        (model.erase if self.is_erasing else model.draw)(place)
        if self.is_erasing and model.pad is not before:
            self._host.speaker.play("whoosh")

    def _place(self, pos: Point) -> Point:
        x, y = Box.around(pos, 0).kept_in(self.box.inset(self.box.w * PEN)).centre
        return (x - self.box.x) / self.box.w, (y - self.box.y) / self.box.h

    def press(self, pointer: Pointer) -> None:
        self._model.lift()
        self._cursor, self._last = None, self._place(pointer.pos)
        self._host.speaker.play("tap")
        self._apply(self._last)

    def drag(self, pointer: Pointer) -> None:
        path = np.array([self._last, place := self._place(pointer.pos)])
        for x, y in (along(path, _KEY_STRIDE) if self.is_erasing else path)[1:].tolist():
            self._apply((x, y))
        self._last = place

    def release(self, pointer: Pointer) -> None:
        self._model.lift()

    def cancel(self) -> None:
        self._model.lift()

    def key(self, event: pygame.Event) -> bool:
        """Arrows move the pen, and with Shift they draw. Enter makes a dot."""
        if event.type == pygame.KEYUP and event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
            self._model.lift()
        if not pressed(event, *ARROWS, *ENTER):
            return False
        (x, y), (dx, dy) = self._cursor or (0.5, 0.5), ARROWS.get(event.key, (0, 0))
        self._cursor = self._place(self.box.at(x + dx * _KEY_STRIDE, y + dy * _KEY_STRIDE))
        is_drawing = bool(event.mod & pygame.KMOD_SHIFT)
        if is_drawing or event.key in ENTER:
            self._apply((x, y))
            self._apply(self._cursor)
        if not is_drawing:
            self._model.lift()
        return True
