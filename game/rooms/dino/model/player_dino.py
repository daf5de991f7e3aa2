"""The player's own dino, which goes with them on the journey and is there again the next day."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from game.errors import UserError, naming
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer
from game.storage.folders import data_folder, set_aside
from game.storage.kept import kept_path, make_room
from game.storage.saves import SaveKind

_Document = TypeVar("_Document", bound=msgspec.Struct)


class _Remembered(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dino: SavedDino
    is_winner: bool


_LOOK = SaveKind("dino-look", Look, largest=1_000_000)
_DINO = SaveKind("dino-journey", _Remembered, largest=1_000_000)


def _path(kind: SaveKind[_Document]) -> Path:
    return data_folder() / f"{kind.name}.json"


class PlayerDino:
    """The dino in `model`. Nothing is read or written unless it `remembers`."""

    def __init__(self, model: DinoTrainer, remembers: bool, warn: Callable[[str], object]) -> None:
        self._model, self._remembers, self._warn = model, remembers, warn
        self._newborn = model.dino
        # The mission's winner that it took over last, and that one's version then.
        self._winner: tuple[Dino, int] | None = None
        # When the file was last read or written: the dino, what it was like, and what the file held.
        self._stored: tuple[Dino | None, _Remembered | None] = None, None
        self._in_file: _Remembered | None = None
        model.dino.look = self._read(_LOOK) or Look()

    @property
    def look(self) -> Look:
        return self._model.dino.look

    @property
    def is_raised(self) -> bool:
        """Whether the player has trained or opened it, so that no winner takes its place unasked."""
        dino = self._model.dino
        return dino.trained and (dino, dino.version) != self._winner

    def dress(self, look: Look) -> None:
        self._model.dino.look = look
        self._write(_LOOK, look)

    def adopt(self, winner: SavedDino) -> None:
        """The caller keeps the dino that gives way."""
        model, built = self._model, self._model.dino.built
        was_stored = model.dino is self._stored[0]
        model.load(msgspec.structs.replace(winner, look=self.look))
        if was_stored:
            self._stored = model.dino, None
        # It is in none of the player's saves yet.
        model.dino.built, model.saved_version = built, -1
        self._winner = model.dino, model.dino.version
        self.remember()

    def remember(self) -> None:
        dino = self._model.dino
        if not (self._remembers and dino.trained) or (dino, now := self._now()) == self._stored:
            return
        before = self._read(_DINO)
        is_continued = dino is self._stored[0] and before == self._in_file
        try:
            # One that was put aside today, or that another window left there, may be in no other file.
            if before and before.dino.brain and not (before.is_winner or is_continued):
                path = kept_path(DINOS.name, sum(before.dino.brain.passed.values()))
                DINOS.write(path, before.dino)
                make_room(path)
            with naming(_path(_DINO).name):
                if before is None and _path(_DINO).exists():
                    set_aside(_path(_DINO))
            _DINO.write(_path(_DINO), now)
        except UserError as error:
            self._warn(str(error))
            return
        self._stored, self._in_file = (dino, now), now
        self._write(_LOOK, dino.look)

    def _now(self) -> _Remembered:
        return _Remembered(SavedDino.of(self._model.dino), not self.is_raised)

    def recall(self) -> None:
        """Bring back last time's dino, unless the player has begun with another."""
        model = self._model
        is_untouched = model.dino is self._newborn and not model.unsaved and model.settings == DinoSettings()
        if is_untouched and (remembered := self._read(_DINO)):
            model.load(msgspec.structs.replace(remembered.dino, look=self.look))
            self._winner = (model.dino, model.dino.version) if remembered.is_winner else None
            self._stored, self._in_file = (model.dino, self._now()), remembered

    def _read(self, kind: SaveKind[_Document]) -> _Document | None:
        path = _path(kind)
        try:
            return kind.read(path) if self._remembers and os.path.exists(path) else None  # noqa: PTH110
        except UserError as error:
            self._warn(str(error))
            return None

    def _write(self, kind: SaveKind[_Document], document: _Document) -> None:
        try:
            if self._remembers:
                kind.write(_path(kind), document)
        except UserError as error:
            self._warn(str(error))
