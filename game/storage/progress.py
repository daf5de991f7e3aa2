"""What a user has achieved in one topic: the best score, such as stars or a tick, for each name."""

from collections.abc import Callable
from typing import Annotated

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.storage.folders import data_folder, set_aside
from game.storage.saves import SaveKind
from game.text.language import _


class _Saved(msgspec.Struct, frozen=True):
    scores: dict[str, Annotated[int, Meta(ge=0, le=2**53)]]


_KIND = SaveKind("progress", _Saved, largest=1_000_000)


class Progress:
    """Trouble with the file never raises: play goes on in memory, and `warn` hears of each problem once.

    Without `on_disk`, nothing is read or written.
    """

    def __init__(self, topic: str, on_disk: bool, warn: Callable[[str], object] = lambda words: None) -> None:
        self._path = data_folder() / "progress" / f"{topic}.json" if on_disk else None
        self._warn = warn
        self.problem = ""
        self.scores: dict[str, int] = {}
        try:
            self.scores = self._read()
        except UserError as error:
            self._report(_("Your progress could not be read. {cause}").format(cause=error))

    def __contains__(self, name: str) -> bool:
        return self.score(name) > 0

    def score(self, name: str) -> int:
        return self.scores.get(name, 0)

    def record(self, name: str, score: int = 1) -> None:
        """Keep `score` if it is the best so far."""
        if score > self.score(name):
            self.scores[name] = score
            self._save(merge=True)

    def reset(self) -> None:
        self.keep(lambda name: False)

    def keep(self, is_wanted: Callable[[str], bool]) -> None:
        self.scores = {name: score for name, score in self.scores.items() if is_wanted(name)}
        self._save(merge=False)

    def _read(self) -> dict[str, int]:
        try:
            return _KIND.read(self._path).scores if self._path and self._path.exists() else {}
        except OSError as error:
            raise UserError(error.strerror) from error

    def _save(self, merge: bool) -> None:
        if not self._path:
            return
        try:
            # Another window may have got further in the meantime.
            saved = self._read_or_set_aside()
            if merge:
                self.scores |= {name: score for name, score in saved.items() if score > self.score(name)}
            _KIND.write(self._path, _Saved(self.scores))
        except (UserError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            words = _("Your progress will last only until you close the window. {cause}")
            self._report(words.format(cause=cause))

    def _read_or_set_aside(self) -> dict[str, int]:
        assert self._path
        try:
            return self._read()
        except UserError:
            aside = set_aside(self._path)
            words = _("The progress file that could not be read is kept as “{file}”.")
            self._report(words.format(file=aside.name))
            return {}

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self._warn(problem)
