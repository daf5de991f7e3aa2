"""`train` and `predict` serve both tables and drawings. This tells which are meant, and imports little."""

import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from game.storage.levels import level_files, level_folders
from game.storage.pictures import PICTURE_SUFFIXES, holds_drawings
from game.storage.saves import kind_of

_FLAGS = ("--json", "--overwrite", "--")


def _is_meant(folder: str) -> bool:
    """A folder that happens to have a Lab preset's name counts only if it has drawings."""
    presets = {path.stem for root in level_folders() for path in level_files(root / "lab")}
    return folder.casefold() not in presets or holds_drawings(Path(folder))


def is_about_drawings(command: str, arguments: Sequence[str]) -> bool:
    pairs = pairwise(["", *arguments])
    given = [
        word for before, word in pairs if not before.startswith("--") or before in _FLAGS or "=" in before
    ]
    folders = [word for word in given if os.path.isdir(word)]  # noqa: PTH112
    if command == "train":
        return any(map(_is_meant, folders))
    kinds = {kind_of(Path(word)) for word in given}
    has_pictures = bool(folders) or any(Path(word).suffix.lower() in PICTURE_SUFFIXES for word in given)
    return "doodles" in kinds or (has_pictures and "experiment" not in kinds)
