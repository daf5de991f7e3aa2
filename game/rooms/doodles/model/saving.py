"""Doodles as a file. A trained network is saved whole, eyes and all, so its answers never change."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta

from game.errors import UserError
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.drawing import (
    FEWEST_KINDS,
    MOST_DRAWINGS,
    MOST_KINDS,
    MOST_POINTS,
    MOST_STROKES,
    Doodle,
    DoodleKind,
)
from game.rooms.doodles.model.networks import EyesName
from game.rooms.doodles.model.preprocessing import SIDE
from game.storage.networks import Count
from game.storage.saves import HOLE, SaveKind
from game.text.language import _
from game.text.numbers import whole
from nn.arrays import Floats

_Share = Annotated[float, Meta(ge=0, le=1)]
_Stroke = Annotated[list[tuple[_Share, _Share]], Meta(min_length=1, max_length=MOST_POINTS)]
# The strokes from the pad, or the pixels of a picture.
_Drawing = (
    Annotated[list[_Stroke], Meta(min_length=1, max_length=MOST_STROKES)]
    | Annotated[bytes, Meta(min_length=SIDE * SIDE, max_length=SIDE * SIDE)]
)
_WEIGHT, _LARGEST_WEIGHT = np.dtype("<f4"), 1000


def _saved(drawing: Doodle) -> _Drawing:
    return [stroke.tolist() for stroke in drawing.strokes] or drawing.pixels.tobytes()


def _opened(saved: _Drawing) -> Doodle:
    return (
        Doodle(shown=np.frombuffer(saved, np.uint8))
        if isinstance(saved, bytes)
        else Doodle(tuple(map(np.array, saved)))
    )


class _Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    number: Annotated[int, Meta(ge=0, lt=MOST_KINDS)]
    name: Annotated[str, Meta(max_length=255)]
    examples: list[_Drawing]
    tests: list[_Drawing]

    @cached_property
    def encoded(self) -> bytes:
        return msgspec.json.encode(self)


# Work is kept every few seconds, and most kinds have not changed since the last time.
_saved_kinds = WeakKeyDictionary[DoodleKind, _Kind]()


def _saved_kind(kind: DoodleKind) -> _Kind:
    if kind not in _saved_kinds or _saved_kinds[kind].name != kind.title:
        examples, tests = list(map(_saved, kind.examples)), list(map(_saved, kind.tests))
        _saved_kinds[kind] = _Kind(kind.number, kind.title, examples, tests)
    return _saved_kinds[kind]


class SavedDoodles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    eyes: EyesName
    kinds: Annotated[list[_Kind], Meta(min_length=FEWEST_KINDS, max_length=MOST_KINDS)]
    pad: _Drawing | None = None
    weights: bytes = b""
    updates: Count = 0

    @classmethod
    def of(
        cls,
        eyes: EyesName,
        kinds: Sequence[DoodleKind],
        pad: Doodle | None,
        weights: Floats | None,
        updates: int,
    ) -> "SavedDoodles":
        return cls(
            eyes,
            list(map(_saved_kind, kinds)),
            _saved(pad) if pad else None,
            b"" if weights is None else weights.astype(_WEIGHT).tobytes(),
            updates,
        )

    def opened_kinds(self) -> list[DoodleKind]:
        if sum(len(kind.examples) + len(kind.tests) for kind in self.kinds) > MOST_DRAWINGS:
            raise UserError(_("There can be {most} drawings at most.").format(most=whole(MOST_DRAWINGS)))
        if len({kind.number for kind in self.kinds}) < len(self.kinds):
            raise UserError(_("The file is damaged: two kinds have the same number."))
        return [
            DoodleKind(k.number, k.name, tuple(map(_opened, k.examples)), tuple(map(_opened, k.tests)))
            for k in self.kinds
        ]

    def opened_pad(self) -> Doodle | None:
        return _opened(self.pad) if self.pad else None

    def cover(self) -> Doodle | None:
        return next((_opened(kind.examples[0]) for kind in self.kinds if kind.examples), self.opened_pad())

    def classifier(self, kinds: Sequence[DoodleKind]) -> Classifier | None:
        """The trained network, if there is one."""
        if not self.weights:
            return None
        classifier = Classifier(self.eyes, kinds, (0, 0))
        weights = np.frombuffer(self.weights, _WEIGHT, len(self.weights) // _WEIGHT.itemsize)
        fits = classifier.can_learn and len(weights) == len(classifier.network.parameters)
        if not (fits and np.abs(weights).max() <= _LARGEST_WEIGHT):
            raise UserError(_("The file is damaged: its weights do not fit its network."))
        classifier.restore(weights, self.updates)
        return classifier


class _DoodleSaves(SaveKind[SavedDoodles]):
    def encode(self, document: SavedDoodles, instructions: str = "") -> bytes:
        hollow = msgspec.structs.replace(document, kinds=[HOLE] * len(document.kinds))
        return self.encode_around(hollow, (kind.encoded for kind in document.kinds), instructions)


DOODLES = _DoodleSaves("doodles", SavedDoodles, largest=50_000_000)
