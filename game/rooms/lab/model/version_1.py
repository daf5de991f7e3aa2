"""Opening experiments of version 1, which did not record how their columns were read.

The rules of that version are applied once and written down, so that training goes on exactly as it did.
"""

import re
from itertools import takewhile
from typing import Any

import msgspec
import numpy as np

from game.tables import roles
from game.tables.amounts import Scan
from game.tables.cells import Cells, fold
from game.tables.meaning import DATE_NAME, ID_NAME, PEOPLE_NAME, Reading
from game.tables.origin import Skipped
from game.tables.table import ColumnRole, Table, TableColumn
from game.tables.totals import TOTAL_WORD

_COUNTER = re.compile(
    r"(?i)(index|idx|row|rowid|rownames|key|n°|nº|num|number|nummer|serial|sample|subject|patient|record|case"
    r"|participant|student|customer|obs|observation|lfd\.?|pos\.?|zeile|entry|item|person|pupil|schüler"
    r"|proband|teilnehmer|respondent|num[eé]ro|número)([\W_]?(id|number))?"
)
_DATE = re.compile(
    r"\d\d?:\d\d|\d{1,4}([-/.])(\d\d?|[^\W\d]{3,9})\1\d{1,4}\b|\d{4}-\d\d$|.*[^\W\d]{3}.*\b\d\d?,? \d{4}$"
)
_FEW_CATEGORIES = 50


class _Column(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    role: ColumnRole
    categories: tuple[str, ...] | None
    cells: list[str]
    unit: str = ""


def _was_left_out(column: TableColumn, filled: list[str]) -> bool:
    name, count, meaning = column.name, len(filled), column.meaning
    if not count or 2 * count < len(column.cells):
        return True
    is_counter = _COUNTER.fullmatch(name)
    if meaning.kind == "number":
        numbers = meaning.known
        distinct = len(np.unique(numbers))
        if is_counter:
            return bool(distinct == len(numbers) == np.ptp(numbers) + 1)
        is_id = (
            ID_NAME.search(name)
            and not (numbers % 1).any()
            and distinct > min(len(numbers) / 2, _FEW_CATEGORIES)
        )
        return bool(is_id or (DATE_NAME.search(name) and numbers.min() > 10_000))
    distinct = len(meaning.spellings) or count
    return bool(
        ((is_counter or ID_NAME.search(name)) and distinct > count / 2)
        or 2 * sum(bool(_DATE.match(word[:40])) for word in filled[:20]) > len(filled[:20])
        or distinct > min(_FEW_CATEGORIES, max(4, count / (5 if PEOPLE_NAME.fullmatch(name) else 2)))
        or distinct == count > 3
        or distinct == 1
    )


def _as_it_was_read(old: _Column, classes: bool) -> tuple[TableColumn, bool]:
    """And whether it was left out. `classes` is for a target that was learned as classes."""
    cells, filled = Cells.of(old.cells), list(filter(None, old.cells))
    reading = Reading("category", gaps=(), merges=True, listed=old.categories or ())
    has_numbers = 2 * np.count_nonzero(~np.isnan(Scan.of(cells, ".").plain)) >= len(filled)
    # Classes such as 01 kept their spelling.
    if old.categories is None and has_numbers and not (classes and re.search(r"\x000\d", cells.text)):
        reading = Reading("number", ".", gaps=(), unit=old.unit)
    column = TableColumn(old.name, cells, old.role, reading)
    is_left_out = old.role == "auto" and _was_left_out(column, filled)
    if is_left_out or old.role == "ignored" or not filled:
        kind = None if old.categories is None else "category"
        column = column.read_as(kind=kind, gaps=None, merges=None)
    return column, is_left_out


def _totals(labels: list[str]) -> int:
    def is_total(label: str) -> bool:
        return bool(TOTAL_WORD.fullmatch(fold(label).rstrip(":"))) and labels.count(label) == 1

    return len(list(takewhile(is_total, reversed(labels))))


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    olds, trained = msgspec.convert(content["columns"], list[_Column]), content.get("trained")
    classes = {field["name"] for field in trained["outputs"] if field.get("categories")} if trained else set()
    read = [_as_it_was_read(old, old.name in classes) for old in olds]
    columns, rows = [column for column, _is_left_out in read], len(olds[0].cells)
    still_left_out = roles.left_out(Table.of(columns), fills_gaps=False)
    kept = rows - _totals(olds[0].cells)
    saved = []
    for old, (column, is_left_out) in zip(olds, read, strict=True):
        reading, role = column.reading, column.role
        if reading.kind == "category" and kept < rows:
            reading = reading.but(listed=tuple(column.meaning.spellings))
        # Without its total, a column may be judged otherwise.
        if is_left_out and (old.name not in still_left_out or kept < rows):
            role = "ignored"
        cells = msgspec.Raw(msgspec.json.encode(old.cells[: len(old.cells) - rows + kept]))
        saved.append({"name": old.name, "role": role, "reading": reading, "cells": cells})
    units = {old.name: old.unit for old in olds}
    for field in trained["inputs"] + trained["outputs"] if trained else ():
        field["unit"] = "" if field.get("categories") else units.get(field["name"], "")
    lines = (", ".join(old.cells[row] for old in olds if old.cells[row]) for row in range(kept, rows))
    return content | {
        "columns": saved,
        "settings": content["settings"] and content["settings"] | {"gaps": "drop"},
        "skipped": [Skipped(line, "total", text[:200]) for line, text in enumerate(lines, kept + 2)],
    }
