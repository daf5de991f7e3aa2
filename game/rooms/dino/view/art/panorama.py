"""The scenery: a sky, and layers of land that pass more slowly the further away they are."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.rooms.dino.view.art.ridge import PERIOD, Ridge
from game.rooms.dino.view.art.sky import Sky
from game.rooms.dino.view.art.world_styles import WORLD_STYLES
from game.ui import pixels, sprites
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import print_theme

_PEBBLES = 46
# How fast each layer passes, as a share of the ground's speed.
_PACES = (0.04, 0.14, 0.36)


def draw_panorama(paint: Painter, box: Box, world: str, ground: float, travelled: float = 0) -> None:
    rect = paint.rect(box)
    panorama = _kept(world, rect.size, round(ground * paint.scale) - rect.y, paint.scale)
    panorama.draw(paint.surface, rect, travelled)
    if paint.theme is print_theme():
        # On paper a night sky takes much ink, and hides the dinos in grey.
        paint.fill(box, "panel", 0.7)


class Panorama:
    """Made for one world and size: `unit` pixels to a design unit, with the ground `ground` pixels down."""

    def __init__(self, world: str, size: tuple[int, int], ground: int, unit: float) -> None:
        self._style, self._size, self._ground, self._unit = WORLD_STYLES[world], size, ground, unit
        # The scenery is always the same.
        rng = np.random.default_rng(0)
        self._ridges = [Ridge(colour, outline, unit) for colour, outline in self._style.layers]
        self._sky = Sky(self._style, (size[0], ground), unit, rng)
        self._pebbles = [self._pebble(*place) for place in rng.random((_PEBBLES, 3)).tolist()]

    def picture(self) -> pygame.Surface:
        picture = pygame.Surface(self._size)
        self.draw(picture, picture.get_rect(), 0)
        return picture

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, travelled: float) -> None:
        """Each layer is drawn only as far down as the next one leaves it to be seen."""
        clip, ground, unit = surface.get_clip(), rect.y + self._ground, self._unit
        surface.set_clip(clip.clip(rect))
        hidden = [ridge.lowest for ridge in self._ridges] + [0]
        self._sky.draw(surface, pygame.Rect(rect.x, rect.y, rect.w, self._ground - hidden[0]))
        for ridge, pace, floor in zip(self._ridges, _PACES, hidden[1:], strict=True):
            ridge.draw(surface, rect, ground, floor, round(travelled * pace * unit))
        pixels.fill(surface, pygame.Rect(rect.x, ground, rect.w, rect.bottom - ground), self._style.ground)
        pixels.fill(surface, pygame.Rect(rect.x, ground, rect.w, max(round(3 * unit), 1)), self._style.crust)
        period = round(PERIOD * unit)
        for left in range(rect.x - round(travelled * unit) % period, rect.right, period):
            surface.fblits([(pebble, (left + x, ground + y)) for pebble, x, y in self._pebbles])
        surface.set_clip(clip)

    def _pebble(self, across: float, down: float, size: float) -> tuple[pygame.Surface, int, int]:
        unit, depth = self._unit, self._size[1] - self._ground
        shape = math.ceil((4 + 5 * round(4 * size**2)) * unit), math.ceil(3 * unit)
        sprite = sprites.small_rounded(shape, self._style.pebble, shape[1] // 2, 0, 1)
        return sprite, round(across * (PERIOD - 30) * unit), round(8 * unit + down * (depth - 14 * unit))


# Training can take turns between two worlds, and the player between a few screens.
_kept = lru_cache(maxsize=4)(Panorama)
