"""The only importer of pygame-gui: its buttons and its text line, themed and kept for reuse.

The stage hands each element its events, because pygame-gui's manager knows one mouse, no Tab order
and no partial redraw.
"""

import json
import weakref
from collections import OrderedDict
from functools import cache
from typing import Any, Literal

import pygame
import pygame_gui
from pygame_gui.core import ObjectID
from pygame_gui.elements import UIButton, UITextEntryLine

from game.ui.painter import Painter
from game.ui.text import FONT_FILES, printable
from game.ui.theme import RGB, Ink

Style = Literal["plain", "main", "tab", "sunken"]
State = Literal["normal", "hovered", "active", "selected"]

_KEPT_BUTTONS = 300


@cache
def _manager() -> pygame_gui.UIManager:
    """One for the whole run: each new manager lengthens a global search path."""
    return pygame_gui.UIManager((1, 1), enable_live_theme_updates=False)


_faces: OrderedDict[tuple[str, Style], "ButtonFace"] = OrderedDict()


def restyle(paint: Painter) -> None:
    """Drop every element, and theme new ones for this painter's size and colours."""
    manager = _manager()
    _faces.clear()
    manager.clear_and_reset()
    manager.set_window_resolution(paint.surface.size)
    manager.get_theme().update_theming(json.dumps(_theming(paint)))


def _theming(paint: Painter) -> dict[str, Any]:
    theme = paint.theme

    def code(ink: Ink, alpha: int = 255) -> str:
        return "#" + bytes((*theme[ink], alpha)).hex()

    def button(normal: Ink, selected: Ink, alpha: int = 255) -> dict[str, Any]:
        colours = {
            "normal_bg": code(normal, alpha),
            "hovered_bg": code(theme.mix(normal, "text", 0.13)),
            "active_bg": code(theme.mix(normal, "text", 0.28)),
            "selected_bg": code(selected),
        }
        return {"colours": colours, "misc": shape}

    shape = {"shape": "rectangle", "border_width": "0", "shadow_width": "0"}
    return {
        "@plain": button("control", "text"),
        "@main": button("positive", "positive"),
        "@tab": button("background", "control", alpha=0),
        "@sunken": button("panel", "text"),
        "text_entry_line": {
            "font": {"name": "inter", "size": str(paint.px(20)), "regular_path": str(FONT_FILES[False])},
            "colours": {
                "dark_bg": code("background"),
                "normal_text": code("text"),
                "text_cursor": code("text"),
                "selected_bg": code("slider"),
                "selected_text": code("background"),
            },
            "misc": {"border_width": "0", "shadow_width": "0", "padding": "2,0"},
        },
    }


def _mouse(kind: int, pixel: tuple[float, float]) -> pygame.Event:
    return pygame.Event(kind, pos=pixel, button=pygame.BUTTON_LEFT)


class ButtonFace:
    """A pygame-gui button that follows the presses and gives the colour of each state. It outlives a layout,
    and so does a press on it.

    It is kept tiny, since at full size and 4K each one costs 3 MB and, with round corners, 20 ms.
    """

    def __init__(self, style: Style) -> None:
        self._element = UIButton(
            pygame.Rect(0, 0, 4, 4), "", _manager(), object_id=ObjectID(None, f"@{style}")
        )
        # Without handlers, a button posts its events to the queue, a frame late.
        for event in (pygame_gui.UI_BUTTON_START_PRESS, pygame_gui.UI_BUTTON_PRESSED):
            self._element.bind(event, lambda: None)

    @classmethod
    def of(cls, name: str, style: Style) -> "ButtonFace":
        if (name, style) not in _faces:
            _faces[name, style] = cls(style)
        _faces.move_to_end((name, style))
        if len(_faces) > _KEPT_BUTTONS:
            _faces.popitem(last=False)[1]._element.kill()
        return _faces[name, style]

    @property
    def held(self) -> bool:
        return self._element.held

    def press(self) -> None:
        self._element.process_event(_mouse(pygame.MOUSEBUTTONDOWN, self._element.rect.center))

    def release(self, inside: bool) -> bool:
        """True if this completes a click. A finger on a rounded-off corner counts as inside."""
        element = self._element
        element.process_event(_mouse(pygame.MOUSEBUTTONUP, element.rect.center if inside else (-1, -1)))
        clicked, element.pressed_event = element.pressed_event, False
        return clicked

    def colour(self, state: State) -> RGB | None:
        """None where the button is see-through."""
        colour = self._element.colours[f"{state}_bg"]
        assert isinstance(colour, pygame.Color)
        return (colour.r, colour.g, colour.b) if colour.a else None


class EntryLine:
    """A pygame-gui text line: cursor, selection and clipboard. Its multi-line box is not safe to type in."""

    def __init__(self, rect: pygame.Rect, longest: int) -> None:
        self._element = UITextEntryLine(rect, _manager())
        self._element.set_text_length_limit(longest)
        # The manager would keep the element for ever.
        weakref.finalize(self, self._element.kill).atexit = False

    @property
    def text(self) -> str:
        return self._element.get_text()

    @property
    def look(self) -> tuple[object, ...]:
        element = self._element
        return element.text, element.edit_position, *element.select_range, element.cursor_on

    def set(self, text: str, selected: bool = False) -> None:
        element = self._element
        element.set_text(_one_line(text)[: element.length_limit])
        element.edit_position = len(element.text)
        element.select_range = [0, len(element.text) if selected else 0]
        element.cursor_has_moved_recently = True

    def focus(self, focused: bool) -> None:
        if focused and not self._element.is_focused:
            self._element.focus()
        elif self._element.is_focused and not focused:
            self._element.unfocus()

    def click(self, x: float) -> None:
        rect = self._element.rect
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._element.process_event(
                _mouse(kind, (min(max(x, rect.left + 1), rect.right - 1), rect.centery))
            )

    def key(self, event: pygame.Event) -> None:
        self._element.process_event(event)
        # A paste can bring line breaks and control characters with it.
        if self.text != _one_line(self.text):
            self.set(self.text)

    def tick(self, seconds: float) -> None:
        self._element.update(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        if self._element.image:
            surface.blit(self._element.image, self._element.rect, special_flags=pygame.BLEND_PREMULTIPLIED)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")
