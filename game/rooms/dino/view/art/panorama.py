"""The scenery: a sky, and layers of land that pass more slowly the further away they are."""

import numpy as np
import pygame

from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.pen import Pen, draw_sprite
from game.rooms.dino.view.art.world_styles import WORLD_STYLES, Outline
from game.ui import sprites
from game.ui.geometry import Box
from game.ui.theme import RGB

# The land repeats after this many design units.
_PERIOD = 1600
_PEBBLES = 46
# How fast each layer passes, as a share of the ground's speed.
_PACES = (0.04, 0.14, 0.36)
# From the sun: across, up, and how long.
_CLOUDS = ((-150, 44, 120), (-110, 33, 70), (70, 26, 130), (150, 62, 80), (-520, 40, 110))


class Panorama:
    """Made for one world and size: `unit` pixels to a design unit, with the ground `ground` pixels down.

    Of a `still` one, only what is in sight gets painted.
    """

    def __init__(
        self, world: str, size: tuple[int, int], ground: int, unit: float, still: bool = False
    ) -> None:
        self._painted = slice(max(size[0], 2) if still else None)
        self.key = world, size, ground, unit
        self._style, self._ground, self._unit = WORLD_STYLES[world], ground, unit
        # The scenery is always the same.
        rng = np.random.default_rng(0)
        self._sky = self._paint_sky(size[0], rng)
        self._layers = [
            (share, self._paint_land(*layer)) for share, layer in zip(_PACES, self._style.layers, strict=True)
        ]
        self._soil = self._paint_soil(size[1] - ground, rng)

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, travelled: float) -> None:
        surface.blit(self._sky, rect)
        for share, layer in self._layers:
            self._repeat(surface, rect, layer, self._ground - layer.height, travelled * share)
        self._repeat(surface, rect, self._soil, self._ground, travelled)

    def _repeat(
        self, surface: pygame.Surface, rect: pygame.Rect, layer: pygame.Surface, y: int, shift: float
    ) -> None:
        for x in range(-(round(shift * self._unit) % layer.width), rect.w, layer.width):
            surface.blit(layer, (rect.x + x, rect.y + y))

    def _paint_sky(self, width: int, rng: np.random.Generator) -> pygame.Surface:
        unit, height = self._unit, self._ground
        stops, colours = list(self._style.sky), list(self._style.sky.values())
        column = np.column_stack(
            [np.interp(np.linspace(0, 1, height), stops, c) for c in np.transpose(colours)]
        )
        sky = pygame.Surface((width, height))
        pygame.transform.scale(
            pygame.surfarray.make_surface(column[None].round()).convert(sky), sky.size, sky
        )
        for x, y, size in rng.random((round(self._style.stars * width / unit / 13), 3)).tolist():
            star = sprites.disc(
                max(round((0.6 + size**3) * unit), 1), palette.LIGHT, 0, round(0.9 - 0.8 * y, 1)
            )
            sky.blit(star, (x * width, y * height * 0.55))
        {
            "sunset": lambda: self._paint_sun(sky, 96, 46, (*palette.CLOUD, 46), 7),
            "sun": lambda: self._paint_sun(sky, 196, 26, (*palette.LIGHT, 150), 14),
            "aurora": lambda: self._paint_aurora(sky),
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

    def _paint_aurora(self, sky: pygame.Surface) -> None:
        x, y = np.linspace(0, sky.width / self._unit / 150, 240)[:, None], np.linspace(0, 1, 90)
        for colour, middle, phase in (((90, 255, 190), 0.46, 0), ((170, 130, 255), 0.3, 2)):
            above = middle + 0.09 * np.sin(x * 1.3 + phase) + 0.03 * np.sin(x * 3.7) - y
            curtain = pygame.Surface(above.shape, pygame.SRCALPHA)
            curtain.fill(colour)
            light = np.exp(-np.where(above > 0, above * 8, -above * 45)) * (0.8 + 0.2 * np.sin(x * 9 + phase))
            pygame.surfarray.pixels_alpha(curtain)[:] = 110 * light
            sky.blit(pygame.transform.smoothscale(curtain, sky.size))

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

    def _paint_land(self, colour: RGB, outline: Outline) -> pygame.Surface:
        heights = outline(np.linspace(0, 2 * np.pi, round(_PERIOD * self._unit), endpoint=False)) * self._unit
        heights = heights[self._painted]
        land = pygame.Surface((len(heights), int(heights.max()) + 2), pygame.SRCALPHA)
        land.fill(colour)
        edge = min(land.height - int(heights.min()) + 2, land.height)
        softness = 255 / np.hypot(1, np.gradient(heights)).astype(np.float32)
        depth = np.arange(edge, dtype=np.float32)[:, None] - (land.height - heights).astype(np.float32)
        pygame.surfarray.pixels_alpha(land).T[:edge] = (depth * softness + 128).clip(0, 255)
        # Nearly every pixel is clear or solid, and run-length encoding copies those without blending.
        land.set_alpha(255, 0 if self._painted.stop else pygame.RLEACCEL)
        return land

    def _paint_soil(self, depth: int, rng: np.random.Generator) -> pygame.Surface:
        unit = self._unit
        soil = pygame.Surface((round(_PERIOD * unit), depth))
        soil.fill(self._style.ground)
        soil.fill(self._style.crust, (0, 0, soil.width, max(round(3 * unit), 1)))
        for x, y, size in rng.random((_PEBBLES, 3)).tolist():
            pebble = (
                x * (soil.width - 30 * unit),
                8 * unit + y * (depth - 14 * unit),
                (4 + 20 * size**2) * unit,
                3 * unit,
            )
            pygame.draw.rect(soil, self._style.pebble, pebble, border_radius=round(2 * unit))
        return soil
