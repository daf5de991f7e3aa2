"""One layer of land in the scenery."""

import numpy as np
import pygame

from game.rooms.dino.view.art.world_styles import Outline
from game.ui import pixels
from game.ui.theme import RGB

# The land repeats after this many design units.
PERIOD = 1600
_STRIPS = 16


class Ridge:
    """Only its outline is a picture, in strips that are painted as they come into sight. Below is a fill.

    Lengths are pixels. It is solid up to the height `lowest`.
    """

    def __init__(self, colour: RGB, outline: Outline, unit: float) -> None:
        self._colour, self._width = colour, max(round(PERIOD * unit / _STRIPS), 1)
        heights = outline(np.linspace(0, 2 * np.pi, _STRIPS * self._width, endpoint=False)) * unit
        self._heights = heights.astype(np.float32).reshape(_STRIPS, -1)
        self._softness = 255 / np.hypot(1, np.gradient(heights)).astype(np.float32).reshape(_STRIPS, -1)
        self.lowest = max(int(heights.min()) - 2, 0)
        self._strips: dict[int, tuple[pygame.Surface, int]] = {}

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, ground: int, floor: int, shift: int) -> None:
        """From its outline down to the height `floor`, moved to the left by `shift`."""
        first, into = divmod(shift, self._width)
        for number, x in enumerate(range(rect.x - into, rect.right, self._width), first):
            strip, foot = self._strip(number % _STRIPS)
            surface.blit(strip, (x, ground - foot - strip.height))
            if foot > floor:
                pixels.fill(surface, pygame.Rect(x, ground - foot, self._width, foot - floor), self._colour)

    def _strip(self, number: int) -> tuple[pygame.Surface, int]:
        """Its picture, and the height of that one's lower edge."""
        if number not in self._strips:
            heights = self._heights[number]
            foot, top = max(int(heights.min()) - 2, 0), max(int(heights.max()), 0) + 2
            strip = pygame.Surface((self._width, top - foot), pygame.SRCALPHA)
            pixels.fill(strip, strip.get_rect(), self._colour)
            depth = heights - np.arange(top, foot, -1, dtype=np.float32)[:, None]
            pygame.surfarray.pixels_alpha(strip).T[:] = (depth * self._softness[number] + 128).clip(0, 255)
            # Nearly every pixel is clear or solid, and run-length encoding copies those without blending.
            strip.set_alpha(255, pygame.RLEACCEL)
            self._strips[number] = strip, foot
        return self._strips[number]
