"""Rows as a CSV file that a spreadsheet in the user's language opens with a double click."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

from game.tables.cells import guarded
from game.text.numbers import decimal_mark

CsvValue = str | float | None


def csv_text(rows: Iterable[Sequence[CsvValue]]) -> str:
    """Where the decimal mark is a comma, cells are parted by semicolons. Text is never a formula."""
    mark, sink = decimal_mark(), io.StringIO()

    def written(cell: CsvValue) -> str | float:
        if isinstance(cell, str):
            return guarded(cell)
        if cell is None or not math.isfinite(cell):
            return ""
        if cell == round(cell):
            return round(cell)
        return float(f"{cell:.7g}") if mark == "." else f"{cell:.7g}".replace(".", mark)

    # Quoting all text keeps it in one cell, whichever separator a spreadsheet expects.
    writer = csv.writer(
        sink, delimiter="," if mark == "." else ";", quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerows(map(written, row) for row in rows)
    return sink.getvalue()


def csv_file(rows: Iterable[Sequence[CsvValue]]) -> bytes:
    # The mark at the start tells Excel that this is UTF-8.
    return csv_text(rows).encode("utf-8-sig", "replace")
