"""A dino standing in a box."""

from game.rooms.dino.model.looks import Look
from game.rooms.dino.view.art import dino, palette
from game.rooms.dino.view.art.pen import put
from game.ui.geometry import Box
from game.ui.painter import Painter


def draw_look(paint: Painter, box: Box, look: Look) -> None:
    size = round(min(box.h / 86, box.w / 86), 2)
    put(
        paint,
        dino.dressed(dino.STANDING, paint.scale * size, look),
        dino.FRAME,
        (box.centre[0] + 4 * size, box.centre[1] + 41 * size),
        size,
    )


def draw_portrait(paint: Painter, box: Box, family: int) -> None:
    size = round(min(box.h / 72, box.w / 82), 2)
    sprite = dino.sprite(dino.STANDING, paint.scale * size, palette.FAMILIES[family % len(palette.FAMILIES)])
    put(paint, sprite, dino.FRAME, (box.centre[0] + 4 * size, box.centre[1] + 35 * size), size)
