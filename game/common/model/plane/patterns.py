"""Patterns of dots on the plane from −1 to 1, as `levels/patterns` describes them."""

from functools import cache
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.common.model.plane.outlines import Coordinate, Length, Outline
from game.storage.levels import Catalog, LevelFile
from game.text.language import _
from nn.arrays import Flags, Floats, Ints

MOST_CLASSES = 4
MOST_DOTS = 5000
# The scatter, as a standard deviation, that full noise adds to each dot.
FULL_NOISE = 0.25
# A picture's dots keep a margin from its edges. Places further inland count less, so dots lie wider apart.
_SIDE, _MARGIN, _INLAND, _MOST_SPREAD = 128, 2, 0.07, 500
_AROUND = np.linspace(0, 2 * np.pi, 12, endpoint=False)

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


class Area(Outline, frozen=True, kw_only=True):
    label: Annotated[int, Meta(ge=1, le=MOST_CLASSES)] = msgspec.field(name="class")


class Pattern(LevelFile, frozen=True, kw_only=True):
    """It has `shapes` on which dots lie, or is a picture: `areas`, one on the other, on a `background`."""

    shapes: Annotated[tuple[Disc | Arc | Tiles | Wave, ...], Meta(max_length=100)] = ()
    areas: Annotated[tuple[Area, ...], Meta(max_length=100)] = ()
    background: Annotated[int, Meta(ge=1, le=MOST_CLASSES)] = 2
    help: str = ""
    listed: bool = True

    def __post_init__(self) -> None:
        if bool(self.shapes) == bool(self.areas):
            raise ValueError(_("A pattern needs either `shapes` or `areas`"))

    def dots(self, count: int, noise: float, rng: np.random.Generator) -> tuple[Floats, Ints]:
        """`count` places, and their classes counted from 0."""
        places, labels = self._on_shapes(count, rng) if self.shapes else self._in_areas(count, rng)
        scattered = places + rng.normal(0, noise * FULL_NOISE, (count, 2))
        return np.clip(scattered, -0.98, 0.98).astype(np.float32), labels

    def _on_shapes(self, count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
        places, labels = [], []
        for shape, share in zip(self.shapes, np.array_split(np.arange(count), len(self.shapes)), strict=True):
            along = (np.arange(len(share)) + rng.random(len(share))) / max(len(share), 1)
            places.append(shape.place(along, rng))
            labels.append(np.full(len(share), shape.label - 1))
        return np.concatenate(places), np.concatenate(labels)

    def picture(self, side: int) -> Ints:
        """The class at each place, in rows from the top."""
        from PIL import Image

        picture = Image.new("L", (side, side), self.background - 1)
        for area in self.areas:
            area.draw(picture, area.label - 1)
        return np.asarray(picture).astype(np.intp)

    def _in_areas(self, count: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
        """Most dots line both sides of the edges, since those make the picture."""
        classes = self.picture(_SIDE)
        is_clear = _is_inside(classes, _MARGIN)
        rows, columns = np.nonzero(is_clear)
        places = (np.column_stack([columns, _SIDE - 1 - rows]) + 0.5) / _SIDE * 2 - 1
        weights = np.where(_is_inside(classes, _MARGIN + 1)[is_clear], _INLAND, 1) * (
            np.abs(places).max(axis=1) < 0.95
        )
        chosen, gaps, (xs, ys) = [], rng.uniform(8, 9, len(places)) * weights, places.T.copy()
        depths = -ys
        # Each next dot goes where the gap is widest. Beyond a few hundred, chance spreads them well enough.
        for _dot in range(min(count, _MOST_SPREAD)):
            chosen.append(widest := int(gaps.argmax()))
            # The places lie in rows from the top, and only those in rows near the new dot can change.
            reach = (gaps[widest] / _INLAND) ** 0.5 + 1e-9
            near = slice(*np.searchsorted(depths, (-ys[widest] - reach, -ys[widest] + reach)))
            squares = np.square(xs[near] - xs[widest]) + np.square(ys[near] - ys[widest])
            np.minimum(gaps[near], squares * weights[near], out=gaps[near])
        more = rng.choice(len(places), count - len(chosen), p=weights / weights.sum())
        chosen += more.tolist()
        return places[chosen] + rng.uniform(-0.5, 0.5, (count, 2)) / _SIDE, classes[is_clear][chosen]


def _is_inside(classes: Ints, reach: int) -> Flags:
    """Where all within `reach` pixels is of one class."""
    padded, side = np.pad(classes, reach, "edge"), len(classes)
    offsets = (reach + reach * np.array([np.cos(_AROUND), np.sin(_AROUND)]).T).round().astype(int).tolist()
    inside: Flags = np.all([padded[y : y + side, x : x + side] == classes for x, y in offsets], axis=0)
    return inside


@cache
def shipped_patterns() -> Catalog[Pattern]:
    return Catalog.load("patterns", Pattern)


def listed_patterns() -> dict[str, Pattern]:
    """Those to pick from. The others serve a challenge or an experiment."""
    return {name: pattern for name, pattern in shipped_patterns().levels.items() if pattern.listed}
