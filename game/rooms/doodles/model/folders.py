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
    LONGEST_NAME,
    MOST_DRAWINGS,
    MOST_KINDS,
    Drawing,
    Kind,
    as_bytes,
)
from game.rooms.doodles.model.retina import from_ink
from game.storage.pictures import read_picture
from game.storage.saves import tidy
from game.text.language import _, readable, short
from game.text.numbers import whole
from nn.arrays import Floats

# A picture is shrunk to about this many pixels before its lines are found.
_ENOUGH = 160
_FAINTEST = 0.03
# A kind with at least so many pictures keeps a fifth of them for testing.
_TESTED_FROM = 25
# What systems and zip programs leave in folders unasked.
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def _without_paper(colours: Floats) -> Floats:
    """How far each pixel is from the paper, whose colour may change slowly, as in a photo."""
    height, width, _channels = colours.shape
    y, x = np.meshgrid(
        np.linspace(-1, 1, height, dtype=np.float32),
        np.linspace(-1, 1, width, dtype=np.float32),
        indexing="ij",
    )
    step = max(height, width) // 40 + 1
    few = colours[::step, ::step].reshape(-1, 3)
    distances = np.abs(few - (paper := np.median(few, axis=0))).max(axis=1)
    if np.median(distances) < 0.004:
        flat: Floats = np.abs(colours - paper).max(axis=2)
        return flat
    terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=-1)
    few_terms = terms[::step, ::step].reshape(len(few), -1)
    for _round in range(3):
        is_paper = distances <= np.quantile(distances, 0.7)
        fit = np.linalg.lstsq(few_terms[is_paper], few[is_paper])[0]
        distances = np.abs(few - few_terms @ fit).max(axis=1)
    ink: Floats = np.abs(colours - terms @ fit).max(axis=2) - 3 * np.median(distances)
    return ink


def ink_in(path: Path) -> Floats:
    """Dark on light, light on dark, coloured, or on nothing."""
    pixels = np.asarray(read_picture(path, _ENOUGH), np.float32) / 255
    colours, cover = pixels[..., :3], pixels[..., 3:]
    if cover.min() == 1:
        return _without_paper(colours)
    solid = colours[cover[..., 0] >= cover.max() / 2]
    if cover.mean() > 0.5 * cover.max():
        behind = np.median(solid, axis=0)
    else:
        # Lines on nothing show against white, unless all of them are light.
        behind = np.full(3, np.quantile(solid.min(axis=1), 0.1) < 0.5, np.float32)
    return _without_paper(colours * cover + behind * (1 - cover))


def read_drawing(path: Path) -> Drawing:
    if not path.is_file():
        raise UserError(f"{path.name}: " + _("this is a folder or a device, not a file."))
    ink = ink_in(path)
    if ink.max() < _FAINTEST:
        raise UserError(f"{path.name}: " + _("this picture is blank."))
    return Drawing(shown=as_bytes(from_ink((ink - 0.08 * ink.max()).clip(0))))


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name.casefold() not in _LITTER


def _walk(folder: Path) -> Iterator[Path | None]:
    """Its files at any depth. Folders give None, so that they count towards the limit."""
    for parent, folders, files in os.walk(folder):
        folders[:] = filter(_is_wanted, folders)
        yield from (None for _folder in folders)
        yield from (Path(parent, name) for name in files if _is_wanted(name))


def files_in(folder: Path, most: int = MOST_DRAWINGS) -> list[Path]:
    found = list(islice(_walk(folder), 2 * MOST_DRAWINGS + 1))
    files = sorted(filter(None, found))
    if len(files) > most or len(found) > 2 * MOST_DRAWINGS:
        words = _("{folder} holds too many files. There can be {most} drawings at most.")
        raise UserError(words.format(folder=readable(folder.name or folder), most=whole(MOST_DRAWINGS)))
    return files


@dataclass(frozen=True)
class Collection:
    """`skipped` has each file or empty subfolder that was left out, with the line that says why."""

    kinds: list[Kind]
    skipped: dict[str, str]


def read_or_skip(path: Path, root: Path, skipped: dict[str, str]) -> Drawing | None:
    try:
        return read_drawing(path)
    except UserError as error:
        name = readable(path.relative_to(root).as_posix())
        skipped[name] = name + readable(str(error).removeprefix(path.name))
        return None


def read_folder(folder: Path, seed: int) -> Collection:
    with naming(readable(folder)):
        entries = sorted(path for path in islice(folder.iterdir(), MOST_DRAWINGS) if _is_wanted(path.name))
    subfolders, name = [path for path in entries if path.is_dir()], readable(folder.name or folder)
    if len(subfolders) > MOST_KINDS:
        words = _("{folder} has {count} subfolders. There can be {most} kinds at most.")
        raise UserError(words.format(folder=name, count=whole(len(subfolders)), most=MOST_KINDS))
    files: dict[Path, list[Path]] = {}
    for subfolder in subfolders:
        files[subfolder] = files_in(subfolder, MOST_DRAWINGS - sum(map(len, files.values())))
    loose = _("it is in no subfolder, so it has no kind.")
    skipped = {
        readable(path.name): f"{readable(path.name)}: {loose}" for path in entries if path not in files
    }
    kinds: list[Kind] = []
    rng = np.random.default_rng(seed)
    for subfolder, paths in files.items():
        drawings = list(filter(None, (read_or_skip(path, folder, skipped) for path in paths)))
        title = readable(subfolder.name)
        if not drawings:
            skipped[title] = f"{title}: " + _("this subfolder has no pictures.")
            continue
        tested = set(
            rng.permutation(len(drawings))[: len(drawings) // 5 * (len(drawings) >= _TESTED_FROM)].tolist()
        )
        examples = tuple(drawing for k, drawing in enumerate(drawings) if k not in tested)
        kinds.append(
            Kind(
                len(kinds),
                short(tidy(title), LONGEST_NAME),
                examples,
                tuple(drawings[k] for k in sorted(tested)),
            )
        )
    if len(kinds) < FEWEST_KINDS:
        words = _("{folder} needs a subfolder of PNG or JPEG drawings for each kind, and at least two kinds.")
        raise UserError(" ".join([words.format(folder=name), *islice(skipped.values(), 1)]))
    return Collection(kinds, skipped)
