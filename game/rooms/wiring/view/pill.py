"""A weight or a bias on the workbench: drag it, type it, cut its wire, or connect it again."""

from collections.abc import Hashable

import pygame

from game.common.view.edges import sign_ink
from game.rooms.wiring.model.circuit import Connection, written
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import LARGEST_BY_HAND, Wiring
from game.rooms.wiring.view.handle import Handle
from game.text.language import _, has_keys
from game.text.numbers import fixed
from game.text.parsing import parse_number
from game.ui.dialogs import Prompt
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, Pointer, pressed

_DRAG_FOR_ONE = 36
# A nudge this large gets a small, a middle or a large arrow.
_ARROW_FROM = (0.00005, 0.01, 0.1)


class Pill(Handle):
    def __init__(self, link: Connection, model: Wiring, selection: Selection, host: Host) -> None:
        super().__init__(f"{link.source}.{link.target}", self._help, self._use)
        self._link, self._model, self._selection, self._host = link, model, selection, host
        self._grabbed: float | None = None
        self._gesture = object()

    @property
    def _connected(self) -> bool:
        return self._model.circuit.has(self._link)

    def _title(self) -> str:
        words = _("Weight from {source} to {target}") if self._link.is_wire else _("Bias of {target}")
        return words.format(source=written(self._link.source), target=written(self._link.target))

    def _help(self) -> str:
        if not self._connected:
            return _("This wire is not connected, and training leaves it so. Tap to connect it.")
        if self._link.is_wire:
            words = _("A weight multiplies what its wire carries. Drag it up or down, or tap to type it.")
            keys = _("Keys: ↑ and ↓ change it, and Delete cuts the wire.")
            return f"{words} {keys}" if has_keys() else words
        return _(
            "The bias is added to the neuron's sum, which slides its line without turning it. Drag it up or "
            "down, or tap to type it."
        )

    def attend(self) -> None:
        self._selection.picked = self._link.target

    def _use(self) -> None:
        model, link = self._model, self._link
        if not self._connected:
            model.join(*link)
        elif self._selection.cutting:
            model.cut(link)
        else:
            Prompt(self._host, self._title(), fixed(model.circuit[link]), self._typed).ask()

    def _typed(self, text: str) -> None:
        self._model.set_value(self._link, parse_number(text))

    def _set(self, value: float) -> None:
        within = min(max(round(value, 1), -LARGEST_BY_HAND), LARGEST_BY_HAND)
        self._model.set_value(self._link, within, self._gesture)

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        self._grabbed = self._model.circuit[self._link] if self._connected else None
        self._gesture = object()

    def dragged(self, pos: Point) -> None:
        """Up and right both mean more."""
        if self._selection.cutting and self._link.is_wire:
            self._model.cut(self._link)
        elif self._grabbed is not None:
            travel = pos[0] - self.pressed_at[0] + self.pressed_at[1] - pos[1]
            self._set(self._grabbed + travel / _DRAG_FOR_ONE)

    def dropped(self, pos: Point) -> None:
        if self._grabbed is None:
            super().dropped(pos)

    def scroll(self, lines: float) -> None:
        if self._connected:
            self._set(self._model.circuit[self._link] - lines * 0.1)

    def key(self, event: pygame.Event) -> bool:
        if self._connected and pressed(event, pygame.K_UP, pygame.K_DOWN):
            self.scroll(ARROWS[event.key][1] * (10 if event.mod & pygame.KMOD_SHIFT else 1))
        elif self._connected and pressed(event, pygame.K_DELETE, pygame.K_BACKSPACE):
            self._model.cut(self._link)
        else:
            return super().key(event)
        return True

    def _reading(self) -> tuple[float, int] | None:
        """The number as it is printed, and its arrow from −3 to 3."""
        if not self._connected:
            return None
        change = self._model.next_change(self._link)
        size = sum(abs(change) >= least for least in _ARROW_FROM)
        return round(self._model.circuit[self._link], 2), size if change > 0 else -size

    def look(self) -> Hashable:
        return self._reading(), self.hovered or self.dragging

    def draw(self, paint: Painter) -> None:
        zoom, lit = self.box.h / 44, self.hovered or self.dragging
        if (reading := self._reading()) is None:
            paint.circle(self.box.centre, 14 * zoom, "rule" if lit else "control")
            paint.icon("plus", self.box.centre, "text" if lit else "quiet", 16 * zoom)
            return
        value, arrow = reading
        ink = sign_ink(value or 1)
        face = self.box.inset(1, 6 * zoom)
        radius = face.h / 2 if self._link.is_wire else 7
        paint.rounded(face, "rule" if lit else "background", radius)
        paint.rounded(face, ink, radius, stroke=2)
        beside, digits = face.inset(7 * zoom, 0).cut_right(15 * zoom)
        paint.text(fixed(value, signed=not self._link.is_wire), digits, 16 * zoom, bold=True, align="centre")
        if arrow:
            paint.label("▲" if arrow > 0 else "▼", beside.centre, (5.5 + 2.5 * abs(arrow)) * zoom, "error")
