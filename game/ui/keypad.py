"""Typing by finger or keyboard: a text field, and on-screen keys that feed it."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.scheduler import STEP
from game.text.language import _
from game.text.numbers import MINUS
from game.ui.controls import Button, Style
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.toolkit import EntryLine
from game.ui.widget import ENTER, Pointer, Widget, pressed

BACKSPACE, SHIFT, SPACE = "⌫", "⇧", " "
NUMBER_KEYS = ("789" + BACKSPACE, "456" + MINUS, "123/", "0.,")
LETTER_KEYS = ("1234567890", "qwertyuiop", "asdfghjkl-", SHIFT + "zxcvbnm." + BACKSPACE, "," + SPACE + "_")
_WIDE_KEYS = {"0": 2, SPACE: 6}


class TextField(Widget):
    """Make it once: it keeps its text from layout to layout."""

    interactive = takes_text = True
    explains_on_hover = False

    def __init__(
        self, name: str, help: str, submit: Callable[[], object], text: str = "", longest: int = 80
    ) -> None:
        super().__init__(name=name, help=help)
        self._submit, self._first_text, self._longest = submit, text, longest
        self._line: EntryLine | None = None
        self._scale = 1.0
        self.capital = False

    @property
    def text(self) -> str:
        return self._line.text if self._line else self._first_text

    def set(self, text: str) -> None:
        """Replace the text and select it, so that typing replaces it in turn."""
        self._first_text = text
        if self._line:
            self._line.set(text, selected=True)

    def mount(self, paint: Painter) -> None:
        selected, text = self._all_selected(), self.text
        self._line = EntryLine(paint.rect(Box.around(self.box.centre, self.box.w - 24, 30)), self._longest)
        self._line.focus(self.focused)
        self._line.set(text, selected=selected)
        self._scale = paint.scale

    def _all_selected(self) -> bool:
        return not self._line or self._line.look[2:4] == (0, len(self.text))

    def look(self) -> Hashable:
        if self._line:
            # pygame-gui places its cursor on one tick and shows it on the next, with no change of look.
            self._line.tick(0)
            self._line.tick(0)
        return self._line and self._line.look, self.focused

    def tick(self) -> None:
        if self._line:
            self._line.tick(STEP)

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "background", 11)
        paint.rounded(self.box, "error" if self.focused else "rule", 11, stroke=2)
        if self._line:
            self._line.draw(paint.surface)

    def focus(self, focused: bool) -> None:
        super().focus(focused)
        if self._line:
            self._line.focus(focused)

    def press(self, pointer: Pointer) -> None:
        if self._line:
            self._line.click(pointer.pos[0] * self._scale)

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, *ENTER):
            self._submit()
            return True
        if pressed(event, pygame.K_TAB, pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN):
            return False
        if self._line:
            self._line.key(event)
        # Also keys that did nothing: a typed space must not reach the room as a shortcut.
        return True

    def take(self, event: pygame.Event) -> None:
        """Act on a key even without the focus."""
        if self._line:
            self._line.focus(True)
            self._line.key(event)

    def type(self, key: str) -> None:
        """Act on an on-screen key."""
        if key == SHIFT:
            self.capital = not self.capital
            return
        if key == BACKSPACE:
            self.take(pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))
        else:
            self.take(pygame.Event(pygame.TEXTINPUT, text=self.caption(key)))
        self.capital = False

    def caption(self, key: str) -> str:
        return key.upper() if self.capital else key


class _Key(Button):
    takes_focus_on_press = explains_on_hover = False


def keypad(field: TextField, keys: tuple[str, ...] = NUMBER_KEYS, style: Style = "plain") -> Node:
    helps = {BACKSPACE: _("Rubs out the last character."), SHIFT: _("Makes the next letter a capital.")}

    def button(key: str, row: str) -> Node:
        label, help = partial(field.caption, key), helps.get(key, _("Types this character."))
        width = _WIDE_KEYS.get(key, 1) if len(row) < len(keys[0]) else 1
        return _Key(f"key.{key}", label, partial(field.type, key), help, size=19, style=style).share(width)

    return Column(*(Row(*(button(key, row) for key in row), gap=6) for row in keys), gap=6)
