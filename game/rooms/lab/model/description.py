"""How a table was read, in words. The window and the command line show the same."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.fields import CYCLES
from game.tables import roles
from game.tables.cells import visible
from game.tables.guessing import ARE_DATES
from game.tables.numeric import ARE_NUMBERS
from game.tables.origin import Origin, Skipped
from game.tables.table import Table, TableColumn
from game.text.language import N_, _, ngettext, short
from game.text.numbers import whole

KINDS = {
    "number": N_("numbers"),
    "category": N_("categories"),
    "date": N_("dates"),
    "id": N_("ids"),
    "text": N_("text"),
}
SKIPS = {
    "title": N_("above the table"),
    "header": N_("more header"),
    "note": N_("a note"),
    "ragged": N_("ragged"),
    "total": N_("a summary"),
    "footer": N_("below the table"),
}
_WHY_LEFT_OUT = {
    roles.EMPTY: N_("Most of it is gaps."),
    roles.DATES: N_("The dates are in no order, so this is no series over time."),
    roles.SAME: N_("It is always the same."),
}
_OBVIOUS = (ARE_NUMBERS, ARE_DATES)


class ColumnDescription(NamedTuple):
    role: str
    kind: str
    words: str
    examples: str


def _listed(words: list[str], most: int = 4, between: str = ", ") -> str:
    return between.join([*(short(word, 16) for word in words[:most]), *["…"] * (len(words) > most)])


def kind_of(column: TableColumn) -> str:
    return "id" if column.meaning.is_id else column.meaning.kind


def _about_values(column: TableColumn) -> Iterator[str]:
    meaning = column.meaning
    if meaning.kind == "category":
        if merged := [" = ".join(group[:3]) for group in meaning.spellings.values() if len(group) > 1]:
            yield _("Merged: {spellings}.").format(spellings=short(", ".join(merged), 50))
        if not meaning.merges:
            yield _("Letter case tells them apart.")
    if meaning.unit:
        yield _("The unit is {unit}.").format(unit=meaning.unit)
    if meaning.mark == ",":
        yield _("A comma begins the decimals.")
    elif meaning.mark and "," in column.cells.text:
        yield _("Commas part the thousands.")
    if meaning.day_first is not None:
        yield _("The day comes first.") if meaning.day_first else _("The month comes first.")


def _about_gaps(column: TableColumn, fill: str) -> str:
    gaps = column.meaning.gaps
    count, words = sum(gaps.values()), _listed([word if visible(word) else _("empty") for word in gaps], 3)
    if fill:
        text = ngettext(
            "{count} gap ({words}) becomes {fill}.", "{count} gaps ({words}) become {fill}.", count
        )
    else:
        text = ngettext("{count} gap ({words}).", "{count} gaps ({words}).", count)
    return text.format(count=whole(count), words=words, fill=short(fill, 18)) if count else ""


def role_of(column: TableColumn, left_out: dict[str, str]) -> str:
    return "ignored" if column.name in left_out else "input" if column.role == "auto" else column.role


def _first_cells(column: TableColumn) -> list[str]:
    """People know their table by its first rows."""
    cells = list(filter(None, column.cells.part(0, 60).tolist())) or column.cells.sample(4)
    return list(dict.fromkeys(cells))[:4]


def describe_column(column: TableColumn, left_out: dict[str, str], split: Split | None) -> ColumnDescription:
    meaning, inputs = column.meaning, split.data.inputs if split else ()
    place = next((k for k, field in enumerate(inputs) if field.name == column.name), None)
    fill, details = "", list(_about_values(column))
    if split and place is not None:
        field = inputs[place]
        fill = field.show(split.fills[place]) if split.data.gaps and meaning.gaps else ""
        if field.cycles:
            parts = ", ".join([_("time"), *(_(CYCLES[cycle][1]) for cycle in field.cycles)])
            details.append(_("The network is told: {parts}.").format(parts=parts))
    if split and column.role == "output" and meaning.kind == "number" and split.data.classifies:
        details.append(_("Each value is learned as a class."))
    role, kind, reason = role_of(column, left_out), kind_of(column), meaning.reason
    if kind == "id" and role != "ignored":
        kind, reason = meaning.kind, N_("It looks like an id, and is used all the same.")
    reason = _WHY_LEFT_OUT.get(left_out.get(column.name, ""), reason)
    details = list(filter(None, [_about_gaps(column, fill), *details]))
    # What goes without saying would push the rest out of sight.
    words = " ".join(details if details and reason in _OBVIOUS else [_(reason), *details])
    examples = list(meaning.spellings) if kind == "category" else _first_cells(column)
    return ColumnDescription(role, kind, words, _listed(examples, 4, " · "))


def header_words(origin: Origin) -> str:
    if origin.header is None:
        return ""
    return (
        _("The names are in row {row}.").format(row=origin.header)
        if origin.header
        else _("No row names the columns.")
    )


def target_words(table: Table) -> str:
    names = _listed([table.columns[place].name for place in table.outputs])
    return (
        f"{_('The target is “{name}”.').format(name=names)} {_(table.origin.why_target)}".strip()
        if names
        else ""
    )


def skipped_words(skipped: tuple[Skipped, ...]) -> Iterator[str]:
    for why, group in [(why, list(group)) for why, group in groupby(skipped, lambda line: line.why)][:8]:
        words = ngettext(
            "Row {row} is skipped ({why}): {text}",
            "{count} rows are skipped ({why}), from row {row}: {text}",
            len(group),
        )
        yield words.format(
            row=group[0].line, count=whole(len(group)), why=_(SKIPS[why]), text=short(group[0].text, 50)
        )


def in_lines(table: Table, split: Split) -> Iterator[str]:
    """Neighbouring columns of which the same is said share a line."""
    origin, names = table.origin, {"input": _("input"), "output": _("output"), "ignored": _("left out")}
    if origin.sheet:
        others = _listed([name for name in origin.sheets if name != origin.sheet], 8)
        offer = _("--sheet chooses another: {sheets}.").format(sheets=others) if others else ""
        yield f"{_('The sheet is “{sheet}”.').format(sheet=origin.sheet)} {offer}".strip()
    yield from filter(None, [header_words(origin), *skipped_words(origin.skipped), target_words(table)])

    def describe(column: TableColumn) -> str:
        role, kind, words, examples = describe_column(column, split.data.left_out, split)
        listed = f" ({examples})" if kind == "category" else ""
        return f"{names[role]}, {_(KINDS[kind])}{listed}. {words}"

    for words, group in groupby(table.columns, describe):
        columns = [short(column.name, 30) for column in group]
        yield f"{', '.join(columns if len(columns) <= 6 else [*columns[:2], '…', columns[-1]])}: {words}"
