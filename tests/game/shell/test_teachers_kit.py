"""Pictures for print, instructions in handed-out files, and a class's progress."""

import csv
import io
import json
from datetime import datetime

import numpy as np
import pygame
import pytest
from PIL import Image

from game.cli import main
from game.common.view.printing import pictures
from game.errors import UserError
from game.exhibit.app import ExhibitApp
from game.shell.classroom import PUPILS, Classroom, Pupil
from game.shell.rooms import ROOMS
from game.storage.progress import Progress
from game.storage.saves import instructions_of, kind_of
from game.tables.export import csv_file
from game.text.language import use_language
from game.ui.theme import print_theme
from tests.driver import Driver


def choose(driver, name):
    driver.touch("files.picture")
    driver.touch(f"picture.{[each.name for each in pictures(driver.app.in_room)].index(name)}")


def rows_of(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def test_a_chart_is_saved_for_print_and_as_numbers_and_the_screen_stays_as_it_was(data_folder):
    driver = Driver("wiring", "or")
    for _ in range(3):
        driver.tap("step")
    driver.move((5, 5))
    driver.wait(8)
    before = pygame.surfarray.array3d(driver.surface)
    driver.touch("files.picture")
    driver.check_screen()
    driver.touch("dialog.close")
    choose(driver, "chart")
    driver.check_screen()
    for name in ("dialog.ok", "dialog.ok"):
        driver.touch(name)
    with Image.open(data_folder / "exports" / "picture - 1.png") as picture:
        grey = np.asarray(picture.convert("L"))
        assert picture.width > 2400 and round(picture.info["dpi"][0]) == 300
    assert np.median(grey) == 255 and grey.min() == 0
    choose(driver, "chart")
    for name in ("dialog.numbers", "dialog.ok"):
        driver.touch(name)
    heading, *rows = rows_of((data_folder / "exports" / "curve - 1.csv").read_bytes())
    assert heading[:2] == ["epoch", "loss (mean)"] and [row[0] for row in rows[:4]] == ["0", "1", "2", "3"]
    assert float(rows[3][1]) == pytest.approx(driver.room.model.run.loss, rel=1e-6)
    driver.app.notify("")
    driver.send()
    assert (pygame.surfarray.array3d(driver.surface) == before).all()


@pytest.mark.parametrize("room", [info.name for info in ROOMS])
def test_every_picture_of_every_room_can_be_reached_by_keyboard_and_drawn_for_paper(room):
    driver = Driver(room)
    count = len(pictures(driver.app.in_room))
    assert count
    for index in range(count):
        driver.tap("files.picture")
        for _ in range(index + 1):
            driver.key(pygame.K_TAB)
        driver.key(pygame.K_RETURN)
        assert driver.has("proof")
        driver.key(pygame.K_ESCAPE)


def test_a_picture_stays_as_it_was_chosen_though_the_window_changes_while_it_is_named(data_folder):
    driver = Driver("wiring", "or")
    for size in ((1280, 720), (1000, 900)):
        for name in ("files.picture", "picture.0", "dialog.ok"):
            driver.touch(name)
        driver.resize(size)
        driver.touch("dialog.ok")
        driver.app.notify("")
        driver.send()
    plain, resized = sorted((data_folder / "exports").iterdir())
    assert plain.read_bytes() == resized.read_bytes()


def test_the_classes_differ_as_greys():
    theme = print_theme()
    for colours in (theme.classes, theme.fields):
        greys = sorted(Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0)) for colour in colours)
        assert min(np.diff(greys)) >= 15


def test_an_exhibit_has_no_kit():
    driver = Driver("wiring", kind=ExhibitApp)
    assert not [widget.name for widget in driver.app.stage.widgets if widget.name.startswith("files.")]


def test_instructions_go_with_a_handed_out_file_and_with_the_pupils_kept_work(data_folder):
    teacher = Driver("wiring", "xor")
    for name in ("files.save", "dialog.instructions"):
        teacher.touch(name)
    teacher.type("Add two <b>neurons</b>.")
    teacher.key(pygame.K_RETURN)
    teacher.type("Does it learn")
    teacher.touch("key.?")
    teacher.touch("dialog.ok")
    teacher.type("Task 1")
    teacher.touch("dialog.ok")
    [file] = (data_folder / "saves" / "circuit").glob("*.json")
    pupil, steps = Driver(), ("Add two <b>neurons</b>.", "Does it learn?")
    pupil.drop(file)
    assert pupil.app.current == "wiring" and pupil.widget("instructions").look()[0] == steps
    pupil.check_screen()
    pupil.key(pygame.K_ESCAPE)
    pupil.touch("hidden.add")
    pupil.touch("instructions.show")
    assert pupil.widget("instructions").look()[0] == steps
    pupil.app.close()
    later = Driver()
    for name in ("files.kept", "entry.0"):
        later.touch(name)
    assert later.widget("instructions").look()[0] == steps


