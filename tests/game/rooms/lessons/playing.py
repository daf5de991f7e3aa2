"""Playing a lesson by pointer alone, with the answers from `by_hand`."""

from decimal import Decimal
from fractions import Fraction

from game.ui.widget import now
from tests.game.rooms.lessons import by_hand


def main_label(driver):
    return now(driver.widget("go").label)


def report(driver):
    return driver.widget("report").look()


def tap_in(driver, number):
    for key in str(Decimal(number.numerator) / number.denominator).replace("-", "−"):
        driver.tap(f"key.{key}", touch=True)
    driver.tap("go", touch=True)


def go_until(driver, *labels):
    for _ in range(80):
        if main_label(driver) in labels:
            return
        driver.tap("go", touch=True)
    raise AssertionError(f"the main button never said {labels}")


def play(driver, key, look=lambda moment: None):
    lesson = by_hand.load(key)
    for task in lesson["tasks"]:
        _PLAY[task["kind"]](driver, lesson, task, look)
        go_until(driver, "Finish lesson", "Next task")
        look("end")
        assert not driver.has("lesson.complete")
        driver.tap("go")
    assert driver.has("lesson.complete")


def _watch(driver, lesson, task, look):
    look("start")


def _predict(driver, lesson, task, look):
    for index, (names, answer) in enumerate(by_hand.answers(lesson, task)):
        go_until(driver, "Check")
        assert all(name in now(driver.widget("task.question").words) for name in names)
        if not index:
            look("start")
        tap_in(driver, answer)
        assert report(driver).kind == "right", report(driver)


def _turn(driver, dial, presses):
    for _ in range(abs(presses)):
        driver.tap(f"dial.{dial}.{'up' if presses > 0 else 'down'}")


def _edit(driver, lesson, task, look):
    look("start")
    driver.tap("go")
    assert report(driver).kind == "wrong"
    for dial, presses in enumerate(min(by_hand.settings(lesson, task), key=lambda setting: setting[1])[0]):
        _turn(driver, dial, presses)


def _compare(driver, lesson, task, look):
    link = task["change"]["from"], task["change"]["to"]
    _turn(driver, 0, int((task["goal"] - by_hand.weights(lesson)[link]) / task["change"]["step"]))
    look("start")
    kept = by_hand.sheets(lesson, {link: task["goal"]})[task["round"] - 1].kept
    driver.tap(f"choice.{int(abs(kept[task['nodes'][1]]) > abs(kept[task['nodes'][0]]))}")
    driver.tap("go")
    assert report(driver).kind == "right"


def _nudge(driver, lesson, task, look):
    look("start")
    lowest = min(range(-50, 51), key=lambda n: (by_hand.nudged(lesson, task, Fraction(n, 10)).loss, abs(n)))
    driver.tap("nudge.up")
    if lowest:
        driver.slide("nudge.by", lowest)
    assert report(driver).kind == "right"


def _train(driver, lesson, task, look):
    look("start")
    driver.tap("go")
    driver.wait_until(lambda: main_label(driver) == "Finish lesson", 30)


_PLAY = {
    "watch": _watch,
    "predict": _predict,
    "edit": _edit,
    "compare": _compare,
    "nudge": _nudge,
    "train": _train,
}
