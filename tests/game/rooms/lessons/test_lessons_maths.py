"""The numbers and sums that a lesson shows, against `by_hand`."""

import re
from fractions import Fraction

import pytest

from game.rooms.lessons.model.hints import hint
from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.narration import rule
from game.rooms.lessons.model.sums import in_full, tidy, written
from game.rooms.lessons.model.working import Op, Working, all_rounds, error_op, repeat
from game.storage.levels import read_level
from nn import BIAS
from tests.game.rooms.lessons import by_hand


def lesson(key):
    return read_level(by_hand.FOLDER / f"{key}.toml", Lesson)


@pytest.mark.parametrize("key", by_hand.KEYS)
def test_every_number_agrees_with_exact_fractions(key):
    ours, theirs = lesson(key), by_hand.load(key)
    names = by_hand.names(theirs)
    for index, sheet in enumerate(by_hand.sheets(theirs)):
        working, stepped = Working(ours, ours.network(), index, rate=0.01), sheet.stepped(Fraction(1, 100))
        for link in ours.links():
            column, row = link.end
            end, start = names[column][row], "bias" if link.source == BIAS else names[column - 1][link.source]
            found = (
                working.value(link.end),
                working.kept(link.end),
                working.blame(link),
                working.after.weight(link),
            )
            exact = sheet.values[end], sheet.kept[end], sheet.blames[start, end], stepped[start, end]
            assert found == pytest.approx([float(number) for number in exact], abs=1e-9)


def test_training_agrees_with_exact_fractions():
    ours, theirs, changed = lesson("6.5"), by_hand.load("6.5"), None
    for round in theirs["rounds"]:
        stepped = by_hand.Sheet(theirs, round, changed).stepped(Fraction(4, 1000))
        changed = {link: weight.limit_denominator(10**15) for link, weight in stepped.items()}
    trained = all_rounds(ours, repeat(ours, ours.network(), 0.004))
    assert [w.errors[0] for w in trained] == pytest.approx(
        [float(s.errors[0]) for s in by_hand.sheets(theirs, changed)]
    )


def by_pencil(side):
    plain = " ".join(side.replace("−", "-").replace("×", "*").split())
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", plain), {"Fraction": Fraction})


@pytest.mark.parametrize("key", ["2.8", "4.4", "5.5", "6.3", "6.5"])
def test_a_printed_sum_adds_up_as_printed_or_says_that_it_does_not(key):
    each, signs = lesson(key), set()
    network = repeat(each, each.network(), 0.004) if key == "6.5" else each.network()
    working = Working(each, network, 1, rate=0.1)
    for op in (op for op in working.operations() if op.kind not in ("again", "hold")):
        for line in (written(working, op), in_full(working, op)):
            left, *rest = re.split(" ([=≈]) ", line)
            if rest:
                assert (by_pencil(left) == by_pencil(rest[1])) == (rest[0] == "="), line
                signs.add(rest[0])
    assert "=" in signs and ("≈" in signs) == (key == "6.5")


def test_numbers_are_tidy():
    assert [tidy(n) for n in (2.0, 0.5, -0.001, 1.256, -3)] == ["2", "0.5", "0", "1.26", "−3"]


@pytest.mark.parametrize(
    ("key", "round", "node", "typed", "words"),
    [
        ("1.2", 0, "ride", -2, "output minus target"),
        ("1.2", 0, "ride", 14, "You added"),
        ("2.3", 1, "snails", 6, "sign is flipped"),
        ("2.3", 1, "snails", -3, "forgot a weight"),
        ("2.7", 0, "children", 2, "forgot a weight"),
        ("2.6", 2, "vans", 7, "do not add"),
        ("3.2", 3, "snowmen", -4, "missed a branch: the one from “arms”"),
        ("3.2", 3, "snowmen", 10, "missed a branch: the one from “coal”"),
        ("3.2", 3, "snowmen", 14, "One sign is flipped"),
        ("4.3", 1, "extra kilos", -6, "it is held at zero"),
        ("4.3", 0, "extra kilos", 0, "is awake"),
        ("4.1", 1, "buckets", -6, "“spill” is held at zero"),
    ],
)
def test_each_slip_gets_its_own_hint(key, round, node, typed, words):
    each = lesson(key)
    assert words in hint(Working(each, each.network(), round), error_op(each, each.place(node)), typed)


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        ("blame", 2, "just the error"),
        ("blame", 6, "You used the weight"),
        ("update", 3.4, "wrong way"),
        ("update", -1, "forgot the learning rate"),
        ("update", 0.4, "only the step"),
    ],
)
def test_slips_in_a_learning_step(kind, typed, words):
    each = lesson("6.2")
    working, op = Working(each, each.network(), 0, rate=0.1), Op(kind, each.place("height"))
    assert words in hint(working, op, typed)
    assert hint(working, op, 77) == rule(working, op)
