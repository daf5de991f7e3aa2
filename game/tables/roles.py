"""Which column is the target, and which columns are better left out."""

import re

import numpy as np

from game.tables.dates import run_one_way
from game.tables.guessing import COUNTS_ROWS, ODD_FORM
from game.tables.meaning import Meaning
from game.tables.table import Table, TableColumn
from game.text.language import N_

_REMARKS = re.compile(
    r"(?i)(remark|note|nota|comment(aire|ario)?|remarque|source|fuente|quelle)s?|(be|an)merkung(en)?|notiz(en)?"
    r"|kommentare?"
)
EMPTY, ROW_NUMBERS, DATES, SAME = N_("mostly empty"), N_("row numbers"), N_("dates"), N_("always the same")


def _why_unsuitable(column: TableColumn, least_filled: float) -> str:
    meaning = column.meaning
    if column.reading.left_out:
        return column.reading.left_out
    if meaning.doubt and meaning.doubt.about in ("stray", "units") and meaning.kind == "number":
        return ""
    if not len(meaning.known) or len(meaning.known) < least_filled * len(meaning.values):
        return EMPTY
    if meaning.is_id:
        return ROW_NUMBERS if meaning.reason == COUNTS_ROWS else N_("ids")
    if meaning.kind == "date":
        return "" if meaning.is_clock or column.reading.kind or run_one_way(meaning.known) else DATES
    if meaning.kind == "text":
        return N_("text") if meaning.reason == ODD_FORM else N_("names")
    return SAME if len(meaning.spellings) == 1 else ""


def left_out(table: Table, fills_gaps: bool = True) -> dict[str, str]:
    """The `auto` columns that make no good input, each with a short, untranslated reason.
    Dates or row numbers are used after all where nothing else is left."""
    reasons = {
        c.name: _why_unsuitable(c, 0.3 if fills_gaps else 0.5) for c in table.columns if c.role == "auto"
    }
    if all(reasons.values()) and not any(column.role == "input" for column in table.columns):
        spare = [name for kind in (DATES, ROW_NUMBERS) for name, reason in reasons.items() if reason == kind]
        # The first column of a table without names is only thought to hold ids.
        spare += [name for name, reason in reasons.items() if (name, reason) == ("column 1", "ids")]
        reasons |= dict.fromkeys(spare[:1], "")
    return {name: reason for name, reason in reasons.items() if reason}


def looks_like_classes(meaning: Meaning) -> bool:
    """Words, or a few whole numbers that keep coming back."""
    if meaning.kind != "number":
        return meaning.kind != "date"
    numbers = meaning.known
    if (numbers[:200] % 1).any():
        return False
    values = np.unique(numbers)
    if (values % 1).any() or len(values) < 2:
        return False
    in_a_row = np.ptp(values) + 1 == len(values) and values[0] in (0, 1)
    return len(values) == 2 < len(numbers) or len(values) <= min(12 if in_a_row else 7, len(numbers) / 5)


def with_target(table: Table) -> Table:
    """The last column, unless there is nothing in it to predict."""

    def suits(column: TableColumn) -> bool:
        meaning = column.meaning
        is_remarks = _REMARKS.fullmatch(column.name) and meaning.kind != "number"
        objection = _why_unsuitable(column, 0.5)
        # In a table of x and y, either may go up in steps of one.
        counts = objection == ROW_NUMBERS and len(table.columns) == 2
        return not (is_remarks or meaning.kind == "date" or meaning.is_constant) and (counts or not objection)

    first, last = table.columns[0], table.columns[-1]
    target = next(filter(suits, reversed(table.columns)), last)
    why = N_("It is the last column.")
    if target is not last:
        why = N_("It is the last column with something to predict.")
        is_label = last.meaning.is_constant and not looks_like_classes(target.meaning)
        if is_label and suits(first) and looks_like_classes(first.meaning):
            target, why = first, N_("It holds classes, and the last column is always the same.")
    return table.with_outputs([target.name]).with_origin(why_target=why)
