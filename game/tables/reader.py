"""Reading tables as people have them: CSV, TSV, the `>` form and workbooks."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, islice
from pathlib import Path
from typing import Any

import numpy as np

from game.errors import UserError
from game.tables.cells import number_text, split_unit
from game.tables.layout import Arrow, Record, find_delimiter, first_row, is_header
from game.tables.table import MOST_ROWS, Table, TableColumn, check_size, read_cells, unique_names
from game.text.language import _
from game.text.numbers import whole
from game.text.parsing import IN_DOUBT, AmbiguousNumber, decimal_marks, has_only_doubtful_points, read_number
from nn.arrays import Floats, Ints

LARGEST_FILE = 50 * 2**20
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TEXTS = (".csv", ".tsv", ".txt", ".tab")
_LARGEST_UNPACKED = 10 * LARGEST_FILE
_ROWS_LOOKED_AT, _CELLS_LOOKED_AT, _CELLS_A_CHUNK = 60, 1500, 60_000
_LONGEST_EXACT = 1e15
_REMARKS = re.compile(
    r"(?i)(remark|note|nota|comment(aire|ario)?|remarque|source|fuente|quelle)s?|(be|an)merkung(en)?|notiz(en)?"
    r"|kommentare?"
)
# A row's number, and its cells as text or as a workbook holds them.
_Row = tuple[int, list[Any]]
# With more code pages on offer, one umlaut above many numbers is taken for Japanese or Cyrillic.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_table(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise UserError(_("A table file may be 50 MB at most."))
        if path.suffix.lower() in WORKBOOKS:
            return _table_of(_sheet_records(content), ".")
        if (text := decoded(content)) is None:
            raise UserError(_("This is not a table. Save it as CSV in UTF-8, or as xlsx."))
        return parse_table(text)
    except OSError as error:
        raise UserError(f"{path.name}: {error.strerror}") from error
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error


def decoded(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    return None if match is None or "\0" in str(match) else str(match)


def parse_table(text: str) -> Table:
    records, delimiter = text_records(text)
    return _table_of(records, "," if delimiter == ";" else "")


def text_records(text: str) -> tuple[Iterator[Record], str]:
    """The rows that are not empty, and the delimiter."""
    if len(text) > LARGEST_FILE:
        raise UserError(_("A table file may be 50 MB at most."))
    lines = text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    try:
        delimiter = find_delimiter(list(islice(filter(str.strip, lines), _ROWS_LOOKED_AT)))
    except csv.Error:
        delimiter = ","

    def records() -> Iterator[Record]:
        reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
        number = read = 0
        try:
            for number, cells in enumerate(reader, 1):
                if reader.line_num == len(lines) > read + 1 and cells[-1].endswith("\n"):
                    number -= 1
                    raise csv.Error
                read = reader.line_num
                if any(map(str.strip, cells)):
                    yield number, cells
        except csv.Error as error:
            message = _(
                "Row {row} has a quotation mark that is never closed, or a cell that is far too long."
            )
            raise UserError(message.format(row=number + 1)) from error

    return records(), delimiter


def _sheet_records(content: bytes) -> Iterator[_Row]:
    """The first sheet that holds a table."""
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
                raise UserError(_("A workbook may be 500 MB at most once it is unpacked."))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        sheet = next((s for s in sheets if s.height > 1 and s.width > 1), None)
        sheet = sheet or book.get_sheet_by_index(0, load_merged_cells=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise UserError(_("This workbook cannot be read: {cause}").format(cause=error)) from error
    check_size(sheet.height - _ROWS_LOOKED_AT, sheet.width)
    for number, row in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        if any(not isinstance(cell, str) or cell.strip() for cell in row):
            yield number, row


def _as_texts(cells: Sequence[object]) -> list[str]:
    return [number_text(cell) if isinstance(cell, float) else str(cell) for cell in cells]


def _read(cells: Sequence[Any], mark: str, words: dict[str, int]) -> tuple[Floats, Ints]:
    """A workbook's numbers need not go through text."""
    kinds = set(map(type, cells))
    if kinds == {float} and np.abs(numbers := np.array(cells) + 0.0).max() < _LONGEST_EXACT:
        return numbers, np.zeros(len(cells), np.int32)
    return read_cells(cells if kinds == {str} else _as_texts(cells), mark, words)


def table_mark(rows: Iterable[Sequence[str]], usual: str) -> str:
    cells = list(islice(chain.from_iterable(rows), _CELLS_LOOKED_AT))
    marks = decimal_marks(cells)
    if not marks and usual == "," and has_only_doubtful_points(cells):
        return IN_DOUBT
    return usual if not marks else marks.pop() if len(marks) == 1 else ""


def ambiguous(cell: str, row: int, column: str) -> UserError:
    message = _("Row {row}, column “{column}”: “{text}” could be {small} or {large}. Write one of those.")
    small, large = cell.translate(str.maketrans(",.", ".,")), re.sub("[.,]", "", cell)
    return UserError(message.format(row=row, column=column, text=cell, small=small, large=large))


