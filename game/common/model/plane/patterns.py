"""Patterns of dots on the plane from −1 to 1, as `levels/patterns` describes them."""

from functools import cache
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.storage.levels import Catalog, LevelFile
from nn.arrays import Floats, Ints

MOST_CLASSES = 4
MOST_DOTS = 5000
# The scatter, as a standard deviation, that full noise adds to each dot.
FULL_NOISE = 0.25

Coordinate = Annotated[float, Meta(ge=-1, le=1)]
Length = Annotated[float, Meta(ge=0, le=2)]
Degrees = Annotated[float, Meta(ge=-3600, le=3600)]


class Region(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="kind"):
    """A place where dots of one class lie. `along` runs from 0 to 1, evenly over the shape's dots."""

    label: Annotated[int, Meta(ge=1, le=MOST_CLASSES)] = msgspec.field(name="class")

    def place(self, along: Floats, rng: np.random.Generator) -> Floats:
        raise NotImplementedError


class Disc(Region, frozen=True, kw_only=True, tag="disc"):
    radius: Length
    centre: tuple[Coordinate, Coordinate] = (0, 0)

    def place(self, along: Floats, rng: np.random.Generator) -> Floats:
        return _around(self.centre, self.radius * np.sqrt(along), rng.uniform(0, 2 * np.pi, len(along)))


class Arc(Region, frozen=True, kw_only=True, tag="arc"):
    """Part of a ring or, where the two radii differ, of a spiral."""

    radius: tuple[Length, Length]
    degrees: tuple[Degrees, Degrees] = (0, 360)
    centre: tuple[Coordinate, Coordinate] = (0, 0)
    width: Length = 0

    def place(self, along: Floats, rng: np.random.Generator) -> Floats:
        # A spiral's outer turns are longer, so they get more of the dots.
        steps = np.linspace(0, 1, 65)
        length = np.cumsum(np.interp(steps, (0, 1), self.radius) + 0.1)
        turned = np.interp(along, (length - length[0]) / (length[-1] - length[0]), steps)
        radius = np.interp(turned, (0, 1), self.radius) + rng.uniform(-0.5, 0.5, len(along)) * self.width
        return _around(self.centre, radius, np.radians(np.interp(turned, (0, 1), self.degrees)))


class Tiles(Region, frozen=True, kw_only=True, tag="tiles"):
    """Every other square of a board. The even ones include the bottom left."""

    across: Annotated[int, Meta(ge=2, le=12)]
    even: bool
    fill: Annotated[float, Meta(gt=0, le=1)] = 0.8

    def place(self, along: Floats, rng: np.random.Generator) -> Floats:
        board = np.indices((self.across, self.across)).reshape(2, -1).T
        squares = board[(board.sum(axis=1) % 2 == 0) == self.even]
        inside = 0.5 + rng.uniform(-0.5, 0.5, (len(along), 2)) * self.fill
        places: Floats = (squares[(along * len(squares)).astype(int)] + inside) / self.across * 2 - 1
        return places * 0.95


class Wave(Region, frozen=True, kw_only=True, tag="wave"):
    """A band that follows a sine wave, between two `offsets` from it."""

    height: Length
    waves: Annotated[float, Meta(ge=0, le=10)]
    offsets: tuple[Coordinate, Coordinate]

    def place(self, along: Floats, rng: np.random.Generator) -> Floats:
        x = (along * 2 - 1) * 0.94
        offset = np.interp(rng.random(len(along)), (0, 1), self.offsets)
        return np.column_stack([x, self.height * np.sin(np.pi * self.waves * x) + offset])


def _around(centre: tuple[float, float], radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([centre[0] + radius * np.cos(angle), centre[1] + radius * np.sin(angle)])


class Pattern(LevelFile, frozen=True, kw_only=True):
    shapes: Annotated[list[Disc | Arc | Tiles | Wave], Meta(min_length=1, max_length=100)]
    help: str = ""

    def dots(self, count: int, noise: float, rng: np.random.Generator) -> tuple[Floats, Ints]:
        """`count` places, shared evenly among the shapes, and their classes counted from 0."""
        places, labels = [], []
        for shape, share in zip(self.shapes, np.array_split(np.arange(count), len(self.shapes)), strict=True):
            along = (np.arange(len(share)) + rng.random(len(share))) / max(len(share), 1)
            places.append(shape.place(along, rng))
            labels.append(np.full(len(share), shape.label - 1))
        scattered = np.concatenate(places) + rng.normal(0, noise * FULL_NOISE, (count, 2))
        return np.clip(scattered, -0.98, 0.98).astype(np.float32), np.concatenate(labels)


@cache
def shipped_patterns() -> Catalog[Pattern]:
    return Catalog.load("patterns", Pattern)
