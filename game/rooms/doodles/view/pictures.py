"""Drawings, and grids of a network's numbers, as pictures."""

from functools import lru_cache

import numpy as np
import pygame
from PIL import Image, ImageDraw

from game.common.view.shades import LEVELS, packed, surface_of
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.model.preprocessing import SIDE, frame_of
from game.text.numbers import percent
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.pixels import Pixels
from game.ui.theme import RGB, Ink, paper
from nn.arrays import Floats

_MORE_COLOURS = (
    (176, 128, 255),
    (255, 112, 88),
    (48, 215, 224),
    (255, 232, 64),
    (255, 184, 214),
    (150, 240, 200),
)
# Enlarged pixels are blurred. This turns them back into lines with an edge.
_SHARPEN = np.clip((np.arange(256) - 72) * 2.4, 0, 255).astype(int).tolist()


def colour_of(number: int) -> RGB:
    colours = (*paper().classes, *_MORE_COLOURS)
    return colours[number % len(colours)]


@lru_cache(maxsize=16)
def _ramp(*colours: RGB) -> Pixels:
    shares, stops = np.linspace(0, 1, LEVELS), np.linspace(0, 1, len(colours))
    return packed(np.transpose([np.interp(shares, stops, channel) for channel in np.transpose(colours)]))


def picture_of(drawing: Doodle, side: int) -> pygame.Surface:
    """In ink on paper."""
    if drawing.strokes:
        (middle, extent), large = frame_of(drawing.strokes), 3 * side
        pen, reach = ImageDraw.Draw(ink := Image.new("L", (large, large))), max(large / 56, 2)
        for stroke in drawing.strokes:
            points = ((stroke - middle) * (0.94 * large / extent) + large / 2).tolist()
            pen.line([*map(tuple, points)], 255, round(2 * reach))
            for x, y in (*points[:: len(points) // 24 + 1], points[-1]):
                pen.circle((x, y), reach - 0.5, 255)
        ink = ink.reduce(3)
    else:
        pixels = Image.fromarray(np.pad(drawing.pixels.reshape(SIDE, SIDE), 1))
        ink = pixels.resize((side, side), Image.Resampling.BICUBIC).point(_SHARPEN)
    return surface_of(_ramp(paper()["panel"], paper()["text"]).take(np.asarray(ink)))


_thumbnail = lru_cache(maxsize=256)(picture_of)


def draw_thumbnail(paint: Painter, box: Box, drawing: Doodle, behind: Ink | None = "panel") -> None:
    rect = paint.rect(box)
    paint.surface.blit(_thumbnail(drawing, paint.px(box.w) + 1), rect, ((0, 0), rect.size))
    if behind:
        paint.round_off(box, behind, box.w / 7)


def _draw_grid(paint: Painter, box: Box, shares: Floats, ramp: Pixels) -> None:
    rect, pixels = paint.rect(box), ramp.take((shares * (LEVELS - 1)).astype(np.intp), mode="clip")
    paint.surface.blit(pygame.transform.scale(surface_of(np.ascontiguousarray(pixels)), rect.size), rect)


def draw_pixels(paint: Painter, box: Box, pixels: Floats) -> None:
    """Ink on paper, from 0 to 1."""
    _draw_grid(paint, box, pixels, _ramp(paper()["panel"], paper()["text"]))


def draw_answers(paint: Painter, box: Box, values: Floats, brightest: float) -> None:
    """Where a filter answers, it glows or, on a light ground, darkens."""
    theme = paint.theme
    colours = (
        (theme["control"], theme["slider"], theme["text"])
        if theme.is_light
        else (theme["background"], theme["accent"], (255, 250, 225))
    )
    _draw_grid(paint, box, values / max(brightest, 1e-6), _ramp(*colours))


def draw_weights(paint: Painter, box: Box, weights: Floats, largest: float = 0) -> None:
    theme, shares = paint.theme, weights / max(largest or float(np.abs(weights).max()), 1e-6) / 2 + 0.5
    _draw_grid(paint, box, shares, _ramp(theme["negative"], theme["background"], theme["positive"]))


def glow_of(clues: Floats, side: int) -> pygame.Surface:
    """To be multiplied with a picture: white, and violet around the clues."""
    nearness = np.exp(-np.square(np.subtract.outer(np.arange(SIDE), np.arange(SIDE))) / 3)
    soft = nearness @ np.square(clues) @ nearness
    shares = np.pad((soft / max(soft.max(), 1e-9) - 0.12).clip(0)[1:-1, 1:-1], 1)
    small = _ramp((255, 255, 255), (200, 140, 255)).take((shares * (LEVELS - 1)).astype(np.intp))
    return pygame.transform.smoothscale(surface_of(small), (side, side))


def chance_text(chance: float) -> str:
    return f"<{percent(0.01)}" if chance < 0.005 else percent(chance)


def cell_of(box: Box, side: int, row: int, column: int, size: int = 1) -> Box:
    """In a box that shows a square grid."""
    return Box(*box.at(column / side, row / side), box.w * size / side, box.h * size / side)
