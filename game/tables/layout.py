"""Finding the table in a text or a sheet: what separates the cells, and which row names the columns."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from game.tables.cells import is_missing
from game.text.parsing import read_number

# A row's number in its file, and its cells.
Record = tuple[int, list[str]]
ARROW = ">"


def find_delimiter(lines: Sequence[str]) -> str:
    """Commas come last, since a table that is separated otherwise may use them in its numbers."""
    shares = {}
    for delimiter in "\t;|,":
        widths = [len(row) for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True)]
        shares[delimiter] = sum(width > 1 for width in widths) / max(len(widths), 1)
    enough = max(shares.values()) * 0.75
    return next((delimiter for delimiter, share in shares.items() if share > enough), ",")


def is_number(cell: str) -> bool:
    return not math.isnan(read_number(cell.strip(), "."))


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) + (ARROW in cell) for cell in cells)


def _parts(cells: Sequence[str]) -> list[str]:
    return ARROW.join(cells).split(ARROW)


def _is_wordy(cells: Sequence[str]) -> bool:
    return not any(is_number(cell) or is_missing(cell.strip()) for cell in _parts(cells))


def first_row(records: Sequence[Record]) -> int:
    """Where the table begins, below any title."""
    usual = Counter(_filled(cells) for _line, cells in records[::-1]).most_common(1)[0][0]
    least = max(min(usual, 2), usual - 1 - usual // 4)
    start = next(index for index, (_line, cells) in enumerate(records) if _filled(cells) >= least)
    # Above a narrow table, a title with a comma in it looks like a header too.
    if sum(any(map(is_number, _parts(cells))) for _line, cells in records[-3:]) > 1:
        for (line, cells), (next_line, following) in pairwise(records[start:-1]):
            set_apart = next_line > line + 1 or _filled(cells) < _filled(following) or usual <= 2
            if not (set_apart and _is_wordy(following)):
                break
            start += 1
    return start


def _names_years(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether the row's only numbers are years, above columns that hold something else."""

    def is_year(row: Sequence[str], index: int) -> bool:
        return index < len(row) and bool(re.fullmatch(r"(19|20)\d\d", row[index].strip()))

    return len(body) > 2 and all(
        is_year(cells, index) and 2 * sum(is_year(row, index) for row in body) < len(body)
        for index, cell in enumerate(cells)
        if is_number(cell)
    )


def is_header(cells: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """A first row is data if it has numbers, and words only above other words."""
    numeric = [is_number(cell) for cell in cells]
    counts_columns = len(cells) > 3 and list(cells[:-1]) == [str(k) for k in range(len(cells) - 1)]
    if not any(numeric) or counts_columns or _names_years(cells, body):
        return True
    for index, cell in enumerate(cells):
        below = [row[index].strip() for row in body if index < len(row)]
        is_word = not numeric[index] and not is_missing(cell.strip())
        if is_word and sum(map(is_number, below)) > len(below) / 2:
            return True
        if is_word and len(set(below)) * 5 < len(below) and cell.strip() not in below:
            return True
    return False


@dataclass(frozen=True)
class Arrow:
    """The `>` of the plain text form: the cell that holds it, and how many inputs come before it."""

    cell: int
    inputs: int

    @classmethod
    def find(cls, header: Sequence[str], body: Sequence[Sequence[str]]) -> "Arrow | None":
        """A column that is merely called “age > 30” is no arrow: the rows below it do not split there."""
        places = [index for index, cell in enumerate(header) if ARROW in cell]
        if len(places) != 1:
            return None
        place = places[0]
        arrow = cls(place, place + bool(header[place].partition(ARROW)[0].strip()))
        width = len(arrow.split(list(header)))
        fitting = [len(arrow.split(list(row))) == width for row in body]
        return arrow if 0 < arrow.inputs < width and sum(fitting) >= len(body) / 2 else None

    def split(self, cells: list[str]) -> list[str]:
        if self.cell < len(cells) and ARROW in cells[self.cell]:
            before, _arrow, after = (part.strip().strip('"') for part in cells[self.cell].partition(ARROW))
            parts = [before, after] if self.inputs > self.cell else [after] if after else []
            cells[self.cell : self.cell + 1] = parts
        return cells
