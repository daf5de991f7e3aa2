"""One obstacle of each kind, drawn by itself."""

from functools import cache, lru_cache

import numpy as np
import pygame

from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.obstacles import Obstacle
from game.rooms.dino.model.worlds import WORLDS
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.obstacles import draw_obstacle
from game.rooms.dino.view.art.world_styles import WORLD_STYLES
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import Theme, rgb

# No obstacle is drawn higher than this.
TALLEST = 226
_BACKDROP = rgb("#93A7E0")


@cache
def _samples(world: str) -> list[Obstacle]:
    levels, kinds = levels_of(world), range(WORLDS[world].kinds)
    return Course(levels[len(levels) // 2], len(kinds), np.random.default_rng(1), kinds=kinds).obstacles


def draw_sample(paint: Painter, ground: Point, size: float, kind: int, world: str) -> None:
    """Standing on a point of the ground. A crevasse is drawn shorter than it is."""
    obstacle, small = (
        _samples(world)[kind],
        Painter(paint.surface, paint.scale * size, paint.theme, calm=True),
    )
    (x, y), width = (ground[0] / size, ground[1] / size), min(obstacle.width, 30 + obstacle.width / 3.5)
    box = Box(x - width / 2, y - obstacle.top, width, obstacle.top - obstacle.bottom)
    view = Box(x - 60, y - TALLEST, 120, TALLEST + 40)
    draw_obstacle(small, view, y, box, obstacle._replace(width=int(width)), world)


@lru_cache(maxsize=16)
def _tile(kind: int, world: str, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    obstacle, style, (width, height) = _samples(world)[kind], WORLD_STYLES[world], size
    paint, ground = Painter(pygame.Surface(size), 1, theme), height * (0.62 if obstacle.is_crevasse else 0.88)
    paint.fill(Box(0, 0, width, height), _BACKDROP)
    paint.fill(Box(0, ground, width, height), style.ground)
    reach = min(max(obstacle.top + 14, obstacle.fruit + 36, 80), TALLEST)
    draw_sample(
        paint,
        (width / 2, ground),
        min(ground / reach, width / (140 if obstacle.is_crevasse else 84)),
        kind,
        world,
    )
    paint.round_off(Box(0, 0, width, height), palette.DARK, width / 7)
    return paint.surface


def draw_sample_tile(paint: Painter, box: Box, kind: int, world: str) -> None:
    """As large as fits, on a plain tile, for a dark card."""
    rect = paint.rect(box)
    paint.surface.blit(_tile(kind, world, rect.size, paint.theme), rect)
