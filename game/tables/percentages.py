"""Which cells of a workbook are shown as percentages. The library gives only their numbers."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from xml.etree import ElementTree

from game.tables.table import MOST_COLUMNS, MOST_ROWS

# For each row, its columns. Both count from 0.
Places = Mapping[int, Sequence[int]]

_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
_BUILT_IN = {9: "0%", 10: "0.00%"}
# The kinds of record in an xls file.
_END, _SHEET, _FORMAT, _STYLE, _RUN_OF_NUMBERS, _NUMBERS = 0xA, 0x85, 0x41E, 0xE0, 0xBD, (0x6, 0x203, 0x27E)
_XLS_START = b"\x09\x08\x10\x00\x00\x06"


def column_number(letters: bytes) -> int:
    """A is 1."""
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _percent_styles(styles: Sequence[int], formats: dict[int, str]) -> set[int]:
    """Each style is given as the number of its format."""
    codes = _BUILT_IN | formats
    return {k for k, style in enumerate(styles) if "%" in _LITERAL.sub("", codes.get(style, ""))}


def in_xlsx(sheet: bytes, styles: bytes) -> Places:
    def number(element: ElementTree.Element) -> int:
        return int(found[0]) if (found := re.fullmatch(r"\d{1,9}", element.get("numFmtId", ""))) else 0

    root, places = ElementTree.fromstring(styles), defaultdict(list)
    formats = {number(each): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/*")}
    if shown := _percent_styles(list(map(number, root.iterfind("{*}cellXfs/*"))), formats):
        pattern = rb' r="([A-Z]+)(\d+)"[^<>]*? s="(?:%b)"[^<>/]*>' % b"|".join(b"%d" % k for k in shown)
        for cell in re.finditer(pattern, sheet):
            places[int(cell[2]) - 1].append(column_number(cell[1]) - 1)
    return places


def _repeats(xml: bytes, what: bytes) -> int:
    found = re.match(rb'[^>]*number-%b-repeated="(\d+)"' % what, xml)
    return int(found[1]) if found else 1


def ods_rows(table: bytes) -> Iterator[tuple[range, bytes]]:
    """An ods file writes a run of equal rows, or of equal cells, once with a count."""
    start = 0
    for row in re.split(rb"<table:table-row\b(?!-)", table)[1:]:
        rows = range(start, start + _repeats(row, b"rows"))
        start = rows.stop
        yield rows, row


def in_ods(table: bytes) -> Places:
    marked, places = b'office:value-type="percentage"', dict[int, list[int]]()
    for rows, row in ods_rows(table) if marked in table else ():
        start, columns = 0, list[int]()
        for cell in re.split(rb"<table:(?:covered-)?table-cell", row)[1:] if marked in row else ():
            end = start + _repeats(cell, b"columns")
            columns += range(start, min(end, MOST_COLUMNS + start)) if marked in cell else ()
            start = end
        places |= dict.fromkeys(rows[:MOST_ROWS] if columns else (), columns)
    return places


def _xls_records(content: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Raises `struct.error` unless they lie in one piece, as spreadsheets write them."""
    if start < 0 or not content.startswith(_XLS_START, start):
        raise struct.error
    while True:
        kind, size = struct.unpack_from("<HH", content, start)
        if kind == _END and not size:
            return
        if not kind:
            raise struct.error
        yield kind, content[start + 4 : start + 4 + size]
        start += 4 + size


def in_xls(content: bytes, sheet: int) -> Places:
    first, places = content.find(_XLS_START), defaultdict[int, list[int]](list)
    starts, styles, formats = [], [], {}
    try:
        for kind, data in _xls_records(content, first):
            if kind == _SHEET:
                starts.append(first + struct.unpack_from("<I", data)[0])
            elif kind == _STYLE:
                styles.append(struct.unpack_from("<H", data, 2)[0])
            elif kind == _FORMAT:
                number, _length, is_wide = struct.unpack_from("<HH?", data)
                formats[number] = data[5:].decode("utf-16-le" if is_wide else "latin-1", "replace")
        shown = _percent_styles(styles, formats)
        for kind, data in _xls_records(content, starts[sheet]) if shown and sheet < len(starts) else ():
            if kind in _NUMBERS or kind == _RUN_OF_NUMBERS:
                row, column = struct.unpack_from("<HH", data)
                cells = struct.iter_unpack("<H4x", data[4:-2] if kind == _RUN_OF_NUMBERS else data[4:10])
                places[row] += (k for k, (style,) in enumerate(cells, column) if style in shown)
    except struct.error:
        return {}
    return places
