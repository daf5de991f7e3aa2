"""pygame-gui's text line, themed. The stage hands it its events, because pygame-gui's manager knows one
mouse, no Tab order and no partial redraw.
"""

import json
import weakref
from functools import cache
from typing import Any

import pygame
import pygame_gui
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UITextEntryLine

from game.ui.fonts import FONT_FILES, font
from game.ui.painter import Painter
from game.ui.text import line, printable, width
from game.ui.theme import Role


@cache
def _manager() -> pygame_gui.UIManager:
    """One for the whole run: each new manager lengthens a global search path."""
    return pygame_gui.UIManager((1, 1), enable_live_theme_updates=False)


def restyle(paint: Painter) -> None:
    """Drop every element, and theme new ones for this painter's size and colours."""
    manager = _manager()

    manager.clear_and_reset()
    manager.set_window_resolution(paint.surface.size)
    manager.get_theme().update_theming(json.dumps(_theming(paint)))


def _theming(paint: Painter) -> dict[str, Any]:
    roles: dict[str, Role] = {
        "dark_bg": "background",
        "normal_text": "text",
        "text_cursor": "text",
        "selected_bg": "slider",
        "selected_text": "background",
    }
    entry = {
        "font": {"name": "inter", "size": str(paint.px(20)), "regular_path": str(FONT_FILES[False])},
        "colours": {part: "#" + bytes(paint.theme[role]).hex() for part, role in roles.items()},
        "misc": {"border_width": "0", "shadow_width": "0", "padding": "2,0"},
    }
    return {"text_entry_line": entry}


class _EveryScript(GUIFontPygame):
    """pygame-gui draws a line in one font, and fails on text of no width. This draws as the labels do."""

    def __init__(self, size: int) -> None:
        super().__init__(FONT_FILES[False], size)
        self._own = font(FONT_FILES[False], size)

    def get_rect(self, text: str) -> pygame.Rect:
        size = width(text, self.point_size, False), self._own.get_height()
        return pygame.Rect((0, self._own.get_ascent()), size) if text else pygame.Rect()

    def render_premul(self, text: str, text_color: pygame.Color) -> pygame.Surface:
        return self.render_premul_to(text, text_color, self.size(text), (0, self._own.get_ascent()))

    def render_premul_to(
        self, text: str, text_colour: pygame.Color, surf_size: tuple[int, int], surf_position: tuple[int, int]
    ) -> pygame.Surface:
        picture = line(text, self.point_size, False, (text_colour.r, text_colour.g, text_colour.b))
        top = surf_position[1] - self._own.get_ascent() - (picture.height - self._own.get_height()) // 2
        surface = pygame.Surface(surf_size, pygame.SRCALPHA)
        surface.blit(picture, (surf_position[0], top))
        return surface.premul_alpha() if all(surf_size) else surface


class EntryLine:
    """A pygame-gui text line: cursor, selection and clipboard. Its multi-line box is not safe to type in."""

    def __init__(self, rect: pygame.Rect, longest: int) -> None:
        self._element = UITextEntryLine(rect, _manager())
        assert self._element.font
        self._element.font = _EveryScript(self._element.font.get_point_size())
        self._element.rebuild()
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
        pos = min(max(x, rect.left + 1), rect.right - 1), rect.centery
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._element.process_event(pygame.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))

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
