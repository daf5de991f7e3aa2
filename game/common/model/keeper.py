"""Keeps unsaved work on the disk. Another thread does the writing, so that no frame waits for it."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Generic
from weakref import WeakKeyDictionary

from game.common.model.work import take_short_turns
from game.errors import UserError
from game.storage.kept import kept_path, make_room, remove
from game.storage.saves import D, SaveKind
from game.text.language import _


@dataclass(frozen=True)
class Draft(Generic[D]):
    """A `piece` of work as it is now. `capture` copies what may change, and returns what the other thread
    calls for the document."""

    piece: object
    version: Hashable
    worth: int
    capture: Callable[[], Callable[[], D]]

    @classmethod
    def of(cls, piece: object, version: Hashable, worth: int, document: Callable[[], D]) -> "Draft[D]":
        """For a document that is quick to make."""

        def capture() -> Callable[[], D]:
            made = document()
            return lambda: made

        return cls(piece, version, worth, capture)


@dataclass
class _Record:
    """The version that is safe or on its way, and its file, unless the user has saved it."""

    version: Hashable = None
    path: Path | None = None


class Keeper(Generic[D]):
    """`tell` hears once of each trouble with the disk. What failed is tried again at each `keep`."""

    def __init__(
        self, kind: SaveKind[D], draft: Callable[[], Draft[D] | None], tell: Callable[[str], object]
    ) -> None:
        self._kind, self._draft, self._tell = kind, draft, tell
        self._records = WeakKeyDictionary[object, _Record]()
        self._thread = ThreadPoolExecutor(1)
        self._writing: list[tuple[Draft[D], Future[None]]] = []
        self._failed: dict[object, Draft[D]] = {}
        self.problem = ""
        # What the file that was last opened asks of its reader. It goes with the work.
        self.instructions = ""

    def keep_if_idle(self) -> None:
        """On a slow disk, versions are skipped and none queues up."""
        if all(future.done() for _draft, future in self._writing):
            self.wait()
            self.keep()

    def keep(self) -> bool:
        """True if the present work is unsaved."""
        drafts, now = dict(self._failed), self._draft()
        if now and self._records.setdefault(now.piece, _Record()).version != now.version:
            document = now.capture()
            drafts[now.piece] = Draft(now.piece, now.version, now.worth, lambda: document)
        for draft in drafts.values():
            record = self._records[draft.piece]
            record.version = draft.version
            take_short_turns()
            path = kept_path(self._kind.name, draft.worth, record.path)
            writing = self._thread.submit(self._write, record, path, draft.capture(), self.instructions)
            self._writing.append((draft, writing))
        return bool(now and (self._writing or self._records[now.piece].path))

    def _write(self, record: _Record, path: Path, document: Callable[[], D], instructions: str) -> None:
        self._kind.write(path, document(), instructions)
        if path != record.path:
            remove(record.path)
            record.path = path
            make_room(path)

    def wait(self) -> None:
        """Until all that was asked for is on the disk, or has failed."""
        writing, self._writing, cause = self._writing, [], ""
        for draft, future in writing:
            try:
                future.result()
                self._failed.pop(draft.piece, None)
            except UserError as error:
                self._failed[draft.piece], cause = draft, str(error).rpartition(": ")[2]
        if cause and not self.problem:
            self._tell(_("Your work cannot be kept: {cause} Save it somewhere else.").format(cause=cause))
        self.problem = (cause or self.problem) if self._failed else ""

    def lost(self) -> Draft[D] | None:
        """The latest work that could not be kept."""
        return next(reversed(self._failed.values()), None)

    def saved(self, draft: Draft[D] | None) -> None:
        """The user has saved this version. Its kept file goes, unless that holds a later one."""
        if draft is None:
            return
        self.wait()
        record = self._records.setdefault(draft.piece, _Record())
        now = self._draft()
        if not (now and now.piece is draft.piece and now.version != draft.version):
            remove(record.path)
            self._failed.pop(draft.piece, None)
            record.version, record.path = draft.version, None
