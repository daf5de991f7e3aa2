"""Each lesson has the shape and the property that it teaches. The sums come from `by_hand`."""

from fractions import Fraction

import pytest

from tests.game.rooms.lessons import by_hand
from tests.game.rooms.lessons.by_hand import KEYS, load, sheets

OUTLINE = {
    "1.1": "1-1 watch", "1.2": "1-1 predict", "1.3": "1-1 predict", "1.4": "1-1 edit", "1.5": "1-1 edit",
    "2.1": "1-1-1 watch nudge", "2.2": "1-2-1 watch", "2.3": "1-1-1 predict nudge", "2.4": "1-1-1 predict",
    "2.5": "2-1-1 predict", "2.6": "1-2-1 predict", "2.7": "1-2-1 predict nudge",
    "2.8": "1-2-1 predict nudge", "2.9": "1-2-1 predict compare", "2.10": "1-1-1 edit",
    "3.1": "1-1-2 watch", "3.2": "1-1-2 predict", "3.3": "1-3-2 predict", "3.4": "2-2-2 predict",
    "3.5": "1-1-2 edit",
    "4.1": "1-1-1 watch", "4.2": "1-1-1 watch nudge", "4.3": "1-1-1 predict", "4.4": "1-2-1 predict",
    "4.5": "2-2-1 predict",
    "5.1": "1-1-1-1 predict", "5.2": "2-2-2 predict", "5.3": "2-2-2-2 predict", "5.4": "4-6-4 watch",
    "5.5": "4-6-6-6-4 watch",
    "6.1": "2-1 predict", "6.2": "1-1 watch predict", "6.3": "1-1 predict", "6.4": "1-1 predict watch",
    "6.5": "2-2-1 train",
    "7.1": "1-1-1 predict", "7.2": "1-1-1 watch predict", "7.3": "1-2-1 predict", "7.4": "1-2-1 predict",
    "7.5": "2-2-1 predict",
}  # fmt: skip


def errors(key, changed=None):
    return [error for sheet in sheets(load(key), changed) for error in sheet.errors]


def middle(key):
    return by_hand.names(load(key))[1]


def task(key, index=0):
    return load(key)["tasks"][index]


def solving(key):
    settings = by_hand.settings(load(key), task(key))
    return {presses: worst for presses, worst in settings if worst <= task(key)["within"]}


def test_the_course_follows_its_outline_with_a_new_story_each_time():
    lessons = {path.stem: load(path.stem) for path in by_hand.FOLDER.glob("*.toml")}
    found = {
        key: " ".join(
            ["-".join(str(len(n)) for n in by_hand.names(each)), *(t["kind"] for t in each["tasks"])]
        )
        for key, each in lessons.items()
    }
    assert found == OUTLINE and len(found) == 40
    for field in ("title", "story", "moral"):
        assert len({lesson[field] for lesson in lessons.values()}) == 40


@pytest.mark.parametrize("key", KEYS)
def test_units_are_named_and_asked_numbers_are_exact(key):
    lesson = load(key)
    assert all(node["unit"] for node in lesson["inputs"] + lesson["layers"][-1])
    assert 4 <= len(lesson["rounds"]) <= 6 or key == "7.5"
    for each in (each for each in lesson["tasks"] if each["kind"] == "predict"):
        answers = [Fraction(answer) for _names, answer in by_hand.answers(lesson, each)]
        assert answers and all((answer * 100).denominator == 1 and abs(answer) < 100 for answer in answers)


def test_part_1_targets_and_error():
    assert len(errors("1.1")) == 4 and min(errors("1.1")) < 0 < max(errors("1.1"))
    assert min(errors("1.2")) > 0 > max(errors("1.3"))
    assert task("1.4")["within"] == 1 and solving("1.4")
    assert all(weight > 0 and bias > 0 for weight, bias in solving("1.4"))
    harvest = load("1.5")
    for sheet, round in zip(sheets(harvest), harvest["rounds"], strict=True):
        assert 1.3 < sheet.values["apples"] / round["targets"][0] < 1.7
    assert task("1.5")["within"] == 4 and min(solving("1.5").values()) > 0
    assert len({Fraction(r["targets"][0], r["inputs"][0]) for r in harvest["rounds"]}) > 1


def test_part_2_the_error_crosses_a_weight():
    assert all(s.kept["basket"] == 3 * s.errors[0] != 0 for s in sheets(load("2.1")))
    assert all(abs(s.kept["teenagers"]) > abs(s.kept["toddlers"]) for s in sheets(load("2.2")))
    assert max(errors("2.3")) < 0 and errors("2.4").count(0) == 1
    for key in ("2.3", "2.4", "2.5", "2.6", "2.7", "2.8", "2.9"):
        assert task(key)["errors"] == middle(key)
    assert all(s.kept["children"] == 0 != s.kept["adults"] for s in sheets(load("2.7")))
    assert all(s.kept["mugs"] * s.errors[0] < 0 for s in sheets(load("2.8")))
    before, after = (
        sheets(load("2.9"), w)[0].kept for w in (None, {("mangoes", "sales"): task("2.9", 1)["goal"]})
    )
    assert abs(before["melons"]) > abs(before["mangoes"]) and abs(after["melons"]) < abs(after["mangoes"])
    paint = load("2.10")
    assert [s.values["paint"] for s in sheets(paint)] == [2 * r["targets"][0] for r in paint["rounds"]]
    assert task("2.10")["within"] == 0.5 and task("2.10")["change"][0]["from"] == "walls" and solving("2.10")


