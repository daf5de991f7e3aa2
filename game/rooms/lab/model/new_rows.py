"""Reading new rows as the training rows were read, and telling which of them the network cannot know."""

import math
from typing import NamedTuple

import numpy as np

from game.errors import UserError
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.questions import certain_meaning
from game.rooms.lab.model.run import Run
from game.tables.cells import coded, is_gap_among_numbers, number_text, says_missing
from game.tables.dates import is_clock, read_date
from game.tables.meaning import NO_TICK
from game.tables.quantities import Scan, read_quantity, unit_key
from game.tables.table import Table, TableColumn
from game.tables.words import key_for
from game.text.language import _, short
from game.text.parsing import parse_number
from nn.arrays import Flags, Floats


class NewRows(NamedTuple):
    """Each has a row for each row, and a value for each input field. `given` is nan at a gap, and where a
    cell is `unknown`: a word that training never met."""

    given: Floats
    unknown: Flags


def _categories(field: Field, learned: TableColumn, column: TableColumn) -> Floats:
    key = key_for(learned.meaning.merges, learned.reading.keeps_invisible)
    places = {key(category): place for place, category in enumerate(field.categories)}
    if "" in learned.meaning.spellings.get(NO_TICK, ()):
        places[""] = places[NO_TICK]

    def place(word: str) -> float:
        if word in learned.meaning.gaps:
            return math.nan
        number, unit = read_quantity(word, ".")
        if key(word) in places or math.isnan(number):
            return places.get(key(word), math.nan)
        return places.get(number_text(number / 100 if unit == "%" else number), math.nan)

    words, codes = coded([column.texts()])
    return np.array(list(map(place, words)), float)[codes]


def _had_points(learned: Floats, shares: Floats) -> bool:
    """Whether training had 15, and not 0.15, for what is now written 15%. In doubt, the nearer size wins."""
    old, new = (np.abs(numbers[numbers != 0]) for numbers in (learned, shares))
    if (largest := old.max(initial=0)) <= 1.5 or largest > 15 or not len(new):
        return bool(largest > 1.5)
    return bool(np.median(old) > 10 * np.median(new))


def _numbers(field: Field, learned: TableColumn, table: Table, column: TableColumn) -> Floats:
    old = learned.meaning
    # 1.234 in a plain file is not over a thousand just because training had decimal commas.
    is_plain = (
        not column.reading.usual_mark and "," not in column.cells.text and "." not in learned.cells.text
    )
    if old.mark and column.reading.usual_mark in ("", "?") and not is_plain:
        column = column.read_as(usual_mark=old.mark)
    units = Scan.of(column.cells, ".").units
    others = [unit for unit in units if unit and unit_key(unit) != unit_key(field.unit)]
    if (
        others
        and (field.unit or len(others) > 1)
        and 2 * sum(map(units.__getitem__, others)) >= units.total()
    ):
        message = _("Column “{column}” is in {found}, but the network learned it in {wanted}.")
        wanted = field.unit or _("plain numbers")
        raise UserError(message.format(column=field.name, found=", ".join(others[:5]), wanted=wanted))
    column = column.read_as(kind="number", unit=field.unit, gaps=tuple(old.gaps), strays_are_gaps=True)
    meaning = certain_meaning(table, column)
    are_points = meaning.unit == "%" != field.unit and _had_points(old.known, meaning.known)
    return meaning.values * 100 if are_points else meaning.values


def _dates(learned: TableColumn, table: Table, column: TableColumn) -> Floats:
    column = column.read_as(kind="date", strays_are_gaps=True)
    if column.meaning.doubt:
        column = column.read_as(day_first=learned.meaning.day_first)
    meaning = certain_meaning(table, column)
    fits = meaning.kind == "date" and meaning.is_clock == learned.meaning.is_clock
    return meaning.values if fits else np.full(len(table), np.nan)


def _is_gap(word: str, field: Field, learned: TableColumn) -> bool:
    gaps, number = learned.meaning.gaps, read_quantity(word, ".").number
    if field.categories:
        return word in gaps or says_missing(word)
    return (
        word in gaps or is_gap_among_numbers(word) or (not math.isnan(number) and number_text(number) in gaps)
    )


def read_rows(inputs: tuple[Field, ...], training: Table, table: Table) -> NewRows:
    given, unknown = np.zeros((len(table), len(inputs))), np.zeros((len(table), len(inputs)), bool)
    for index, field in enumerate(inputs):
        learned, column = training.column(field.name), table.column(field.name)
        if field.categories:
            values = _categories(field, learned, column)
        else:
            values = _dates(learned, table, column) if field.form else _numbers(field, learned, table, column)
        rows = np.flatnonzero(np.isnan(values))
        words, codes = coded([[column.cells[row] for row in rows.tolist()]])
        are_gaps = np.array([_is_gap(word, field, learned) for word in words], bool)
        given[:, index], unknown[rows, index] = values, ~are_gaps[codes]
    return NewRows(given, unknown)


def typed_value(field: Field, text: str) -> float:
    """A number in the field's own unit, or a date or a time."""
    if not field.form:
        number = parse_number(text.strip().removesuffix(field.unit))
        return number / 100 if field.unit == "%" else number
    text = text.strip()
    days = {read_date(text, day_first) for day_first in (True, False)}
    found = [day for day in days if not math.isnan(day)]
    if len(found) != 1 or is_clock(text) != (field.form == "clock"):
        raise UserError(
            _("Write it like {example}.").format(example="2024-01-31" if field.form == "date" else "8:30")
        )
    return found[0]


def training_range(run: Run) -> Floats:
    """The least and the greatest value of each input field that the network has learned from."""
    bounds = run.split.bounds.copy()
    if picture_shape(run.pipeline.inputs):
        bounds[0], bounds[1] = bounds.min(), bounds.max()
    if window := run.window():
        bounds[:, 0] = window
    return bounds


def outside(run: Run, given: Floats, slack: float = 0) -> Flags:
    """Which values lie beyond the training range by more than this share of its width."""
    lows, highs = training_range(run)
    room = slack * (highs - lows)
    beyond: Flags = ((given < lows - room) | (given > highs + room)) & [
        not f.categories for f in run.pipeline.inputs
    ]
    return beyond


def range_warning(run: Run, index: int) -> str:
    field = run.pipeline.inputs[index]
    low, high = (short(field.show(float(end))) for end in training_range(run)[:, index])
    words = _("{name} lies outside the training range, {low} to {high}. The answer is a guess.")
    return words.format(name=short(field.name), low=low, high=high)
