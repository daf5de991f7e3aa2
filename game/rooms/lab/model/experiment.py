"""A table with its settings and its network, and the places that one can come from."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from game.common.model.handover import Handover
from game.errors import UserError
from game.rooms.lab.model.dataset import Dataset, Split
from game.rooms.lab.model.presets import Preset, shipped_presets
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.saving import EXPERIMENTS, SavedColumn, SavedExperiment, Trained
from game.rooms.lab.model.settings import LabSettings
from game.rooms.lab.model.suggestion import suggest, usual_test_share
from game.storage.saves import kind_of
from game.tables import roles
from game.tables.cells import number_text
from game.tables.origin import NO_HINTS, Hints
from game.tables.reader import WORKBOOKS, read_table
from game.tables.table import Table, TableColumn, unique_names
from game.text.language import _
from nn.arrays import Floats
from nn.optimizers import OPTIMIZERS

# Bytes that can be read without holding up the window.
_QUICK_FILE, _QUICK_WORKBOOK = 250_000, 50_000


@dataclass(frozen=True, eq=False)
class Experiment:
    """Without `settings`, some are suggested when it is set up. `note` says what to expect."""

    title: str
    table: Table
    seed: int
    settings: LabSettings | None = None
    note: str = ""
    trained: Trained | None = None

    def set_up(self, **chosen: object) -> Run:
        """A run with these settings in place of the experiment's own."""
        settings = (self.settings or LabSettings()).but(**chosen)
        data = Dataset.of(self.table, settings.task, settings.gaps == "fill")
        if self.settings is None:
            settings = settings.but(**{"test_share": usual_test_share(len(data.rows)), **chosen})
            split = Split(data, settings.test_share, "standard", self.seed)
            settings = suggest(split, settings).but(**chosen)
        if self.settings is not None or settings.scaling != "standard":
            split = Split(data, settings.test_share, settings.scaling, self.seed)
        run = Run(split, settings, self.seed)
        if self.trained and self.settings and settings.for_network == self.settings.for_network:
            self.trained.restore(run)
        return run

    def with_table(self, table: Table) -> "Experiment":
        return replace(self, table=table, trained=None)

    def as_of(self, run: Run | None, with_weights: bool = True) -> "Experiment":
        """With the run's settings and a copy of its weights, so that it may train on."""
        trained = (Trained.of(run) if run else self.trained) if with_weights else None
        return replace(self, settings=run.settings if run else self.settings, trained=trained)

    def saved(self, run: Run | None = None) -> SavedExperiment:
        now, columns = self.as_of(run), [SavedColumn.of(column) for column in self.table.columns]
        head = self.title, self.note, str(self.seed)
        return SavedExperiment(*head, now.settings, columns, now.trained, self.table.origin.skipped)

    def left_out(self) -> dict[str, str]:
        return roles.left_out(self.table, not self.settings or self.settings.gaps == "fill")

    def to_hand_out(self) -> "Experiment":
        """Without the columns and the lines that were left out, which often hold people's names."""
        unused = self.left_out()
        kept = [c for c in self.table.columns if c.role != "ignored" and c.name not in unused]
        if not kept:
            raise UserError(_("A table needs at least one column."))
        return replace(self, table=Table(tuple(kept), self.table.lines))


def from_saved(saved: SavedExperiment) -> Experiment:
    return Experiment(saved.title, saved.table(), int(saved.seed), saved.settings, saved.note, saved.trained)


def from_preset(preset: Preset, seed: int, folder: Path) -> Experiment:
    return Experiment(_(preset.title), preset.table(folder), seed, preset.settings, _(preset.help))


def named_preset(name_or_file: str, seed: int) -> Experiment:
    presets = shipped_presets()
    return from_preset(presets.find(name_or_file), seed, presets.path_of(name_or_file).parent)


def find_experiment(name: str, seed: int, hints: Hints = NO_HINTS) -> Experiment:
    """A preset, a save, or a file with a table, a preset or an experiment."""
    if name.casefold() in shipped_presets().levels:
        return named_preset(name, seed)
    path = EXPERIMENTS.find(name)
    if path.suffix.lower() == ".json" or kind_of(path):
        return from_saved(EXPERIMENTS.read(path))
    is_file = path.suffix or len(path.parts) > 1 or os.path.isfile(path)  # noqa: PTH113
    if path.suffix.lower() == ".toml" or not is_file:
        return named_preset(name, seed)
    return Experiment(path.stem, read_table(path, hints), seed)


def is_long_source(name: str, size: int) -> bool:
    return size > (_QUICK_WORKBOOK if Path(name).suffix.lower() in WORKBOOKS else _QUICK_FILE)


def is_long_to_read(name: str) -> bool:
    if (preset := shipped_presets().levels.get(name.casefold())) and preset.file:
        name = str(shipped_presets().path_of(name).parent / preset.file)
    return os.path.isfile(name) and is_long_source(name, Path(name).stat().st_size)  # noqa: PTH113


def _texts(values: Floats) -> list[str]:
    """Single precision has fewer digits, and the table should show no more than those."""
    return [number_text(float(str(value))) for value in values]


def from_handover(handover: Handover, seed: int) -> tuple[Experiment, Run | None]:
    """The table and, if a network came with it, a run that has its weights."""
    names = list(unique_names(handover.input_names + handover.target_names))
    inputs = zip(names, handover.inputs.T, strict=False)
    columns = [TableColumn.of(name, _texts(values), "input") for name, values in inputs]
    targets = handover.targets.reshape(len(handover.inputs), len(handover.target_names))
    for name, values in zip(names[len(columns) :], targets.T, strict=True):
        cells = [handover.classes[int(value)] for value in values] if handover.classes else _texts(values)
        columns.append(TableColumn.of(name, cells, "output", handover.classes))
    experiment, network = Experiment(handover.title, Table.of(columns), seed), handover.network
    if network is None:
        return experiment, None
    settings = LabSettings(task="classification" if handover.classes else "regression").but(
        hidden=network.sizes[1:-1],
        activation=handover.activation,
        scaling="none",
        test_share=0.0,
        optimizer=handover.optimizer,
        rate=handover.rate or OPTIMIZERS[handover.optimizer].usual_rate,
        batch=handover.batch or 0,
        output=network.output.name,
        loss="squared" if network.loss.name == "squared" else None,
    )
    experiment = replace(experiment, settings=settings)
    run = experiment.set_up()
    if run.network.sizes != network.sizes:
        raise UserError(_("This network does not fit its table, so the Lab cannot open it."))
    run.network.parameters[:], run.is_handed_over = network.parameters, True
    return experiment, run
