"""Buttons and sliders. Each takes its help text, so none can be made without one."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Generic, Literal, TypeVar

import pygame

from game.ui.geometry import FINGER, Box, Point
from game.ui.layout import Node, Row
from game.ui.painter import Painter
from game.ui.theme import Ink, Role
from game.ui.widget import ARROWS, ENTER, Live, Pointer, Widget, now, pressed

T = TypeVar("T")
Action = Callable[[], object]
# The name of an icon, or something that draws one around a point.
Icon = str | Callable[[Painter, Point], None]


Style = Literal["plain", "main", "tab", "sunken"]
State = Literal["normal", "hovered", "active", "selected"]
# Each style's face at rest, and when selected.
_FACES: dict[Style, tuple[Role, Role]] = {
    "plain": ("control", "text"),
    "main": ("positive", "positive"),
    "tab": ("background", "control"),
    "sunken": ("panel", "text"),
}
SLIDER = 48


class Tappable(Widget):
    """Something with one `action`, which a tap sets off, and so does Enter."""

    interactive = True

    def __init__(self, name: str, help: Live[str], action: Action) -> None:
        super().__init__(name, help)
        self.action = action

    def release(self, pointer: Pointer) -> None:
        if self.box.holds(pointer.pos):
            self.action()

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, *ENTER):
            self.action()
            return True
        return False


class Button(Tappable):
    """A `dim` button still answers, so that it can say what is missing."""

    def __init__(
        self,
        name: str,
        label: Live[str],
        action: Action,
        help: Live[str],
        *,
        icon: Icon | None = None,
        style: Style = "plain",
        selected: Live[bool] = False,
        dim: Live[bool] = False,
        size: float = 15,
    ) -> None:
        super().__init__(name, help, action)
        self.label, self.icon, self.selected = label, icon, selected
        self._style: Style = style
        self._dim, self.size = dim, size

    @property
    def radius(self) -> float:
        return 11 if min(self.box.w, self.box.h) < 64 else 16

    def state(self) -> State:
        if now(self.selected):
            return "selected"
        return "active" if self.held else "hovered" if self.hovered else "normal"

    def look(self) -> Hashable:
        return now(self.label), self.state(), now(self._dim)

    def draw(self, paint: Painter) -> None:
        state, label, size = self.state(), now(self.label), self.size
        self.draw_face(paint)
        ink, bold = self._ink(paint, state), state == "selected" or self._style == "main"
        room = self.box.inset(5, 0)
        if self.icon is not None:
            x, y = room.centre
            width = paint.text_width(label, size, bold=True) + size * 1.9
            if label and width > room.w * 1.12 and self._style == "main":
                return paint.text(label, room, size, ink, bold, "centre")
            if label and width + 10 > room.w and room.h >= 52 and self._style != "main":
                y, room, size = y - 10, Box.around((x, y + 14), room.w, 18), 13
            elif label:
                both = Box.around(room.centre, min(width, room.w), room.h)
                icon_box, room = both.cut_left(size * 1.4, size / 2)
                x = icon_box.centre[0]
            self._draw_icon(paint, (x, y), ink)
        return paint.text(label, room, size, ink, bold, "centre")

    def draw_face(self, paint: Painter) -> None:
        state, (rest, selected) = self.state(), _FACES[self._style]
        if state == "selected":
            paint.rounded(self.box, selected, self.radius)
        elif state != "normal" or self._style != "tab":
            paint.rounded(
                self.box,
                paint.theme.mix(rest, "text", {"normal": 0, "hovered": 0.13, "active": 0.28}[state]),
                self.radius,
            )

    def _draw_icon(self, paint: Painter, centre: Point, ink: Ink) -> None:
        if isinstance(self.icon, str):
            paint.icon(
                self.icon, centre, ink, self.size * 1.3 if self.size > 22 else min(self.size * 1.3, 24)
            )
        elif self.icon:
            self.icon(paint, centre)

    def _ink(self, paint: Painter, state: State) -> Ink:
        if self._style == "tab":
            return "quiet" if state == "normal" else "text"
        if self._style == "main" or state == "selected":
            return "background"
        return paint.theme.mix("control", "quiet", 0.6) if now(self._dim) else "text"

    def release(self, pointer: Pointer) -> None:
        if self.box.inset(-6).holds(pointer.pos):
            self.action()


class RunButton(Button):
    """A room's one main button: it starts the action, and pauses it while it runs."""

    def __init__(
        self,
        name: str,
        labels: tuple[str, str],
        running: Callable[[], bool],
        action: Action,
        help: str,
        size: float = 22,
    ) -> None:
        super().__init__(name, lambda: labels[running()], action, help, icon="play", style="main", size=size)
        self.running = running

    def _draw_icon(self, paint: Painter, centre: Point, ink: Ink) -> None:
        paint.icon("pause" if self.running() else "play", centre, ink, self.size + 2)


