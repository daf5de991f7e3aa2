"""`neuron-park predict`: a saved experiment's answers for a table, as CSV."""

import argparse
import math
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.common.options import add_setting
from game.errors import UserError
from game.rooms.lab.commands.reading import add_file_options, hints_of, naming_options, with_file_options
from game.rooms.lab.model.dataset import filled_words
from game.rooms.lab.model.description import skipped_words
from game.rooms.lab.model.experiment import from_saved
from game.rooms.lab.model.new_rows import NewRows, outside, range_warning, read_rows
from game.rooms.lab.model.pipeline import Pipeline
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.model.settings import GAPS
from game.tables.reader import read_table
from game.tables.table import Table, TableColumn
from game.text.language import _, ngettext, short
from game.text.numbers import whole
from nn.arrays import Flags, Floats

# Beyond the training range by this share of its width.
_FAR = 0.2


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("experiment", metavar="EXPERIMENT", help=_("a file from train --save, or a save's name"))
    add("table", metavar="TABLE", type=Path, help=_("rows with the experiment's input columns"))
    add("--probabilities", action="store_true", help=_("add a column with each class's probability"))
    add_setting(parser, GAPS)
    add_file_options(parser)


def _answer_columns(
    pipeline: Pipeline, given: Floats, answered: Flags, in_full: bool
) -> Iterator[TableColumn]:
    def column(name: str, cells: list[str]) -> TableColumn:
        filled = iter(cells)
        return TableColumn.of(name, [next(filled) if known else "" for known in answered.tolist()])

    def shares(name: str, probabilities: Floats) -> TableColumn:
        return column(name, [f"{chance:.4f}".rstrip("0").rstrip(".") for chance in probabilities.tolist()])

    prediction = pipeline.ask(pipeline.scaled(given[answered]))
    for index, (field, answers) in enumerate(
        zip(pipeline.outputs, pipeline.answers(prediction).T, strict=True)
    ):
        if field.is_number:
            # Large answers that lie close together differ only in their late digits.
            closeness = abs(pipeline.scale_out.origin[index]) / pipeline.scale_out.unit[index]
            digits = min(max(9, 5 + math.ceil(math.log10(closeness + 1))), 17)
            yield column(f"predicted {field.name}", [f"{answer:.{digits}g}" for answer in answers.tolist()])
        else:
            yield column(f"predicted {field.name}", list(map(field.cell, answers.tolist())))
        if field.categories:
            probabilities = pipeline.probabilities(prediction, index)
            yield shares(f"confidence in {field.name}", probabilities.max(axis=0))
            for category, own in zip(field.categories if in_full else (), probabilities, strict=False):
                yield shares(f"probability of {field.name}: {category}", own)


def _notes(run: Run, table: Table, asked: NewRows, answered: Flags) -> Iterator[str]:
    def counted(words: str, count: int) -> str:
        return words.format(count=whole(count))

    def first(flags: Flags) -> tuple[int, int, str]:
        row, index = np.argwhere(flags)[0].tolist()
        place = _("Row {row}, column “{column}”:")
        return row, index, place.format(row=table.lines[row], column=run.pipeline.inputs[index].name)

    is_unknown = asked.unknown.any(axis=1)
    if count := int(np.count_nonzero(~answered & ~is_unknown)):
        one = ngettext(
            "{count} row has a missing value, and so no answer.",
            "{count} rows have a missing value, and so no answer.",
            count,
        )
        yield counted(one, count)
    if count := int(np.count_nonzero(np.isnan(asked.given[answered]))):
        yield counted(filled_words(count), count)
    if count := int(np.count_nonzero(is_unknown)):
        words = ngettext(
            "{count} row has a word that the network has never met, and so no answer.",
            "{count} rows have a word that the network has never met, and so no answer.",
            count,
        )
        row, index, place = first(asked.unknown)
        cell = table.column(run.pipeline.inputs[index].name).cells[row]
        yield f"{counted(words, count)} {place} “{short(cell, 40)}”"
    far = outside(run, asked.given, _FAR) & answered[:, None]
    if count := int(np.count_nonzero(far.any(axis=1))):
        words = ngettext(
            "{count} row is far outside the training rows.",
            "{count} rows are far outside the training rows.",
            count,
        )
        _row, index, place = first(far)
        yield f"{counted(words, count)} {place} {range_warning(run, index)}"
    yield from skipped_words(table.origin.skipped)


def run(options: argparse.Namespace) -> None:
    saved = EXPERIMENTS.read(EXPERIMENTS.find(options.experiment))
    if saved.trained is None or saved.settings is None:
        raise UserError(_("This experiment was saved without a trained network."))
    pipeline, experiment = saved.trained.pipeline(saved.settings), from_saved(saved)
    learned, names = experiment.set_up(), tuple(field.name for field in pipeline.inputs)
    with naming_options():
        table = read_table(options.table, hints_of(options)._replace(expects=names))
        asked = read_rows(pipeline.inputs, experiment.table, with_file_options(table, options))
    fills = (options.gaps or saved.settings.gaps) == "fill"
    answered = np.asarray(~(asked.unknown if fills else np.isnan(asked.given)).any(axis=1))
    answers = _answer_columns(pipeline, learned.split.filled(asked.given), answered, options.probabilities)
    Table((*table.columns, *answers), table.lines).write_csv(sys.stdout)
    for note in _notes(learned, table, asked, answered):
        print(note, file=sys.stderr)
