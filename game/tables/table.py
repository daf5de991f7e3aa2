"""A table of named columns. It never changes: an edit makes a new one, which shares what stayed."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Protocol

import numpy as np

from game.errors import UserError
from game.tables.cells import fold, guarded, is_missing, number_text, unguarded
from game.text.language import _
from game.text.numbers import whole
from game.text.parsing import LARGEST_NUMBER, read_number
from nn.arrays import Flags, Floats, Ints

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200_000, 1_000, 25_000_000
_FEW_CELLS = 150_000
# An `auto` column is an input unless it holds names, ids, dates or mostly nothing.
ColumnRole = Literal["auto", "input", "output", "ignored"]
# Numbers whose spelling matters, such as 007 or a long serial number.
_SPELT = re.compile(r"\n(?:0\d|\d{16})")
_USUAL_GAPS = {"", " ", "NA", "N/A", "n/a", "na", "null", "NULL", "?", "-"}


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


def read_cells(cells: Sequence[str], mark: str, words: dict[str, int]) -> tuple[Floats, Ints]:
    """A column's `numbers` and `codes`. New words are added to `words`."""
    codes, joined = np.zeros(len(cells), np.int32), "\n" + "\n".join(cells)
    numbers = np.full(len(cells), np.nan)
    if "_" not in joined and not _SPELT.search(joined) and (mark in (".", "") or "." not in joined):
        # Most columns hold only plain numbers and gaps, which numpy reads in one go.
        with suppress(ValueError):
            plain = joined.replace(",", ".").split("\n")[1:] if mark == "," else cells
            numbers[:] = np.array(["nan" if cell in _USUAL_GAPS else cell for cell in plain], float)
    unread = np.flatnonzero(~(np.abs(numbers) <= LARGEST_NUMBER))
    chosen = [cells[row] for row in unread.tolist()]
    meanings, spellings = {}, {cell: unguarded(cell.strip()) for cell in dict.fromkeys(chosen)}
    # Beside a plus, a dash is a minus and not a gap.
    signs = ("-", "–") if "+" in words or "+" in spellings.values() else ()
    for cell, word in spellings.items():
        number = read_number(word, mark)
        is_word = (math.isnan(number) and not is_missing(word)) or word in signs or _SPELT.match("\n" + word)
        meanings[cell] = number, words.setdefault(word, len(words)) if is_word else 0
    if chosen:
        numbers[unread], codes[unread] = zip(*(meanings[cell] for cell in chosen), strict=True)
    return numbers, codes


@dataclass(frozen=True, eq=False)
class TableColumn:
    """A cell has a number (or nan) and a code into `words` (or 0). With neither, it is empty.

    With `categories`, even numbers count as names, and those listed come first.
    """

    name: str
    numbers: Floats
    codes: Ints
    words: tuple[str, ...] = ("",)
    role: ColumnRole = "auto"
    categories: tuple[str, ...] | None = None
    # What stood beside its numbers in the file, such as kg.
    unit: str = ""

    @classmethod
    def of(
        cls,
        name: str,
        cells: Sequence[str],
        role: ColumnRole = "auto",
        categories: tuple[str, ...] | None = None,
    ) -> "TableColumn":
        words = {"": 0}
        return cls(name, *read_cells(cells, ".", words), tuple(words), role, categories)

    @cached_property
    def filled(self) -> Flags:
        filled: Flags = (self.codes > 0) | ~np.isnan(self.numbers)
        return filled

    @cached_property
    def labels(self) -> tuple[Ints, tuple[str, ...]]:
        """Each cell's category (−1 if empty), and the categories in order, in their commonest spelling."""
        plain = self.filled & (self.codes == 0)
        values, places = np.unique(self.numbers[plain], return_inverse=True)
        spellings = [*self.words, *map(number_text, values.tolist())]
        codes = self.codes.copy()
        codes[plain] = places + len(self.words)
        counts = np.bincount(codes, minlength=len(spellings)).tolist()
        commonest = Counter({word: n for word, n in zip(spellings[1:], counts[1:], strict=True) if n})
        spelt = {fold(word): word for word, _count in reversed(commonest.most_common())}
        order = dict.fromkeys([*map(fold, spellings[len(self.words) :]), *sorted(spelt)])
        names = {fold(name): name for name in self.categories or ()}
        names |= {key: spelt[key] for key in order if key not in names}
        index = {key: place for place, key in enumerate(names)}
        return np.array([index.get(fold(word), -1) for word in spellings])[codes], tuple(names.values())

    def text(self, row: int) -> str:
        number = float(self.numbers[row])
        return self.words[self.codes[row]] or ("" if math.isnan(number) else number_text(number))

    def texts(self, for_spreadsheet: bool = False, rows: slice = slice(None)) -> list[str]:
        words = [guarded(word) for word in self.words] if for_spreadsheet else self.words
        cells = zip(self.codes[rows].tolist(), self.numbers[rows].tolist(), strict=True)
        return [words[code] if code or math.isnan(number) else number_text(number) for code, number in cells]

    def spliced(self, start: int, end: int, cells: Sequence[str], mark: str = ".") -> "TableColumn":
        """With `cells` in place of the rows from `start` up to `end`."""
        words = {word: code for code, word in enumerate(self.words)}
        numbers, codes = read_cells(cells, mark, words)
        return replace(
            self,
            numbers=np.concatenate([self.numbers[:start], numbers, self.numbers[end:]]),
            codes=np.concatenate([self.codes[:start], codes, self.codes[end:]]),
            words=tuple(words),
        )


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` numbers the rows as their file did, so that a message points to the right one."""

    columns: tuple[TableColumn, ...]
    lines: Ints

    @classmethod
    def of(cls, columns: Sequence[TableColumn]) -> "Table":
        check_size(len(columns[0].codes), len(columns))
        return cls(tuple(columns), np.arange(len(columns[0].codes)) + 2)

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

    def with_column(self, index: int, column: TableColumn | None) -> "Table":
        """Replace a column, add one after the last or, with None, remove one."""
        columns = (*self.columns[:index], *([column] if column else []), *self.columns[index + 1 :])
        check_size(len(self), len(columns))
        return replace(self, columns=columns)

    def with_role(self, name: str, role: ColumnRole) -> "Table":
        index = self.index(name)
        return self.with_column(index, replace(self.columns[index], role=role))

    def with_outputs(self, names: Sequence[str]) -> "Table":
        columns = (replace(c, role="auto") if c.role == "output" else c for c in self.columns)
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
        return Table(tuple(columns), np.append(self.lines, self.lines.max(initial=1) + 1 + np.arange(added)))

    def without_row(self, row: int) -> "Table":
        return Table(tuple(column.spliced(row, row + 1, ()) for column in self.columns), self.lines[:-1])

    def write_csv(self, sink: Sink) -> None:
        writer = csv.writer(sink, lineterminator="\n")
        writer.writerow(guarded(column.name) for column in self.columns)
        # A piece at a time, so that the cells are never all in memory as text.
        size = _FEW_CELLS // len(self.columns)
        for start in range(0, len(self), size):
            for row in zip(*(c.texts(True, slice(start, start + size)) for c in self.columns), strict=True):
                writer.writerow(row)


def unique_names(names: Sequence[str]) -> Iterator[str]:
    """Columns are found by name, so blank and repeated names get a number."""
    taken: set[str] = set()
    for index, given in enumerate(names):
        name = stem = " ".join(unguarded(given.strip()).split()) or f"#{index + 1}"
        copy = 1
        while fold(name) in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(fold(name))
        yield name
