"""Worksheets and answer keys as one HTML file each, which any browser prints a lesson to a page."""

from collections.abc import Mapping
from html import escape

from game.resources import ASSETS
from game.rooms.lessons.commands.network_svg import network_html
from game.rooms.lessons.model.lesson import Lesson, OwnLesson
from game.rooms.lessons.model.worksheet import PaperExercise, TableCell, exercises, rules
from game.text.language import _, current_language

# A table with more lines than this and one column stands in two halves, side by side.
_LONGEST_TABLE = 14


def document(lessons: Mapping[str, Lesson], with_answers: bool) -> str:
    """`lessons` are by their number in the course, which a teacher's own lesson lacks."""
    style = (ASSETS / "worksheet.css").read_text(encoding="utf-8")
    title = _("Answer key") if with_answers else _("Worksheets")
    pages = "\n".join(_page(key, lesson, with_answers) for key, lesson in lessons.items())
    return (
        f'<!doctype html>\n<html lang="{current_language()}">\n<meta charset="utf-8">\n'
        f"<title>Neuron Park: {escape(title)}</title>\n<style>\n{style}</style>\n{pages}\n</html>\n"
    )


def _page(key: str, lesson: Lesson, with_answers: bool) -> str:
    if with_answers:
        corner = f'<b class="stamp">{escape(_("Answer key"))}</b>'
    else:
        corner = f'{escape(_("Name"))} <span class="blank"></span>'
    number = "" if isinstance(lesson, OwnLesson) else f"{key} "
    made = exercises(lesson)
    tasks = (_exercise(each, f"{k}. " * (len(made) > 1), with_answers) for k, each in enumerate(made, 1))
    moral = escape(lesson.worded(lesson.moral)) if with_answers else '<span class="blank line"></span>'
    listed = "".join(f"<li>{escape(rule)}</li>" for rule in rules(lesson))
    closing = f'<p class="closing"><b>{escape(_("What does this lesson show?"))}</b> {moral}</p>'
    return (
        f'<section class="{"key" if with_answers else "sheet"}"><p class="corner">{corner}</p>'
        f"<h1>{escape(number + lesson.worded(lesson.title))}</h1><p>{escape(lesson.worded(lesson.story))}</p>"
        f'{network_html(lesson)}<ul class="rules">{listed}</ul>'
        f"{''.join(tasks)}{closing if lesson.moral else ''}</section>"
    )


def _exercise(exercise: PaperExercise, number: str, with_answers: bool) -> str:
    heads = "<tr><th></th>" + "".join(f"<th>{escape(head)}</th>" for head in exercise.heads) + "</tr>"
    rows = [
        f"<tr><th>{escape(line.label)}</th>{''.join(_cell(cell, with_answers) for cell in line.cells)}</tr>"
        for line in exercise.lines
    ]
    if len(exercise.heads) == 1 and len(rows) > _LONGEST_TABLE:
        halves = rows[: (len(rows) + 1) // 2], rows[(len(rows) + 1) // 2 :]
        table = " ".join(f'<table class="sums half">{"".join(half)}</table>' for half in halves)
    else:
        table = f'<table class="sums">{heads}{"".join(rows)}</table>'
    answer = f"<b>{escape(exercise.answer)}</b>" if with_answers else '<span class="blank line"></span>'
    question = f"<p>{escape(exercise.question)} {answer}</p>" if exercise.question else ""
    return f'<div class="exercise"><p><b>{number}</b>{escape(exercise.task)}</p>{table}{question}</div>'


def _cell(cell: TableCell, with_answers: bool) -> str:
    if not (cell.given or with_answers):
        return '<td class="open"></td>'
    working = f"<small>{escape(cell.working)}</small> " if cell.working else ""
    answer = escape(cell.answer) if cell.given else f"<b>{escape(cell.answer)}</b>"
    return f'<td class="{"given" if cell.given else "answer"}">{working}{answer}</td>'
