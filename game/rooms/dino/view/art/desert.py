"""The scenery: an evening sky, and layers of land that pass more slowly the further away they are."""

from collections.abc import Callable

import numpy as np
import pygame

from game.rooms.dino.view.art import palette
from game.ui import sprites
from game.ui.theme import RGB
from nn.arrays import Floats

# The land repeats after this many design units.
_PERIOD = 1600
_PEBBLES = 46


def _waves(along: Floats, *waves: tuple[int, float, float]) -> Floats:
    """The sum of sines, each given as whole turns in a period, height and phase."""
    total: Floats = np.sum([height * np.sin(along * turns + phase) for turns, height, phase in waves], axis=0)
    return total


def _mesas(along: Floats) -> Floats:
    cliffs = np.tanh(9 * (_waves(along, (3, 1, 1), (7, 0.55, 0.3)) - 0.62))
    ledges = np.tanh(4 * (_waves(along, (3, 1, 1), (7, 0.55, 0.3)) - 0.2))
    heights: Floats = 78 + 15 * cliffs + 11 * ledges + _waves(along, (2, 7, 0))
    return heights


class Desert:
    """Made for one size: `unit` pixels to a design unit, with the ground `ground` pixels down."""

    def __init__(self, size: tuple[int, int], ground: int, unit: float) -> None:
        self.key = size, ground, unit
        self._ground, self._unit = ground, unit
        # The scenery is always the same.
        rng = np.random.default_rng(0)
        self._sky = self._paint_sky(size[0], rng)
        self._layers = [
            (0.04, self._paint_land(palette.MESAS, _mesas)),
            (0.14, self._paint_land(palette.FAR_DUNES, lambda x: 46 + _waves(x, (2, 12, 2), (5, 7, 0.5)))),
            (0.36, self._paint_land(palette.NEAR_DUNES, lambda x: 21 + _waves(x, (3, 8, 0), (7, 5, 2)))),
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
        stops, colours = list(palette.SKY), list(palette.SKY.values())
        column = np.column_stack(
            [np.interp(np.linspace(0, 1, height), stops, c) for c in np.transpose(colours)]
        )
        sky = pygame.Surface((width, height))
        pygame.transform.scale(
            pygame.surfarray.make_surface(column[None].round()).convert(sky), sky.size, sky
        )
        for x, y, size in rng.random((round(width / unit / 13), 3)).tolist():
            star = sprites.disc(
                max(round((0.6 + size**3) * unit), 1), palette.LIGHT, 0, round(0.9 - 0.8 * y, 1)
            )
            sky.blit(star, (x * width, y * height * 0.55))
        sun = pygame.Vector2(width * 0.74, height - 96 * unit)
        halo = pygame.Surface((96, 96), pygame.SRCALPHA)
        halo.fill((255, 190, 130))
        away = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, 96)] * 2))
        pygame.surfarray.pixels_alpha(halo)[:] = 170 * (1 - away).clip(0) ** 2
        halo = pygame.transform.smoothscale(halo, (420 * unit, 300 * unit))
        sky.blit(halo, halo.get_rect(center=sun))
        pygame.draw.aacircle(sky, palette.SUN, sun, 46 * unit)
        for across, up, length in (
            (-150, 44, 120),
            (-110, 33, 70),
            (70, 26, 130),
            (150, 62, 80),
            (-520, 40, 110),
        ):
            wisp = pygame.Surface((round(length * unit), max(round(7 * unit), 2)), pygame.SRCALPHA)
            pygame.draw.rect(wisp, (*palette.CLOUD, 46), wisp.get_rect(), border_radius=wisp.height // 2)
            sky.blit(wisp, wisp.get_rect(center=sun + pygame.Vector2(across, -up) * unit))
        return sky

    def _paint_land(self, colour: RGB, outline: Callable[[Floats], Floats]) -> pygame.Surface:
        heights = outline(np.linspace(0, 2 * np.pi, round(_PERIOD * self._unit), endpoint=False)) * self._unit
        land = pygame.Surface((len(heights), int(heights.max()) + 2), pygame.SRCALPHA)
        land.fill(colour)
        edge = land.height - int(heights.min()) + 2
        softness = 255 / np.hypot(1, np.gradient(heights)).astype(np.float32)
        depth = np.arange(edge, dtype=np.float32)[:, None] - (land.height - heights).astype(np.float32)
        pygame.surfarray.pixels_alpha(land).T[:edge] = (depth * softness + 128).clip(0, 255)
        # Nearly every pixel is clear or solid, and run-length encoding copies those without blending.
        land.set_alpha(255, pygame.RLEACCEL)
        return land

    def _paint_soil(self, depth: int, rng: np.random.Generator) -> pygame.Surface:
        unit = self._unit
        soil = pygame.Surface((round(_PERIOD * unit), depth))
        soil.fill(palette.GROUND)
        soil.fill(palette.CRUST, (0, 0, soil.width, max(round(2 * unit), 1)))
        for x, y, size in rng.random((_PEBBLES, 3)).tolist():
            pebble = (
                x * (soil.width - 30 * unit),
                8 * unit + y * (depth - 14 * unit),
                (4 + 20 * size**2) * unit,
                3 * unit,
            )
            pygame.draw.rect(soil, palette.PEBBLE, pebble, border_radius=round(2 * unit))
        return soil
