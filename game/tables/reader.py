"""Reading tables as they are published: finding the table in a file, and keeping each cell as it is."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise, takewhile, zip_longest
from pathlib import Path

import numpy as np

from game.errors import UserError, naming
from game.tables.cells import Cells
from game.tables.delimited import split_text, text_of
from game.tables.layout import ARROW, Arrow, Body, Head, Record, find_head
from game.tables.meaning import Reading
from game.tables.origin import NO_HINTS, Hints, Origin, Ragged, Skipped, Source
from game.tables.quantities import doubtful, respelt, shown_marks
from game.tables.roles import with_target
from game.tables.table import MOST_ROWS, Table, TableColumn, check_size, unique_names
from game.tables.totals import find_totals
from game.text.language import N_, _
from game.text.numbers import whole

LARGEST_FILE = 50 * 2**20
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TEXTS = (".csv", ".tsv", ".txt", ".tab", ".data", ".dat", ".arff")
_ROWS_LOOKED_AT, _FEWEST_LOOKED_AT, _CELLS_LOOKED_AT, _CELLS_A_CHUNK = 300, 40, 6000, 30_000
_LONGEST_FOOTER, _LONGEST_QUOTE, _TOP_OFFERED = 60, 200, 28


def read_source(path: Path) -> Source:
    with naming(path.name), path.open("rb") as file:
        return Source(path.name, file.read(LARGEST_FILE + 1))


def read_table(path: Path, hints: Hints = NO_HINTS) -> Table:
    return table_in(read_source(path), hints)


def parse_table(text: str, hints: Hints = NO_HINTS) -> Table:
    return table_in(Source("", text.encode(errors="replace")), hints._replace(encoding="utf-8"))


def table_in(source: Source, hints: Hints) -> Table:
    try:
        if len(source.content) > LARGEST_FILE:
            raise UserError(_("A table file may be 50 MB at most."))
        origin = Origin(source, hints)
        if Path(source.name).suffix.lower() in WORKBOOKS:
            from game.tables.workbook import read_sheet

            sheet = read_sheet(source.content, hints.sheet)
            return _table_of(
                sheet.records, replace(origin, sheet=sheet.name, sheets=sheet.names), "", sheet.with_floats
            )
        text = split_text(text_of(source.content, hints.encoding), hints.expects)
        skipped = tuple(Skipped(line, "title", _quoted(cells)) for line, cells in text.comments)
        return _table_of(text.records, replace(origin, skipped=skipped), text.delimiter, ())
    except UserError as error:
        error.args = (f"{source.name}: {error}" if source.name else str(error),)
        raise


def _quoted(cells: Sequence[str]) -> str:
    return " ".join(", ".join(filter(str.strip, cells)).split())[:_LONGEST_QUOTE]


def _top(records: Iterator[Record]) -> list[Record]:
    top = list(islice(records, _FEWEST_LOOKED_AT))
    if not top:
        raise UserError(_("There is no table in it: it is empty."))
    width = max(len(cells) for _line, cells in top[-2:])
    check_size(0, min(len(cells) for _line, cells in top[-2:]) - 2)
    return top + list(islice(records, max(min(_ROWS_LOOKED_AT, _CELLS_LOOKED_AT // width) - len(top), 0)))


def _arrow_in(top: Sequence[Record]) -> tuple[int, Arrow] | None:
    """The line that has the `>` of the plain text form, which only a title may stand above."""
    for place, (line, cells) in enumerate(top[:5]):
        if any(ARROW in cell for cell in cells):
            arrow = Arrow.find(cells, [cells for _line, cells in top[place + 1 :]])
            is_header = all(len(above) <= max(len(cells) - 1, 1) for _line, above in top[:place])
            return (line, arrow) if arrow and is_header else None
    return None


def _grouped(above: Sequence[str], below: Sequence[str]) -> dict[int, str]:
    """The names under a heading that spans several columns. They get the heading too if they recur."""
    names, starts = {}, [place for place, cell in enumerate(above) if cell.strip()]
    for start, end in pairwise([*starts, len(above)]):
        span = list(takewhile(lambda place: below[place].strip(), range(start, end)))
        for place in span if len(span) > 1 else ():
            names[place] = f"{above[start]} {below[place]}" if below.count(below[place]) > 1 else below[place]
    return names


def _header(top: Sequence[Record], head: Head, body: Body) -> list[str]:
    """One name for each column. An empty one is filled from the header's other rows."""
    rows = [cells for _line, cells in top[head.start :]]
    if head.header is None:
        header = [f"column {index + 1}" for index in range(body.width)]
        return [
            name if any(row[k].strip() for row in rows if k < len(row)) else ""
            for k, name in enumerate(header)
        ]
    header = list(top[head.header][1])
    # R writes no name above its row names.
    is_short = [len(row) == len(header) + 1 and bool(row[-1].strip()) for row in rows]
    if len(rows) > 2 and all(is_short) and len({row[0] for row in rows}) == len(rows):
        header.insert(0, "")
    for place in range(max(head.header - 1, 0), head.start):
        if len(cells := top[place][1]) == len(header) and sum(map(bool, cells)) > 1:
            if abs(place - head.header) == 1:
                grouped = _grouped(*((cells, header) if place < head.header else (header, cells)))
                header = [grouped.get(index, name) for index, name in enumerate(header)]
            header = [name if name.strip() else other for name, other in zip(header, cells, strict=True)]
    # A delimiter at the end of the header alone names no column.
    while len(header) > 1 and not header[-1].strip() and not any(len(row) >= len(header) for row in rows):
        header.pop()
    return header


