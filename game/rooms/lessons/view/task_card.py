"""The controls of each kind of task, in the card under the story."""

from functools import partial

import numpy as np

from game.common.view.chart import Chart, Plot, Series
from game.rooms.lessons.model import narration
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.sums import rate_text, signed, tidy, update_step
from game.rooms.lessons.model.tuning import Comparing, Editing, Training, Turning
from game.rooms.lessons.model.walkthrough import Walkthrough
from game.rooms.lessons.view.rounds import errors_so_far
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import FINGER
from game.ui.keypad import TextField, keypad
from game.ui.layout import Column, Node, Row, Space
from game.ui.widget import Label


def _instruction(
    attempt: Walkthrough | Editing | Comparing | Training, usual: str, height: float = 66
) -> Node:
    words = attempt.lesson.worded(attempt.task.say) or usual
    return Label(words, 16, bold=True, wrap=True, name="task.say").tall(height)


def watch_card(walk: Walkthrough) -> Node:
    usual = _("Step through the rounds, and watch what happens.")
    return Column(_instruction(walk, usual), errors_so_far(walk))


def predict_card(walk: Walkthrough, field: TextField) -> Node:
    def heading() -> str:
        if walk.question:
            return narration.asked(walk.working, walk.question)
        return _("This round is done.") if walk.round_is_over else _("Go on when you are ready.")

    question = Label(heading, 16, bold=True, wrap=True, name="task.question")
    given = Label(partial(_given, walk), 16, "accent", bold=True, align="right", name="task.given")
    answer = Row(given.share(1.7) if asks_for_an_update(walk) else None, field)
    return Column(question.tall(49, 6), answer.tall(FINGER), keypad(field, style="sunken"))


def asks_for_an_update(attempt: Attempt) -> bool:
    return attempt.question is not None and attempt.question.kind == "update"


def _given(walk: Walkthrough) -> str:
    """The blame that an update needs, for which a crowded network has no room."""
    question = walk.question
    if not question or question.kind != "update":
        return ""
    if walk.guided:
        return f"{update_step(walk.working, question)} ="
    return _("blame {number}").format(number=signed(walk.working.blame(question.link)))


def _dial(turning: Turning, index: int) -> Node:
    dial = turning.dials[index]

    def button(way: str, by: int, icon: str, help: str) -> Node:
        turn, help = partial(turning.turn, index, by), help.format(step=tidy(dial.step))
        return Button(f"dial.{index}.{way}", "", turn, help, icon=icon, style="sunken", size=20)

    def shown() -> str:
        return tidy(dial.value(turning.notches[index]))

    down = button("down", -1, "minus", _("Makes it smaller by {step}."))
    up = button("up", 1, "plus", _("Makes it larger by {step}."))
    row = Row(down, Label(shown, 26, "accent", bold=True, align="centre", name=f"dial.{index}"), up)
    name = Label(narration.link_name(turning.lesson, dial.link), 14, "quiet")
    if len(turning.dials) < 3:
        return Column(name.tall(18, 4), row.tall(54)).then(14)
    return Column(name.tall(18, 1), row.tall(FINGER)).then(4)


def edit_card(editing: Editing) -> Node:
    usual = _("Change the marked numbers until every output's error is within {within}.")
    instruction = _instruction(editing, usual.format(within=tidy(editing.task.within)))
    dials = (_dial(editing, index) for index in range(len(editing.dials)))
    return Column(Column(instruction, *dials), Space(), gap=0)


def compare_card(comparing: Comparing) -> Node:
    def answer(k: int, name: str) -> Node:
        choose, help = partial(comparing.choose, k), _("Choose the node whose error is further from zero.")
        return Button(
            f"choice.{k}", name, choose, help, style="sunken", selected=lambda: comparing.choice == k
        )

    first, second = map(comparing.lesson.name, comparing.places)
    return Column(
        _instruction(comparing, _("Change the marked weight."), 50),
        _dial(comparing, 0),
        Label(_("Which gets the larger error now?"), 16, bold=True).tall(22),
        Row(answer(0, first), answer(1, second), gap=6).tall(52),
        answer(Comparing.SAME, _("The same")).tall(FINGER, 0),
        Space(),
        gap=6,
    )


def train_card(training: Training) -> Node:
    def plot() -> Plot:
        errors = np.array(training.history)
        series = Series("", "error", np.arange(len(errors), dtype=float), errors, 3)
        return Plot(_("repeats"), _("average error"), [series])

    usual = _("Train until every output's error is within {within}.")
    instruction = _instruction(training, usual.format(within=tidy(training.task.within)), 50)
    help = _("How far off the outputs are on average, after each repeat of all the rounds.")
    return Column(instruction, Chart("chart", lambda: training.repeats, plot, help))


def rate_note(rate: float | None) -> str:
    return _("learning rate {rate}").format(rate=rate_text(rate)) if rate else ""
