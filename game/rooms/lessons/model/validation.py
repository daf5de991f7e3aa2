"""Whether a lesson can be played to its end: its parts fit, its answers are exact, its tasks solvable."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar, get_args

import numpy as np

from game.rooms.lessons.model.lesson import (
    BIAS_NAME,
    Compare,
    Edit,
    Knob,
    Lesson,
    Nudge,
    Predict,
    Task,
    Train,
    Watch,
    Weight,
)
from game.rooms.lessons.model.narration import asked
from game.rooms.lessons.model.solver import MOST_SETTINGS, WeightRange, solutions
from game.rooms.lessons.model.working import EPSILON, all_rounds, asked_in, repeat, walk_through
from game.storage.problems import Problem, field_problems, suggestion
from game.text.language import _
from game.text.numbers import plain, whole

T = TypeVar("T")

MOST_REPEATS = 300
LARGEST_SHOWN = 100_000
# From 1,000 on, a typed comma or full stop could mean two things.
LARGEST_ASKED = 1000


def table_problems(table: dict[str, object]) -> list[Problem]:
    """Misspelt fields and wrong types, with advice on two slips that `[[tasks]]` invites."""
    absent = set(Lesson.__struct_fields__) - set(table)

    def explained(problem: Problem) -> Problem:
        task, _dot, field = problem.field.partition(".")
        if re.fullmatch(r"tasks\[\d+]", task):
            if field in absent:
                return Problem(problem.field, _("Move this above the first [[tasks]] line."))
            if not field and "`kind`" in problem.cause:
                kinds = [kind.__struct_config__.tag for kind in get_args(Task)]
                return Problem(f"{task}.kind", f"{_('This field is missing.')} {suggestion('', kinds)}")
        return problem

    return list(map(explained, field_problems(table, Lesson)))


def lesson_problems(lesson: Lesson) -> list[Problem]:
    problems = list(_shapes(lesson))
    shapes_fit = not problems
    for field, task in _numbered("tasks", lesson.tasks):
        found = list(_references(lesson, task))
        if shapes_fit and not found:
            with np.errstate(all="ignore"):
                found = list(_solvability(lesson, task))
        problems += [Problem(f"{field}.{inner}".removesuffix("."), cause) for inner, cause in found]
    return problems


def _numbered(field: str, items: Iterable[T]) -> Iterator[tuple[str, T]]:
    """Each item of a list with its own field, such as `rounds[1]`."""
    return ((f"{field}[{number}]", item) for number, item in enumerate(items, 1))


def _count(field: str, numbers: list[float], needed: int, words: str) -> Iterator[Problem]:
    if len(numbers) != needed:
        yield Problem(field, words.format(needed=needed, found=len(numbers)))


def _shapes(lesson: Lesson) -> Iterator[Problem]:
    taken = set()
    for place in lesson.places():
        column, name = place.column, lesson.node(place).name
        field = (f"layers[{column}]" if column else "inputs") + f"[{place.row + 1}]"
        if name in taken or name == BIAS_NAME:
            yield Problem(f"{field}.name", _("The name “{name}” is taken.").format(name=name))
        if name:
            taken.add(name)
        elif column in (0, lesson.last):
            yield Problem(f"{field}.name", _("Every input and output needs a name."))
        if column:
            words = _("This needs one weight for each node before it: {needed}, not {found}.")
            weights = lesson.layers[column - 1][place.row].weights
            yield from _count(f"{field}.weights", weights, lesson.sizes[column - 1], words)
    for field, round in _numbered("rounds", lesson.rounds):
        words = _("This needs one number for each input: {needed}, not {found}.")
        yield from _count(f"{field}.inputs", round.inputs, lesson.sizes[0], words)
        words = _("This needs one number for each output: {needed}, not {found}.")
        yield from _count(f"{field}.targets", round.targets, lesson.sizes[-1], words)


def _among(field: str, name: str, known: list[str], words: str) -> Iterator[Problem]:
    known = list(filter(None, known))
    if name not in known:
        advice = suggestion(name, known) if known else ""
        yield Problem(field, f"{words.format(name=name)} {advice}".strip())


def _names(lesson: Lesson, columns: range) -> list[str]:
    return [lesson.node(place).name for place in lesson.places() if place.column in columns]


def _node(lesson: Lesson, field: str, name: str) -> Iterator[Problem]:
    words = _("No middle or output node is called “{name}”.")
    return _among(field, name, _names(lesson, range(1, lesson.last + 1)), words)


def _middle_node(lesson: Lesson, field: str, name: str) -> Iterator[Problem]:
    words = _("No middle node is called “{name}”.")
    return _among(field, name, _names(lesson, range(1, lesson.last)), words)


def _weight(lesson: Lesson, field: str, weight: Weight) -> Iterator[Problem]:
    if unknown := list(_node(lesson, f"{field}.to", weight.end)):
        yield from unknown
        return
    end = lesson.place(weight.end)
    if weight.start != BIAS_NAME:
        words = _("No node in the layer before is called “{name}”.")
        before = _names(lesson, range(end.column - 1, end.column))
        yield from _among(f"{field}.from", weight.start, before, words)
    elif not lesson.has_bias(end):
        yield Problem(f"{field}.from", _("“{name}” has no bias. Give it bias = 0.").format(name=weight.end))


def _round(lesson: Lesson, field: str, number: int) -> Iterator[Problem]:
    if number > len(lesson.rounds):
        words = _("There is no round {number}: the last is {last}.")
        yield Problem(field, words.format(number=number, last=len(lesson.rounds)))


def _references(lesson: Lesson, task: Task) -> Iterator[Problem]:
    if isinstance(task, Watch):
        for field, number in _numbered("rounds", task.rounds):
            yield from _round(lesson, field, number)
        if not task.rate and (task.keep or (isinstance(task, Predict) and task.updates)):
            yield Problem("rate", _("“keep” and “updates” need a learning rate."))
    if isinstance(task, Predict):
        if task.retry and not (task.rate and (task.values or task.errors)):
            yield Problem("retry", _("“retry” needs a learning rate, and “values” or “errors” to ask for."))
        if not (task.values or task.errors or task.blames or task.updates):
            yield Problem("", _("This asks nothing. Give it “values”, “errors”, “blames” or “updates”."))
        for field, name in (*_numbered("values", task.values), *_numbered("errors", task.errors)):
            yield from _node(lesson, field, name)
        for field, weight in (*_numbered("blames", task.blames), *_numbered("updates", task.updates)):
            yield from _weight(lesson, field, weight)
    elif isinstance(task, Edit):
        for field, knob in _numbered("change", task.change):
            yield from _weight(lesson, field, knob)
        if len({(knob.start, knob.end) for knob in task.change}) < len(task.change):
            yield Problem("change", _("The same weight is listed twice."))
    elif isinstance(task, Compare):
        yield from _weight(lesson, "change", task.change)
        yield from _round(lesson, "round", task.round)
        for field, name in _numbered("nodes", task.nodes):
            yield from _middle_node(lesson, field, name)
        if task.nodes[0] == task.nodes[1]:
            yield Problem("nodes", _("This needs two different nodes."))
    elif isinstance(task, Nudge):
        yield from _round(lesson, "round", task.round)
        yield from _middle_node(lesson, "node", task.node)


def _solvability(lesson: Lesson, task: Task) -> Iterator[Problem]:
    if isinstance(task, Watch):
        yield from _walk(lesson, task)
    elif isinstance(task, Nudge):
        yield from _walk(lesson, Watch(rounds=[task.round]))
    elif isinstance(task, Compare):
        yield from _range(lesson, "change", task.change)
        if not WeightRange.of(lesson, task.change).notch_of(task.goal):
            words = _("The goal must be one or more whole steps from the weight, within its limits.")
            yield Problem("goal", words)
    elif all(working.is_within(task.within) for working in all_rounds(lesson, lesson.network())):
        yield Problem("within", _("The task is solved from the start: every error is already this small."))
    else:
        yield from _edit(lesson, task) if isinstance(task, Edit) else _train(lesson, task)


def _walk(lesson: Lesson, task: Watch) -> Iterator[Problem]:
    for working in walk_through(lesson, task):
        number = working.round + 1
        if not (working.largest < LARGEST_SHOWN and working.after.largest < LARGEST_SHOWN):
            words = _("In round {round} the numbers reach {limit}, which is too large to show.")
            yield Problem("", words.format(round=number, limit=whole(LARGEST_SHOWN)))
            return
        for place in filter(lesson.has_relu, lesson.places()):
            if 0 < working.sum(place) < EPSILON:
                words = _("In round {round} the sum of “{name}” is so near zero that rounding would wake it.")
                yield Problem("", words.format(round=number, name=lesson.name(place)))
        for op in sorted(asked_in(working, task)):
            answer = working.answer(op)
            if abs(answer - round(answer, 2)) > EPSILON or abs(answer) >= LARGEST_ASKED:
                words = _(
                    "Round {round} asks: {question} The answer is {answer}, "
                    "but answers must have at most two decimals and three whole digits."
                )
                words = words.format(round=number, question=asked(working, op), answer=plain(answer, 9))
                yield Problem("", words)


def _range(lesson: Lesson, field: str, knob: Knob) -> Iterator[Problem]:
    dial = WeightRange.of(lesson, knob)
    if 0 not in dial.notches:
        words = _("The weight starts at {first}, which is not between “low” and “high”.")
        yield Problem(field, words.format(first=plain(dial.first, 9)))


def _edit(lesson: Lesson, task: Edit) -> Iterator[Problem]:
    knobs = _numbered("change", task.change)
    outside = [problem for field, knob in knobs for problem in _range(lesson, field, knob)]
    count = math.prod(len(WeightRange.of(lesson, knob).notches) for knob in task.change)
    if outside:
        yield from outside
    elif count > MOST_SETTINGS:
        words = _(
            "The controls offer {count} settings, and {most} is the most. Take larger steps or closer limits."
        )
        yield Problem("change", words.format(count=whole(count), most=whole(MOST_SETTINGS)))
    elif (least := solutions(lesson, task)[1]) > task.within + EPSILON:
        words = _("No setting of the controls solves this. The best leaves an error of {least}.")
        yield Problem("within", words.format(least=plain(least, 6)))


def _train(lesson: Lesson, task: Train) -> Iterator[Problem]:
    network = lesson.network()
    for _repeat in range(MOST_REPEATS):
        network = repeat(lesson, network, task.rate)
        workings = all_rounds(lesson, network)
        if all(working.is_within(task.within) for working in workings):
            return
        if not all(working.largest < LARGEST_SHOWN for working in workings):
            yield Problem("rate", _("At this learning rate the errors grow without end. Make it smaller."))
            return
    words = _("Training does not get the errors this small in {most} repeats.")
    yield Problem("within", words.format(most=MOST_REPEATS))
