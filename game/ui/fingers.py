"""Several fingers at once, each a pointer of its own."""

import pygame

from game.ui.stage import Stage
from game.ui.widget import Pointer

_MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
_FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION)
# SDL's device for touches that it makes up from a mouse or a trackpad.
_NOT_A_SCREEN = -1


class Fingers:
    """SDL reports the first finger twice: as a mouse, and then as a finger. Once a screen has sent finger
    events, its mouse copies are dropped, so that one tap is one action."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._has_fingers = False
        self._copy_is_down = False
        self._ids: dict[tuple[int, int], int] = {}

    def handle(self, event: pygame.Event) -> bool:
        """True if nothing else should see the event."""
        if event.type in _MOUSE_EVENTS and getattr(event, "touch", False):
            if event.type != pygame.MOUSEMOTION:
                self._copy_is_down = event.type == pygame.MOUSEBUTTONDOWN and not self._has_fingers
            return self._has_fingers
        if event.type not in _FINGER_EVENTS:
            return False
        if event.touch_id != _NOT_A_SCREEN:
            self._finger(event)
        return True

    def _finger(self, event: pygame.Event) -> None:
        stage, finger = self._stage, (event.touch_id, event.finger_id)
        pos = stage.window.at(event.x, event.y)
        if event.type == pygame.FINGERDOWN:
            self._has_fingers = True
            if finger in self._ids:
                # Its lifting was never reported.
                stage.cancel(self._ids.pop(finger))
            if self._copy_is_down:
                # The very first touch has pressed as the mouse already, and goes on as that pointer.
                self._ids[finger], self._copy_is_down = 0, False
                return
            self._ids[finger] = max(self._ids.values(), default=0) + 1
            stage.point_at(None)
            stage.press(Pointer(pos, id=self._ids[finger]))
        elif finger in self._ids and event.type == pygame.FINGERMOTION:
            stage.drag(Pointer(pos, id=self._ids[finger]))
        elif finger in self._ids:
            stage.release(Pointer(pos, id=self._ids.pop(finger)))
