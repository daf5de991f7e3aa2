"""A picture of a plane on which a place is chosen: by a tap, or with the arrow keys and Enter."""

from collections.abc import Callable, Hashable

import pygame

from game.common.view.heatmap import to_plane, to_screen
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.widget import ARROWS, ENTER, Live, Pointer, Widget, pressed


class TapMap(Widget):
    """`choose` gets a place from −1 to 1 each way. A subclass draws its picture, and then this on top."""

    interactive, explains_on_hover = True, False

    def __init__(self, name: str, help: Live[str], choose: Callable[[Point], object]) -> None:
        super().__init__(name, help)
        self._choose = choose
        self._cursor: Point | None = None

    @property
    def map(self) -> Box:
        raise NotImplementedError

    def look(self) -> Hashable:
        return self.focused and self._cursor

    def draw(self, paint: Painter) -> None:
        if self.focused and self._cursor:
            paint.circle(to_screen(self.map, self._cursor), 9, "text", stroke=2.5)

    def press(self, pointer: Pointer) -> None:
        self._cursor = None
        if self.map.holds(pointer.pos):
            self._choose(to_plane(self.map, pointer.pos))

    def key(self, event: pygame.Event) -> bool:
        x, y = self._cursor or (0.05, 0.05)
        if pressed(event, *ARROWS):
            across, down = ARROWS[event.key]
            self._cursor = min(max(x + across / 10, -0.95), 0.95), min(max(y - down / 10, -0.95), 0.95)
        elif pressed(event, *ENTER):
            self._cursor = x, y
            self._choose(self._cursor)
        return pressed(event, *ARROWS, *ENTER)
