"""Rows that sum up the others: at the end of a table, at its top, or after each group."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.tables.cells import END, Cells, fold
from game.tables.numeric import mark_of
from game.tables.quantities import Scan, read_quantity
from game.tables.table import TableColumn
from nn.arrays import Floats

TOTAL_WORD = re.compile(
    r"(grand )?totals?|sum|summe|(ins)?gesamt|somme|suma|average|mean|mittelwert"
    r"|durchschnitt|moyenne|promedio"
)
_SUBTOTAL = re.compile(rf"(sub-?|zwischen|sous-|\S+ )?({TOTAL_WORD.pattern})\b.{{0,20}}")
_FULL_MARKS = re.compile(
    r"max(imum|imal\w*|\.)?( ?(points?|marks?|score|punkte|punktzahl|puntos))?|out of|.*possible"
)
_MOST_AT_END, _COLUMNS_ASKED, _FEWEST_SUMMED, _ROWS_SEEN, _MOST_WITH_GROUPS = 6, 8, 4, 60, 5000
_FEW_VALUES = 6


def _is_lone(cells: Cells, row: int) -> bool:
    return cells.text.count(f"{END}{cells[row]}{END}") == 1


def _size(cell: str) -> float:
    return abs(read_quantity(cell, ".").number)


def _is_figure(cell: str) -> bool:
    return not math.isnan(_size(cell))


class _NumberColumn:
    def __init__(self, column: TableColumn) -> None:
        self._cells, self._mark = column.cells, mark_of(column.cells, column.reading) or "."
        scan = Scan.of(self._cells, self._mark)
        self._numbers: Floats = scan.numbers("", *scan.units)

    def statistics(self, row: int, of: range) -> list[str]:
        """What the cell is of those rows, as it is rounded."""
        number, known = self._numbers[row], self._numbers[of.start : of.stop]
        known = known[~np.isnan(known)]
        if len(known) < _FEWEST_SUMMED or not np.ptp(known) or np.count_nonzero(known) < 2:
            return []
        decimals = re.search(rf"[{self._mark}](\d+)", self._cells[row])
        slack = max(0.51 * 10.0 ** -len(decimals[1] if decimals else ""), 1e-9 * abs(known.sum()))
        is_sum = abs(number - known.sum()) <= slack < abs(number) / 4
        found = {
            "sum": is_sum,
            # Among a few short numbers, one may be the sum of the others by chance.
            "sure sum": is_sum and abs(number) > min(2.5 * np.abs(known).max(), 1000 * slack),
            "mean": abs(number - known.mean()) <= slack < np.ptp(known) / 40,
            "near mean": abs(number - known.mean()) <= slack,
            "median": abs(number - np.median(known)) <= slack,
            "spread": min(abs(number - known.std(ddof=free)) for free in (0, 1)) <= slack,
            "greatest": number == known.max(),
            "least": number == known.min(),
            "count": number == len(known),
            "ceiling": number >= known.max(),
        }
        return [name for name, holds in found.items() if holds]


class _TotalsFinder:
    def __init__(self, columns: Sequence[TableColumn]) -> None:
        self._columns, self._rows = columns, len(columns[0].cells)
        # Rows that are most likely ordinary ones.
        seen = min(_ROWS_SEEN, max(self._rows - _MOST_AT_END, _FEWEST_SUMMED), self._rows - 1)
        self._tops = {c: list(filter(None, c.cells.part(1, seen).tolist())) for c in columns}
        self._full = [c for c, top in self._tops.items() if len(top) == seen - 1]
        self._figures = [
            c for c, top in self._tops.items() if 2 * sum(map(_is_figure, top[:9])) > len(top[:9])
        ]
        self._asked: dict[TableColumn, _NumberColumn] = {}

    def _labels(self, row: int) -> list[tuple[Cells, str]]:
        return [(column.cells, fold(column.cells[row]).rstrip(":")) for column in self._columns[:3]]

    def _is_named(self, row: int) -> bool:
        return any(TOTAL_WORD.fullmatch(label) and _is_lone(cells, row) for cells, label in self._labels(row))

    def _stands_out(self, row: int) -> bool:
        """It has a word among figures, or a gap where no other row has one."""
        return any(
            not c.cells[row] or (c in self._figures and not _is_figure(c.cells[row])) for c in self._full
        )

    def _is_labelled(self, row: int) -> bool:
        first = self._columns[0]
        return self._stands_out(row) or (first not in self._figures and _is_lone(first.cells, row))

    def _filled(self, row: int) -> list[TableColumn]:
        return [column for column in self._figures if _is_figure(column.cells[row])][-_COLUMNS_ASKED:]

    def _shares(self, row: int, of: range) -> dict[str, float]:
        """For each statistic, the share of the row's figures that are it."""
        filled = self._filled(row)
        self._asked |= {column: _NumberColumn(column) for column in filled if column not in self._asked}
        found = [name for column in filled for name in self._asked[column].statistics(row, of)]
        return {name: found.count(name) / len(filled) for name in found}

    def _is_large(self, row: int) -> bool:
        def is_largest(column: TableColumn) -> bool:
            return bool(_size(column.cells[row]) >= np.nanmax([0, *map(_size, self._tops[column])]))

        return 2 * sum(map(is_largest, filled := self._filled(row))) > len(filled)

    def _kinds(self, row: int, of: range) -> set[str]:
        """A "total" is a sum or a mean. The other kinds could be an ordinary row's by chance."""
        if self._is_named(row):
            return {"total"}
        is_odd, is_labelled, count = self._stands_out(row), self._is_labelled(row), len(self._filled(row))
        # Most rows are ordinary, which shows without adding up a long table.
        if not (
            count and (is_odd or self._is_large(row) or (is_labelled and self._rows <= _MOST_WITH_GROUPS))
        ):
            return set()
        shares = self._shares(row, of)
        # In a row that stands out, a formula or two may be of another sort.
        held = {name for name, share in shares.items() if share == 1 or (is_odd and share > 0.6)}
        sums, is_mean = round(shares.get("sum", 0) * count), "mean" in held
        is_sum = 2 * sums > count - is_labelled and (
            is_odd or sums > 1 or (is_labelled and "sure sum" in shares)
        )
        # Two whole numbers may be the means by chance.
        has_decimals = any(_size(column.cells[row]) % 1 for column in self._filled(row))
        if is_sum or (is_mean and is_labelled and (is_odd or count > 2 or (count > 1 and has_decimals))):
            return {"total"}
        return held - {"ceiling"} if is_labelled else set()

    def first_at_end(self) -> int:
        for first in range(max(self._rows - _MOST_AT_END, 2), self._rows):
            kinds = []
            for row in reversed(range(first, self._rows)):
                kinds.append(self._kinds(row, range(first)))
                if not kinds[-1]:
                    break
            if all(kinds):
                every = set().union(*kinds)
                is_block = {"greatest", "least"} <= every or ("total" in every and self._stands_out(first))
                # Among a few values, ordinary rows are often the greatest or the least.
                varied = sum(len(set(self._tops[column])) > _FEW_VALUES for column in self._filled(first))
                if "total" in kinds[-1] or (is_block and varied > 1):
                    return first
        return self._rows

    def is_at_top(self, end: int) -> bool:
        """The total of all below it, or a mark sheet's full marks."""
        if not (self._is_labelled(0) and self._is_large(0)):
            return False
        shares = self._shares(0, range(1, end))
        is_called = any(_FULL_MARKS.fullmatch(label) for _cells, label in self._labels(0) if label != "max")
        is_sure = "sure sum" in shares or self._stands_out(0) or len(self._filled(0)) > 1
        return (shares.get("sum", 0) > 0.5 and is_sure) or (is_called and shares.get("ceiling") == 1)

    def after_groups(self, start: int, end: int) -> list[int]:
        """All rows with such a name have to add up, since "average" may be a grade."""
        for column in self._columns[:3] if end <= _MOST_WITH_GROUPS else ():
            labels = [] if column in self._figures[1:] else column.cells.part(0, end).tolist()
            named = {label for label in set(labels) if _SUBTOTAL.fullmatch(label.casefold())}
            rows = [row for row, label in enumerate(labels) if label in named and row >= start]
            groups = (self._shares(row, range(last + 1, row)) for last, row in pairwise([start - 1, *rows]))
            if rows and all(max(each.get("sum", 0), each.get("near mean", 0)) > 0.5 for each in groups):
                return rows
        return []


def find_totals(columns: Sequence[TableColumn]) -> list[int]:
    """They are known by their arithmetic, whatever they are called, or else by a name such as Total."""
    if (rows := len(columns[0].cells)) < 3:
        return []
    finder = _TotalsFinder(columns)
    end = finder.first_at_end()
    start = int(finder.is_at_top(end))
    return [*range(start), *finder.after_groups(start, end), *range(end, rows)]
