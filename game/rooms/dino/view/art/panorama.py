"""The scenery: a sky, and layers of land that pass more slowly the further away they are."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.pen import Pen, draw_sprite
from game.rooms.dino.view.art.ridge import PERIOD, Ridge
from game.rooms.dino.view.art.world_styles import WORLD_STYLES
from game.ui import pixels, sprites
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import RGB, print_theme

_PEBBLES = 46
# How fast each layer passes, as a share of the ground's speed.
_PACES = (0.04, 0.14, 0.36)
# From the sun: across, up, and how long.
_CLOUDS = ((-150, 44, 120), (-110, 33, 70), (70, 26, 130), (150, 62, 80), (-520, 40, 110))
# The aurora is so soft that it needs no more rows of pixels than this.
_AURORA_ROWS = 700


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
        self._sky = self._paint_sky(size[0], rng)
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
        surface.blit(self._sky, rect, (0, 0, rect.w, self._ground - hidden[0]))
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

    def _gradient(self, size: tuple[int, int]) -> pygame.Surface:
        stops, colours = list(self._style.sky), list(self._style.sky.values())
        shares = np.linspace(0, 1, size[1])
        column = np.column_stack([np.interp(shares, stops, channel) for channel in np.transpose(colours)])
        picture = pygame.Surface(size)
        packed = pygame.surfarray.map_array(picture, column[None].round().astype(int))
        pygame.surfarray.pixels2d(picture).T[:] = packed.T
        return picture

    def _paint_sky(self, width: int, rng: np.random.Generator) -> pygame.Surface:
        unit, height = self._unit, self._ground
        sky = (self._aurora if self._style.light == "aurora" else self._gradient)((width, height))
        for x, y, size in rng.random((round(self._style.stars * width / unit / 13), 3)).tolist():
            star = sprites.disc(
                max(round((0.6 + size**3) * unit), 1), palette.LIGHT, 0, round(0.9 - 0.8 * y, 1)
            )
            sky.blit(star, (x * width, y * height * 0.55))
        {
            "sunset": lambda: self._paint_sun(sky, 96, 46, (*palette.CLOUD, 46), 7),
            "sun": lambda: self._paint_sun(sky, 196, 26, (*palette.LIGHT, 150), 14),
            "aurora": lambda: None,
            "canopy": lambda: self._paint_canopy(sky, rng),
            "earth": lambda: self._paint_earth(sky),
        }[self._style.light]()
        return sky

    def _paint_glow(self, sky: pygame.Surface, centre: pygame.Vector2, colour: RGB, size: float) -> None:
        halo = pygame.Surface((96, 96), pygame.SRCALPHA)
        halo.fill(colour)
        away = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 96)] * 2))
        pygame.surfarray.pixels_alpha(halo)[:] = 170 * (1 - away).clip(0) ** 2
        halo = pygame.transform.smoothscale(halo, (1.4 * size * self._unit, size * self._unit))
        sky.blit(halo, halo.get_rect(center=centre))

    def _paint_sun(
        self, sky: pygame.Surface, altitude: float, radius: float, cloud: tuple[int, ...], thickness: float
    ) -> None:
        unit = self._unit
        sun = pygame.Vector2(sky.width * 0.74, sky.height - altitude * unit)
        self._paint_glow(sky, sun, (255, 190, 130) if self._style.stars else (255, 255, 220), 300)
        pygame.draw.aacircle(sky, palette.SUN, sun, radius * unit)
        for across, up, length in _CLOUDS:
            wisp = pygame.Surface((round(length * unit), max(round(thickness * unit), 2)), pygame.SRCALPHA)
            pygame.draw.rect(wisp, cloud, wisp.get_rect(), border_radius=wisp.height // 2)
            sky.blit(wisp, wisp.get_rect(center=sun + pygame.Vector2(across, -up) * unit))

    def _aurora(self, size: tuple[int, int]) -> pygame.Surface:
        x, y = np.linspace(0, size[0] / self._unit / 150, 240)[:, None], np.linspace(0, 1, 90)
        sky = self._gradient((len(x), len(y)))
        for colour, middle, phase in (((90, 255, 190), 0.46, 0), ((170, 130, 255), 0.3, 2)):
            above = middle + 0.09 * np.sin(x * 1.3 + phase) + 0.03 * np.sin(x * 3.7) - y
            curtain = pygame.Surface(above.shape, pygame.SRCALPHA)
            curtain.fill(colour)
            light = np.exp(-np.where(above > 0, above * 8, -above * 45)) * (0.8 + 0.2 * np.sin(x * 9 + phase))
            pygame.surfarray.pixels_alpha(curtain)[:] = 110 * light
            sky.blit(curtain)
        coarse = math.ceil(size[1] / _AURORA_ROWS)
        sky = pygame.transform.smoothscale(sky, (size[0] // coarse, size[1] // coarse))
        return pygame.transform.scale(sky, size) if coarse > 1 else sky

    def _paint_canopy(self, sky: pygame.Surface, rng: np.random.Generator) -> None:
        unit = self._unit
        for x in np.arange(40, sky.width / unit, 170):
            trunk = pygame.Surface((round(rng.uniform(12, 26) * unit), sky.height), pygame.SRCALPHA)
            trunk.fill((10, 70, 60, 60))
            sky.blit(trunk, ((x + rng.uniform(0, 90)) * unit, 0))
        for colour, reach in (((18, 104, 76), 34), ((10, 66, 58), 4)):
            for x in np.arange(0, sky.width / unit + 50, 52):
                centre = x * unit, rng.uniform(reach - 24, reach) * unit
                pygame.draw.aacircle(sky, colour, centre, rng.uniform(32, 50) * unit)

    def _paint_earth(self, sky: pygame.Surface) -> None:
        def draw(pen: Pen) -> None:
            pen.oval((58, 130, 235), (0, 0), 32)
            pen.limb((80, 205, 130), 7, (-16, 14), (-7, 12), (-10, 2), (-3, -12))
            pen.limb((80, 205, 130), 6, (12, 16), (19, 5), (15, -5))
            pen.limb(palette.LIGHT, 2, (-22, -10), (-10, -8))
            pen.limb(palette.LIGHT, 2, (2, -21), (15, -19))

        centre = pygame.Vector2(sky.width * 0.74, sky.height - 165 * self._unit)
        self._paint_glow(sky, centre, (70, 130, 255), 150)
        earth = draw_sprite(Box(-33, 33, 66, 66), self._unit, (58, 130, 235), draw)
        sky.blit(earth, earth.get_rect(center=centre))


# Training can take turns between two worlds, and the player between a few screens.
_kept = lru_cache(maxsize=4)(Panorama)