class Switch(Button):
    """Something that is on or off."""

    def __init__(
        self,
        name: str,
        label: str,
        on: Callable[[], bool],
        turn: Callable[[bool], object],
        help: str,
    ) -> None:
        super().__init__(name, label, lambda: turn(not on()), help)
        self.on = on

    def look(self) -> Hashable:
        return super().look(), self.on()

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        corner, words = self.box.inset(12, 0).cut_right(40, 6)
        track = Box.around(corner.centre, 40, 22)
        paint.text(now(self.label), words)
        paint.rounded(track, "slider" if self.on() else "background", 11)
        paint.circle(track.at(0.725 if self.on() else 0.275, 0.5), 8, "text" if self.on() else "quiet")


class Slider(Widget, Generic[T]):
    """Picks one of `stops`. pygame-gui's slider misses a tap on its track and a quick flick, so this
    one takes its value straight from the pointer."""

    interactive = True
    _KNOB = 11

    def __init__(
        self,
        name: str,
        label: Live[str],
        stops: Sequence[T],
        value: Callable[[], T],
        change: Callable[[T], object],
        show: Callable[[T], str],
        help: str,
    ) -> None:
        super().__init__(name, help)
        self._label, self._stops, self._value, self._change, self._show = label, stops, value, change, show

    def _index(self) -> int:
        return self._nearest(self._value())

    def _nearest(self, value: Any) -> int:
        """The value's stop or, for a number between the stops, the nearest."""
        stops: Sequence[Any] = self._stops
        if value in stops:
            return stops.index(value)
        gaps = [math.inf if stop is None else abs(stop - value) for stop in stops]
        return gaps.index(min(gaps))

    def _track(self) -> Box:
        centre = (self.box.centre[0], self.box.bottom - self._KNOB - 3)
        return Box.around(centre, self.box.w - 2 * self._KNOB - 2, 6)

    def place_of(self, stop: T) -> Point:
        return self._track().at(self._stops.index(stop) / max(len(self._stops) - 1, 1), 0.5)

    def way_to(self, value: T) -> Point | None:
        """Where to tap to get halfway to a value, or None if it is there."""
        present, wanted = self._index(), self._nearest(value)
        return None if present == wanted else self.place_of(self._stops[wanted - int((wanted - present) / 2)])

    def look(self) -> Hashable:
        return now(self._label), self._index(), self._show(self._value()), self.hovered

    def draw(self, paint: Painter) -> None:
        shown, track = self._show(self._value()), self._track()
        value, label = self.box.cut_top(20)[0].cut_right(paint.text_width(shown, 15, bold=True) + 2, 6)
        paint.text(now(self._label), label, 15, "quiet")
        paint.text(shown, value, 15, bold=True, align="right")
        knob, groove = self.place_of(self._stops[self._index()]), track.inset(-self._KNOB, 0)
        paint.rounded(groove, "rule", 3)
        paint.rounded(groove._replace(w=knob[0] - groove.x), "slider", 3)
        paint.circle(knob, self._KNOB + self.hovered, "text")

    def _move_to(self, index: int) -> None:
        stop = self._stops[min(max(index, 0), len(self._stops) - 1)]
        if stop != self._value():
            self._change(stop)

    def press(self, pointer: Pointer) -> None:
        track = self._track()
        self._move_to(round((pointer.pos[0] - track.x) / track.w * (len(self._stops) - 1)))

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            self._move_to(self._index() + ARROWS[event.key][0])
            return True
        return False


def between_arrows(
    name: str,
    middle: Node,
    turn: Callable[[int], object],
    helps: tuple[str, str],
    width: float = FINGER,
    gap: float = 4,
) -> Node:
    back = Button(f"{name}.back", "", partial(turn, -1), helps[0], icon="left")
    on = Button(f"{name}.on", "", partial(turn, 1), helps[1], icon="right")
    return Row(back.wide(width), middle, on.wide(width), gap=gap)


class Pager:
    """Which of many things are in sight, `size` at a time."""

    def __init__(self, size: int) -> None:
        self.size, self.page, self.pages = size, 0, 1

    def shown(self, count: int) -> range:
        self.pages = max(1, math.ceil(count / self.size))
        first = self.page % self.pages * self.size
        return range(first, min(first + self.size, count))

    def turn(self, pages: int = 1) -> None:
        self.page = (self.page + pages) % self.pages

    def button(self, name: str, words: str, help: str, icon: str | None = None) -> Node | None:
        """Nothing, where all is in sight. `words` may have places for the {page} and the {pages}."""
        label = words.format(page=self.page % self.pages + 1, pages=self.pages)
        return Button(name, label, self.turn, help, icon=icon) if self.pages > 1 else None
