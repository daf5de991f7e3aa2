"""Buttons, choices and sliders. Each takes its help text, so none can be made without one."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import pygame

from game.errors import UserError
from game.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.toolkit import ButtonFace, State, Style
from game.ui.widget import ARROWS, ENTER, Live, Pointer, Widget, now, pressed

T = TypeVar("T")
Action = Callable[[], object]
# The name of an icon, or something that draws one around a point.
Icon = str | Callable[[Painter, Point], None]


class Tappable(Widget):
    """Something with one `action`, which a tap sets off, and so does Enter."""

    interactive = True

    def __init__(self, box: Box, name: str, help: Live[str], action: Action) -> None:
        super().__init__(box, name, help)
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
        box: Box,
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
        super().__init__(box, name, help, action)
        self.label, self.icon, self.selected = label, icon, selected
        self._style: Style = style
        self._dim, self._size = dim, size

    def mount(self, paint: Painter) -> None:
        self._face = ButtonFace.of(self.name, self._style)

    def state(self) -> State:
        if now(self.selected):
            return "selected"
        return "active" if self._face.held else "hovered" if self.hovered else "normal"

    def look(self) -> Hashable:
        return now(self.label), self.state(), now(self._dim)

    def draw(self, paint: Painter) -> None:
        state, label, size = self.state(), now(self.label), self._size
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
        if colour := self._face.colour(self.state()):
            paint.rounded(self.box, colour, 11)

    def _draw_icon(self, paint: Painter, centre: Point, ink: Ink) -> None:
        if isinstance(self.icon, str):
            paint.icon(self.icon, centre, ink, min(self._size * 1.3, 24))
        elif self.icon:
            self.icon(paint, centre)

    def _ink(self, paint: Painter, state: State) -> Ink:
        if self._style == "tab":
            return "quiet" if state == "normal" else "text"
        if self._style == "main" or state == "selected":
            return "background"
        return paint.theme.mix("control", "quiet", 0.6) if now(self._dim) else "text"

    def press(self, pointer: Pointer) -> None:
        self._face.press()

    def release(self, pointer: Pointer) -> None:
        if self._face.release(self.box.inset(-6).holds(pointer.pos)):
            self.action()

    def cancel(self) -> None:
        self._face.release(False)


class RunButton(Button):
    """A room's one main button: it starts the action, and pauses it while it runs."""

    def __init__(
        self,
        name: str,
        box: Box,
        labels: tuple[str, str],
        running: Callable[[], bool],
        action: Action,
        help: str,
    ) -> None:
        super().__init__(
            name, box, lambda: labels[running()], action, help, icon="play", style="main", size=22
        )
        self.running = running

    def _draw_icon(self, paint: Painter, centre: Point, ink: Ink) -> None:
        paint.icon("pause" if self.running() else "play", centre, ink, 24)


def choice(
    name: str,
    cells: Sequence[Box],
    options: Mapping[T, tuple[str, str]],
    chosen: Callable[[], T],
    choose: Callable[[T], object],
    size: float = 14,
) -> Iterator[Button]:
    """Buttons of which one is lit. `options` gives each value its label and help."""

    def is_chosen(value: T) -> bool:
        return chosen() == value

    for cell, (value, (label, help)) in zip(cells, options.items(), strict=False):
        lit = partial(is_chosen, value)
        yield Button(f"{name}.{value}", cell, label, partial(choose, value), help, selected=lit, size=size)


class Switch(Button):
    """Something that is on or off."""

    def __init__(
        self,
        name: str,
        box: Box,
        label: str,
        on: Callable[[], bool],
        turn: Callable[[bool], object],
        help: str,
    ) -> None:
        super().__init__(name, box, label, lambda: turn(not on()), help)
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
        box: Box,
        label: Live[str],
        stops: Sequence[T],
        value: Callable[[], T],
        change: Callable[[T], object],
        show: Callable[[T], str],
        help: str,
    ) -> None:
        super().__init__(box, name, help)
        self._label, self._stops, self._value, self._change, self._show = label, stops, value, change, show

    def _index(self) -> int:
        """The value's stop or, for a number between the stops, the nearest."""
        value: Any = self._value()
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

    def choose(self, wanted: float | str) -> None:
        """Go to the stop with this value. "max" is the last stop."""
        if wanted not in (*self._stops, "max"):
            numbers = [
                f"{stop:g}" for stop in self._stops if isinstance(stop, int | float) and stop < math.inf
            ]
            raise UserError(_("This slider stops at {stops}.").format(stops=", ".join([*numbers, '"max"'])))
        self._move_to([*self._stops, "max"].index(wanted))

    def press(self, pointer: Pointer) -> None:
        track = self._track()
        self._move_to(round((pointer.pos[0] - track.x) / track.w * (len(self._stops) - 1)))

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            self._move_to(self._index() + ARROWS[event.key][0])
            return True
        return False
