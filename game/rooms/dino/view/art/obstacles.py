"""Obstacles and fruit, as each world has them."""

import math
from functools import lru_cache

import pygame

from game.rooms.dino.model.obstacles import TALL, Obstacle
from game.rooms.dino.view.art.cactus import draw_cactus, draw_flower
from game.rooms.dino.view.art.palette import DARK, LIGHT
from game.rooms.dino.view.art.pen import Pen, bend, blit_sprite, draw_sprite
from game.rooms.dino.view.art.world_styles import WORLD_STYLES
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import RGB, rgb

_BIRD, _FRUIT, _SPIRE, _THORNS = (
    Box(-42, 54, 80, 56),
    Box(-16, 34, 32, 36),
    Box(0, 100, 40, 100),
    Box(-26, 60, 52, 60),
)
_FLAPS, _FLOCK_SPACING = 6, 38
_CHASM, _CHASM_WALL = rgb("#070B22"), rgb("#1C3566")
_RED, _SHINE, _LEAF = rgb("#FF3D5E"), rgb("#FFC2CC"), rgb("#8CF06A")
_VINE, _THORN = rgb("#4A1D52"), rgb("#E8C6FF")


@lru_cache(maxsize=48)
def _bird(colours: tuple[RGB, ...], flap: int, unit: float) -> pygame.Surface:
    main, crest, shade = colours
    beat = math.cos(flap / _FLAPS * math.tau)

    def draw(pen: Pen) -> None:
        pen.shape(shade, [(-8, 22), (-4, 25 + 21 * beat), (10, 22)])
        pen.shape(main, [*bend((-14, 25), (8, 31), (36, 23)), *bend((36, 23), (4, 2), (-16, 15))])
        pen.shape(crest, [(-20, 26), (-41, 18), (-20, 16)])
        pen.shape(crest, [(-19, 28), (-5, 37), (-11, 24)])
        pen.oval(main, (-16, 22), 9, 8)
        pen.shape(shade, [(-5, 21), *bend((-5, 21), (0, 24 + 22 * beat), (15, 26 + 26 * beat)), (19, 21)])
        pen.oval(LIGHT, (-18, 24), 3.8)
        pen.oval(DARK, (-19, 24), 2)

    return draw_sprite(_BIRD, unit, main, draw)


@lru_cache(maxsize=8)
def _fruit(unit: float) -> pygame.Surface:
    def draw(pen: Pen) -> None:
        for colour, radius in ((LIGHT, 12.5), (_RED, 11)):
            for x in (-3, 3):
                pen.oval(colour, (x, 12), radius - 1, radius)
        pen.oval(_SHINE, (-6, 16), 2.4, 3.4)
        pen.shape(_LEAF, [*bend((0, 22), (1, 33), (12, 31)), *bend((12, 31), (10, 22), (0, 22))])

    return draw_sprite(_FRUIT, unit, LIGHT, draw)


@lru_cache(maxsize=8)
def _thorns(unit: float) -> pygame.Surface:
    def draw(pen: Pen) -> None:
        for turn in range(12):
            out = pygame.Vector2(1, 0).rotate(turn * 30)
            corners = (out.rotate(-18) * 17, out * 26, out.rotate(18) * 17)
            pen.shape(_THORN, [(corner.x, 28 + corner.y * 1.08) for corner in corners])
        pen.oval(_VINE, (0, 28), 19, 21)

    return draw_sprite(_THORNS, unit, _THORN, draw)


@lru_cache(maxsize=8)
def _spire(colours: tuple[RGB, ...], unit: float) -> pygame.Surface:
    main, light, shade = colours

    def draw(pen: Pen) -> None:
        pen.shape(shade, [(2, 0), (0, 58), (6, 72), (15, 52), (20, 0)])
        pen.shape(shade, [(20, 0), (27, 62), (35, 82), (40, 60), (37, 0)])
        pen.shape(main, [(10, 0), (9, 82), (20, 100), (31, 82), (30, 0)])
        pen.shape(light, [(10, 0), (9, 82), (20, 100), (17, 80), (16, 0)])

    return draw_sprite(_SPIRE, unit, main, draw)


@lru_cache(maxsize=32)
def _sized_spire(colours: tuple[RGB, ...], unit: float, size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(_spire(colours, unit * 1.5), size)


def draw_fruit(paint: Painter, foot: Point) -> None:
    blit_sprite(paint, _fruit(paint.scale), _FRUIT, foot)


def draw_obstacle(
    paint: Painter,
    view: Box,
    ground: float,
    box: Box,
    obstacle: Obstacle,
    world: str,
    grown: float = 1,
    now: float = 0,
) -> None:
    """`grown` runs from 0 to 1 as a new course rises out of the ground or comes down from the sky."""
    style = WORLD_STYLES[world]
    drop = (grown - 1) * 300
    if obstacle.is_crevasse:
        _draw_crevasse(
            paint,
            Box.around(
                (box.centre[0], (ground + view.bottom) / 2), (box.w + 8) * grown, view.bottom - ground
            ),
        )
    elif obstacle.name.endswith("bird"):
        for index in range(1 + (obstacle.top - obstacle.bottom > TALL) * 2):
            flap = 0 if paint.calm else int(now / 4 + 2 * index + obstacle.first) % _FLAPS
            place = box.centre[0] + 12 * (index % 2), box.bottom - _FLOCK_SPACING * index + drop + 4
            blit_sprite(paint, _bird(style.bird, flap, paint.scale), _BIRD, place)
    elif obstacle.name == "snowball":
        _draw_ball(paint, box, grown, 0 if paint.calm else box.x / 30, style.dust, style.pebble)
    elif obstacle.is_overhead:
        x, y = box.centre[0], box.bottom + drop
        paint.fill(Box(x - 3, view.y, 6, max(y - 20 - view.y, 0)), _VINE)
        for index in range(3):
            blit_sprite(paint, _thorns(paint.scale), _THORNS, (x, y + 2 - 44 * index))
    elif obstacle.top and world in ("glacier", "moon"):
        rect = paint.rect(Box(box.x - 5, box.bottom - (box.h + 6) * grown, box.w + 10, (box.h + 6) * grown))
        paint.surface.blit(_sized_spire(style.plant, paint.scale, rect.size), rect)
        if obstacle.top >= TALL:
            draw_flower(paint, (box.centre[0], rect.y / paint.scale))
    elif obstacle.top:
        draw_cactus(paint, box.x, ground, obstacle.width, obstacle.top, style.plant, grown)
    if obstacle.fruit:
        draw_fruit(paint, (box.x + 8, ground - obstacle.fruit + drop))


def _draw_crevasse(paint: Painter, hole: Box) -> None:
    paint.fill(hole, _CHASM_WALL)
    for step in range(4):
        inside = hole.cut_top(hole.h * step / 4)[1] if step else hole
        paint.fill(Box.around(inside.centre, max(hole.w - 26 + 6 * step, 0), inside.h), _CHASM)


def _draw_ball(paint: Painter, box: Box, grown: float, turn: float, colour: RGB, speck: RGB) -> None:
    radius = (box.h / 2 + 2) * grown
    x, y = box.centre[0], box.bottom - radius
    paint.circle((x, y), radius, speck)
    paint.circle((x - 1, y - 1), radius * 0.92, colour)
    for index, out in enumerate((0.62, 0.4, 0.66, 0.5)):
        angle = turn + index * 1.6
        paint.circle(
            (x + radius * out * math.cos(angle), y + radius * out * math.sin(angle)), radius / 7, speck
        )
