"""Drawing sprites from circles and curves, in design units, with y upward."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import pygame

from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.sprites import smooth
from game.ui.theme import RGB

# From so many pixels to a design unit on, edges are smooth with less oversampling.
_FINE = 2.4


class Pen:
    """`frame` has the sprite's left and top edge, and its size."""

    def __init__(self, surface: pygame.Surface, unit: float, frame: Box) -> None:
        self._surface, self._unit, self._frame = surface, unit, frame
        self.move(0, 0)

    def move(self, across: float, up: float) -> None:
        """Whatever is drawn next is this far from where it says."""
        self._corner = self._frame.x - across, self._frame.y - up

    def _at(self, point: Point) -> pygame.Vector2:
        return pygame.Vector2(point[0] - self._corner[0], self._corner[1] - point[1]) * self._unit

    def shape(self, colour: RGB, points: Sequence[Point]) -> None:
        pygame.draw.polygon(self._surface, colour, [self._at(point) for point in points])

    def oval(self, colour: RGB, centre: Point, across: float, up: float | None = None) -> None:
        size = pygame.Vector2(across, up or across) * self._unit
        pygame.draw.ellipse(self._surface, colour, (self._at(centre) - size, size * 2))

    def limb(self, colour: RGB, radius: float, *points: Point) -> None:
        for point in points:
            self.oval(colour, point, radius)
        for start, end in pairwise(map(pygame.Vector2, points)):
            side = (end - start).normalize().rotate(90) * radius
            corners = (start + side, end + side, end - side, start - side)
            self.shape(colour, [(corner.x, corner.y) for corner in corners])


def bend(start: Point, pull: Point, end: Point) -> list[Point]:
    a, b, c = map(pygame.Vector2, (start, pull, end))
    points = (a.lerp(b, step / 10).lerp(b.lerp(c, step / 10), step / 10) for step in range(11))
    return [(point.x, point.y) for point in points]


def draw_sprite(frame: Box, unit: float, edge: RGB, draw: Callable[[Pen], object]) -> pygame.Surface:
    """At `unit` pixels to a design unit. It is drawn large and then shrunk, and fades out from `edge`."""
    size = max(round(frame.w * unit), 1), max(round(frame.h * unit), 1)
    zoom = 4 if unit < _FINE else 2
    return smooth(size, edge, lambda large, _zoom: draw(Pen(large, unit * zoom, frame)), zoom)


def blit_sprite(paint: Painter, sprite: pygame.Surface, frame: Box, origin: Point, size: float = 1) -> None:
    x, y = paint.point((origin[0] + frame.x * size, origin[1] - frame.y * size))
    paint.surface.blit(sprite, (round(x), round(y)))
