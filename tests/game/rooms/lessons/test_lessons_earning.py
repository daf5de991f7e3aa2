"""Nudging a node, earning stars, and a teacher's folder."""

from fractions import Fraction

import pygame
import pytest

from game.rooms.lessons.model.syllabus import Syllabus
from game.storage import places
from game.storage.levels import own_levels
from game.storage.progress import Progress
from game.ui.widget import now
from tests.driver import Driver
from tests.game.rooms.lessons import by_hand
from tests.game.rooms.lessons.playing import go_until, main_label, report
from tests.game.rooms.lessons.test_lessons_room import EXAMPLE, attempt, enter


def course():
    return Syllabus(Progress("lessons", on_disk=True))


def test_a_nudge_changes_the_loss_as_the_error_foretells_and_the_best_value_is_not_the_error_away():
    driver = Driver("lessons", "2.3")
    for answer in ("-2", "-6", "-4", "-10"):
        go_until(driver, "Check")
        enter(driver, answer)
    assert "loss falls by 10 times the nudge" in report(driver).words
    driver.tap("go")
    driver.tap("nudge.up")
    assert "the loss by −0.98" in report(driver).words and "+0.1 × (−10) = −1" in report(driver).words
    driver.tap("go")
    assert "Nudge it up" in report(driver).words
    driver.slide("nudge.by", 100)
    assert "22" in driver.widget("diagram").figure.annotations.values.values()
    assert "Too far: the loss is 112.5" in report(driver).words
    driver.slide("nudge.by", 25)
    assert "14.5" in driver.widget("diagram").figure.annotations.values.values()
    assert main_label(driver) == "Finish lesson"


@pytest.mark.parametrize(("key", "node"), [("3.4", "pies"), ("4.4", "fan"), ("5.3", "robots")])
def test_the_curve_is_the_loss_of_exact_fractions(key, node):
    player = course().play(key)
    walk = player.attempt
    while not walk.round_is_over:
        walk.answer(str(walk.working.answer(walk.question))) if walk.question else walk.go_on()
    walk.pick(player.lesson.place(node))
    player.nudge()
    exact = [
        by_hand.nudged(by_hand.load(key), {"node": node}, Fraction(n, 10)).loss for n in player.aside.stops
    ]
    assert player.aside.losses.tolist() == pytest.approx(list(map(float, exact)))


def test_a_teachers_node_that_is_far_off_is_nudged_in_larger_steps(tmp_path):
    nudge = (
        EXAMPLE.partition("[[tasks]]")[0].replace("[8]", "[306]") + '[[tasks]]\nkind = "nudge"\nnode = "dogs"'
    )
    (file := tmp_path / "far.toml").write_text(nudge)
    nudging = course().play(str(file)).attempt
    nudging.move_to(100)
    assert nudging.done and nudging.working.errors == (0,)


def test_any_middle_node_can_be_nudged_once_it_gives_nothing_away_and_the_task_waits():
    driver = Driver("lessons", "2.6")
    driver.tap("nudge")
    assert "would give them away" in driver.notice
    enter(driver, "4")
    go_until(driver, "Check")
    enter(driver, "6")
    walk = attempt(driver)
    driver.tap("nudge")
    assert "“vans”" in now(driver.widget("task.say").words)
    driver.touch(list(driver.widget("diagram").layout.nodes.values())[1].centre)
    assert "“cars”" in now(driver.widget("task.say").words)
    driver.check_screen()
    driver.key(pygame.K_RETURN)
    assert attempt(driver) is walk and main_label(driver) == "Next round"


@pytest.mark.parametrize(
    ("deeds", "stars"),
    [("", 3), ("slip", 3), ("slip slip", 2), ("hint", 2), ("hint hint", 1), ("slip slip slip", 1)],
)
def test_solving_earns_more_than_stepping_past(deeds, stars):
    player = course().play("1.2")
    walk = player.attempt
    for deed in deeds.split():
        walk.hint() if deed == "hint" else walk.answer("99")
    while not player.finished:
        walk.answer(str(walk.working.answer(walk.question))) if walk.question else player.go_on()
    assert course().stars("1.2") == (stars, 3)


def test_a_tick_of_the_released_version_is_a_star(data_folder):
    (data_folder / "progress").mkdir(parents=True)
    ticks = '{"format":"neuron-park/progress","version":1,"content":{"scores":{"1.1":1,"1.2":1}}}'
    (data_folder / "progress" / "lessons.json").write_text(ticks)
    kept = course()
    assert (kept.stars("1.1"), kept.stars("1.2"), kept.first_unfinished()) == ((1, 1), (1, 3), "1.3")


def test_a_new_lesson_appears_while_the_list_is_open_and_an_edit_counts_at_once():
    driver, folder = Driver("lessons"), own_levels() / "lessons"
    for name in ("map", "files.own", "files.folder"):
        driver.touch(name)
    places._launch.assert_called_once_with(folder)
    (folder / "walker.toml").write_text(EXAMPLE)
    driver.wait(1.1)
    assert now(driver.widget("entry.0").label) == "The dog walker"
    (folder / "walker.toml").write_text(EXAMPLE.replace("The dog walker", "Walkies"))
    driver.touch("entry.0")
    assert now(driver.widget("lesson.title").words) == "Walkies"
