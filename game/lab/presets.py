"""Ready-made experiments, as `levels/lab` describes them."""

from functools import cache
from pathlib import Path

import msgspec

from game.errors import UserError
from game.files.levels import Level, Shelf
from game.files.table import Table
from game.files.table_reader import parse_table, read_table
from game.lab.settings import Settings
from game.language import _
from game.resources import LEVELS

FOLDER = "lab"


class Promise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What one press of Train reaches at least: accuracy or R², and test error over training error."""

    train: float | None = None
    test: float | None = None
    overfit: float | None = None


class Preset(Level, frozen=True, kw_only=True):
    """Its table is either the `text` or a `file` beside the level file."""

    help: str = ""
    group: str = ""
    text: str = ""
    file: str = ""
    target: str = ""
    settings: Settings = Settings()
    promise: Promise = Promise()

    def __post_init__(self) -> None:
        if bool(self.text) == bool(self.file):
            raise ValueError(_("A preset needs either `text` or `file`"))

    def table(self, folder: Path = LEVELS / FOLDER) -> Table:
        if Path(self.file).name != self.file:
            raise UserError(_("A preset's table has to lie in the same folder as the preset."))
        table = read_table(folder / self.file) if self.file else parse_table(self.text)
        return table.with_outputs([self.target]) if self.target else table


@cache
def shipped_presets() -> Shelf[Preset]:
    return Shelf.load(FOLDER, Preset)
