"""The base of what can be tapped, and perhaps dragged, on the workbench and the plane."""

import math

from game.ui.controls import Action, Tappable
from game.ui.geometry import Point
from game.ui.widget import Live, Pointer

# A finger wobbles this far in a tap.
_SLACK = 6


class Handle(Tappable):
    """A press that moves becomes a drag. One that does not is a tap, and so is Enter."""

    explains_on_hover = False

    def __init__(self, name: str, help: Live[str], action: Action) -> None:
        super().__init__(name, help, action)
        self.pressed_at: Point = (0, 0)
        self.dragging = False

    def attend(self) -> None:
        """It is pointed at or has been given the focus."""

    def dragged(self, pos: Point) -> None: ...

    def dropped(self, pos: Point) -> None:
        if self.box.holds(pos):
            self.action()

    def hover(self, pos: Point | None) -> None:
        if pos:
            self.attend()

    def focus(self, focused: bool) -> None:
        if focused:
            self.attend()
        super().focus(focused)

    def press(self, pointer: Pointer) -> None:
        self.pressed_at, self.dragging = pointer.pos, False

    def drag(self, pointer: Pointer) -> None:
        self.dragging = self.dragging or math.dist(pointer.pos, self.pressed_at) > _SLACK
        if self.dragging:
            self.dragged(pointer.pos)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        was_drag = self.dragging
        self.cancel()
        if was_drag:
            self.dropped(pointer.pos)
        else:
            self.action()

    def cancel(self) -> None:
        self.dragging = False
