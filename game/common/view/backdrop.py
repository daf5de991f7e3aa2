"""A picture that is slow to draw and seldom changes, under things that change often."""

from collections.abc import Callable, Hashable

import pygame

from game.ui import pixels
from game.ui.geometry import Box
from game.ui.painter import Painter


class Backdrop:
    """Make it when its widget is mounted. `picture` draws on the panel's colour, and counts from the
    box's top left corner."""

    def __init__(self, paint: Painter, box: Box, picture: Callable[[Painter], None]) -> None:
        self._rect, self._picture = paint.rect(box), picture
        self._surface = pygame.Surface(self._rect.size, 0, paint.surface)
        self._drawn: Hashable = None

    def draw(self, paint: Painter, look: Hashable) -> None:
        """`look` is everything that the picture depends on."""
        if self._drawn != look:
            self._drawn = look
            pixels.fill(self._surface, self._surface.get_rect(), paint.theme["panel"])
            self._picture(Painter(self._surface, paint.scale, paint.theme))
        paint.surface.blit(self._surface, self._rect)
