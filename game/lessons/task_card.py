"""The controls of each kind of task, in the card under the story."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from game.language import _
from game.lessons import narration
from game.lessons.rounds import errors_so_far
from game.lessons.sums import rate_text, tidy
from game.lessons.tuning import Comparing, Editing, Training, Turning
from game.lessons.walk import Walk
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Column
from game.ui.keypad import TextField, keypad
from game.ui.widget import Label, Widget
from game.views.chart import Chart, Plot, Series


def _instruction(
    column: Column, attempt: Walk | Editing | Comparing | Training, usual: str, height: float = 66
) -> Label:
    words = attempt.lesson.worded(attempt.task.say) or usual
    return Label(column.take(height), words, 16, bold=True, wrap=True, name="task.say")


def hint_button(box: Box, action: Action) -> Button:
    help = _("Gives you a hint. Press it again for the worked answer.")
    return Button("hint", box, _("Hint"), action, help, icon="hint", style="sunken")


def watch_card(box: Box, walk: Walk) -> Iterator[Widget]:
    column = Column(box)
    yield _instruction(column, walk, _("Step through the rounds, and watch what happens."))
    yield errors_so_far(column.rest, walk)


def predict_card(box: Box, walk: Walk, field: TextField) -> Iterator[Widget]:
    def heading() -> str:
        if walk.question:
            return narration.asked(walk.working, walk.question)
        return _("This round is done.") if walk.round_is_over else _("Go on when you are ready.")

    column = Column(box, 6)
    yield Label(column.take(49), heading, 16, bold=True, wrap=True, name="task.question")
    yield field.at(column.take(FINGER, 8))
    yield from keypad(field, column.rest, style="sunken")


def _dials(column: Column, turning: Turning) -> Iterator[Widget]:
    def setting(index: int) -> str:
        return tidy(turning.dials[index].value(turning.notches[index]))

    roomy = len(turning.dials) < 3
    for index, dial in enumerate(turning.dials):
        name = narration.link_name(turning.lesson, dial.link)
        yield Label(column.take(18, 4 if roomy else 1), name, 14, "quiet")
        down, value, up = column.take(54 if roomy else FINGER, 14 if roomy else 4).columns(3)
        yield Label(
            value, partial(setting, index), 26, "accent", bold=True, align="centre", name=f"dial.{index}"
        )
        for way, cell, by, icon, help in (
            ("down", down, -1, "minus", _("Makes it smaller by {step}.")),
            ("up", up, 1, "plus", _("Makes it larger by {step}.")),
        ):
            turn, help = partial(turning.turn, index, by), help.format(step=tidy(dial.step))
            yield Button(f"dial.{index}.{way}", cell, "", turn, help, icon=icon, style="sunken", size=20)


def edit_card(box: Box, editing: Editing) -> Iterator[Widget]:
    column = Column(box)
    usual = _("Change the marked numbers until every output's error is within {within}.")
    yield _instruction(column, editing, usual.format(within=tidy(editing.task.within)))
    yield from _dials(column, editing)


def compare_card(box: Box, comparing: Comparing) -> Iterator[Widget]:
    column = Column(box, 6)
    yield _instruction(column, comparing, _("Change the marked weight."), 50)
    yield from _dials(column, comparing)
    yield Label(column.take(22), _("Which gets the larger error now?"), 16, bold=True)
    cells = [*column.take(52).columns(2, 6), column.take(FINGER)]
    names = [*map(comparing.lesson.name, comparing.spots), _("The same")]
    help = _("Choose the node whose error is further from zero.")

    def is_chosen(choice: int) -> bool:
        return comparing.choice == choice

    for choice, (cell, name) in enumerate(zip(cells, names, strict=True)):
        choose, lit = partial(comparing.choose, choice), partial(is_chosen, choice)
        yield Button(f"choice.{choice}", cell, name, choose, help, style="sunken", selected=lit)


def train_card(box: Box, training: Training) -> Iterator[Widget]:
    def plot() -> Plot:
        errors = np.array(training.history)
        return Plot(
            _("repeats"),
            _("average error"),
            [Series("", "error", np.arange(len(errors), dtype=float), errors, 3)],
        )

    column = Column(box)
    usual = _("Train until every output's error is within {within}.").format(
        within=tidy(training.task.within)
    )
    yield _instruction(column, training, usual, 50)
    help = _("How far off the outputs are on average, after each repeat of all the rounds.")
    yield Chart("chart", column.rest, lambda: training.repeats, plot, help)


def rate_note(rate: float | None) -> str:
    return _("learning rate {rate}").format(rate=rate_text(rate)) if rate else ""
