"""Drawings, and the kinds that they are examples of. Neither ever changes: an edit makes a new one."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.rooms.doodles.model.preprocessing import SIDE, from_strokes
from game.storage.pictures import Bytes
from game.text.language import _
from nn.arrays import Floats

# By hand there are at most six kinds. A ready-made set or a folder may bring more.
FEWEST_KINDS, OWN_KINDS, MOST_KINDS = 2, 6, 24
MOST_DRAWINGS, MOST_STROKES, MOST_POINTS = 10_000, 200, 1000
LONGEST_NAME = 40


def as_bytes(shares: Floats) -> Bytes:
    return (shares * 255 + 0.5).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Doodle:
    """Strokes from the pad or, where it came from a picture, only the pixels that the network is `shown`."""

    strokes: tuple[Floats, ...] = ()
    shown: Bytes | None = None

    @cached_property
    def pixels(self) -> Bytes:
        return as_bytes(from_strokes(self.strokes)) if self.shown is None else self.shown

    def without_strokes_at(self, place: Floats, reach: float, kept: int = 0) -> tuple[Floats, ...]:
        """The first `kept` strokes stay in any case."""
        return self.strokes[:kept] + tuple(s for s in self.strokes[kept:] if _distance(s, place) > reach)


def _distance(stroke: Floats, place: Floats) -> float:
    along = np.diff(stroke, axis=0, append=stroke[-1:])
    shares = ((place - stroke) * along).sum(axis=1) / np.maximum(np.square(along).sum(axis=1), 1e-12)
    return float(np.hypot(*(stroke + shares.clip(0, 1)[:, None] * along - place).T).min())


def ink_of(strokes: Iterable[Floats]) -> float:
    """Their length, in widths of the pad. Even a dot takes a little."""
    return sum(0.02 + float(np.hypot(*np.diff(stroke, axis=0).T).sum()) for stroke in strokes)


def rows_of(drawings: Iterable[Doodle]) -> Floats:
    """As a network takes them."""
    pixels = np.array([drawing.pixels for drawing in drawings], np.uint8).reshape(-1, SIDE * SIDE)
    return pixels * np.float32(1 / 255)


@dataclass(frozen=True, eq=False)
class DoodleKind:
    """Its `number` stays when other kinds come and go, and gives it its colour. `tests` are not learned."""

    number: int
    name: str = ""
    examples: tuple[Doodle, ...] = ()
    tests: tuple[Doodle, ...] = ()
    is_translated: bool = False

    @property
    def title(self) -> str:
        return _(self.name) if self.is_translated else self.name

    @property
    def label(self) -> str:
        return self.title or _("Kind {number}").format(number=self.number + 1)
