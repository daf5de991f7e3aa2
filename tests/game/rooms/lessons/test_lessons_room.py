"""The lesson player and the course map, as a learner uses them."""

import random
import re
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.storage.levels import own_levels
from game.storage.progress import Progress
from game.ui.widget import now
from tests.driver import Driver
from tests.game.rooms.lessons import by_hand
from tests.game.rooms.lessons.playing import go_until, main_label, play, report

MANUAL = (Path(__file__).parents[4] / "docs" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def attempt(driver):
    return driver.room.page.player.attempt


def on_show(driver):
    """All that is written on the network."""
    driver.wait(6)
    scene = driver.widget("diagram").figure.annotations
    return [tag.words for tags in (scene.on_links, scene.above, scene.beside) for tag in tags.values()]


def enter(driver, text):
    driver.type(text)
    driver.key(pygame.K_RETURN)


def test_each_operation_is_written_where_it_happens_and_back_takes_it_away():
    driver = Driver("lessons", "3.1")
    seen = [on_show(driver)]
    while main_label(driver) == "Go on":
        driver.tap("step")
        seen.append(on_show(driver))
    assert seen[:2] == [[], ["1 × 2 = 2"]]
    assert set(seen[-1]) == {
        "6 − 5 = +1",
        "2 − 1 = +1",
        "+1 × 3 = +3",
        "+1 × 1 = +1",
        "+3 + 1 = +4",
        "no error",
    }
    for earlier in reversed(seen[:-1]):
        driver.tap("back")
        assert on_show(driver) == earlier
    driver.tap("back")
    assert "start" in driver.notice


@pytest.mark.parametrize(("pace", "steps"), [("step", 12), ("layer", 4), ("swift", 2)])
def test_paces(pace, steps):
    driver = Driver("lessons", "3.1")
    driver.tap(f"pace.{pace}")
    for _ in range(steps):
        assert main_label(driver) == "Go on"
        driver.key(pygame.K_PAGEDOWN)
    assert main_label(driver) == "Next round"


def test_the_error_travels_from_right_to_left():
    driver = Driver("lessons", "2.1")
    for _ in range(6):
        driver.tap("step")
    layout, places = driver.widget("diagram").layout, []
    left, right = (round(box.centre[0]) for box in list(layout.nodes.values())[1:])
    y = round(next(iter(layout.nodes.values())).centre[1]) + 14
    for _ in range(3):
        driver.wait(0.2)
        places.append(
            max(x for x in range(left, right) if driver.colour_at((x, y)) == driver.app.theme["error"])
        )
    assert places[0] > places[1] > places[2]


@pytest.mark.parametrize("typed", ["-1", "−1", " -1,0", "-2/2"])
def test_the_keyboard_answers_without_a_click(typed):
    driver = Driver("lessons", "1.3")
    enter(driver, typed)
    assert report(driver).kind == "right"
    driver.key(pygame.K_RETURN)
    enter(driver, "-3")
    assert report(driver).kind == "right" and attempt(driver).index == 1


def test_what_is_no_number_costs_no_try():
    driver = Driver("lessons", "1.2")
    driver.tap("go")
    assert "Type your answer" in driver.notice
    for _ in range(4):
        enter(driver, "two")
        assert "“two” is not a number" in driver.notice
    enter(driver, "+2")
    assert report(driver).kind == "right"


def test_nothing_gives_the_answer_away_until_the_worked_answer_and_then_one_can_go_on():
    driver = Driver("lessons", "2.6")
    assert set(on_show(driver)) == {"9 − 7 = +2", "+2 × 2", "?"}
    driver.tap(list(driver.widget("diagram").layout.nodes.values())[1].centre)
    driver.tap("step")
    assert "+4" not in report(driver).words and main_label(driver) == "Check"
    driver.tap("back")
    assert "+4" not in report(driver).words + "".join(on_show(driver))
    go_until(driver, "Check")
    kinds = []
    for typed in ("-4", "2", "9"):
        enter(driver, typed)
        kinds.append(report(driver).kind)
        driver.check_screen()
    assert kinds == ["wrong", "wrong", "worked"] and "= +4" in report(driver).words
    driver.tap("step")
    assert "+2 × 2 = +4" in on_show(driver)


def test_a_wrong_answer_on_the_keypad_is_replaced_by_the_next():
    driver = Driver("lessons", "1.2")
    for name in ("key.7", "go", "key.2", "go"):
        driver.touch(name)
    assert report(driver).kind == "right"


def test_hint_alone_leads_through_an_edit_task_while_all_errors_follow():
    driver = Driver("lessons", "1.5")
    driver.tap("hint")
    assert report(driver).words == "Turn down: orchard → apples."
    driver.tap("dial.0.down")
    assert [w.errors[0] for w in attempt(driver).workings] == [6, 14, 17, 27]
    driver.tap("round.3")
    assert "70 − 53 = +17" in on_show(driver)
    driver.tap("hint")
    assert report(driver).words == "Set orchard → apples to 10."
    for _ in range(4):
        assert main_label(driver) == "Check"
        driver.tap("dial.0.down")
    assert main_label(driver) == "Finish lesson"
    for _ in range(6):
        driver.tap("dial.0.down")
    assert now(driver.widget("dial.0").words) == "5" and "no further" in driver.notice


def test_comparing_needs_the_changed_weight_and_the_right_choice():
    driver = Driver("lessons", "2.9")
    while not driver.has("choice.0"):
        for name in ("hint", "hint", "step") if main_label(driver) == "Check" else ("go",):
            driver.tap(name)
    driver.tap("choice.0")
    driver.tap("go")
    assert "to 5" in driver.notice
    for _ in range(4):
        driver.tap("dial.0.up")
    driver.tap("go")
    assert report(driver).kind == "wrong" and main_label(driver) == "Check"
    driver.tap("choice.1")
    driver.tap("go")
    assert main_label(driver) == "Finish lesson"


def test_training_can_pause_and_step_and_the_errors_fall():
    driver = Driver("lessons", "6.5")
    driver.tap("step")
    driver.tap("go")
    driver.wait(1)
    driver.tap("go")
    repeats = attempt(driver).repeats
    driver.wait(1)
    assert attempt(driver).repeats == repeats > 1
    driver.tap("go")
    driver.wait(20)
    history = attempt(driver).history
    assert history == sorted(history, reverse=True) and history[-1] < history[0] / 10


def test_progress_is_saved_and_can_be_reset():
    play(Driver("lessons"), "1.1")
    driver = Driver("lessons")
    assert driver.room.page.player.key == "1.2"
    driver.key(pygame.K_ESCAPE)
    driver.tap("reset")
    driver.check_screen()
    driver.tap("dialog.no")
    assert driver.widget("progress").look() == 1
    driver.tap("reset")
    driver.tap("dialog.yes")
    assert driver.widget("progress").look() == 0 and not Progress("lessons", on_disk=True).scores
    driver.check_screen()


def test_an_exhibit_keeps_nothing(data_folder):
    play(Driver("lessons", remembers=False), "1.1")
    assert not data_folder.exists()


def test_the_manuals_example_opens_by_drop_and_as_windows_saves_it(tmp_path):
    file = tmp_path / "My lesson.TOML"
    file.write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")
    driver = Driver("lessons")
    driver.drop(file)
    driver.user_text = {"treats"}
    assert now(driver.widget("lesson.title").words) == "The dog walker"
    driver.check_screen()


def test_a_broken_file_is_named_and_loses_nothing(tmp_path):
    driver = Driver("lessons", "3.2")
    (tmp_path / "bad.toml").write_text(EXAMPLE.replace('errors = ["dogs"]', 'errors = ["dog"]'))
    driver.drop(tmp_path / "bad.toml")
    assert "bad.toml: tasks[2].errors[1]" in driver.notice and "Did you mean “dogs”" in driver.notice
    driver.drop(by_hand.FOLDER.parent / "patterns" / "xor.toml")
    assert "is not a lesson" in driver.notice and driver.room.page.player.key == "3.2"


def test_the_own_folder_is_listed_even_beside_broken_files():
    folder = own_levels() / "lessons"
    folder.mkdir(parents=True)
    (folder / "walker.toml").write_text(EXAMPLE)
    (folder / "broken.toml").write_text("title =")
    (folder / "1.1.toml").write_text(EXAMPLE.replace("weights = [2]", "weights = []"))
    driver = Driver("lessons")
    assert "broken.toml" in driver.notice
    driver.tap("own")
    driver.check_screen()
    driver.tap("entry.0")
    assert driver.room.page.player.key == "walker"


@pytest.mark.parametrize("key", ["1.4", "2.9", "4.1", "5.5", "6.4", "6.5"])
def test_random_taps_break_nothing(key):
    driver, rng = Driver("lessons", key), random.Random(key)
    for _ in range(150):
        targets = [
            w for w in driver.app.stage.reachable if w.interactive and w.box.y > 60 and w.name != "map"
        ]
        target = rng.choice(targets + [w for w in targets if w.name in ("hint", "step", "go")] * 4)
        if main_label(driver) != "Open in the Lab":
            driver.tap(target.box.at(rng.random(), rng.random()))
        driver.wait(rng.choice((0, 0, 0.3)))
    driver.check_screen()


def test_the_home_screen_shows_a_moving_picture():
    driver = Driver()
    [preview] = [w for w in driver.app.stage.widgets if type(w).__name__ == "LessonsPreview"]
    looks = set()
    for _ in range(5):
        driver.wait(0.1)
        looks.add(preview.look())
    assert len(looks) == 5


def test_the_trained_network_opens_in_the_lab():
    driver = Driver("lessons", "6.5")
    play(driver, "6.5")
    trained = attempt(driver).working.network.parameters
    driver.tap("go")
    assert driver.app.current == "lab"
    assert driver.room.model.state.run.network.parameters == pytest.approx(trained, abs=1e-6)
    driver.check_screen()


def test_a_question_about_an_update_shows_the_blame_that_it_needs():
    driver = Driver("lessons", "6.4")
    assert "19 − 0.75 × 4 = ?" in on_show(driver)
    enter(driver, "16")
    go_until(driver, "Check")
    assert "blame −8 → new ?" in on_show(driver) and "−8" in report(driver).words


def switch_to(driver, language):
    driver.app.apply(replace(driver.app.preferences, language=language))
    driver.send()


@pytest.mark.parametrize(
    ("key", "taps"),
    [
        ("4.3", ["key.6", "go"]),
        ("6.4", ["key.1", "go"]),
        ("6.4", ["hint"]),
        ("6.4", ["hint", "hint"]),
        ("1.4", ["go"]),
        ("2.10", ["hint", "hint"]),
    ],
)
def test_feedback_follows_a_change_of_language(key, taps):
    def after_taps(first, then):
        driver = Driver("lessons", key)
        switch_to(driver, first)
        for name in taps:
            driver.tap(name)
        switch_to(driver, then)
        return report(driver).words

    assert after_taps("en", "de") == after_taps("de", "de") != after_taps("de", "en")


@pytest.mark.parametrize("in_folder", [False, True])
def test_a_teachers_words_are_never_translated(tmp_path, in_folder):
    folder = own_levels() / "lessons" if in_folder else tmp_path
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "carre.toml").write_text(
        EXAMPLE.replace('"dogs"', '"coins"').replace("The dog walker", "Train")
    )
    driver = Driver("lessons", "carre" if in_folder else str(folder / "carre.toml"))
    switch_to(driver, "fr")
    driver.tap("step")
    assert "coins" in report(driver).words
    assert now(driver.widget("lesson.title").words) == "Train"


def test_page_down_trains_once():
    driver = Driver("lessons", "6.5")
    driver.key(pygame.K_PAGEDOWN)
    driver.wait(2)
    assert attempt(driver).repeats == 1
