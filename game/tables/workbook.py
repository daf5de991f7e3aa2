"""The sheet of a workbook that holds the table, as rows of text."""

import io
import re
import struct
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from game.errors import UserError
from game.tables import percentages
from game.tables.cells import fold, is_number, number_text
from game.tables.dates import clock_text
from game.tables.layout import Record
from game.tables.origin import Refusal
from game.tables.percentages import Places, column_number, ods_rows
from game.tables.table import check_size
from game.text.language import _

_LARGEST_UNPACKED, _MOST_TEXT, _CELLS_ALWAYS_ALLOWED = 500 * 2**20, 60 * 2**20, 3_000_000
_ROWS_LOOKED_AT, _ROWS_OF_A_TABLE = 60, 10
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_SHARED_CELL = re.compile(rb't="s"[^>]*>\s*<(?:\w+:)?v>(\d+)')
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)


class SheetRows(NamedTuple):
    records: Iterator[Record]
    name: str
    # Those that are not hidden.
    names: tuple[str, ...]
    # The columns in which the records so far had a real number with decimals, whose point is certain.
    with_floats: set[int]


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise UserError(_("This workbook cannot be read: {cause}").format(cause=error)) from error


def _too_far(row: int) -> UserError:
    message = _("A cell far from the table, near row {row}, makes a sheet too large. Delete it.")
    return UserError(message.format(row=row))


def _check_old_workbook(content: bytes) -> None:
    """In an xls file, each sheet has a record of its extent, and a filled cell takes six bytes or more."""
    for record in _DIMENSIONS.finditer(content):
        top, bottom, left, right = struct.unpack("<IIHH", record[1])
        is_real = top < bottom <= 65_536 and left < right <= 256
        if is_real and (bottom - top) * (right - left) > max(_CELLS_ALWAYS_ALLOWED, 3 * len(content)):
            raise _too_far(bottom)


class _Package:
    """A sheet is loaded as a full rectangle, with a copy of its text in each cell. A few kilobytes can so
    take gigabytes, which is why the XML is looked at first."""

    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in self._zip.infolist()) > _LARGEST_UNPACKED:
            raise UserError(_("A workbook may be 500 MB at most once it is unpacked."))

    def _part(self, name: str) -> bytes:
        found = [part for part in self._zip.namelist() if part.casefold().endswith(name.casefold())]
        return self._zip.read(found[0]) if found else b""

    def sheet(self, name: str) -> bytes:
        book, links = self._part("xl/workbook.xml"), self._part("xl/_rels/workbook.xml.rels")
        if not (book and links):
            return b""
        targets = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(links)}
        for sheet in ElementTree.fromstring(book).iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            if sheet.get("name") == name and link in targets:
                return self._part(targets[link].lstrip("/"))
        return b""

    def _ods_tables(self) -> list[bytes]:
        return self._part("content.xml").split(b"<table:table ")[1:]

    def xlsx_percentages(self, xml: bytes) -> Places:
        styles = self._part("xl/styles.xml")
        return percentages.in_xlsx(xml, styles) if styles else {}

    def ods_percentages(self, sheet: int) -> Places:
        return percentages.in_ods(b"".join(self._ods_tables()[sheet : sheet + 1]))

    def check_open_document(self) -> None:
        for table in self._ods_tables():
            width = height = filled = 0
            for rows, row in ods_rows(table):
                if (end := row.rfind(b"office:value-type")) >= 0:
                    runs = re.findall(rb'columns-repeated="(\d+)"', row[:end])
                    width = max(width, row.count(b"<table:table-cell", 0, end) + sum(map(int, runs)))
                    height, filled = rows.stop, filled + row.count(b"office:value-type")
            if height * width > max(_CELLS_ALWAYS_ALLOWED, 20 * filled):
                raise _too_far(height)

    def check(self, name: str, xml: bytes) -> None:
        last_row = re.match(rb'[^>]*?\br="(\d+)"', xml[xml.rfind(b"<row ") :][:300])
        is_narrow = not re.search(rb' r="[A-Z][A-Z]', xml)
        if not (last_row and is_narrow and int(last_row[1]) * 26 <= _CELLS_ALWAYS_ALLOWED):
            columns: Counter[bytes] = Counter()
            height, far = 0, b""
            for cell in _FILLED_CELL.finditer(xml):
                columns[cell[1]] += 1
                height, far = max(height, int(cell[2])), cell[1] + cell[2]
            if height * max(map(column_number, columns), default=0) > max(
                _CELLS_ALWAYS_ALLOWED, 20 * columns.total()
            ):
                message = _("A stray cell, such as {cell}, makes the sheet “{sheet}” too large. Delete it.")
                raise Refusal(message.format(sheet=name, cell=far.decode()), "--sheet NAME")
        sizes = list(map(len, re.split(rb"<(?:\w+:)?si\b", self._part("sharedStrings.xml"))[1:]))
        if max(sizes, default=0) * xml.count(b't="s"') > _MOST_TEXT:
            used = Counter(map(int, _SHARED_CELL.findall(xml)))
            # Some twenty bytes of each are tags.
            if sum((sizes[k] - 20) * count for k, count in used.items() if k < len(sizes)) > _MOST_TEXT:
                raise UserError(_("A sheet may hold 60 MB of text at most."))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits, and so 0.3 for 0.1 + 0.2.
        return number_text(float(f"{cell:.15g}") if cell % 1 else cell)
    return clock_text(cell / timedelta(days=1)) if isinstance(cell, timedelta) else str(cell)


