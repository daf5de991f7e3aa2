"""Rows at the end of a table that sum up the others."""

import math
import re
from collections.abc import Sequence

import numpy as np

from game.tables.amounts import Scan, read_amount
from game.tables.cells import END, Cells, fold
from game.tables.figures import mark_of
from game.tables.table import TableColumn

TOTAL_WORD = re.compile(
    r"(grand )?totals?|sum|summe|(ins)?gesamt|somme|suma|average|mean|mittelwert"
    r"|durchschnitt|moyenne|promedio"
)
_MOST, _COLUMNS_ASKED, _FEWEST_SUMMED, _ROWS_SEEN = 4, 8, 4, 60


def _is_lone(cells: Cells, row: int) -> bool:
    return cells.text.count(f"{END}{cells[row]}{END}") == 1


def _is_figure(cell: str) -> bool:
    return not math.isnan(read_amount(cell, ".").number)


class _Figures:
    def __init__(self, column: TableColumn) -> None:
        self.cells, self._mark = column.cells, mark_of(column.cells, column.reading) or "."
        scan = Scan.of(self.cells, self._mark)
        self._numbers = scan.numbers("", *scan.units)

    def sums_up(self, row: int, above: int) -> tuple[bool, bool]:
        """Whether the cell is the sum, and whether it is the mean, of the first rows, as it is rounded."""
        known = self._numbers[:above][~np.isnan(self._numbers[:above])]
        if len(known) < _FEWEST_SUMMED or not np.ptp(known) or np.count_nonzero(known) < 2:
            return False, False
        decimals = re.search(rf"[{self._mark}](\d+)", self.cells[row])
        slack = max(0.51 * 10.0 ** -len(decimals[1] if decimals else ""), 1e-9 * abs(known.sum()))
        number = self._numbers[row]
        is_sum = abs(number - known.sum()) <= slack < abs(number) / 4
        return bool(is_sum), bool(abs(number - known.mean()) <= slack < np.ptp(known) / 40)


def count_totals(columns: Sequence[TableColumn]) -> int:
    """They are known by their arithmetic, whatever they are called, or else by a name such as Total."""
    rows = len(columns[0].cells)
    if rows < 3:
        return 0
    tops = [[cell for cell in c.cells.part(0, min(_ROWS_SEEN, rows - 1)).tolist() if cell] for c in columns]
    figures = [
        c for c, top in zip(columns, tops, strict=True) if 2 * sum(map(_is_figure, top[:9])) > len(top[:9])
    ]
    usually_filled = [
        c for c, top in zip(columns, tops, strict=True) if len(top) == min(_ROWS_SEEN, rows - 1)
    ]

    def is_named(row: int) -> bool:
        labels = (column.cells for column in columns[:3])
        return any(TOTAL_WORD.fullmatch(fold(c[row]).rstrip(":")) and _is_lone(c, row) for c in labels)

    def stands_out(row: int) -> bool:
        """It has a word among figures, or a gap where no other row has one."""
        return any(
            not c.cells[row] or (c in figures and not _is_figure(c.cells[row])) for c in usually_filled
        )

    def could_be_sum(column: TableColumn, row: int) -> bool:
        """Most tables end in an ordinary row, which shows without adding anything up."""
        sizes = [
            abs(read_amount(cell, ".").number) for cell in (column.cells[row], *tops[columns.index(column)])
        ]
        return bool(sizes[0] >= np.nanmax([0, *sizes[1 : row + 1]]))

    asked: dict[str, _Figures] = {}

    def is_total(row: int, above: int) -> bool:
        if is_named(row):
            return True
        filled = [column for column in figures if _is_figure(column.cells[row])][-_COLUMNS_ASKED:]
        is_odd = stands_out(row)
        if not filled or not (
            is_odd or 2 * sum(could_be_sum(column, row) for column in filled) > len(filled)
        ):
            return False
        asked.update({column.name: _Figures(column) for column in filled if column.name not in asked})
        sums, means = np.sum([asked[column.name].sums_up(row, above) for column in filled], axis=0)
        is_labelled = is_odd or (columns[0] not in figures and _is_lone(columns[0].cells, row))
        if 2 * sums > len(filled) - is_labelled and (is_labelled or sums > 1):
            return True
        return bool(is_labelled and means == len(filled) and (is_odd or means > 1))

    counts = range(min(_MOST, rows - 2), 0, -1)
    return next((n for n in counts if all(is_total(row, rows - n) for row in range(rows - n, rows))), 0)
