"""Paint's state and rules: a picture, a network that copies it, and the way back."""

import io
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from game.common.model.piece import Editor, Piece
from game.common.model.plane.dots import Dots
from game.common.model.plane.settings import RATE, RATES, SPEED
from game.common.model.settings import Amount, Layers, Setting, by_name, one_of
from game.common.model.undo import Undo
from game.common.model.work import Work
from game.errors import UserError
from game.rooms.playground.model.artwork import (
    BRUSH,
    RUBBER,
    SHOWN,
    Artwork,
    Colour,
    PaintStroke,
    ReadyPainting,
    on_paper,
)
from game.rooms.playground.model.copier import SIZES, Copier, CopierShape
from game.scheduler import STEPS_PER_SECOND, Job
from game.storage.pictures import as_png, read_picture
from game.storage.saves import SaveKind
from game.text.language import N_, _
from game.text.numbers import whole

# Updates a second. The first change most, so it starts slowly enough to watch, and gathers speed.
_SLOWEST, _GATHERING, _FASTEST = 24, 1.9, 480
# After so many updates on an unchanged picture, the copy changes only slowly, and then it rests.
_SETTLED, _ENOUGH = 1000, 3600
_MOST_UNDOS, _MOST_TRACED = 20, 600
_TRACED: tuple[Colour, ...] = ("yellow", "blue", "red", "green")

SIZE = one_of(
    "brain",
    tiny=(N_("Tiny"), N_("A tiny brain has room for little more than a blur.")),
    small=(N_("Small"), N_("A small brain gets the big shapes, and misses the details.")),
    big=(N_("Big"), N_("A big brain has room for the details too.")),
)
_WAVES = Amount(
    "waves",
    N_("Waves"),
    N_("Besides x and y, it is told so many waves that run across the picture. They help with thin lines."),
    (0, 2, 4, 8, 16, 32, 48),
    whole,
)
_HIDDEN = Layers(
    "hidden",
    N_("Hidden layers"),
    N_("How many neurons each hidden layer has, like 8,8, or 0 for none."),
    N_("Hidden layers, like 8,8"),
    range(5),
    48,
)
_RATE = replace(RATE, stops=RATES[:7])
_PACE = replace(SPEED, stops=(10, 30, 60, 120, 240, _FASTEST))


class SavedPainting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The network is left out, since it learns the picture again in seconds."""

    png: bytes


PAINTINGS = SaveKind("painting", SavedPainting, largest=5_000_000)


@dataclass(frozen=True)
class _Earlier:
    picture: Image.Image
    ready: ReadyPainting | None
    piece: Piece


class Paint(Editor):
    """`ready` is the ready-made picture on the paper."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.artwork = Artwork()
        self.colour: Colour = "black"
        self.ready: ReadyPainting | None = None
        self.last_painted = 0.0, 0.0
        self.rate, self.speed = 0.01, _FASTEST
        self.past: Undo[_Earlier] = Undo()
        self._seed, self._starts = seed, 0
        self._render: Work | None = None
        self.jobs = (
            Job(self._train, self._pace),
            Job(self._show, lambda: STEPS_PER_SECOND * self._is_behind()),
        )
        self._begin(SIZES["big"])

    def controls(self) -> dict[str, Setting]:
        def size() -> str | None:
            return next((name for name, shape in SIZES.items() if shape == self.copier.shape), None)

        def change(**changes: Any) -> None:
            self._begin(replace(self.copier.shape, **changes))

        shape = (setting.within(lambda: self.copier.shape, change) for setting in (_WAVES, _HIDDEN))
        return by_name(
            SIZE.bound(size, lambda name: self._begin(SIZES[name])), *shape, _RATE.on(self), _PACE.on(self)
        )

    # Learning

    def _begin(self, shape: CopierShape) -> None:
        self.copier = Copier(shape, self.artwork.colours, (self._seed, self._starts))
        self._render, self._shown = None, (0, False)

    def restart(self) -> None:
        self._starts += 1
        self._begin(self.copier.shape)

    @property
    def is_resting(self) -> bool:
        return self.running and self.copier.updates - self.copier.changed_at >= _ENOUGH

    def start(self) -> None:
        if self.artwork.is_blank:
            raise UserError(_("Paint something first, or pick a picture."))
        if self.is_resting:
            self.restart()
        self.running = True

    def _pace(self) -> float:
        return min(_SLOWEST + _GATHERING * self.copier.updates, self.speed) if self.is_busy else 0

    def _train(self) -> None:
        self.copier.step(self.rate)

    def _wanted(self) -> tuple[int, bool]:
        """The updates of the copy to show, and whether it is the fine one, which takes four times as long."""
        updates, is_shown = self.copier.updates, self._shown[0] == self.copier.updates
        is_settled = updates - self.copier.changed_at >= _SETTLED
        return updates, is_settled or (updates > 0 and is_shown and (self._shown[1] or not self.is_busy))

    def _is_behind(self) -> bool:
        return bool(self._render) or self._shown != self._wanted()

    def _show(self) -> None:
        if not self._render:
            self._shown = self._wanted()
            self._render = self.copier.rendering(fine=self._shown[1])
        if next(self._render, True):
            self._render = None

    # The picture

    @property
    def is_painted(self) -> bool:
        return self.piece.edits > 0

    def _remember(self, gesture: Hashable = None) -> None:
        self.past.remember(lambda: _Earlier(self.artwork.picture(), self.ready, self.piece), gesture)
        if len(self.past) > _MOST_UNDOS:
            self.past.steps.popleft()

    def paint(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        """All until `end_stroke` is one step of undo. The network keeps what it has learned."""
        self._remember("stroke")
        radius = RUBBER if self.colour == "paper" else BRUSH
        self.artwork.paint(PaintStroke(points=(start, end), radius=radius, colour=self.colour))
        self.piece.edits, self.last_painted = self.piece.edits + 1, end
        self.copier.picture_changed()

    def end_stroke(self) -> None:
        self.past.end_gesture()

    def take(self, picture: ReadyPainting | Image.Image | None) -> None:
        """Another picture, or blank paper, and a network that knows nothing."""
        if picture is None and self.artwork.is_blank:
            raise UserError(_("There is nothing to clear."))
        self._remember()
        self.take_up()
        self.artwork.show(picture)
        self.ready = picture if isinstance(picture, ReadyPainting) else None
        self.running = self.running and picture is not None
        self._begin(self.copier.shape)

    def trace(self, dots: Dots) -> None:
        """Take over what was drawn with dots."""
        self._remember()
        for (x, y), label in zip(
            dots.places[-_MOST_TRACED:].tolist(), dots.labels[-_MOST_TRACED:], strict=True
        ):
            self.artwork.paint(PaintStroke(points=((x, y),), radius=1.3 * BRUSH, colour=_TRACED[label]))
        self.piece.edits += len(dots)
        self.copier.picture_changed()

    def undo(self) -> None:
        before = self.past.take_back()
        self.take_up(before.piece)
        self.artwork.show(before.picture)
        self.ready = before.ready
        self.copier.picture_changed()

    # Files

    def load(self, saved: SavedPainting) -> None:
        self.take(on_paper(read_picture(io.BytesIO(saved.png), SHOWN)))

    def side_by_side(self) -> bytes:
        """The painting and the network's copy, as a PNG."""
        copy = Image.fromarray(self.copier.copy).resize((SHOWN, SHOWN), Image.Resampling.BICUBIC)
        return as_png(np.hstack([self.artwork.pixels, np.asarray(copy)]))
