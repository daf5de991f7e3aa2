"""Level files: TOML, checked against a msgspec type. A folder of `levels/` holds one kind.

The user's own levels folder, and one extra that an exhibit can name, are laid out like `levels/`.
"""

import os
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.errors import UserError
from game.resources import LEVELS
from game.storage.folders import data_folder
from game.storage.problems import field_problems
from game.text.language import _

LARGEST_FILE = 1_000_000

_extra_levels: Path | None = None


class LevelFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What every level file has. `order` is its place among its kind."""

    title: str
    order: float = 1000


L = TypeVar("L", bound=LevelFile)


def own_levels() -> Path:
    return data_folder() / "levels"


def use_extra_levels(folder: Path | None) -> None:
    """Name one more levels folder. Do it at the start: rooms keep the catalogs that they have loaded."""
    global _extra_levels
    _extra_levels = folder


def level_folders() -> list[Path]:
    """A level in a later folder takes the place of one with the same file name in an earlier."""
    return [LEVELS, own_levels(), *filter(None, [_extra_levels])]


def is_level_file(path: Path) -> bool:
    # Editors and memory sticks leave hidden companions such as "._name.toml" beside a file.
    return path.suffix.lower() == ".toml" and not path.name.startswith(".")


def level_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(filter(is_level_file, folder.iterdir()))
    return []


# An exhibit makes its rooms anew for each visitor. What this gives is shared, so it is only to be read.
_parsed = lru_cache(maxsize=512)(tomllib.loads)


def parse_toml(path: Path) -> dict[str, Any]:
    """A TOML file's content. The message of a `UserError` gives the cause, without the file's name."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UserError(_("a level file may be 1 MB at most."))
        return _parsed(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UserError(error.strerror) from error
    except UnicodeDecodeError as error:
        raise UserError(_("this is not UTF-8 text. Save it again as UTF-8.")) from error
    except (ValueError, RecursionError) as error:
        raise UserError(_("this is not valid TOML: {cause}").format(cause=error)) from error


def read_toml(path: Path) -> dict[str, Any]:
    """Likewise, with the file's name before the cause."""
    try:
        return parse_toml(path)
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error


def read_level(path: Path, kind: type[L]) -> L:
    table = read_toml(path)
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise UserError(f"{path.name}: {field_problems(table, kind)[0]}") from error


@dataclass(frozen=True)
class Catalog(Generic[L]):
    """The levels of one kind by file name, in order, and what is wrong with the files that did not load."""

    kind: type[L]
    levels: dict[str, L]
    problems: list[str]
    paths: dict[str, Path]

    @classmethod
    def load(cls, folder: str, kind: type[L]) -> "Catalog[L]":
        levels, problems, paths = {}, [], {}
        for path in (path for root in level_folders() for path in level_files(root / folder)):
            try:
                levels[path.stem.casefold()] = read_level(path, kind)
                paths[path.stem.casefold()] = path
            except UserError as error:
                problems.append(str(error))
        return cls(kind, dict(sorted(levels.items(), key=lambda item: item[1].order)), problems, paths)

    def path_of(self, name_or_file: str) -> Path:
        return self.paths.get(name_or_file.casefold(), Path(name_or_file))

    def find(self, name_or_file: str) -> L:
        if name_or_file.casefold() in self.levels:
            return self.levels[name_or_file.casefold()]
        path = Path(name_or_file)
        if not is_level_file(path) and len(path.parts) <= 1 and not os.path.isfile(path):  # noqa: PTH113
            message = _("There is no “{name}”. Name a file, or one of: {names}.")
            raise UserError(message.format(name=name_or_file, names=", ".join(self.levels)))
        return read_level(path, self.kind)
