"""An experiment as a file: the table, all settings and, if wanted, the trained state."""

import math
from typing import Annotated
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from game.errors import UserError
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.pipeline import Pipeline, network_for
from game.rooms.lab.model.run import MOST_CURVE_POINTS, Run
from game.rooms.lab.model.settings import LabSettings
from game.rooms.lab.model.version_1 import from_version_1
from game.storage.networks import Count, SavedCheckpoint, weights_for
from game.storage.saves import HOLE, SaveKind
from game.tables.cells import Cells
from game.tables.meaning import Reading
from game.tables.origin import Skipped
from game.tables.table import MOST_COLUMNS, ColumnRole, Table, TableColumn, unique_names
from game.text.language import _
from nn.scaling import Scaling

Error = Annotated[float, Meta(ge=0, le=1e100)] | None
Fields = Annotated[tuple[Field, ...], Meta(min_length=1)]


# A large table is kept again and again while it trains, and its cells never change.
_ENCODED = WeakKeyDictionary[Cells, msgspec.Raw]()


class SavedColumn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`cells` is a list of texts. It stays JSON until it is needed, which saves much memory and time."""

    name: str
    role: ColumnRole
    reading: Reading
    cells: msgspec.Raw

    @classmethod
    def of(cls, column: TableColumn) -> "SavedColumn":
        if (cells := column.cells) not in _ENCODED:
            pieces = (msgspec.json.encode(piece.tolist())[1:-1] for piece in cells.pieces())
            _ENCODED[cells] = msgspec.Raw(b"[%b]" % b",".join(pieces))
        return cls(column.name, column.role, column.reading, _ENCODED[cells])

    def column(self, name: str) -> TableColumn:
        try:
            cells = msgspec.json.decode(self.cells, type=list[str])
        except msgspec.DecodeError as error:
            raise UserError(f"{name}: " + _("the file is damaged: {cause}.").format(cause=error)) from error
        return TableColumn(name, Cells.of(cells), self.role, self.reading)


class SavedScaling(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    origin: list[float]
    unit: list[Annotated[float, Meta(gt=0)]]

    @classmethod
    def of(cls, scaling: Scaling) -> "SavedScaling":
        return cls(scaling.origin.tolist(), scaling.unit.tolist())

    def scaling(self, width: int) -> Scaling:
        if not len(self.origin) == len(self.unit) == width:
            raise UserError(_("The file is damaged: its scaling does not fit its columns."))
        return Scaling(np.array(self.origin), np.array(self.unit))


class Trained(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`curve` holds epoch, training error and test error."""

    inputs: Fields
    outputs: Fields
    scale_in: SavedScaling
    scale_out: SavedScaling
    attempt: Count
    checkpoint: SavedCheckpoint
    curve: Annotated[list[tuple[Count, Error, Error]], Meta(max_length=MOST_CURVE_POINTS + 1)]

    def __post_init__(self) -> None:
        lone = any(len(field.categories) == 1 for field in self.inputs + self.outputs)
        if lone or len({not field.categories for field in self.outputs}) > 1:
            raise ValueError(_("Its categories do not fit together"))

    @classmethod
    def of(cls, run: Run) -> "Trained":
        pipeline, checkpoint = run.pipeline, SavedCheckpoint.of(run.trainer.checkpoint())
        scalings = SavedScaling.of(pipeline.scale_in), SavedScaling.of(pipeline.scale_out)
        curve = [(int(epoch), _known(train), _known(test)) for epoch, train, test in run.curve.items]
        return cls(pipeline.inputs, pipeline.outputs, *scalings, run.attempt, checkpoint, curve)

    def pipeline(self, settings: LabSettings) -> Pipeline:
        network = network_for(self.inputs, self.outputs, settings)
        network.parameters[:] = weights_for(network, self.checkpoint.parameters)
        scalings = self.scale_in.scaling(network.sizes[0]), self.scale_out.scaling(network.sizes[-1])
        return Pipeline(self.inputs, self.outputs, *scalings, network)

    def restore(self, run: Run) -> None:
        if (self.inputs, self.outputs) != (run.pipeline.inputs, run.pipeline.outputs):
            raise UserError(_("The file is damaged: its network does not fit its table."))
        run.attempt = self.attempt
        run.restore(self.checkpoint.checkpoint(run.network))
        for epoch, train, test in self.curve:
            run.curve.add((epoch, math.nan if train is None else train, math.nan if test is None else test))


def _known(error: float) -> float | None:
    return error if error <= 1e100 else None


class SavedExperiment(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    note: str
    seed: Annotated[str, Meta(pattern="^[0-9]{1,40}$")]
    settings: LabSettings | None
    columns: Annotated[list[SavedColumn], Meta(min_length=1, max_length=MOST_COLUMNS)]
    trained: Trained | None = None
    skipped: tuple[Skipped, ...] = ()

    def table(self) -> Table:
        names = unique_names([saved.name for saved in self.columns])
        columns = [saved.column(name) for name, saved in zip(names, self.columns, strict=True)]
        if len({len(column.cells) for column in columns}) > 1:
            raise UserError(_("The file is damaged: its columns are not equally long."))
        return Table.of(columns).with_origin(skipped=self.skipped)


class _Experiments(SaveKind[SavedExperiment]):
    def encode(self, document: SavedExperiment, instructions: str = "") -> bytes:
        hollow = replace(document, columns=[replace(column, cells=HOLE) for column in document.columns])
        return self.encode_around(hollow, (bytes(column.cells) for column in document.columns), instructions)


EXPERIMENTS = _Experiments(
    "experiment", SavedExperiment, version=2, largest=250_000_000, migrations={1: from_version_1}
)