def _rows(sheet: CalamineSheet) -> Iterator[Sequence[object]]:
    number = 0
    try:
        for number, row in enumerate(sheet.iter_rows() if sheet.height else (), 1):  # noqa: B007
            yield row
    except BaseException as error:
        # The library's panic has no class that can be imported.
        if type(error).__name__ not in ("OverflowError", "PanicException"):
            raise
        message = _("Row {row} has a duration of millions of years. Correct that cell.")
        raise UserError(message.format(row=number + 1)) from error


def _is_table(sheet: CalamineSheet) -> bool:
    """A cover or a list of the columns' meanings is short, or has no numbers."""
    rows = list(islice(_rows(sheet), _ROWS_LOOKED_AT))
    full = [row for row in rows if sum(cell != "" for cell in row) > 1]
    return sum(any(is_number(_text(cell)) for cell in row) for row in full) >= _ROWS_OF_A_TABLE


class _Loaded(NamedTuple):
    sheet: CalamineSheet
    has_merges: bool
    percentages: Places

    @property
    def length(self) -> int:
        return self.sheet.height * (self.sheet.width > 1)


def _records(loaded: _Loaded, with_floats: set[int]) -> Iterator[Record]:
    """A cell that is merged down several rows counts for each of them."""
    sheet, has_merges, in_percent = loaded
    if not sheet.height or not sheet.start:
        return
    ends: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges if has_merges else ():
        ends.setdefault(top, []).append((left - sheet.start[1], bottom))
    carried: dict[int, tuple[int, object]] = {}
    with _readable():
        for index, row in enumerate(_rows(sheet)):
            cells: list[object] = list(row)
            if any(not isinstance(cell, str) or cell.strip() for cell in cells):
                with_floats.update(k for k, cell in enumerate(cells) if type(cell) is float and cell % 1)
                for place in (column - sheet.start[1] for column in in_percent.get(index, ())):
                    if 0 <= place < len(cells) and isinstance(share := cells[place], int | float):
                        # True is an int too.
                        cells[place] = share if isinstance(share, bool) else f"{share * 100:.15g}%"
                for place, (bottom, value) in carried.items():
                    cells[place] = value if index <= bottom else cells[place]
                yield index + 1, list(map(_text, cells))
            carried |= {
                place: (end, cells[place]) for place, end in ends.get(index, ()) if 0 <= place < len(cells)
            }


def read_sheet(content: bytes, wanted: str | None) -> SheetRows:
    with _readable():
        package = _Package(content) if zipfile.is_zipfile(io.BytesIO(content)) else None
        if package:
            package.check_open_document()
        else:
            _check_old_workbook(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets if each.visible == SheetVisibleEnum.Visible)

        def load(name: str) -> _Loaded:
            xml = package.sheet(name) if package else b""
            if package:
                package.check(name, xml)
            has_merges = not package or b"mergeCell " in xml
            in_percent = package.xlsx_percentages(xml) if package and xml else {}
            del xml
            return _Loaded(book.get_sheet_by_name(name, load_merged_cells=has_merges), has_merges, in_percent)

        asked: Sequence[str] = (
            names if wanted is None else [s.name for s in sheets if fold(s.name) == fold(wanted)]
        )
        if not asked:
            message = _("There is no sheet “{name}”. There are: {names}.")
            raise UserError(message.format(name=wanted or "", names=", ".join(names)))
        best = None
        for name in asked:
            loaded = load(name)
            if (is_table := _is_table(loaded.sheet)) or not best or loaded.length > best.length:
                best = loaded
            if is_table:
                break
        assert best
        # These two go through the whole file, so only for the sheet that was chosen.
        place = book.sheet_names.index(best.sheet.name)
        in_percent = package.ods_percentages(place) if package else percentages.in_xls(content, place)
        best = best._replace(percentages=best.percentages or in_percent)
    check_size(best.sheet.height - _ROWS_LOOKED_AT, best.sheet.width)
    with_floats: set[int] = set()
    return SheetRows(_records(best, with_floats), best.sheet.name, names, with_floats)
