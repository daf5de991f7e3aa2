"""What a list of saves shows of each file's contents, so that it can be picked without reading its name."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.storage.saves import Saved
from game.text.language import current_language
from game.ui.controls import Action
from game.ui.dialogs import Entry
from game.ui.geometry import Box
from game.ui.painter import Painter

# Bytes. Reading a page of larger files would hold up the list.
_LARGEST = 3_000_000


class Summary(NamedTuple):
    """`words` tell a file from others that have no name either."""

    picture: Callable[[Painter, Box], object] | None = None
    words: str = ""
    notes: tuple[str, ...] = ()


Summariser = Callable[[Path], Summary]


@lru_cache(maxsize=128)
def _summary(saved: Saved, summarise: Summariser, _language: str) -> Summary:
    """A file that cannot be read says why when it is opened."""
    try:
        return summarise(saved.path) if saved.path.stat().st_size <= _LARGEST else Summary()
    except (UserError, OSError):
        return Summary()


def _with_summary(saved: Saved, summarise: Summariser, entry: Entry) -> Entry:
    picture, words, notes = _summary(saved, summarise, current_language())
    title = f"{entry.title}: {words}" if words and not saved.name else entry.title
    return entry._replace(title=title, note=" · ".join([*notes, entry.note]), picture=picture)


def saved_entry(saved: Saved, title: str, choose: Action, summarise: Summariser | None) -> Entry:
    completed = summarise and partial(_with_summary, saved, summarise)
    return Entry(title, f"{saved.when:%Y-%m-%d %H:%M}", choose, completed=completed)
