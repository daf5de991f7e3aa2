"""Level files: TOML, checked against a msgspec type. A folder of `levels/` holds one kind."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.errors import UserError
from game.language import _
from game.resources import LEVELS

LARGEST_FILE = 1_000_000


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What every level file has. `order` is its place among its kind."""

    title: str
    order: float = 1000


L = TypeVar("L", bound=Level)


def read_level(path: Path, kind: type[L]) -> L:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise UserError(_("{file}: a level file may be 1 MB at most.").format(file=path.name))
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), kind)
    except OSError as error:
        cause = error.strerror
    except UnicodeDecodeError:
        cause = _("this is not UTF-8 text. Save it again as UTF-8.")
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause = _("this is not valid TOML: {cause}").format(cause=error)
    except msgspec.ValidationError as error:
        cause = re.sub(r" - at `\$\.?", " in `", str(error))
    raise UserError(f"{path.name}: {cause}")


@dataclass(frozen=True)
class Shelf(Generic[L]):
    """The levels of one kind by file name, in order, and what is wrong with the files that did not load."""

    kind: type[L]
    levels: dict[str, L]
    problems: list[str]

    @classmethod
    def load(cls, folder: str, kind: type[L]) -> "Shelf[L]":
        levels, problems = {}, []
        for path in sorted((LEVELS / folder).glob("*.toml")):
            try:
                levels[path.stem] = read_level(path, kind)
            except UserError as error:
                problems.append(str(error))
        return cls(kind, dict(sorted(levels.items(), key=lambda item: item[1].order)), problems)

    def find(self, name_or_file: str) -> L:
        if name_or_file.casefold() in self.levels:
            return self.levels[name_or_file.casefold()]
        path = Path(name_or_file)
        if not path.suffix and len(path.parts) <= 1:
            message = _("There is no “{name}”. Name a file, or one of: {names}.")
            raise UserError(message.format(name=name_or_file, names=", ".join(self.levels)))
        return read_level(path, self.kind)
