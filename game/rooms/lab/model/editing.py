"""Changes that a user makes to a table."""

from dataclasses import replace

from game.errors import UserError
from game.rooms.lab.model.settings import LabSettings
from game.tables.cells import Cells, fold, is_number
from game.tables.delimited import split_text
from game.tables.layout import ARROW
from game.tables.quantities import doubtful, shown_marks
from game.tables.table import Table, TableColumn, check_size, unique_names
from game.text.language import _
from game.text.numbers import decimal_mark
from game.text.parsing import ambiguous

FOR_DRAWING = LabSettings(hidden=(12, 12), scaling="symmetric", sharpness=3, test_share=0, rate=0.02)


def blank_table() -> Table:
    return Table.of([TableColumn.of("x", ()), TableColumn.of("y", (), "output")])


def drawing_table(colours: tuple[str, ...]) -> Table:
    """A dot in two corners, which sets the size of the plane."""
    places = [TableColumn.of(name, ("-1", "1"), "input") for name in "xy"]
    return Table.of([*places, TableColumn.of(_("colour"), colours[:2], "output", colours)])


def cell_text(table: Table, row: int, index: int) -> str:
    return table.columns[index].cells[row] if 0 <= row < len(table) else ""


def with_cell(table: Table, row: int, column: int, text: str) -> Table:
    return _with_block(table, row, column, [[text]])


def with_new_column(table: Table, is_output: bool) -> Table:
    stem = _("output") if is_output else _("input")
    name = list(unique_names([*(column.name for column in table.columns), stem]))[-1]
    column = TableColumn.of(name, [""] * len(table), "output" if is_output else "auto")
    check_size(len(table), len(table.columns) + 1)
    # An input goes before the first output.
    place = len(table.columns) if is_output else min(table.outputs, default=len(table.columns))
    return replace(table, columns=(*table.columns[:place], column, *table.columns[place:]))


def renamed(table: Table, index: int, name: str) -> Table:
    name = " ".join(name.split())
    if not name or any(fold(other.name) == fold(name) for k, other in enumerate(table.columns) if k != index):
        raise UserError(_("A column needs a name that no other column has."))
    return table.with_column(index, replace(table.columns[index], name=name))


def without_column(table: Table, index: int) -> Table:
    if len(table.columns) == 1:
        raise UserError(_("A table needs at least one column."))
    return table.with_column(index, None)


def is_whole_table(text: str) -> bool:
    """Pasted text is a table of its own if it has several rows and columns, and names on top."""
    records = split_text(text).records
    first, second = next(records, None), next(records, None)
    if not first or not second:
        return False
    names = " > ".join(first[1]).split(ARROW)
    return not any(map(is_number, names)) and (len(names) > 1 or len(second[1]) > 1)


def with_pasted(table: Table, row: int, column: int, text: str) -> Table:
    """Cells from a spreadsheet, with their top left corner at this cell."""
    if "\t" in text:
        block = [cells for _line, cells in split_text(text).records]
    else:
        block = [[line] for line in text.strip("\r\n").splitlines()]
        if any(line[0].count(",") > 1 or ", " in line[0] or ";" in line[0] for line in block):
            block = [cells for _line, cells in split_text(text.replace(ARROW, ",")).records]
    if not block:
        raise UserError(_("There is nothing to paste. Copy some cells first."))
    width = max(map(len, block))
    if column + width > len(table.columns):
        message = _("The copied cells need {width} columns. Add columns first, or copy their names too.")
        raise UserError(message.format(width=width))
    padded = [cells + [""] * (width - len(cells)) for cells in block]
    return _with_block(table, row, column, padded)


def _with_block(table: Table, row: int, column: int, block: list[list[str]]) -> Table:
    """A number like 1,234 is read as its neighbours in the block show, or else as the language writes."""
    cells = Cells.of([cell.strip() for cells in block for cell in cells])
    shown = shown_marks(cells)
    if len(shown) == 1:
        return table.with_cells(row, column, block, shown.pop())
    if found := next(doubtful(cells, "," if decimal_mark() == "." else "."), None):
        raise ambiguous(found[1], decimal_mark())
    return table.with_cells(row, column, block, decimal_mark())


def with_kind(table: Table, name: str, kind: str) -> Table:
    """A column that was made text is left out, and one that was made anything else is used."""
    table, role = table.with_reading(name, kind=kind), table.column(name).role
    return table if role == "output" else table.with_role(name, "auto" if kind == "text" else "input")


def with_gap(table: Table, name: str, word: str, is_gap: bool) -> Table:
    column = table.column(name)
    gaps = dict.fromkeys([*(column.reading.gaps or ()), *column.meaning.gaps, word])
    kept = tuple(gap for gap in gaps if gap and (is_gap or gap != word))
    return table.with_reading(name, gaps=kept, strays_are_gaps=False)
