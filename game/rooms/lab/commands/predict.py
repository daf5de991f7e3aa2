"""`neuron-park predict`: a saved experiment's answers for a table, as CSV."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np

from game.errors import UserError
from game.rooms.lab.model.brain import Brain
from game.rooms.lab.model.saving import EXPERIMENTS, SavedExperiment
from game.tables.reader import read_table
from game.tables.table import Table, TableColumn
from game.text.language import _, ngettext
from game.text.numbers import whole
from nn.arrays import Flags, Floats


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("experiment", metavar="EXPERIMENT", help=_("a file from train --save, or a save's name"))
    add("table", metavar="TABLE", type=Path, help=_("rows with the experiment's input columns"))


def _answer_columns(brain: Brain, given: Floats, complete: Flags) -> Iterator[TableColumn]:
    def column(name: str, cells: list[str]) -> TableColumn:
        filled = iter(cells)
        return TableColumn.of(name, [next(filled) if known else "" for known in complete.tolist()])

    prediction = brain.ask(brain.scaled(given[complete]))
    for index, (field, answers) in enumerate(zip(brain.outputs, brain.answers(prediction).T, strict=True)):
        if field.categories:
            yield column(f"predicted {field.name}", [field.categories[int(answer)] for answer in answers])
            chances = brain.chances(prediction, index).max(axis=0)
            yield column(f"confidence in {field.name}", [f"{chance:.4f}" for chance in chances])
        else:
            yield column(f"predicted {field.name}", [f"{answer:.9g}" for answer in answers])


def _check_units(saved: SavedExperiment, brain: Brain, table: Table) -> None:
    learned = {column.name: column.unit for column in saved.columns}
    for field in brain.inputs:
        found, wanted = table.columns[table.index(field.name)].unit, learned.get(field.name)
        if found and wanted and found != wanted:
            message = _("Column “{column}” is in {found}, but the network learned it in {wanted}.")
            raise UserError(message.format(column=field.name, found=found, wanted=wanted))


def run(options: argparse.Namespace) -> None:
    saved = EXPERIMENTS.read(EXPERIMENTS.find(options.experiment))
    if saved.trained is None or saved.settings is None:
        raise UserError(_("This experiment was saved without a trained network."))
    brain, table = saved.trained.brain(saved.settings), read_table(options.table)
    _check_units(saved, brain, table)
    given = np.array([field.values(table) for field in brain.inputs]).T
    complete = ~np.isnan(given).any(axis=1)
    answered = Table((*table.columns, *_answer_columns(brain, given, complete)), table.lines)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # A reader such as `head` may stop early.
    with suppress(BrokenPipeError):
        answered.write_csv(sys.stdout)
    if missing := int(np.count_nonzero(~complete)):
        words = ngettext(
            "{count} row has a missing value, and so no answer.",
            "{count} rows have a missing value, and so no answer.",
            missing,
        )
        print(words.format(count=whole(missing)), file=sys.stderr)
