"""One obstacle of each kind, drawn by itself."""

from functools import cache, lru_cache

import numpy as np
import pygame

from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import ladder
from game.rooms.dino.model.obstacles import Obstacle
from game.rooms.dino.model.worlds import WORLDS
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.lands import LANDS
from game.rooms.dino.view.art.things import draw_thing
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import Theme, rgb

# No obstacle is drawn higher than this.
TALLEST = 226
_BACKDROP = rgb("#93A7E0")


@cache
def _samples(world: str) -> list[Obstacle]:
    levels, kinds = ladder(world), range(WORLDS[world].kinds)
    return Course(levels[len(levels) // 2], len(kinds), np.random.default_rng(1), kinds=kinds).obstacles


def draw_sample(paint: Painter, ground: Point, size: float, kind: int, world: str) -> None:
    """Standing on a point of the ground. A crevasse is drawn shorter than it is."""
    thing, small = _samples(world)[kind], Painter(paint.surface, paint.scale * size, paint.theme, calm=True)
    (x, y), width = (ground[0] / size, ground[1] / size), min(thing.width, 30 + thing.width / 3.5)
    box = Box(x - width / 2, y - thing.top, width, thing.top - thing.bottom)
    view = Box(x - 60, y - TALLEST, 120, TALLEST + 40)
    draw_thing(small, view, y, box, thing._replace(width=int(width)), world)


@lru_cache(maxsize=16)
def _snapshot(kind: int, world: str, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    thing, land, (width, height) = _samples(world)[kind], LANDS[world], size
    paint, ground = Painter(pygame.Surface(size), 1, theme), height * (0.62 if thing.is_crevasse else 0.88)
    paint.fill(Box(0, 0, width, height), _BACKDROP)
    paint.fill(Box(0, ground, width, height), land.ground)
    reach = min(max(thing.top + 14, thing.fruit + 36, 80), TALLEST)
    draw_sample(
        paint,
        (width / 2, ground),
        min(ground / reach, width / (140 if thing.is_crevasse else 84)),
        kind,
        world,
    )
    paint.round_off(Box(0, 0, width, height), palette.DARK, width / 7)
    return paint.surface


def draw_snapshot(paint: Painter, box: Box, kind: int, world: str) -> None:
    """As large as fits, on a plain tile, for a dark card."""
    rect = paint.rect(box)
    paint.surface.blit(_snapshot(kind, world, rect.size, paint.theme), rect)
