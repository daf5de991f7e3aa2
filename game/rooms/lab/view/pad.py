"""A pad to draw a mini-image on. What is drawn becomes the test prediction's inputs."""

import math
from collections.abc import Hashable

import numpy as np

from game.common.view.drawing_pad import DrawingPad
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.pictures import rasterise
from game.text.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from nn.arrays import Floats

# Pictures this large are handwritten with a pen. Smaller ones are set pixel by pixel.
_HANDWRITTEN = 8
_SPACING, _MOST_POINTS = 0.035, 200


def fitted_to(shape: tuple[int, int], box: Box) -> Box:
    """The largest picture with square pixels in the middle of the box."""
    side = min(box.w / shape[1], box.h / shape[0])
    return Box.around(box.centre, side * shape[1], side * shape[0])


def draw_pixels(paint: Painter, box: Box, shape: tuple[int, int], shares: Floats, gap: float = 1.5) -> None:
    paint.rounded(box, "background", 8 if gap else 0)
    for cell, share in zip(box.grid(shape[1], shape[0], 0), np.clip(shares, 0, 1).tolist(), strict=False):
        ink = paint.theme.mix("control" if gap else "background", "accent", round(share * 16) / 16)
        paint.rounded(cell.inset(gap), ink, 5) if gap else paint.fill(cell, ink)


class PixelPad(DrawingPad):
    """Make it once. `fit` tells it the pictures' shape and their brightest value."""

    def __init__(self, lab: Lab) -> None:
        super().__init__("pad", _("Draw here with a finger. The squares are what the network is given."))
        self._lab, self._shape, self._brightest = lab, (1, 1), 1.0
        self._strokes: list[list[Point]] = []
        self._drawn: object = None
        self._inking = True

    def fit(self, shape: tuple[int, int], brightest: float) -> "PixelPad":
        self._shape, self._brightest = shape, brightest or 1.0
        self.stride, self.first_cursor = (1 / shape[1], 1 / shape[0]), (0.5 / shape[1], 0.5 / shape[0])
        return self

    @property
    def _ink(self) -> list[list[Point]]:
        """The strokes, as long as the inputs are still what they made."""
        return self._strokes if self._drawn is self._lab.query else []

    def look(self) -> Hashable:
        return self._lab.query.tobytes(), sum(map(len, self._ink)), super().look()

    def draw(self, paint: Painter) -> None:
        draw_pixels(paint, self.box, self._shape, self._lab.query / self._brightest)
        for stroke in self._ink:
            points = [self.box.at(*point) for point in stroke]
            paint.curve(np.array(points), "text", 4)
            paint.circle(points[-1], 2.5, "text")
        self.draw_cursor(paint)

    def _set_pixel(self, row: int, column: int, toggle: bool) -> None:
        index = row * self._shape[1] + column
        if toggle:
            self._inking = self._lab.query[index] < self._brightest / 2
        self._lab.set_query(index, self._brightest * self._inking)

    def _touch(self, point: Point, first: bool) -> None:
        if len(self._lab.query) != math.prod(self._shape):
            return
        if min(self._shape) < _HANDWRITTEN:
            self._set_pixel(int(point[1] * self._shape[0]), int(point[0] * self._shape[1]), first)
            return
        strokes = self._ink if sum(map(len, self._ink)) < _MOST_POINTS else []
        if first or not strokes:
            strokes.append([point])
        elif math.dist(strokes[-1][-1], point) > _SPACING:
            strokes[-1].append(point)
        else:
            return
        ink = rasterise([np.array(stroke) for stroke in strokes], self._shape)
        self._strokes = strokes
        self._drawn = self._lab.query = (ink.ravel() * self._brightest).round(3)

    def pen_down(self, place: Point) -> None:
        self._touch(place, first=True)

    def pen_move(self, start: Point, end: Point) -> None:
        self._touch(end, first=False)