def _table_of(
    records: Iterator[Record], origin: Origin, delimiter: str, with_floats: Collection[int]
) -> Table:
    top, hints = _top(records), origin.hints
    arrow = None
    if found := _arrow_in(top):
        first, arrow = found
        top = [(line, arrow.split(cells) if line >= first else cells) for line, cells in top]
        records = ((line, found[1].split(cells)) for line, cells in records)
    body = Body(top)
    head = find_head(top, body, hints)
    header = _header(top, head, body)
    names, skipped = list(unique_names(header)), list(origin.skipped)
    for place, (line, row) in enumerate(top[: head.start]):
        if place != head.header:
            is_below = head.header is not None and place > head.header
            skipped.append(Skipped(line, "header" if is_below else "title", _quoted(row)))

    rows = _Rows(names, body, hints, skipped, None if head.header is None else top[head.header][1])
    cells, lines = rows.read(chain(top[head.start :], records))
    for place in with_floats:
        if place < len(cells) and any(doubtful(cells[place], ",")):
            # Whatever a text like 1,550 turns out to be, the real number 1.525 beside it stays as it is.
            cells[place] = Cells.of([respelt(c, ".") if "." in c else c for c in cells[place].tolist()])
    readings = _readings(cells, delimiter, with_floats)
    every = [TableColumn(*each[:2], reading=each[2]) for each in zip(names, cells, readings, strict=True)]
    if totals := [] if hints.keeps_footer else find_totals(every):
        skipped += (Skipped(lines[row], "total", _quoted([each[row] for each in cells])) for row in totals)
        lines = np.delete(lines, totals).tolist()
        every = [replace(column, cells=column.cells.without(totals)) for column in every]
    columns = [
        c for c, name in zip(every, header, strict=True) if name.strip() or len(c.cells.text) > len(lines) + 1
    ]
    if not columns:
        raise UserError(_("There is no table in it: it is empty."))
    check_size(len(lines), len(columns))
    origin = replace(
        origin,
        header=0 if head.header is None else top[head.header][0],
        top=tuple((line, _quoted(cells)) for line, cells in top[:_TOP_OFFERED]),
        skipped=tuple(sorted(skipped)),
    )
    table = Table(tuple(columns), np.array(lines, int), origin)
    marked = (
        [column.name for column in every[arrow.inputs :] if column in columns]
        if arrow
        else _flagged(top, head, names)
    )
    if marked:
        return table.with_outputs(marked).with_origin(why_target=N_("The file marks it so."))
    return table if hints.expects else with_target(table)


def _flagged(top: Sequence[Record], head: Head, names: Sequence[str]) -> list[str]:
    """In Orange's tables, the third row of the header says which column is the class."""
    if head.header is None or head.start - head.header != 3:
        return []
    flags = top[head.start - 1][1][: len(names)]
    return [name for name, flag in zip_longest(names, flags) if flag == "class"]


