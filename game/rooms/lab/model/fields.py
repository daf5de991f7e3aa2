"""How a column becomes numbers for the network."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from shlex import quote
from typing import Literal

import msgspec
import numpy as np

from game.rooms.lab.model.questions import certain_meaning
from game.tables.cells import number_text
from game.tables.dates import clock_text, date_text
from game.tables.meaning import MOST_CATEGORIES, Meaning
from game.tables.origin import Refusal
from game.tables.table import Table, TableColumn
from game.text.language import N_, _, short
from game.text.numbers import plain
from nn.arrays import Floats, Ints

Cycle = Literal["hour", "weekday", "month"]
# How many days each takes to come round, and its name.
CYCLES: dict[Cycle, tuple[float, str]] = {
    "hour": (1, N_("hour")),
    "weekday": (7, N_("weekday")),
    "month": (365.2425, N_("month")),
}


class Field(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A column as the network meets it: a number, one 0-or-1 for two categories, or one for each of more.
    A date or a time is a number of days, and a sine and a cosine for each of its `cycles`."""

    name: str
    categories: tuple[str, ...] = ()
    unit: str = ""
    form: Literal["", "date", "clock"] = ""
    cycles: tuple[Cycle, ...] = ()

    def parts(self) -> list[str]:
        """What each of its neurons stands for, where that is not the whole column."""
        if self.cycles:
            return [
                _("time"),
                *(f"{wave}({_(CYCLES[c][1])})" for c in self.cycles for wave in ("sin", "cos")),
            ]
        return list(self.categories[1:] if len(self.categories) == 2 else self.categories)

    @property
    def neuron_names(self) -> list[str]:
        return [f"{self.name}: {part}" for part in self.parts()] or [self.name]

    def short_names(self, most: int) -> list[str]:
        """The column's name gives way first, so that its neurons can be told apart."""
        parts = self.parts()
        room = most - 2 - max(map(len, parts), default=0)
        stem = f"{short(self.name, room)}: " if room >= min(4, len(self.name)) else ""
        shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*parts, strict=False)))) * (
            len(parts) > 1
        )

        def ending(part: str) -> str:
            return "…" + part[shared:] if len(part) > most and shared > 3 else part

        return [short(stem + ending(part), most) for part in parts] or [short(self.name, most)]

    @property
    def width(self) -> int:
        return len(self.categories) if len(self.categories) > 2 else 1 + 2 * len(self.cycles)

    @property
    def is_number(self) -> bool:
        return not (self.categories or self.form)

    def show(self, value: float, digits: int = 4) -> str:
        if not self.is_number:
            return self.cell(value)
        return (
            f"{plain(value * 100, digits)}%"
            if self.unit == "%"
            else f"{plain(value, digits)} {self.unit}".strip()
        )

    def cell(self, value: float) -> str:
        """As it would stand in a table."""
        if self.categories:
            return self.categories[int(value)]
        if self.form:
            return date_text(value) if self.form == "date" else clock_text(value)
        return f"{number_text(round(value * 100, 10))}%" if self.unit == "%" else number_text(value)

    def neurons(self, values: Floats) -> Floats:
        if len(self.categories) > 2:
            lit: Floats = values[:, None] == np.arange(self.width)
            return lit
        angles = (2 * np.pi * (values / CYCLES[cycle][0] % 1) for cycle in self.cycles)
        return np.column_stack([values, *(wave(angle) for angle in angles for wave in (np.sin, np.cos))])


def spans(fields: Sequence[Field]) -> Iterator[tuple[Field, slice]]:
    """Each field with its neurons."""
    start = 0
    for field in fields:
        yield field, slice(start, start + field.width)
        start += field.width


def encode(fields: Sequence[Field], values: Floats) -> Floats:
    """From one value a field to one a neuron."""
    if all(field.width == 1 for field in fields):
        return values
    return np.hstack([field.neurons(each) for field, each in zip(fields, values.T, strict=True)], dtype=float)


def winners(fields: Sequence[Field], sums: Floats) -> Ints:
    """Each field's likeliest category, a row a sample, from the output layer's sums."""
    chosen = [sums[at].argmax(axis=0) if field.width > 1 else sums[at][0] > 0 for field, at in spans(fields)]
    return np.array(chosen, np.intp).T


def _cycles(meaning: Meaning) -> tuple[Cycle, ...]:
    """Those that the dates go all the way round, in steps that are fine enough to show them."""
    days = np.unique(meaning.known)
    if len(days) < 3:
        return ()
    span, step = float(np.ptp(days)), float(np.diff(days).min())
    if meaning.is_clock:
        return ("hour",) if 0.75 < span < 1 else ()
    found: dict[Cycle, bool] = {
        "hour": span >= 1 and float(np.ptp(days % 1)) > 0.1,
        "weekday": span >= 13 and step < 7,
        "month": span >= 360 and step < 300,
    }
    return tuple(cycle for cycle, is_there in found.items() if is_there)


def _refusal(column: TableColumn, message: str) -> Refusal:
    option = "--target COLUMN" if column.role == "output" else f"--leave-out {quote(column.name)}"
    return Refusal(message.format(column=column.name, most=MOST_CATEGORIES), option)


def _classes(table: Table, column: TableColumn) -> tuple[Field, Floats]:
    meaning = certain_meaning(table, column)
    if meaning.kind == "number":
        numbers = np.unique(meaning.known)
        names = tuple(map(number_text, numbers[: MOST_CATEGORIES + 1].tolist()))
        values = np.where(meaning.filled, np.searchsorted(numbers, meaning.values), np.nan)
    else:
        meaning = column.read_as(kind="category").meaning if meaning.kind == "date" else meaning
        names, values = tuple(meaning.spellings), meaning.values
    if len(names) > MOST_CATEGORIES or (not names and len(meaning.known)):
        raise _refusal(
            column, _("“{column}” has over {most} different values, which is too many for classes.")
        )
    if len(names) < 2:
        raise _refusal(column, _("“{column}” needs at least two different values."))
    return Field(column.name, names), values


def field_of(table: Table, column: TableColumn, as_classes: bool | None = None) -> tuple[Field, Floats]:
    """And each row's value, or nan for a gap. Unless `as_classes` says, the column's kind decides."""
    has_words = column.meaning.kind in ("category", "text")
    if has_words if as_classes is None else as_classes:
        return _classes(table, column)
    meaning = certain_meaning(table, column.read_as(kind="number") if has_words else column)
    if meaning.kind == "number":
        return Field(column.name, unit=meaning.unit), meaning.values
    cycles = () if column.role == "output" else _cycles(meaning)
    return Field(column.name, form="clock" if meaning.is_clock else "date", cycles=cycles), meaning.values
