"""What everything on screen has in common, and the plain things that are only looked at."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, Self, TypeAlias, TypeVar

import pygame

from game.ui import sprites
from game.ui.geometry import Box, Point
from game.ui.layout import Filter, Node, Overlay
from game.ui.painter import Align, Painter
from game.ui.theme import Ink

T = TypeVar("T")
Live: TypeAlias = T | Callable[[], T]

ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


def pressed(event: pygame.Event, *keys: int) -> bool:
    """Whether one of these keys has just gone down."""
    return event.type == pygame.KEYDOWN and event.key in keys


def is_shortcut(event: pygame.Event, key: int) -> bool:
    """Whether the key was pressed with Ctrl or, on a Mac, Command."""
    return pressed(event, key) and bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))


def now(value: Live[T]) -> T:
    return value() if callable(value) else value


@dataclass(frozen=True, slots=True)
class Pointer:
    """A mouse or a finger. `other` is the right button or Shift."""

    pos: Point
    other: bool = False
    id: int = 0


class Widget(Node):
    """A widget is drawn again only when its `look` changes, and never outside its box.

    One with a `name` and `help` explains itself. An `interactive` one takes the pointer and the focus.
    """

    interactive = False
    # A large picture explains itself only through the "?" button, so that no bubble covers it unasked.
    explains_on_hover = True
    takes_focus_on_press = True
    takes_text = takes_many_pointers = False
    # An opaque widget paints every pixel of its box, so nothing under it needs drawing.
    opaque = False
    # Nothing under a modal widget takes the pointer or the focus.
    modal = False

    def __init__(self, name: str = "", help: Live[str] = "") -> None:
        self.box, self.name, self.help = Box(), name, help
        self.hovered = self.focused = self.held = False

    @property
    def is_content(self) -> bool:
        return bool(self.name) or self.interactive

    def kept(self, filter: Filter) -> Node | None:
        return None if self.name and filter.hides(self.name) else self

    def place(self, box: Box) -> Iterator["Widget"]:
        yield self.at(box)

    def at(self, box: Box) -> Self:
        self.box = box
        return self

    def mount(self, paint: Painter) -> None:
        """Called when the widget is put on screen, and again at a new size."""

    def look(self) -> Hashable:
        """Everything that `draw` depends on and that can change."""
        return None

    def changed_since(self, look: Hashable) -> Box:
        """The part of it that has to be drawn again where it is still shown with an earlier `look`."""
        return self.box

    def draw(self, paint: Painter) -> None: ...

    def solid(self) -> Box | None:
        """A large part of it whose every pixel it paints, so that the panel under that need not be."""
        return None

    def covers(self, rect: pygame.Rect, area: pygame.Rect, paint: Painter) -> bool:
        """Whether it paints every pixel of `area`. `rect` is its own box, in pixels too."""
        return self.opaque and rect.contains(area)

    def tick(self) -> None:
        """One fixed step of animation."""

    def hover(self, pos: Point | None) -> None: ...

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def cancel(self) -> None:
        """A press ends without a release."""

    def scroll(self, lines: float) -> None: ...

    def focus(self, focused: bool) -> None:
        self.focused = focused

    def key(self, event: pygame.Event) -> bool:
        """A key or text event while focused. True if it was used."""
        return False


class Panel(Widget):
    def __init__(self, ink: Ink = "panel", radius: float = 14) -> None:
        super().__init__()
        self._ink, self._radius = ink, radius

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, self._ink, self._radius)

    def covers(self, rect: pygame.Rect, area: pygame.Rect, paint: Painter) -> bool:
        return sprites.misses_corners(rect, paint.px(self._radius), area)


def card(
    content: Node, dx: float = 10, dy: float | None = None, ink: Ink = "panel", radius: float = 14
) -> Node:
    """Something on a panel, which goes when it does."""
    return Overlay(Panel(ink, radius), content.inset(dx, dy))


class Label(Widget):
    def __init__(
        self,
        words: Live[str],
        size: float = 15,
        ink: Live[Ink] = "text",
        *,
        bold: bool = False,
        align: Align = "left",
        wrap: bool = False,
        middle: bool = False,
        name: str = "",
        help: str = "",
    ) -> None:
        super().__init__(name, help)
        self.words, self._size, self._bold, self._align, self._wrap = words, size, bold, align, wrap
        self._ink: Live[Ink] = ink
        self._middle = middle

    def look(self) -> tuple[str, Ink]:
        return now(self.words), now(self._ink)

    def draw(self, paint: Painter) -> None:
        words, ink = self.look()
        write = partial(paint.paragraph, middle=self._middle) if self._wrap else paint.text
        write(words, self.box, self._size, ink, self._bold, self._align)


class Readout(Widget):
    """A small title over a large live number. Both grow where there is room."""

    def __init__(
        self, name: str, title: Live[str], value: Live[str], help: str, ink: Live[Ink] = "text"
    ) -> None:
        super().__init__(name, help)
        self._title, self.value = title, value
        self._ink: Live[Ink] = ink

    def look(self) -> tuple[str, str, Ink]:
        return now(self._title), now(self.value), now(self._ink)

    def draw(self, paint: Painter) -> None:
        (title, value, ink), zoom = self.look(), max(min(self.box.h / 46, self.box.w / 110, 2), 1)
        above, below = self.box.cut_top(18 * zoom)
        paint.text(title, above, 13 * zoom, "quiet")
        paint.text(value, below, 21 * zoom, ink, bold=True)


H = TypeVar("H", bound=Hashable)


class Drawing(Widget, Generic[H]):
    """A picture of `state()`, made by `picture(paint, box, state)`."""

    def __init__(
        self,
        state: Callable[[], H],
        picture: Callable[[Painter, Box, H], object],
        name: str = "",
        help: str = "",
    ) -> None:
        super().__init__(name, help)
        self._state, self._picture = state, picture

    def look(self) -> H:
        return self._state()

    def draw(self, paint: Painter) -> None:
        self._picture(paint, self.box, self._state())
