"""A table of named columns. It never changes: an edit makes a new one, which shares what stayed."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np

from game.errors import UserError
from game.tables.cells import Cells, fold, guarded, unguarded, visible
from game.tables.guessing import guess
from game.tables.meaning import Meaning, Reading
from game.tables.numeric import mark_of
from game.tables.origin import Origin
from game.tables.quantities import respelt
from game.text.language import _
from game.text.numbers import whole
from nn.arrays import Ints

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200_000, 1_000, 25_000_000
_FEW_CELLS = 150_000
# An `auto` column is an input unless there is a reason to leave it out.
ColumnRole = Literal["auto", "input", "output", "ignored"]


class Sink(Protocol):
    def write(self, text: str, /) -> object: ...


def check_size(rows: int, columns: int) -> None:
    for count, most, message in (
        (rows, MOST_ROWS, _("A table may have {most} rows at most.")),
        (columns, MOST_COLUMNS, _("A table may have {most} columns at most.")),
        (rows * columns, MOST_CELLS, _("A table may have {most} cells at most.")),
    ):
        if count > most:
            raise UserError(message.format(most=whole(most)))


@dataclass(frozen=True, eq=False)
class TableColumn:
    name: str
    cells: Cells
    role: ColumnRole = "auto"
    reading: Reading = field(default_factory=Reading)

    @classmethod
    def of(
        cls, name: str, cells: Sequence[str], role: ColumnRole = "auto", categories: Sequence[str] = ()
    ) -> "TableColumn":
        """For cells that the program wrote. The `categories` come first, in their order."""
        reading = Reading("category", listed=tuple(categories)) if categories else Reading()
        return cls(name, Cells.of(cells), role, reading)

    @cached_property
    def meaning(self) -> Meaning:
        """For a large table, this takes longer than a frame."""
        return guess(self.name, self.cells, self.reading)

    def texts(self) -> list[str]:
        return self.cells.tolist()

    def with_role(self, role: ColumnRole) -> "TableColumn":
        column = replace(self, role=role)
        if "meaning" in vars(self):
            vars(column)["meaning"] = self.meaning
        return column

    def read_as(self, **changes: object) -> "TableColumn":
        return replace(self, reading=self.reading.but(**changes))

    def spliced(self, start: int, end: int, cells: Sequence[str], mark: str = ".") -> "TableColumn":
        """With `cells`, whose decimal mark is `mark`, in place of the rows from `start` up to `end`.
        Neither the old numbers nor the new ones change their value by standing together."""
        reading, cells = self.reading, [cell.strip() for cell in cells]
        if any(sign in cell for cell in cells for sign in ".,"):
            has_marks = "." in self.cells.text or "," in self.cells.text
            if own := mark_of(self.cells, reading) if has_marks else reading.mark or mark:
                reading = reading.but(mark=own)
            cells = cells if own == mark else [respelt(cell, mark) for cell in cells]
        return replace(self, cells=self.cells.spliced(start, end, cells), reading=reading)


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` numbers the rows as their file did, so that a message points to the right one."""

    columns: tuple[TableColumn, ...]
    lines: Ints
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def of(cls, columns: Sequence[TableColumn]) -> "Table":
        check_size(len(columns[0].cells), len(columns))
        return cls(tuple(columns), np.arange(len(columns[0].cells)) + 2)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def is_large(self) -> bool:
        """Whether going through all its cells takes longer than a frame or two."""
        return len(self) * len(self.columns) > _FEW_CELLS

    @property
    def outputs(self) -> list[int]:
        """The places of the columns to predict."""
        return [place for place, column in enumerate(self.columns) if column.role == "output"]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {fold(column.name): place for place, column in enumerate(self.columns)}

    def index(self, name: str) -> int:
        if fold(name) in self._places:
            return self._places[fold(name)]
        names = [column.name for column in self.columns]
        listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
        raise UserError(_("There is no column “{name}”. There are: {names}.").format(name=name, names=listed))

    def column(self, name: str) -> TableColumn:
        return self.columns[self.index(name)]

    def with_column(self, index: int, column: TableColumn | None) -> "Table":
        """Replace a column, add one after the last or, with None, remove one."""
        columns = (*self.columns[:index], *([column] if column else []), *self.columns[index + 1 :])
        check_size(len(self), len(columns))
        return replace(self, columns=columns)

    def with_role(self, name: str, role: ColumnRole) -> "Table":
        table = self.with_column(self.index(name), self.column(name).with_role(role))
        return table if table.outputs == self.outputs else table.with_origin(why_target="")

    def with_reading(self, name: str, **changes: object) -> "Table":
        return self.with_column(self.index(name), self.column(name).read_as(**changes))

    def with_origin(self, **changes: Any) -> "Table":
        return replace(self, origin=replace(self.origin, **changes))

    def with_outputs(self, names: Sequence[str]) -> "Table":
        columns = (c.with_role("auto") if c.role == "output" else c for c in self.columns)
        table = replace(self, columns=tuple(columns))
        for name in names:
            table = table.with_role(name, "output")
        return table

    def with_cells(self, row: int, first: int, block: Sequence[Sequence[str]], mark: str = ".") -> "Table":
        """Write rows of cells, from this row and column on. Rows are added as needed."""
        end, columns = row + len(block), list(self.columns)
        added = max(end - len(self), 0)
        check_size(len(self) + added, len(columns))
        for index, column in enumerate(columns):
            if 0 <= index - first < len(block[0]):
                columns[index] = column.spliced(row, end, [cells[index - first] for cells in block], mark)
            elif added:
                columns[index] = column.spliced(len(self), end, [""] * added)
        lines = np.append(self.lines, self.lines.max(initial=1) + 1 + np.arange(added))
        return replace(self, columns=tuple(columns), lines=lines)

    def without_row(self, row: int) -> "Table":
        columns = tuple(column.spliced(row, row + 1, ()) for column in self.columns)
        return replace(self, columns=columns, lines=self.lines[:-1])

    def write_csv(self, sink: Sink, delimiter: str = ",") -> None:
        writer = csv.writer(sink, delimiter=delimiter, lineterminator="\n")
        writer.writerow(guarded(column.name) for column in self.columns)
        # A piece at a time, so that the cells are never all in memory as a list.
        size = _FEW_CELLS // len(self.columns) + 1
        for start in range(0, len(self), size):
            parts = (map(guarded, c.cells.part(start, start + size).tolist()) for c in self.columns)
            for row in zip(*parts, strict=True):
                writer.writerow(row)


def unique_names(names: Sequence[str]) -> Iterator[str]:
    """Columns are found by name, so blank and repeated names get a number."""
    taken: set[str] = set()
    for index, given in enumerate(names):
        name = stem = " ".join(unguarded(visible(given.strip())).split()) or f"#{index + 1}"
        copy = 1
        while fold(name) in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(fold(name))
        yield name
