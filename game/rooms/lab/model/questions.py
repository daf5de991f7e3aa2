"""What a column leaves in doubt, put to the user with the possible answers."""

import re
from shlex import quote
from typing import NamedTuple

from game.tables.meaning import Meaning
from game.tables.origin import Refusal
from game.tables.table import Table, TableColumn
from game.text.language import N_, _, short
from game.text.numbers import decimal_mark


class Answer(NamedTuple):
    """The untranslated words on its button, the column as it then is, and its option on the command line."""

    label: str
    column: TableColumn
    option: str


class ColumnQuestion(Refusal):
    """`cell` is the row and the place of the column."""

    def __init__(self, message: str, cell: tuple[int, int], answers: list[Answer]) -> None:
        super().__init__(message, *(answer.option for answer in answers))
        self.cell, self.answers = cell, answers


def _about_a_mark(column: TableColumn, cell: str) -> tuple[str, list[Answer]]:
    match = re.search(r"\d+([.,])\d+", cell)
    digits, mark = (match[0], match[1]) if match else (cell, ".")
    other, words = ",."[mark == ","], {".": "point", ",": "comma"}
    small, large = f"{digits}0".replace(mark, decimal_mark()), digits.replace(mark, "")
    message = _("“{text}” could be {small} or {large}.").format(
        text=cell, small=small[:-1] if mark != decimal_mark() else small, large=large
    )
    return message, [
        Answer(N_("It has decimals"), column.read_as(mark=mark), f"--decimal {words[mark]}"),
        Answer(N_("It has thousands"), column.read_as(mark=other), f"--decimal {words[other]}"),
    ]


def question_about(table: Table, column: TableColumn) -> ColumnQuestion | None:
    meaning, name = column.meaning, quote(column.name)
    if not (doubt := meaning.doubt):
        return None
    cell = short(column.cells[doubt.row], 40)
    if doubt.about == "mark":
        message, answers = _about_a_mark(column, cell)
    elif doubt.about == "order":
        message = _("“{text}” could begin with the day or with the month.").format(text=cell)
        answers = [
            Answer(N_("The day comes first"), column.read_as(day_first=True), "--date-order day"),
            Answer(N_("The month comes first"), column.read_as(day_first=False), "--date-order month"),
        ]
    else:
        message = _("“{text}” is not a date.") if meaning.kind == "date" else _("“{text}” is not a number.")
        if doubt.about == "units":
            message = _("“{text}” is in another unit. The column mixes {units}.")
        message = message.format(text=cell, units=", ".join(doubt.units[:5]))
        answers = [
            Answer(
                N_("Such cells are gaps"), column.read_as(strays_are_gaps=True), f"--strays-are-gaps {name}"
            ),
            Answer(N_("It holds categories"), column.read_as(kind="category"), f"--categories {name}"),
        ]
    if column.role != "output":
        answers.append(Answer(N_("Leave the column out"), column.with_role("ignored"), f"--leave-out {name}"))
    place = _("Row {row}, column “{column}”:").format(
        row=table.lines[doubt.row], column=short(column.name, 40)
    )
    return ColumnQuestion(f"{place} {message}", (doubt.row, table.index(column.name)), answers)


def certain_meaning(table: Table, column: TableColumn) -> Meaning:
    """The column's meaning, unless there is a question to ask first."""
    if question := question_about(table, column):
        raise question
    return column.meaning
