"""Unsaved work on the disk: one file for each piece, named after when it began and what it is worth."""

import math
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.storage.saves import Saved, listed, saves_folder

# A file goes only when this many newer ones are worth as much, so scraps never displace real work.
MOST_OF_A_WORTH = 10
_ABANDONED_AFTER = 3600


def kept_files(kind: str) -> list[Saved]:
    """Newest first."""
    return listed(saves_folder(kind) / "kept", lambda path: "")


def kept_path(kind: str, worth: int, earlier: Path | None = None) -> Path:
    """For a new piece, or for the one that was kept at `earlier`."""
    began = earlier.stem.partition(" +")[0] if earlier else f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}"
    return saves_folder(kind) / "kept" / f"{began} +{worth}.json"


def _worth(path: Path) -> float:
    """A file that does not say may be worth anything."""
    worth = path.stem.partition(" +")[2]
    return int(worth) if worth.isdecimal() else math.inf


def remove(path: Path | None) -> None:
    if path:
        with suppress(OSError):
            path.unlink()


def make_room(newest: Path) -> None:
    # A program that is killed while it writes leaves its draft behind.
    for draft in newest.parent.glob(".*.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()
    # It counts as the newest even where the clock has been set back.
    worths = [_worth(newest)]
    for saved in listed(newest.parent, lambda path: ""):
        if saved.path != newest:
            if sum(worth >= _worth(saved.path) for worth in worths) >= MOST_OF_A_WORTH:
                remove(saved.path)
            else:
                worths.append(_worth(saved.path))