def _readings(columns: Sequence[Cells], delimiter: str, with_floats: Collection[int]) -> list[Reading]:
    """Where a column does not show its decimal mark, the others may. Semicolons hint at commas."""
    if delimiter != ";" and not any("," in cells.text for cells in columns):
        return [Reading()] * len(columns)
    shown = set().union(
        *(shown_marks(cells) for place, cells in enumerate(columns) if place not in with_floats)
    )
    usual = Reading(usual_mark="?" if delimiter == ";" else "")
    if len(shown) == 1:
        usual = Reading(usual_mark="," if "," in shown else ".")
    elif delimiter == ";" and not shown and not any(any(doubtful(cells, ".")) for cells in columns):
        usual = Reading(usual_mark=",")

    def of_numbers(cells: Cells) -> Reading:
        """Beside real numbers, only a text like 1,550 is in doubt."""
        return Reading() if any(doubtful(cells, ",")) else Reading(mark=".")

    return [of_numbers(cells) if place in with_floats else usual for place, cells in enumerate(columns)]


class _Rows:
    """Gathers the rows into columns, a chunk at a time, and notes the lines that are none."""

    def __init__(
        self,
        names: Sequence[str],
        body: Body,
        hints: Hints,
        skipped: list[Skipped],
        header: list[str] | None,
    ) -> None:
        self._names, self._body, self._search, self._skipped, self._header = (
            names,
            body,
            hints,
            skipped,
            header,
        )

    def read(self, records: Iterator[Record]) -> tuple[list[Cells], list[int]]:
        width = len(self._names)
        parts: list[list[Cells]] = [[] for _name in self._names]
        lines: list[int] = []
        waiting: list[Record] = []
        while True:
            chunk = list(islice(records, _CELLS_A_CHUNK // width + 1))
            waiting += chunk
            # The last rows are held back, since they may turn out to be a footer.
            count = max(len(waiting) - _LONGEST_FOOTER, 0) if chunk else self._before_footer(waiting)
            rows = [
                (line, cells)
                for line, cells in waiting[:count]
                if (len(cells) == width and cells != self._header) or self._fits(line, cells)
            ]
            del waiting[:count]
            lines += (line for line, _cells in rows)
            check_size(min(len(lines), MOST_ROWS + 1), width - 2)
            for column, cells in zip(
                parts, zip(*(cells for _line, cells in rows), strict=True), strict=False
            ):
                column.append(Cells.tidied(cells))
            if not chunk:
                self._skipped += (Skipped(line, "footer", _quoted(cells)) for line, cells in waiting)
                return [Cells.joined(parts.pop(0)) for _name in self._names], lines

    def _before_footer(self, last: Sequence[Record]) -> int:
        """The footer begins with a note that no full row of data follows."""
        body, count = self._body, len(last)
        for place in range(len(last) - 1, 0, -1):
            line, cells = last[place]
            figures, words = body.figures_and_words(cells)
            if body.is_note(cells, line - last[place - 1][0] > 1):
                count = place
            elif (
                len(cells) >= body.width
                and body.is_wide(cells)
                and not words
                and (figures or not body.figures)
            ):
                break
        return len(last) if self._search.keeps_footer else count

    def _fits(self, line: int, cells: list[str]) -> bool:
        """A row may only be longer than the header by empty cells, which are taken off."""
        names = self._names
        if cells == self._header or (len(cells) < len(names) and self._body.is_note(cells)):
            self._skipped.append(Skipped(line, "header" if cells == self._header else "note", _quoted(cells)))
            return False
        if len(cells) > len(names) and not any(map(str.strip, cells[len(names) :])):
            del cells[len(names) :]
            return True
        if self._search.skips_ragged or cells[0].startswith("#"):
            self._skipped.append(
                Skipped(line, "ragged" if self._search.skips_ragged else "note", _quoted(cells))
            )
            return False
        if len(cells) < len(names):
            message = _("Row {row} ends before column “{column}”: it has {found} of {needed} values.")
        else:
            message = _(
                "Row {row} goes on after the last column, “{column}”: it has {found} values, not {needed}."
            )
        column = names[min(len(cells), len(names) - 1)]
        found, needed = whole(len(cells)), whole(len(names))
        raise Ragged(message.format(row=line, column=column, found=found, needed=needed), "--skip-ragged")
