"""Every hint, for every question of every round: what it says about the numbers must be true of them."""

import re

import pytest

from game.rooms.lessons.model.hints import hint, is_same, slips
from game.rooms.lessons.model.lesson import Lesson, Predict
from game.rooms.lessons.model.working import Op, Working, asked_in, error_op, walk_through
from game.storage.levels import read_level
from nn import BIAS
from tests.game.rooms.lessons import by_hand


class Case:
    """A question and a wrong answer, with the numbers from `by_hand`."""

    def __init__(self, file, sheet, rate, op, typed, words):
        names = by_hand.names(file)
        self.kind, self.typed, self.sheet, self.rate = op.kind, typed, sheet, rate
        self.node = node = names[op.place.column][op.place.row]
        self.named = re.findall("“(.*?)”", words)
        self.numbers = [float(n.replace("−", "-")) for n in re.findall(r"[−+]?\d+(?:\.\d+)?", words)]
        self.start = "bias" if op.source == BIAS else names[op.place.column - 1][op.source]
        self.weight, self.blame = sheet.weights[self.start, node], sheet.blames[self.start, node]
        self.input, self.error, self.value = sheet.values[self.start], sheet.kept[node], sheet.values[node]
        self.target = self.value - sheet.arriving[node]
        links = sheet.weights.items()
        self.branches = {end: (sheet.kept[end], w) for (start, end), w in links if start == node}
        if op.kind == "value":
            self.branches = {start: (sheet.values[start], w) for (start, end), w in links if end == node}
        new = self.weight - rate * self.blame
        self.right = {"value": self.value, "blame": self.blame, "update": new}.get(op.kind, self.error)

    def gives(self, *numbers):
        return any(abs(self.typed - float(number)) < 1e-6 for number in numbers)

    def with_one_branch(self, slip):
        return [self.right - x * w + slip(x, w) for x, w in self.branches.values()]


CLAIMS = {
    "it is held at zero": lambda c: c.node in c.sheet.held and c.gives(c.sheet.arriving[c.node]),
    "keeps no error to blame": lambda c: c.node in c.sheet.held and c.kind == "blame",
    "sends no error back": lambda c: c.named[0] in c.sheet.held and c.named[0] in c.branches,
    "is awake": lambda c: c.node not in c.sheet.held and c.gives(0),
    "in that order": lambda c: c.kind == "error" and c.gives(c.target - c.value),
    "The size is right": lambda c: c.gives(-c.right),
    "is negative, so it flips": lambda c: 0 > c.numbers[0] in [w for _x, w in c.branches.values()],
    "You added them": lambda c: c.gives(c.value + c.target),
    "That is the output": lambda c: c.gives(c.value),
    "That is the target": lambda c: c.gives(c.target),
    "missed a branch": lambda c: c.gives(c.right - c.branches[c.named[0]][0] * c.branches[c.named[0]][1]),
    "forgot a weight": lambda c: c.gives(
        sum(x for x, _w in c.branches.values()), *c.with_one_branch(lambda x, w: x)
    ),
    "One sign is flipped": lambda c: len(c.branches) > 1 and c.gives(*c.with_one_branch(lambda x, w: -x * w)),
    "do not add it": lambda c: c.gives(*c.with_one_branch(lambda x, w: x + w)),
    "the node's value": lambda c: c.gives(c.value),
    "You divided": lambda c: c.numbers[1] == c.branches[c.named[1]][1] not in (0, 1, -1),
    "just the error": lambda c: c.gives(c.error) and c.start != "bias",
    "size of the bias": lambda c: c.start == "bias" and c.gives(c.weight * c.error),
    "the error of the output": lambda c: c.numbers == [c.error] and c.gives(c.input * c.sheet.errors[0]),
    "You used the weight": lambda c: c.start != "bias" and c.gives(c.weight * c.error),
    "You used the value": lambda c: c.named == [c.node, c.start] and c.gives(c.value * c.error),
    "do not add them": lambda c: c.gives(c.input + c.error),
    "minus a minus": lambda c: c.blame < 0 and c.gives(c.weight + c.rate * c.blame),
    "The blame is positive": lambda c: c.blame > 0 and c.gives(c.weight + c.rate * c.blame),
    "forgot the learning rate": lambda c: c.gives(c.weight - c.blame),
    "The blame is 0": lambda c: c.blame == 0,
    "only the step": lambda c: c.gives(c.rate * c.blame, -c.rate * c.blame),
    "Multiply first": lambda c: c.gives((c.weight - c.rate) * c.blame),
    "the old number. Take": lambda c: c.gives(c.weight),
}


def cases(key):
    lesson, file = read_level(by_hand.FOLDER / f"{key}.toml", Lesson), by_hand.load(key)
    for task, plain in zip(lesson.tasks, file["tasks"], strict=True):
        if not isinstance(task, Predict):
            continue
        sheets = list(by_hand.task_sheets(file, plain))
        if task.retry:
            sheets.append(by_hand.Sheet(file, sheets[0].round, sheets[0].stepped(plain["rate"])))
        for working, sheet in zip(walk_through(lesson, task), sheets, strict=True):
            for op in asked_in(working, task):
                for typed in {number for number, _words in slips(working, op)}:
                    if not is_same(typed, working.answer(op)):
                        words = hint(working, op, typed)
                        yield words, Case(file, sheet, plain.get("rate", 0), op, typed, words)


def test_every_hint_fits_the_numbers_of_its_round():
    met = set()
    for key in by_hand.KEYS:
        for words, case in cases(key):
            [claim] = [claim for claim in CLAIMS if claim in words]
            assert CLAIMS[claim](case), (key, case.node, case.typed, words)
            met.add(claim)
    assert set(CLAIMS) - met <= {"sends no error back"}


def round_of(key, round, rate=None):
    lesson = read_level(by_hand.FOLDER / f"{key}.toml", Lesson)
    return lesson, Working(lesson, lesson.network(), round, rate)


def test_adding_a_positive_step_is_not_called_minus_a_minus():
    lesson, working = round_of("6.4", 0, 0.75)
    assert "The blame is positive" in hint(working, Op("update", lesson.place("shower")), 22)


@pytest.mark.parametrize(
    ("key", "round", "node", "typed"),
    [
        ("2.3", 3, "snails", -2.5),
        ("2.6", 0, "vans", 2 / 3),
        ("2.6", 0, "vans", 0.67),
        ("2.6", 0, "vans", 0.66),
    ],
)
def test_dividing_by_the_weight_is_told_why_it_is_multiplied(key, round, node, typed):
    lesson, working = round_of(key, round)
    assert "a slope, not a distance" in hint(working, error_op(lesson, lesson.place(node)), typed)
