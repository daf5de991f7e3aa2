"""Line drawings in picture files: one subfolder for each kind."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from game.errors import UserError, naming
from game.rooms.doodles.model.drawing import (
    FEWEST_KINDS,
    MOST_DRAWINGS,
    MOST_KINDS,
    Doodle,
    DoodleKind,
    as_bytes,
)
from game.rooms.doodles.model.ink import ink_in
from game.rooms.doodles.model.preprocessing import from_ink
from game.text.language import _, readable
from game.text.numbers import whole

_FAINTEST = 0.03
# If each kind has so many pictures, a fifth of them are kept for testing.
_TESTED_FROM = 25
# What systems and zip programs leave in folders unasked.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def read_drawing(path: Path) -> Doodle:
    if path.exists() and not path.is_file():
        raise UserError(f"{path.name}: " + _("this is a folder or a device, not a file."))
    ink = ink_in(path)
    if ink.max() < _FAINTEST:
        raise UserError(f"{path.name}: " + _("this picture is blank."))
    return Doodle(shown=as_bytes(from_ink((ink - 0.08 * ink.max()).clip(0))))


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name.casefold() not in _LITTER


def _walk(folder: Path) -> Iterator[Path | None]:
    """Its files at any depth. Folders give None, so that they count towards the limit."""
    for parent, folders, files in os.walk(folder):
        folders[:] = filter(_is_wanted, folders)
        # A link to a folder is not followed, and so is named as skipped.
        yield from (path if (path := Path(parent, name)).is_symlink() else None for name in folders)
        yield from (Path(parent, name) for name in files if _is_wanted(name))


def files_in(folder: Path, most: int = MOST_DRAWINGS) -> list[Path]:
    found = list(islice(_walk(folder), 2 * MOST_DRAWINGS + 1))
    files = sorted(filter(None, found))
    if len(files) > most or len(found) > 2 * MOST_DRAWINGS:
        words = _("{folder} holds too many files. There can be {most} drawings at most.")
        raise UserError(words.format(folder=readable(folder.name or folder), most=whole(MOST_DRAWINGS)))
    return files


@dataclass(frozen=True)
class DrawingFolder:
    """`skipped` has each file or empty subfolder that was left out, with the line that says why."""

    kinds: list[DoodleKind]
    skipped: dict[str, str]


def read_or_skip(path: Path, root: Path, skipped: dict[str, str]) -> Doodle | None:
    try:
        return read_drawing(path)
    except UserError as error:
        name = readable(path.relative_to(root).as_posix())
        skipped[name] = name + readable(str(error).removeprefix(path.name))
        return None


def read_folder(folder: Path, seed: int) -> DrawingFolder:
    with naming(readable(folder)):
        entries = sorted(path for path in islice(folder.iterdir(), MOST_DRAWINGS) if _is_wanted(path.name))
    subfolders, name = [path for path in entries if path.is_dir()], readable(folder.name or folder)
    if len(subfolders) > MOST_KINDS:
        words = _("{folder} has {count} subfolders. There can be {most} kinds at most.")
        raise UserError(words.format(folder=name, count=whole(len(subfolders)), most=MOST_KINDS))
    files: dict[Path, list[Path]] = {}
    for subfolder in subfolders:
        files[subfolder] = files_in(subfolder, MOST_DRAWINGS - sum(map(len, files.values())))
    inner = [
        {path.relative_to(subfolder).parent.parts[:1] for path in paths} for subfolder, paths in files.items()
    ]
    if (
        len(inner) > 1
        and len(inner[0]) > 1
        and () not in inner[0]
        and all(each == inner[0] for each in inner)
    ):
        words = _("Each subfolder of {folder} holds the same kinds. Name one subfolder, such as {first}.")
        raise UserError(words.format(folder=name, first=readable(subfolders[-1])))
    loose = _("it is in no subfolder, so it has no kind.")
    skipped = {
        readable(path.name): f"{readable(path.name)}: {loose}" for path in entries if path not in files
    }
    found = {}
    for subfolder, paths in files.items():
        if drawings := list(filter(None, (read_or_skip(path, folder, skipped) for path in paths))):
            found[subfolder] = drawings
        else:
            title = readable(subfolder.name)
            skipped[title] = f"{title}: " + _("this subfolder has no pictures.")
    rng, kinds = np.random.default_rng(seed), list[DoodleKind]()
    is_tested = all(len(drawings) >= _TESTED_FROM for drawings in found.values())
    for subfolder, drawings in found.items():
        tested = set(rng.permutation(len(drawings))[: len(drawings) // 5 * is_tested].tolist())
        examples = tuple(drawing for k, drawing in enumerate(drawings) if k not in tested)
        kinds.append(
            DoodleKind(
                len(kinds), readable(subfolder.name), examples, tuple(drawings[k] for k in sorted(tested))
            )
        )
    if len(kinds) < FEWEST_KINDS:
        words = _("{folder} needs a subfolder of PNG or JPEG drawings for each kind, and at least two kinds.")
        raise UserError(" ".join([words.format(folder=name), *islice(skipped.values(), 1)]))
    return DrawingFolder(kinds, skipped)
