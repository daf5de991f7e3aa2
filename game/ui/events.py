"""Turning pygame's events into presses, drags and keys for the stage."""

from collections.abc import Callable

import pygame

from game.ui.geometry import Point
from game.ui.stage import Stage
from game.ui.widget import ARROWS, Pointer

_KEY_EVENTS = (
    pygame.KEYDOWN,
    pygame.KEYUP,
    pygame.TEXTINPUT,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
)
_MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
_REPEAT_AFTER, _REPEAT_EVERY = 20, 3


class EventRouter:
    def __init__(self, stage: Stage, use_key: Callable[[pygame.Event], bool]) -> None:
        self._stage, self._use_key = stage, use_key
        # Pixels to a window coordinate: more than 1 on a high-density display.
        self.density = 1.0
        self._other = False
        self._arrow: pygame.Event | None = None
        self._arrow_steps = 0

    def handle(self, event: pygame.Event) -> None:
        if event.type in _MOUSE_EVENTS:
            self._mouse(event)
        elif event.type in _KEY_EVENTS:
            self._key(event)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            # A sideways scroll has no y, nor has a fine one until SDL has added it up to a whole line.
            self._stage.scroll(-event.y)
        elif event.type == pygame.WINDOWLEAVE:
            self._stage.point_at(None)
        elif event.type == pygame.WINDOWEXPOSED:
            self._stage.redraw()

    def repeat(self) -> pygame.Event | None:
        """Once a step: the held arrow key, when it is due again. Other keys must not repeat."""
        if not self._arrow or not pygame.key.get_pressed()[self._arrow.key] or pygame.key.get_repeat()[0]:
            return None
        self._arrow_steps += 1
        overdue = self._arrow_steps - _REPEAT_AFTER
        return self._arrow if overdue >= 0 and overdue % _REPEAT_EVERY == 0 else None

    def _key(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event is not self._arrow:
            self._arrow, self._arrow_steps = event if event.key in ARROWS else None, 0
        if not self._use_key(event) and event.type == pygame.KEYDOWN:
            self._stage.navigate(event)

    def place_of(self, event: pygame.Event) -> Point:
        factor = self.density / self._stage.paint.scale
        return event.pos[0] * factor, event.pos[1] * factor

    def _mouse(self, event: pygame.Event) -> None:
        stage, is_finger, pos = self._stage, getattr(event, "touch", False), self.place_of(event)
        if event.type == pygame.MOUSEMOTION:
            if not stage.drag(Pointer(pos, self._other)) and not is_finger:
                stage.point_at(pos)
        elif event.button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._other = event.button == pygame.BUTTON_RIGHT or bool(
                pygame.key.get_mods() & pygame.KMOD_SHIFT
            )
            stage.press(Pointer(pos, self._other))
        else:
            # A lifted finger points at nothing, or the control under it would stay lit.
            stage.point_at(None if is_finger else pos)
            stage.release(Pointer(pos, self._other))


_FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION)
# SDL's device for touches that it makes up from a mouse or a trackpad.
_NOT_A_SCREEN = -1


def is_from_trackpad(event: pygame.Event) -> bool:
    """Its fingers have a place on the pad, and none on the screen."""
    return event.type in _FINGER_EVENTS and event.touch_id == _NOT_A_SCREEN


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
        if not is_from_trackpad(event):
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
