"""Boxes in design units. The window is at least 1280×720 of them, or 720×1280 for an upright screen."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]

DESIGN_SIZE = (1280, 720)
GAP = 12
FINGER, BUTTON_ROW = 44, 60


class Box(NamedTuple):
    x: float = 0
    y: float = 0
    w: float = 0
    h: float = 0

    @classmethod
    def around(cls, centre: Point, w: float, h: float | None = None) -> "Box":
        h = w if h is None else h
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w * 0.5, self.y + self.h * 0.5

    @property
    def is_upright(self) -> bool:
        return self.h > self.w

    def at(self, across: float, down: float) -> Point:
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        return Box.around(self.centre, self.w - 2 * dx, self.h - 2 * (dx if dy is None else dy))

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def square(self) -> "Box":
        return Box.around(self.centre, min(self.w, self.h))

    def kept_in(self, bounds: "Box") -> "Box":
        x = max(bounds.x, min(self.x, bounds.right - self.w))
        return Box(x, max(bounds.y, min(self.y, bounds.bottom - self.h)), self.w, self.h)

    # Each cut returns the piece, then what is left.

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.bottom - h, self.w, h), Box(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, w, self.h), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return Box(self.right - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, shares: int | Sequence[float], gap: float = 8) -> list["Box"]:
        return [Box(x, self.y, w, self.h) for x, w in _split(self.x, self.w, shares, gap)]

    def rows(self, shares: int | Sequence[float], gap: float = 8) -> list["Box"]:
        return [Box(self.x, y, self.w, h) for y, h in _split(self.y, self.h, shares, gap)]

    def grid(self, across: int, down: int, gap: float = 8) -> list["Box"]:
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)]


def _split(start: float, length: float, shares: int | Sequence[float], gap: float) -> list[Point]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    unit = (length - gap * (len(weights) - 1)) / (sum(weights) or 1)
    spans = []
    for weight in weights:
        spans.append((start, weight * unit))
        start += weight * unit + gap
    return spans


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def ease(progress: float) -> float:
    """Fast at first, settling gently at 1."""
    return 1 - (1 - min(max(progress, 0.0), 1.0)) ** 3


class Stack:
    """Hands out rows of a box from the top, for drawing."""

    def __init__(self, box: Box, gap: float = 8) -> None:
        self.rest, self._gap = box, gap

    def take(self, h: float) -> Box:
        row, self.rest = self.rest.cut_top(h, self._gap)
        return row