@pytest.mark.parametrize("kind", ["playground", "painting", "circuit", "experiment", "dino"])
def test_every_kind_of_save_shows_its_instructions_and_an_older_file_has_none(kind, tmp_path, request):
    older, file = request.path.parents[1] / "storage" / "version_1" / f"{kind}.json", tmp_path / "task.json"
    task = {
        **json.loads(older.read_text(encoding="utf-8")),
        "assignment": "Look closely. " * 14 + "\r\n\r\nWhy?",
    }
    file.write_text(json.dumps(task, sort_keys=True), encoding="utf-8-sig")
    driver = Driver()
    driver.drop(file)
    assert kind_of(file) == kind and driver.widget("instructions").look()[0][1] == "Why?"
    driver.drop(older)
    assert not driver.app.dialog and not driver.has("instructions.show")


@pytest.mark.parametrize(("assignment", "cause"), [(["a"], "not one piece of text"), ("a\n" * 9, "8 lines")])
def test_instructions_that_cannot_be_shown_say_why(tmp_path, assignment, cause):
    (file := tmp_path / "task.json").write_text(json.dumps({"assignment": assignment}))
    with pytest.raises(UserError, match=cause):
        instructions_of(file)


def hand_in(folder, name, **scores):
    PUPILS.write(path := PUPILS.path_for(name, folder), Pupil(name, datetime(2027, 1, 8, 9, 30), scores))
    return path


@pytest.fixture
def class_7b(tmp_path):
    folder = tmp_path / "7b"
    hand_in(folder, "Zoe", lessons={"2.10": 3, "2.9": 1}, wiring={"learn_or": 1})
    hand_in(folder / "Émile's upload", "Émile", lessons={"2.9": 2})
    hand_in(folder, "=1+1")
    cut = hand_in(folder, "Cut short")
    cut.write_bytes(cut.read_bytes()[:-9])
    (folder / "dino - Rex.json").write_text('{"format": "neuron-park/dino"}')
    return folder


def test_a_pupil_hands_in_under_any_name_and_the_teacher_reads_it(data_folder):
    Progress("lessons", on_disk=True).record("1.2", 3)
    Progress("visits", on_disk=True).record("today")
    driver = Driver()
    for name in ("files.class", "class.hand_in"):
        driver.touch(name)
    driver.type("../Ada")
    driver.touch("dialog.ok")
    [file] = (data_folder / "exports").iterdir()
    assert (PUPILS.read(file).name, PUPILS.read(file).scores) == ("../Ada", {"lessons": {"1.2": 3}})
    for name in ("files.class", "class.read", "dialog.ok"):
        driver.touch(name)
    assert driver.widget("class.table").look()[1][::2] == ("../Ada", "1")


def test_a_dropped_folder_is_a_table_that_saves_as_csv(class_7b):
    driver = Driver()
    driver.drop(class_7b)
    driver.check_screen()
    driver.touch("class.problems")
    assert "Cut short" in driver.notice
    driver.touch("class.lessons")
    assert driver.widget("class.table").look() == (
        ("Pupil", "2.9", "2.10"),
        ("=1+1", "", ""),
        ("Émile", "★★", ""),
        ("Zoe", "★", "★★★"),
    )
    for name in ("dialog.ok", "dialog.ok"):
        driver.touch(name)
    heading, formula, _emile, zoe = rows_of((class_7b / "class - 1.csv").read_bytes())
    assert heading[2:] == [
        *("Lessons: done", "Lessons: stars", "Wiring: done"),
        *("Lessons 2.9", "Lessons 2.10", "Wiring Let it learn OR"),
    ]
    assert formula[0] == "'=1+1" and zoe == ["Zoe", "2027-01-08 09:30", "2", "4", "1", "1", "3", "1"]


def test_the_command_prints_the_same_and_keeps_a_name_from_steering_the_terminal(class_7b, capsys, tmp_path):
    hand_in(class_7b, "\x1b[2JBo")
    assert main(["class", str(class_7b), "--save", str(tmp_path / "7b.csv")]) == 0
    out, err = capsys.readouterr()
    assert "\x1b" not in out and out.splitlines()[-1].split()[-3:] == ["2", "4", "1"] and "Cut short" in err
    assert (tmp_path / "7b.csv").read_bytes() == csv_file(Classroom.read(class_7b).in_full())
    assert main(["class", str(class_7b), "--save", str(tmp_path / "7b.csv")]) == 2
    assert main(["class", str(tmp_path / "nowhere")]) == 2


def test_csv_follows_the_languages_spreadsheets():
    use_language("de")
    assert rows_of(csv_file([["a;b", -0.25, 3.0, None, float("nan")]]), ";") == [
        ["a;b", "-0,25", "3", "", ""]
    ]


def test_the_labs_fitted_line_saves_in_the_tables_own_units(data_folder):
    driver = Driver("lab", "line")
    driver.room.start()
    driver.wait(2)
    driver.tap("tab.fit")
    choose(driver, "fit")
    for name in ("dialog.numbers", "dialog.ok"):
        driver.touch(name)
    run, (_heading, *rows) = (
        driver.room.model.run,
        rows_of((data_folder / "exports" / "curve - 1.csv").read_bytes()),
    )
    saved, true = (
        np.polyfit(*np.array(rows, float).T, 1),
        np.polyfit(run.split.given[:, 0], run.split.wanted[:, 0], 1),
    )
    assert saved[0] == pytest.approx(true[0], rel=0.2)
