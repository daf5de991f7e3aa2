"""The options that say how to read a table, and refusals that name them."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from game.errors import UserError
from game.rooms.lab.model.editing import with_gap
from game.tables.origin import Hints, Refusal
from game.tables.table import Table
from game.text.language import N_, _

# Each names columns: its help, and what it changes in their reading.
_READINGS: dict[str, tuple[str, dict[str, object]]] = {
    "categories": (
        N_("read this column as categories, even its numbers; may be repeated"),
        {"kind": "category"},
    ),
    "numbers": (N_("read this column as numbers; may be repeated"), {"kind": "number"}),
    "dates": (N_("read this column as dates; may be repeated"), {"kind": "date"}),
    "strays_are_gaps": (
        N_("in this column, what is no number or date is a gap; may be repeated"),
        {"strays_are_gaps": True},
    ),
    "keep_case": (
        N_("in this column, letter case tells categories apart; may be repeated"),
        {"merges": False},
    ),
    "merge_case": (N_("in this column, letter case makes no difference; may be repeated"), {"merges": True}),
}


def add_repeated(parser: argparse.ArgumentParser, name: str, help: str, metavar: str = "COLUMN") -> None:
    parser.add_argument(name, action="append", default=[], metavar=metavar, help=help)


def add_file_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--sheet", metavar="NAME", help=_("the workbook's sheet to read"))
    add("--header", type=int, metavar="ROW", help=_("the row that names the columns, or 0 for none"))
    add("--encoding", metavar="NAME", help=_("the text's encoding, such as cp1251"))
    add("--skip-ragged", action="store_true", help=_("skip rows with too few or too many cells"))
    add("--keep-rows", action="store_true", help=_("keep rows that look like totals, notes or units"))
    add("--decimal", choices=("point", "comma"), help=_("the decimal mark, for numbers like 1,234"))
    add("--date-order", choices=("day", "month"), help=_("what comes first in dates like 01/02/2024"))


def add_column_options(parser: argparse.ArgumentParser) -> None:
    for name, (help, _changes) in _READINGS.items():
        add_repeated(parser, f"--{name.replace('_', '-')}", _(help))
    add_repeated(parser, "--gap", _("this word is a gap in every column; may be repeated"), "WORD")
    add_repeated(parser, "--not-gap", _("this word is a value in every column; may be repeated"), "WORD")


def hints_of(options: argparse.Namespace) -> Hints:
    return Hints(options.sheet, options.header, options.encoding, options.skip_ragged, options.keep_rows)


def with_file_options(table: Table, options: argparse.Namespace) -> Table:
    changes: dict[str, object] = {}
    if options.decimal:
        changes["mark"] = "." if options.decimal == "point" else ","
    if options.date_order:
        changes["day_first"] = options.date_order == "day"
    for column in table.columns if changes else ():
        table = table.with_reading(column.name, **changes)
    return table


def with_column_options(table: Table, options: argparse.Namespace) -> Table:
    for option, (_help, changes) in _READINGS.items():
        for name in getattr(options, option):
            table = table.with_reading(name, **changes)
    for words, is_gap in ((options.gap, True), (options.not_gap, False)):
        for word in words:
            for column in [column for column in table.columns if word in column.cells.text]:
                table = with_gap(table, column.name, word, is_gap)
    return table


@contextmanager
def naming_options() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if not refusal.options:
            raise
        way = _("To go on, add {options}").format(options=f" {_('or')} ".join(refusal.options))
        raise UserError(f"{refusal} {way}") from refusal
