"""The pad and the kinds with their examples: all that the user changes, and the way back."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from game.common.model.memo import Memo
from game.common.model.piece import Editor, Piece
from game.common.model.undo import Undo
from game.errors import UserError
from game.rooms.doodles.model.drawing import (
    FEWEST_KINDS,
    MOST_DRAWINGS,
    MOST_POINTS,
    MOST_STROKES,
    OWN_KINDS,
    Doodle,
    DoodleKind,
)
from game.rooms.doodles.model.networks import EyesName
from game.storage.saves import tidy
from game.text.language import _
from game.text.numbers import whole
from nn.arrays import Floats

NO_KINDS = (DoodleKind(0), DoodleKind(1))
# In widths of the pad.
_SPACING, _RUBBER = 0.006, 0.035


@dataclass(frozen=True)
class Rules:
    """What a challenge fixes. A kind that is full gives up its oldest example for a new one."""

    fixes_kinds: bool = False
    fixes_examples: bool = False
    most_examples: int = MOST_DRAWINGS
    fixed_strokes: int = 0


@dataclass(frozen=True)
class _Earlier:
    kinds: tuple[DoodleKind, ...]
    pad: Doodle | None
    is_editing: bool
    eyes: EyesName
    piece: Piece
    has_started: bool


class Sketchbook(Editor, ABC):
    """The drawing on the `pad` may be one of the examples. If it `is_editing`, that example can be
    rubbed at or removed. The pen always begins a new drawing, so that no example is scribbled over."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.kinds: tuple[DoodleKind, ...] = NO_KINDS
        self.eyes: EyesName = "practised"
        self.pad: Doodle | None = None
        self.is_editing = self.is_drawing = self.has_started = False
        self.past: Undo[_Earlier] = Undo()
        self._edited: Doodle | None = None
        self._owner = Memo[DoodleKind | None]()

    @abstractmethod
    def _kinds_changed(self) -> None: ...

    @abstractmethod
    def _kinds_replaced(self) -> None: ...

    # The pad

    def _remember(self, gesture: Hashable = None) -> None:
        self.past.remember(
            lambda: _Earlier(self.kinds, self.pad, self.is_editing, self.eyes, self.piece, self.has_started),
            gesture,
        )

    def owner_of(self, drawing: Doodle | None) -> DoodleKind | None:
        return next((kind for kind in self.kinds if drawing in kind.examples), None) if drawing else None

    @property
    def owner(self) -> DoodleKind | None:
        """The kind of which the drawing on the pad is an example."""
        drawing = self._edited or self.pad
        return self._owner.get((drawing, self.kinds), lambda: self.owner_of(drawing))

    def _touch(self, is_rubbing: bool = False) -> tuple[Floats, ...]:
        """The strokes that a finger on the pad starts from."""
        self._remember("stroke")
        if not self.is_drawing and self.pad and self.owner:
            self.is_editing = self.is_editing and is_rubbing
            self._edited, self.pad = (self.pad, self.pad) if self.is_editing else (None, None)
        return self.pad.strokes if self.pad else ()

    def draw(self, place: tuple[float, float]) -> None:
        """All until `lift` is one stroke."""
        strokes, point = self._touch(), np.array([place]).round(3)
        if self.is_drawing and strokes and math.dist(strokes[-1][-1], place) < _SPACING:
            return
        if self.is_drawing and strokes and len(strokes[-1]) < MOST_POINTS:
            strokes, point = strokes[:-1], np.concatenate([strokes[-1], point])
        elif len(strokes) >= MOST_STROKES:
            raise UserError(_("The pad is full. Add this drawing to a kind, or clear it."))
        self.pad, self.is_drawing = Doodle((*strokes, point)), True

    @property
    def can_erase(self) -> bool:
        has_own = self.pad and len(self.pad.strokes) > self.rules.fixed_strokes
        return bool(has_own and (self.is_editing or not self.owner))

    def erase(self, place: tuple[float, float]) -> None:
        """Whole strokes go at a touch."""
        pad = self.pad
        left = pad.without_strokes_at(np.array(place), _RUBBER, self.rules.fixed_strokes) if pad else ()
        if pad and len(left) < len(pad.strokes) and self.can_erase:
            self._touch(is_rubbing=True)
            self.pad, self.is_drawing = Doodle(left) if left else None, True

    def lift(self) -> None:
        if edited := self._edited:
            self._edited, self.is_editing = None, bool(self.pad)
            self._swap(edited, self.pad)
        self.piece.edits += self.is_drawing
        self.is_drawing = False
        self.past.end_gesture()

    def clear(self) -> None:
        """An example that has been picked up goes too."""
        self.lift()
        kept = self.pad.strokes[: self.rules.fixed_strokes] if self.pad else ()
        if not self.pad or (kept and len(kept) == len(self.pad.strokes)):
            raise UserError(_("There is nothing to clear."))
        self._remember()
        if self.is_editing:
            self._swap(self.pad, None)
        self.pad, self.is_editing = Doodle(kept) if kept else None, False

    def pick_up(self, drawing: Doodle) -> None:
        """Put an example on the pad, to change, move or remove it. Any other drawing is only asked about."""
        self.lift()
        if self.pad and not self.owner:
            self._remember()
        self.pad, self.is_editing = drawing, bool(self.owner_of(drawing))

    def put_down(self) -> None:
        self.lift()
        self.pad, self.is_editing = None, False

    # Kinds

    def _change(self, kinds: Sequence[DoodleKind]) -> None:
        self.kinds = tuple(kinds)
        self.piece.edits += 1
        self._kinds_changed()

    def _swap(self, old: Doodle, new: Doodle | None) -> None:
        def swapped(kind: DoodleKind) -> DoodleKind:
            return replace(
                kind, examples=tuple(filter(None, (new if d is old else d for d in kind.examples)))
            )

        self._change([swapped(kind) if old in kind.examples else kind for kind in self.kinds])

    def kind(self, number: int) -> DoodleKind:
        return next(kind for kind in self.kinds if kind.number == number)

    def add(self, number: int) -> None:
        """The drawing on the pad becomes an example of this kind, and of no other."""
        self.lift()
        drawing, kind = self.pad, self.kind(number)
        if not drawing:
            raise UserError(_("Draw something first."))
        if drawing in kind.examples:
            return self.put_down()
        if (
            not self.owner
            and sum(len(each.examples) + len(each.tests) for each in self.kinds) >= MOST_DRAWINGS
        ):
            raise UserError(_("There can be {most} drawings at most.").format(most=whole(MOST_DRAWINGS)))
        if self.rules.fixes_kinds and any(drawing in each.tests for each in self.kinds):
            raise UserError(_("That one is for the test. Draw one of your own."))

        def changed(each: DoodleKind) -> DoodleKind:
            examples, tests = (
                tuple(d for d in group if d is not drawing) for group in (each.examples, each.tests)
            )
            examples = (*examples, drawing)[-self.rules.most_examples :] if each is kind else examples
            # What it has learned from can no longer test it.
            return replace(each, examples=examples, tests=tests)

        self._remember()
        self._change([changed(each) for each in self.kinds])
        # Once it learns, the drawing stays a moment, so that the answer is seen to change.
        self.pad, self.is_editing = drawing if self.running else None, False
        return None

    @property
    def can_add_kind(self) -> bool:
        return len(self.kinds) < OWN_KINDS and not self.rules.fixes_kinds

    def add_kind(self) -> None:
        if not self.can_add_kind:
            return
        self._remember()
        taken = {kind.number for kind in self.kinds}
        self._change([*self.kinds, DoodleKind(next(number for number in count() if number not in taken))])

    def remove_kind(self, number: int) -> None:
        if len(self.kinds) <= FEWEST_KINDS:
            raise UserError(_("It needs two kinds to choose between."))
        self.lift()
        self._remember()
        if self.owner is self.kind(number):
            self.put_down()
        self._change([kind for kind in self.kinds if kind.number != number])

    def rename(self, number: int, name: str) -> None:
        self._remember()
        named = replace(self.kind(number), name=tidy(name), is_translated=False)
        self._change([named if kind.number == number else kind for kind in self.kinds])

    def take(
        self, kinds: Sequence[DoodleKind], eyes: EyesName = "practised", pad: Doodle | None = None
    ) -> None:
        """Other kinds, and a network that knows nothing of them."""
        self.lift()
        self._remember()
        self.take_up()
        self.kinds, self.eyes, self.pad, self.is_editing = tuple(kinds), eyes, pad, False
        self.has_started = False
        self._kinds_replaced()

    def undo(self) -> None:
        self.lift()
        before = self.past.take_back()
        is_same = before.piece is self.piece
        self.take_up(before.piece)
        self.pad, self.is_editing = before.pad, before.is_editing
        if not is_same:
            self.kinds, self.eyes, self.has_started = before.kinds, before.eyes, before.has_started
            self._kinds_replaced()
        elif before.kinds != self.kinds:
            self._change(before.kinds)
