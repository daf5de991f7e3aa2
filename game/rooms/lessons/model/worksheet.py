"""A lesson's tasks as exercises for paper: tables to fill in, with the answers from the same passes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.common.model.printed import trimmed
from game.rooms.lessons.model.lesson import Compare, Edit, Lesson, Link, Nudge, Place, Predict, Train, Watch
from game.rooms.lessons.model.narration import link_name
from game.rooms.lessons.model.nudging import Nudging
from game.rooms.lessons.model.solver import WeightRange, solutions, turned
from game.rooms.lessons.model.sums import in_full, rate_text, signed, tidy
from game.rooms.lessons.model.tuning import Comparing, Training
from game.rooms.lessons.model.working import (
    EPSILON,
    Op,
    Working,
    all_rounds,
    error_op,
    questions,
    retries,
    walk_through,
)
from game.text.language import _
from game.text.numbers import times_sign

# In a network with more nodes than this, the values are given and only the way back is asked.
_SMALL = 9


class TableCell(NamedTuple):
    """One that is `given` is printed on the pupil's sheet too. The `working` ends in its sign."""

    answer: str
    working: str = ""
    given: bool = False


class TableRow(NamedTuple):
    label: str
    cells: list[TableCell]


class PaperExercise(NamedTuple):
    """A table, and perhaps a closing question with its answer."""

    task: str
    heads: list[str]
    lines: list[TableRow]
    question: str = ""
    answer: str = ""


def exercises(lesson: Lesson) -> list[PaperExercise]:
    """The first round is filled in as an example, unless it is the only one."""
    made = []
    for task in lesson.tasks:
        if isinstance(task, Watch):
            made.append(_walk(lesson, task))
        elif isinstance(task, Edit):
            made.append(_edit(lesson, task))
        elif isinstance(task, Compare):
            made.append(_compare(lesson, task))
        else:
            made.append(_nudge(lesson, task) if isinstance(task, Nudge) else _train(lesson, task))
    if isinstance(lesson.tasks[0], Watch) and len(made) + len(made[0].heads) > 2:
        for line in made[0].lines:
            line.cells[0] = line.cells[0]._replace(given=True)
    return made


def rules(lesson: Lesson) -> list[str]:
    """Those that the lesson's exercises need."""
    walks = [task for task in lesson.tasks if isinstance(task, Watch)]
    blamed, updated = ([link for task in walks for link in _learning(lesson, task)[k]] for k in (0, 1))
    goes_back = lesson.last > 1 and any(not isinstance(task, Edit | Train) for task in lesson.tasks)
    every = {
        _("Value: multiply each value that comes in by its weight, and add up, with any bias."): True,
        _("Error of an output: output − target."): True,
        _(
            "Error of a middle node: multiply each error on its right by the weight between, and add up."
        ): goes_back,
        _("ReLU holds a node at 0 unless its sum is above 0. A held node keeps no error."): any(
            map(lesson.has_relu, lesson.places())
        ),
        _("Blame of a weight: its input × the error at its end. The input of a bias is 1."): blamed,
        _("New weight: weight − learning rate × blame."): updated,
    }
    return [rule for rule, is_needed in every.items() if is_needed]


def is_small(lesson: Lesson) -> bool:
    return sum(lesson.sizes) <= _SMALL


def _number(value: float, working: str = "", given: bool = False, sign: bool = False) -> TableCell:
    """A number that a pencil would not get exactly is given."""
    is_exact = abs(value - round(value, 2)) < EPSILON
    if is_exact:
        return TableCell(tidy(value, sign), working, given)
    return TableCell(f"≈ {tidy(value, sign)}", given=True)


def _cell(working: Working, op: Op, given: bool = False) -> TableCell:
    line = in_full(working, op)
    if op.kind in ("value", "error", "gather") and working.is_held(op.place):
        steps = f"{line}; {_('held')}:"
    else:
        steps = line[: max(line.rfind("="), line.rfind("≈")) + 1]
    return _number(working.answer(op), steps, given, sign=op.kind not in ("value", "update"))


def _label(lesson: Lesson, op: Op) -> str:
    words = {
        "value": _("Value: {name}"),
        "blame": _("Blame: {name}"),
        "update": _("New: {name}"),
    }.get(op.kind, _("Error: {name}"))
    on_link = op.kind in ("blame", "update")
    return words.format(name=link_name(lesson, op.link) if on_link else lesson.name(op.place))


