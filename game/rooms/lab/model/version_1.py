"""Opening experiments of version 1, which did not record how their columns were read.

The rules of that version are applied once and written down, so that training goes on exactly as it did.
"""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal

import msgspec
import numpy as np

from game.tables.cells import Cells, fold
from game.tables.guessing import DATE_NAME, ID_NAME, PEOPLE_NAME
from game.tables.meaning import Reading
from game.tables.origin import Skipped
from game.tables.quantities import Scan
from game.tables.roles import looks_like_classes
from game.tables.table import ColumnRole, TableColumn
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


def _why_left_out(column: TableColumn, filled: list[str]) -> Literal["", "ids", "names", "dates"]:
    """Besides being mostly empty or always the same, which still holds."""
    name, count, meaning = column.name, len(filled), column.meaning
    is_counter, is_id = _COUNTER.fullmatch(name), ID_NAME.search(name)
    if meaning.kind == "number":
        numbers = meaning.known
        distinct = len(np.unique(numbers))
        is_varied = not (numbers % 1).any() and distinct > min(len(numbers) / 2, _FEW_CATEGORIES)
        if distinct == len(numbers) == np.ptp(numbers) + 1 if is_counter else is_id and is_varied:
            return "ids"
        return "dates" if DATE_NAME.search(name) and numbers.min() > 10_000 else ""
    distinct = len(meaning.spellings) or count
    if (is_counter or is_id) and distinct > count / 2:
        return "ids"
    if 2 * sum(bool(_DATE.match(word[:40])) for word in filled[:20]) > len(filled[:20]):
        return "dates"
    most = min(_FEW_CATEGORIES, max(4, count / (5 if PEOPLE_NAME.fullmatch(name) else 2)))
    return "names" if distinct > most or distinct == count > 3 else ""


def _as_it_was_read(old: _Column, task: str | None) -> TableColumn:
    cells, filled = Cells.of(old.cells), list(filter(None, old.cells))
    as_words = Reading("category", gaps=(), merges=True, listed=old.categories or (), keeps_invisible=True)
    column = TableColumn(old.name, cells, old.role, as_words)
    if old.categories is None and 2 * np.count_nonzero(~np.isnan(Scan.of(cells, ".").plain)) >= len(filled):
        as_numbers = replace(column, reading=Reading("number", ".", gaps=(), unit=old.unit))
        # Classes such as 01 kept their spelling.
        is_spelt = old.role == "output" and re.search(r"\x000\d", cells.text)
        if not (is_spelt and (task == "classification" if task else looks_like_classes(as_numbers.meaning))):
            column = as_numbers
    if not filled:
        return column.read_as(kind=None if old.categories is None else "category", gaps=None)
    if old.role == "auto" and 2 * len(filled) >= len(cells) and (reason := _why_left_out(column, filled)):
        return column.read_as(kind=None, gaps=None, left_out=reason)
    return column


def _totals(labels: list[str]) -> int:
    def is_total(label: str) -> bool:
        return bool(TOTAL_WORD.fullmatch(fold(label).rstrip(":"))) and labels.count(label) == 1

    return len(list(takewhile(is_total, reversed(labels))))


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    olds, trained = msgspec.convert(content["columns"], list[_Column]), content.get("trained")
    rows, settings = len(olds[0].cells), content["settings"]
    kept, saved = rows - _totals(olds[0].cells), []
    for old in olds:
        column = _as_it_was_read(old, settings and settings.get("task"))
        reading = column.reading
        if reading.kind == "category" and kept < rows:
            reading = reading.but(listed=tuple(column.meaning.spellings))
        cells = msgspec.Raw(msgspec.json.encode(old.cells[: len(old.cells) - rows + kept]))
        saved.append({"name": old.name, "role": old.role, "reading": reading, "cells": cells})
    units = {old.name: old.unit for old in olds}
    for field in trained["inputs"] + trained["outputs"] if trained else ():
        field["unit"] = "" if field.get("categories") else units.get(field["name"], "")
    lines = (", ".join(old.cells[row] for old in olds if old.cells[row]) for row in range(kept, rows))
    return content | {
        "columns": saved,
        "settings": settings and settings | {"gaps": "drop"},
        "skipped": [Skipped(line, "total", text[:200]) for line, text in enumerate(lines, kept + 2)],
    }
