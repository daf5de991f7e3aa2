"""Ready-made experiments, as `levels/lab` describes them."""

import os
from functools import cache
from pathlib import Path

import msgspec

from game.errors import UserError
from game.resources import LEVELS
from game.rooms.lab.model.settings import LabSettings
from game.storage.levels import Catalog, LevelFile
from game.tables.reader import parse_table, read_table
from game.tables.table import Table
from game.text.language import _

FOLDER = "lab"


class Promise(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What one press of Train reaches at least: accuracy or R², and test error over training error."""

    train: float | None = None
    test: float | None = None
    overfit: float | None = None


class Preset(LevelFile, frozen=True, kw_only=True):
    """Its table is either the `text` or a `file` beside the level file."""

    help: str = ""
    group: str = ""
    text: str = ""
    file: str = ""
    target: str = ""
    settings: LabSettings = LabSettings()
    promise: Promise = Promise()

    def __post_init__(self) -> None:
        if bool(self.text) == bool(self.file):
            raise ValueError(_("A preset needs either `text` or `file`"))

    def table(self, folder: Path) -> Table:
        if Path(self.file).name != self.file:
            raise UserError(_("A preset's table has to lie in the same folder as the preset."))
        # A copy of a shipped preset needs no copy of its table.
        if not os.path.exists(folder / self.file) and os.path.exists(LEVELS / FOLDER / self.file):  # noqa: PTH110
            folder = LEVELS / FOLDER
        table = read_table(folder / self.file) if self.file else parse_table(self.text)
        return table.with_outputs([self.target]) if self.target else table


@cache
def shipped_presets() -> Catalog[Preset]:
    return Catalog.load(FOLDER, Preset)