def _lines(workings: Sequence[Working], ops: Sequence[Op], given: bool = False) -> Iterator[TableRow]:
    for op in ops:
        yield TableRow(_label(workings[0].lesson, op), [_cell(working, op, given) for working in workings])


def _facts(workings: Sequence[Working]) -> Iterator[TableRow]:
    lesson = workings[0].lesson
    for place in lesson.column(0):
        cells = [TableCell(trimmed(each.value(place), 9).text, given=True) for each in workings]
        yield TableRow(_("Input: {name}").format(name=lesson.name(place)), cells)
    for place in lesson.column(lesson.last):
        cells = [TableCell(trimmed(each.target(place), 9).text, given=True) for each in workings]
        yield TableRow(_("Target: {name}").format(name=lesson.name(place)), cells)


def _places(lesson: Lesson, first: int = 1) -> list[Place]:
    return [place for place in lesson.places() if place.column >= max(first, 1)]


def _values(lesson: Lesson, first: int = 1) -> list[Op]:
    return [Op("value", place) for place in _places(lesson, first)]


def _errors(lesson: Lesson, first: int) -> list[Op]:
    backward = sorted(_places(lesson, first), key=lambda place: -place.column)
    return [error_op(lesson, place) for place in backward]


def _round_heads(workings: Sequence[Working]) -> list[str]:
    return [_("Round {number}").format(number=working.round + 1) for working in workings]


def _learning(lesson: Lesson, task: Watch) -> tuple[list[Link], list[Link]]:
    """The weights whose blames are asked, and those whose updates are. Later rounds may need them all."""
    if task.rate and (task.keep or retries(task) or (not isinstance(task, Predict) and is_small(lesson))):
        return lesson.links(), lesson.links()
    asks = questions(lesson, task)
    updated = [link for link in lesson.links() if Op("update", *link) in asks]
    return [link for link in lesson.links() if link in updated or Op("blame", *link) in asks], updated


def _walk(lesson: Lesson, task: Watch) -> PaperExercise:
    """Besides what the screen asks, it asks whatever that is worked out from."""
    small, asks, (blamed, updated) = is_small(lesson), questions(lesson, task), _learning(lesson, task)
    workings = [working for working in walk_through(lesson, task) if not working.before]
    ends = [op.place.column for op in asks if op.kind == "gather"] + [link.end.column for link in blamed]
    deepest = min([*ends, lesson.last if asks else 1 if small else lesson.last - 1])
    goes_forward = small or any(op.kind == "value" for op in asks)
    if not (small or asks or task.keep):
        workings = workings[:1]
    values = _values(lesson, 1 if goes_forward else deepest - bool(blamed))
    steps = [*(Op("blame", *link) for link in blamed), *(Op("update", *link) for link in updated)]
    lines = [*_facts(workings)]
    for line in _lines(workings, values, given=not goes_forward):
        lines.append(
            line if goes_forward else line._replace(cells=[c._replace(working="") for c in line.cells])
        )
    lines += _lines(workings, [*_errors(lesson, deepest), *steps])
    words = [_("Fill in the table from top to bottom.")]
    if task.rate:
        words.append(_("The learning rate is {rate}.").format(rate=rate_text(task.rate)))
    # Where the next round goes on from the new weights, this would give its answers away.
    if task.rate and (retries(task) or not task.keep):
        after, again = [working.after for working in workings], _("Then – {label}")
        ops = [*(_values(lesson) if retries(task) else ()), *_errors(lesson, lesson.last)]
        for line in _lines(after, ops, given=not retries(task)):
            cells = line.cells if retries(task) else [cell._replace(working="") for cell in line.cells]
            lines.append(TableRow(again.format(label=line.label), cells))
        words.append(_("“Then” means the same round again, with all the new weights."))
    if task.rate and len(workings) > 1:
        keeps, forgets = (
            _("Each round goes on from the new weights."),
            _("Each round starts from the weights in the picture."),
        )
        words.append(keeps if task.keep else forgets)
    return PaperExercise(" ".join(words), _round_heads(workings), lines)


def _outputs(workings: Sequence[Working], given: bool = False) -> list[TableRow]:
    lesson = workings[0].lesson
    ops = [*_values(lesson, 1 if is_small(lesson) else lesson.last), *_errors(lesson, lesson.last)]
    return [*_facts(workings), *_lines(workings, ops, given)]


