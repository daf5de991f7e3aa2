"""Gamepads and arcade buttons. SDL reports a pad's buttons only while the pad is held open."""

from contextlib import suppress

import pygame


class Gamepads:
    def __init__(self) -> None:
        self._started = False
        self.open: dict[int, pygame.joystick.JoystickType] = {}

    def start(self) -> None:
        """Looking for devices can be slow, so call this once the window shows something.

        SDL then announces the pads that are plugged in already, just as it does later ones.
        """
        if not self._started:
            self._started = True
            with suppress(pygame.error):
                pygame.joystick.init()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            # It may have been pulled out again already.
            with suppress(pygame.error):
                pad = pygame.joystick.Joystick(event.device_index)
                self.open[pad.get_instance_id()] = pad
        elif event.type == pygame.JOYDEVICEREMOVED:
            self.open.pop(event.instance_id, None)
