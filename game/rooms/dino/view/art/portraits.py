"""A dino standing in a box."""

from game.rooms.dino.model.looks import Look
from game.rooms.dino.view.art import palette, poses
from game.rooms.dino.view.art.pen import blit_sprite
from game.ui.geometry import Box
from game.ui.painter import Painter


def draw_look(paint: Painter, box: Box, look: Look) -> None:
    size = round(min(box.h / 86, box.w / 86), 2)
    blit_sprite(
        paint,
        poses.dressed(poses.STANDING, paint.scale * size, look),
        poses.FRAME,
        (box.centre[0] + 4 * size, box.centre[1] + 41 * size),
        size,
    )


def draw_portrait(paint: Painter, box: Box, family: int) -> None:
    size = round(min(box.h / 72, box.w / 82), 2)
    sprite = poses.sprite(
        poses.STANDING, paint.scale * size, palette.FAMILIES[family % len(palette.FAMILIES)]
    )
    blit_sprite(paint, sprite, poses.FRAME, (box.centre[0] + 4 * size, box.centre[1] + 35 * size), size)