def test_part_3_errors_add_up():
    assert all(all(s.errors) for s in sheets(load("3.1")))
    assert all(s.errors[0] * s.errors[1] < 0 for s in sheets(load("3.2")))
    assert task("3.3")["errors"] == middle("3.3")[:2] and task("3.4")["errors"] == middle("3.4")
    camp = load("3.5")
    assert task("3.5")["within"] == 10
    for sheet, round in zip(sheets(camp), camp["rounds"], strict=True):
        assert 2.7 < sheet.values["treats"] / round["targets"][1] < 3.3
    assert solving("3.5")
    for (presses,) in solving("3.5"):
        for old, new in zip(sheets(camp), sheets(camp, {("campers", "treats"): 15 + presses}), strict=True):
            assert abs(new.kept["campers"]) < abs(old.kept["campers"]) / 5


def test_part_4_activation_functions():
    for key, node in (("4.1", "spill"), ("4.2", "late days"), ("4.3", "extra kilos")):
        rounds = sheets(load(key))
        assert any(node in s.held and s.arriving[node] for s in rounds) and any(s.kept[node] for s in rounds)
    by_warmth = sorted(sheets(load("4.4")), key=lambda sheet: sheet.values["weather"])
    assert [s.held for s in by_warmth] == [{"fan"}, {"fan"}, {"heater"}, {"heater"}]
    assert {frozenset(s.held) for s in sheets(load("4.5"))} == {
        frozenset(held) for held in (["fox lead"], ["bear lead"], middle("4.5"))
    }


def test_part_5_larger_networks():
    for key in ("5.1", "5.2", "5.3"):
        assert set(task(key)["errors"]) == {
            name for layer in by_hand.names(load(key))[1:-1] for name in layer
        }
    assert all(s.held == {"dragon"} and s.arriving["dragon"] for s in sheets(load("5.2")))
    assert not any(s.held for s in sheets(load("5.2"), {("bias", "dragon"): 0}))
    assert (task("5.4")["pace"], task("5.5")["pace"]) == ("layer", "swift")


def test_part_6_from_error_to_learning():
    def before_and_after(key, index):
        lesson, each = load(key), task(key, index)
        numbers = each.get("rounds", range(1, 5))
        for number, sheet in zip(numbers, by_hand.task_sheets(lesson, each), strict=True):
            yield (
                sheet.errors[0],
                by_hand.Sheet(lesson, lesson["rounds"][number - 1], sheet.stepped(each["rate"])).errors[0],
            )

    assert len(task("6.1")["blames"]) == 2 and "rate" not in task("6.1")
    for key, index in (("6.2", 0), ("6.2", 1), ("6.3", 0), ("6.4", 1)):
        assert all(abs(after) < abs(before) for before, after in before_and_after(key, index))
    assert task("6.3")["updates"][0]["from"] == "bias"
    assert all(
        after * before < 0 and abs(after) > abs(before) for before, after in before_and_after("6.4", 0)
    )
    assert min(map(abs, errors("6.5"))) > task("6.5")["within"]


def test_part_7_hidden_weights_learn():
    def steps(key):
        lesson, each = load(key), load(key)["tasks"][-1]
        return [(sheet, sheet.stepped(each["rate"])) for sheet in by_hand.task_sheets(lesson, each)]

    assert task("7.1")["blames"][0]["to"] in middle("7.1")
    for key in ("7.2", "7.3", "7.4", "7.5"):
        assert {weight["to"] for weight in task(key, -1)["updates"]} >= set(middle(key))
        assert all(by_hand.Sheet(load(key), sheet.round, new).loss < sheet.loss for sheet, new in steps(key))
    assert all(s.blames["saving", "chores"] * s.blames["saving", "lollies"] < 0 for s, _new in steps("7.3"))
    unchanged = [
        {end for (start, end) in new if new[start, end] == s.weights[start, end]} for s, new in steps("7.4")
    ]
    assert unchanged == [{"owl", "birdsong"}, {"lark", "birdsong"}, {"owl", "birdsong"}]
    [(sheet, new)] = steps("7.5")
    assert len(task("7.5")["updates"]) == len(new) == 6
    assert (sheet.errors, by_hand.Sheet(load("7.5"), sheet.round, new).errors) == ([-10], [-2.75])