def _table_of(records: Iterator[_Row], usual_mark: str) -> Table:
    top = [(line, _as_texts(cells)) for line, cells in islice(records, _ROWS_LOOKED_AT)]
    if not top:
        raise UserError(_("There is no table in it: it is empty."))
    check_size(0, min(len(cells) for _line, cells in top[-2:]) - 2)
    top = top[first_row(top) :]
    header, body = top[0][1], [cells for _line, cells in top[1:]]
    if arrow := Arrow.find(header, body):
        header, *body = (arrow.split(list(cells)) for cells in (header, *body))
    named = is_header(header, body)
    # A delimiter at the end of the header alone names no column.
    while len(header) > 1 and not header[-1].strip() and not any(len(row) >= len(header) for row in body):
        header = header[:-1]
    numbered = [f"column {index + 1}" for index in range(len(header))]
    names = list(unique_names(header if named else numbered))
    mark = table_mark(body if named else [header, *body], usual_mark)
    rows = chain(top[named:], records)
    split = ((line, arrow.split(_as_texts(cells))) for line, cells in rows) if arrow else rows
    table = _read_columns(split, names, mark)

    read = [_without_unit(column, mark, table.lines) for column in table.columns]
    kept = [column for column, name in zip(read, header, strict=True) if name.strip() or column.filled.any()]
    check_size(len(table), len(kept))
    usable = [column for column in kept if not _is_remarks(column)] or kept
    outputs = read[arrow.inputs :] if arrow else usable[-1:]
    return Table(tuple(replace(c, role="output") if c in outputs else c for c in kept), table.lines)


def _is_remarks(column: TableColumn) -> bool:
    """A column that is mostly empty, or words under a name such as "Notes", is nothing to predict."""
    is_named_so = _REMARKS.fullmatch(column.name) and np.isnan(column.numbers).all()
    return bool(is_named_so or 2 * np.count_nonzero(column.filled) < len(column.codes))


def _without_unit(column: TableColumn, mark: str, lines: Ints) -> TableColumn:
    """Where most of a column is written like "52 kg", those cells are numbers. Other units stay words."""
    found = [split_unit(word)[1] for word in column.words[1:_ROWS_LOOKED_AT]]
    unit = max(found, key=found.count, default="")
    if not unit:
        return column
    amounts = [amount if own == unit else "" for amount, own in map(split_unit, column.words)]
    mark, numbers = table_mark([amounts], mark), np.empty(len(amounts))
    for code, amount in enumerate(amounts):
        try:
            numbers[code] = read_number(amount, mark)
        except AmbiguousNumber as error:
            raise ambiguous(amount, int(lines[(column.codes == code).argmax()]), column.name) from error
    is_read = ~np.isnan(numbers)[column.codes]
    if 2 * np.count_nonzero(is_read) <= np.count_nonzero(column.codes):
        return column
    kept = np.isnan(numbers)
    codes = np.where(is_read, 0, (np.cumsum(kept) - 1)[column.codes]).astype(np.int32)
    values = np.where(is_read, numbers[column.codes], column.numbers)
    return replace(column, numbers=values, codes=codes, words=tuple(compress(column.words, kept)), unit=unit)


def _read_columns(records: Iterator[_Row], names: Sequence[str], mark: str) -> Table:
    """A chunk at a time, so that the cells of a large file are never all in memory as text."""
    words = [{"": 0} for _name in names]
    parts = [[read_cells((), mark, known)] for known in words]
    lines: list[int] = []
    while chunk := list(islice(records, _CELLS_A_CHUNK // len(names) + 1)):
        lines += (line for line, _cells in chunk)
        check_size(min(len(lines), MOST_ROWS + 1), len(names) - 2)
        rows = [
            cells if len(cells) == len(names) else _fitted(line, _as_texts(cells), names)
            for line, cells in chunk
        ]
        for name, cells, known, column in zip(names, zip(*rows, strict=True), words, parts, strict=True):
            try:
                column.append(_read(cells, mark, known))
            except AmbiguousNumber as error:
                row = next(k for k, cell in enumerate(cells) if str(error) in str(cell))
                raise ambiguous(str(error), chunk[row][0], name) from error
    columns = []
    for name, known, column in zip(names, words, parts, strict=True):
        numbers, codes = map(np.concatenate, zip(*column, strict=True))
        columns.append(TableColumn(name, numbers, codes, tuple(known)))
    return Table(tuple(columns), np.array(lines, int))


def _fitted(line: int, cells: list[str], names: Sequence[str]) -> list[str]:
    """A row may only differ from the header by empty cells at its end."""
    if len(cells) > len(names) and not any(map(str.strip, cells[len(names) :])):
        return cells[: len(names)]
    if len(cells) < len(names):
        message = _("Row {row} ends before column “{column}”: it has {found} of {needed} values.")
    else:
        message = _(
            "Row {row} goes on after the last column, “{column}”: it has {found} values, not {needed}."
        )
    column = names[min(len(cells), len(names) - 1)]
    found, needed = whole(len(cells)), whole(len(names))
    raise UserError(message.format(row=line, column=column, found=found, needed=needed))