def _edit(lesson: Lesson, task: Edit) -> PaperExercise:
    dials, settings = [WeightRange.of(lesson, knob) for knob in task.change], solutions(lesson, task)[0]

    def worst(setting: list[int]) -> float:
        return float(
            np.abs([each.errors for each in all_rounds(lesson, turned(lesson, dials, setting))]).max()
        )

    best = min(settings[:200].tolist(), key=worst)
    names = [link_name(lesson, dial.link) for dial in dials]
    words = _("Change these so that no output is more than {within} off, and fill in the table: {weights}.")
    found = "; ".join(
        f"{name} = {tidy(dial.value(notch))}" for name, dial, notch in zip(names, dials, best, strict=True)
    )
    workings = all_rounds(lesson, turned(lesson, dials, best))
    # The pupil's own numbers decide what goes in, so nothing that follows from them can be given.
    lines = [
        line
        if index < lesson.sizes[0] + lesson.sizes[-1]
        else line._replace(cells=[c._replace(given=False) for c in line.cells])
        for index, line in enumerate(_outputs(workings))
    ]
    return PaperExercise(
        words.format(weights="; ".join(names), within=tidy(task.within)),
        _round_heads(workings),
        lines,
        _("Which numbers did you choose?"),
        _("{numbers}. Others are right too, if they keep every error small enough.").format(numbers=found),
    )


def _compare(lesson: Lesson, task: Compare) -> PaperExercise:
    link, network = lesson.link(task.change), lesson.network()
    link.write(network.layers, task.goal)
    workings, places = [Working(lesson, network, task.round - 1)], list(map(lesson.place, task.nodes))
    ops = [*_values(lesson), *_errors(lesson, min(place.column for place in places))]
    larger = Comparing.larger_error(workings[0], places)
    return PaperExercise(
        _("Set {weight} to {number}.").format(weight=link_name(lesson, link), number=tidy(task.goal)),
        _round_heads(workings),
        [*_facts(workings), *_lines(workings, ops)],
        _("Whose error is further from zero now: “{a}” or “{b}”?").format(
            a=lesson.name(places[0]), b=lesson.name(places[1])
        ),
        _("The same") if larger == Comparing.SAME else lesson.name(places[larger]),
    )


def _nudge(lesson: Lesson, task: Nudge) -> PaperExercise:
    nudging = Nudging.of(lesson, task)
    start, place = nudging.start, nudging.place
    nudges = sorted({-1, 0, 1, round(nudging.best * nudging.step, 1)})
    workings = [Working(lesson, start.network, start.round, nudge=(place, by)) for by in nudges]
    lines = [
        TableRow(
            _label(lesson, Op("value", place)), [_number(each.value(place), given=True) for each in workings]
        )
    ]
    lines += _lines(workings, [*_values(lesson, place.column + 1), *_errors(lesson, lesson.last)])
    lines.append(
        TableRow(_("Loss"), [TableCell(trimmed(each.loss, 5).text, _squares(each)) for each in workings])
    )
    for line in lines:
        line.cells[nudges.index(0)] = line.cells[nudges.index(0)]._replace(given=True)
    words = _(
        "In round {round}, “{node}” is moved by hand. The loss is half the squared error. Fill in the table."
    )
    error = round(start.kept(place), 2)
    if error:
        way = (
            _("Near the start, the loss rises with the node.")
            if error > 0
            else _("Near the start, the loss falls as the node rises.")
        )
        answer = (
            f"{way} {_('The error is the slope there. It does not say how far away the lowest loss is.')}"
        )
    else:
        answer = _("The loss has no slope there: a small nudge does not change it.")
    return PaperExercise(
        words.format(round=task.round, node=lesson.name(place)),
        [_("Nudged by {number}").format(number=signed(by)) for by in nudges],
        lines,
        _("The error of “{node}” was {error}. What does that say about the loss?").format(
            node=lesson.name(place), error=signed(error)
        ),
        answer,
    )


def _squares(working: Working) -> str:
    squares = " + ".join(trimmed(error).squared.text for error in working.errors)
    return f"½ {times_sign()} ({squares}) =" if working.errors[1:] else f"½ {times_sign()} {squares} ="


def _train(lesson: Lesson, task: Train) -> PaperExercise:
    training = Training(lesson, task)
    lines = _outputs(training.workings)
    while not training.done:
        training.repeat()
    words = _("Train on the screen until every error is within {within}. How many repeats does it take?")
    return PaperExercise(
        _("Work out the errors before any training."),
        _round_heads(training.workings),
        lines,
        words.format(within=tidy(task.within)),
        str(training.repeats),
    )
