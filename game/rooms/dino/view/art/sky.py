"""Each world's sky. It never moves."""

import math
from functools import partial

import numpy as np
import pygame

from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.pen import Pen, draw_sprite
from game.rooms.dino.view.art.world_styles import WorldStyle
from game.ui import pixels, sprites
from game.ui.geometry import Box
from game.ui.theme import RGB

# From the sun: across, up, and how long.
_CLOUDS = ((-150, 44, 120), (-110, 33, 70), (70, 26, 130), (150, 62, 80), (-520, 40, 110))
_CANOPY_DEPTH = 86


class Sky:
    """`size` is in pixels, `unit` of them to a design unit.

    What is soft has only one row of pixels for each design unit, which saves most of the memory and of the
    time to paint it. What is sharp is drawn over that as sprites.
    """

    def __init__(
        self, style: WorldStyle, size: tuple[int, int], unit: float, rng: np.random.Generator
    ) -> None:
        self._style, (self._width, self._height), self._unit = style, size, unit
        self._repeat = max(int(unit), 1)
        soft_size = max(self._width, 1), max(math.ceil(self._height / self._repeat), 1)
        self._soft = (self._aurora if style.light == "aurora" else self._gradient)(soft_size)
        self._sprites: list[tuple[pygame.Surface, pygame.Rect]] = []
        for x, y, large in rng.random((round(style.stars * self._width / unit / 13), 3)).tolist():
            star = sprites.disc(
                max(round((0.6 + large**3) * unit), 1), palette.LIGHT, 0, round(0.9 - 0.8 * y, 1)
            )
            self._add(star, pygame.Vector2(x * self._width, y * self._height * 0.55))
        if style.light == "sunset":
            self._add_sun(96, 46, (255, 190, 130))
            self._add_clouds(96, palette.CLOUD, 0.18, 7)
        elif style.light == "sun":
            self._add_sun(196, 26, (255, 255, 220))
            self._add_clouds(196, palette.LIGHT, 0.6, 14)
        elif style.light == "canopy":
            self._add_trees(rng)
        elif style.light == "earth":
            self._add_earth()
        self._rows = np.asarray(self._soft.get_view("2")).T

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        """`rect` may leave out the lowest part."""
        pixels.overwrite(surface, rect, partial(pixels.copy_rows, self._rows, self._repeat))
        surface.fblits([(sprite, place.move(rect.topleft)) for sprite, place in self._sprites])

    def _add(self, sprite: pygame.Surface, centre: pygame.Vector2) -> None:
        self._sprites.append((sprite, sprite.get_rect(center=centre)))

    def _light_at(self, altitude: float) -> pygame.Vector2:
        return pygame.Vector2(self._width * 0.74, self._height - altitude * self._unit)

    def _gradient(self, size: tuple[int, int]) -> pygame.Surface:
        stops, colours = list(self._style.sky), list(self._style.sky.values())
        shares = np.linspace(0, 1, size[1])
        column = np.column_stack([np.interp(shares, stops, channel) for channel in np.transpose(colours)])
        picture = pygame.Surface(size, depth=32)
        packed = pygame.surfarray.map_array(picture, column[None].round().astype(int))
        pygame.surfarray.pixels2d(picture).T[:] = packed.T
        return picture

    def _aurora(self, size: tuple[int, int]) -> pygame.Surface:
        x, y = np.linspace(0, size[0] / self._unit / 150, 240)[:, None], np.linspace(0, 1, 90)
        sky = self._gradient((len(x), len(y)))
        for colour, middle, phase in (((90, 255, 190), 0.46, 0), ((170, 130, 255), 0.3, 2)):
            above = middle + 0.09 * np.sin(x * 1.3 + phase) + 0.03 * np.sin(x * 3.7) - y
            light = np.exp(-np.where(above > 0, above * 8, -above * 45)) * (0.8 + 0.2 * np.sin(x * 9 + phase))
            sky.blit(sprites.tinted(0.43 * light, colour))
        return pygame.transform.smoothscale(sky, size)

    def _glow(self, centre: pygame.Vector2, colour: RGB, size: float) -> None:
        away = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 96)] * 2))
        halo = sprites.tinted(0.67 * (1 - away).clip(0) ** 2, colour)
        halo = pygame.transform.smoothscale(halo, (1.4 * size * self._unit, size * self._unit / self._repeat))
        self._soft.blit(halo, halo.get_rect(center=(centre.x, centre.y / self._repeat)))

    def _add_sun(self, altitude: float, radius: float, glow: RGB) -> None:
        self._glow(self._light_at(altitude), glow, 300)
        self._add(sprites.disc(max(round(radius * self._unit), 1), palette.SUN), self._light_at(altitude))

    def _add_clouds(self, altitude: float, colour: RGB, opacity: float, thickness: float) -> None:
        for across, up, length in _CLOUDS:
            size = math.ceil(length * self._unit), max(round(thickness * self._unit), 2)
            cloud = sprites.small_rounded(size, colour, size[1] // 2, 0, opacity)
            self._add(cloud, self._light_at(altitude) + pygame.Vector2(across, -up) * self._unit)

    def _add_trees(self, rng: np.random.Generator) -> None:
        unit = self._unit
        for x in np.arange(40, self._width / unit, 170):
            width, left = rng.uniform(12, 26) * unit, (x + rng.uniform(0, 90)) * unit
            sprites.fill(self._soft, pygame.Rect(left, 0, width, self._soft.height), (10, 70, 60), 0.24)
        canopy = pygame.Surface((self._width, math.ceil(_CANOPY_DEPTH * unit)), pygame.SRCALPHA)
        canopy.fill((18, 104, 76, 0))
        for colour, reach in (((18, 104, 76), 34), ((10, 66, 58), 4)):
            for x in np.arange(0, self._width / unit + 50, 52):
                centre = x * unit, rng.uniform(reach - 24, reach) * unit
                pygame.draw.aacircle(canopy, colour, centre, rng.uniform(32, 50) * unit)
        canopy.set_alpha(255, pygame.RLEACCEL)
        self._sprites.append((canopy, canopy.get_rect()))

    def _add_earth(self) -> None:
        def draw(pen: Pen) -> None:
            pen.oval((58, 130, 235), (0, 0), 32)
            pen.limb((80, 205, 130), 7, (-16, 14), (-7, 12), (-10, 2), (-3, -12))
            pen.limb((80, 205, 130), 6, (12, 16), (19, 5), (15, -5))
            pen.limb(palette.LIGHT, 2, (-22, -10), (-10, -8))
            pen.limb(palette.LIGHT, 2, (2, -21), (15, -19))

        self._glow(self._light_at(165), (70, 130, 255), 150)
        self._add(draw_sprite(Box(-33, 33, 66, 66), self._unit, (58, 130, 235), draw), self._light_at(165))
