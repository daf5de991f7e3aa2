"""Files where people keep them, and work that outlasts the window."""

import errno
import json
import shutil
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.cli import main
from game.common.view import browser
from game.common.view.heatmap import to_screen
from game.exhibit.app import ExhibitApp
from game.rooms.dino.model.saving import DINOS
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.playground.model.document import PLAYGROUNDS
from game.rooms.wiring.model.saving import CIRCUITS, SavedCircuit
from game.shell.app import App
from game.shell.config import Config
from game.shell.rooms import SAVED_KINDS
from game.shell.window import Window
from game.storage import folders
from game.storage.kept import kept_files
from game.ui.widget import now
from tests.driver import Driver
from tests.kept import all_kept, last_kept

SAVED = Path(__file__).parent.parent / "storage" / "version_1"
# What each room opens, and the taps that make some work there.
WORK = {
    "playground": ("playground", None, "canvas"),
    "painting": ("playground", "paint", "easel"),
    "dino": ("dino", "evolution", "train"),
    "doodles": ("doodles", None, "pad"),
    "circuit": ("wiring", None, "hidden.add"),
    "experiment": ("lab", None, "train"),
}
WAY_TO_SAVE = {
    "playground": "more page.share files.save",
    "painting": "files.save",
    "dino": "more files.save",
    "doodles": "files.save",
    "circuit": "files.save",
    "experiment": "files.save entry.0",
}


@pytest.fixture(autouse=True)
def stick(tmp_path, monkeypatch):
    """A computer with a Documents folder and a USB stick."""
    for name in ("Documents", "USB é/Class 4"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setattr(browser, "usual_folders", lambda: {"Papers": tmp_path / "Documents"})
    monkeypatch.setattr(browser, "drives", lambda: [tmp_path / "USB é"])
    return tmp_path / "USB é"


def taps(park, names):
    for name in names.split():
        park.touch(name)


def pick(park, title):
    park.touch(
        next(
            each.name
            for each in park.app.stage.reachable
            if each.name.startswith("entry.") and now(each.label) == title
        )
    )


def at_work(kind, **options):
    room, opens, tap = WORK[kind]
    park = Driver(room, opens, **options)
    park.touch(tap)
    return park


def settle(park):
    for saver in park.room.savers():
        saver.keeper.wait()


@pytest.fixture
def full_disk(data_folder, monkeypatch):
    opened = Path.open

    def refuse(path, mode="r", *more, **options):
        if "x" in mode and path.is_relative_to(data_folder):
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, mode, *more, **options)

    monkeypatch.setattr(folders.Path, "open", refuse)


@pytest.mark.parametrize("kind", SAVED_KINDS)
def test_work_is_kept_within_seconds_in_one_file_and_offered_at_the_next_start(kind):
    park = at_work(kind)
    for _round in range(2):
        park.wait(4.5)
        settle(park)
        assert len(kept_files(kind)) == 1
    # It is never closed, as after a power cut.
    later = Driver(size=(1024, 640))
    later.check_screen()
    later.tap("files.kept")
    later.check_screen()
    later.touch("entry.0")
    assert (later.app.current, later.notice, later.has("files.kept")) == (SAVED_KINDS[kind].room, "", False)


def test_looking_around_keeps_nothing_and_an_exhibit_keeps_nothing_at_all(data_folder):
    park = Driver()
    for info in park.app.offered:
        park.visit(info.name)
    park.app.close()
    exhibit = Driver("playground", kind=ExhibitApp)
    exhibit.touch("canvas")
    exhibit.wait(5)
    exhibit.app.close()
    assert not (data_folder / "saves").exists()
    assert not Driver().has("files.kept")


def test_a_drawing_and_what_was_added_to_the_pattern_after_it_are_both_kept():
    park = Driver("playground")
    for x in np.linspace(-0.9, 0.9, 30):
        park.touch(to_screen(park.widget("canvas").box, (x, 0)))
    taps(park, "pattern.spiral canvas")
    park.app.close()
    assert sorted(len(saved.dots) for saved in all_kept(PLAYGROUNDS)) == [30, 251]


def test_a_trained_lab_network_is_kept_with_its_weights():
    park = at_work("experiment")
    park.wait(1)
    park.app.close()
    assert (
        last_kept(EXPERIMENTS).trained.checkpoint.parameters
        == park.room.model.run.network.parameters.tolist()
    )


def test_many_young_dinos_do_not_push_out_a_master():
    master = Driver("dino", str(SAVED / "dino.json"))
    master.touch("train")
    master.wait_until(lambda: master.room.model.unsaved, 120)
    master.app.close()
    (first,) = kept_files("dino")
    for seed in range(11):
        park = at_work("dino", seed=seed)
        park.wait_until(lambda park=park: park.room.model.unsaved, 30)
        park.app.close()
    assert len(kept_files("dino")) == 11
    assert DINOS.read(first.path).brain


@pytest.mark.parametrize("kind", SAVED_KINDS)
def test_every_room_saves_to_a_stick_and_opens_there_next_time(kind, stick):
    park = at_work(kind, size=(1024, 640))
    park.wait(4.5)
    taps(park, WAY_TO_SAVE[kind])
    park.type("Ünal: 1")
    taps(park, "dialog.folder place.drives")
    pick(park, "USB é")
    pick(park, "Class 4")
    taps(park, "dialog.ok dialog.ok")
    (file,) = (stick / "Class 4").iterdir()
    assert (file.name, kept_files(kind)) == (f"{kind} - Ünal%3A 1.json", [])
    later = Driver("wiring")
    later.touch("files.open")
    pick(later, file.name)
    assert (later.app.current, later.notice) == (SAVED_KINDS[kind].room, "")


def test_the_choosers_keep_the_look_rules(stick):
    (stick / ("a very long name " * 9 + ".json")).touch()
    park = Driver("wiring", size=(1024, 640))
    saver = park.room.files
    park.open_dialog(lambda: park.app.show_dialog(browser.FolderChooser(park.app, stick, print)))
    park.check_screen()
    park.open_dialog(
        lambda: park.app.show_dialog(browser.FileChooser(park.app, stick, list, saver.suffixes, print))
    )
    park.check_screen()


def test_the_keyboard_alone_makes_a_folder_and_saves_there(tmp_path):
    park = Driver("wiring")

    def use(name):
        for _press in range(80):
            if park.app.stage.focus_name == name:
                return park.key(pygame.K_RETURN)
            park.key(pygame.K_TAB)
        raise AssertionError(f"Tab never reaches {name}")

    for name in ("files.save", "dialog.folder", "place.0", "folder.new"):
        use(name)
    for words in ("../Year 9", "gate"):
        park.type(words)
        park.key(pygame.K_RETURN)
    assert [path.relative_to(tmp_path).parts for path in tmp_path.rglob("circuit - *")] == [
        ("Documents", "%2FYear 9", "circuit - gate.json")
    ]


def test_a_stick_that_was_pulled_out_is_named_and_then_forgotten(stick):
    park = Driver("wiring")
    taps(park, "files.save dialog.folder place.drives entry.0 dialog.ok")
    park.type("one")
    taps(park, "dialog.ok files.save")
    shutil.rmtree(stick)
    park.touch("dialog.ok")
    assert "There is no folder" in park.app.dialog.problem
    assert not stick.exists()
    taps(park, "dialog.close files.save dialog.ok")
    assert [saved.name for saved in CIRCUITS.saves()] == ["one"]


@pytest.mark.parametrize("kind", SAVED_KINDS)
def test_a_save_opens_in_its_own_room_from_any_screen_and_from_the_command_line(kind, tmp_path):
    # As a formatter leaves it, and with no telling name.
    file = tmp_path / "From Class.txt"
    file.write_text(json.dumps(json.loads((SAVED / f"{kind}.json").read_text()), indent=4, sort_keys=True))
    for room in ("home", "guide"):
        park = Driver(room)
        park.touch("preferences")
        park.drop(file)
        assert (park.app.current, park.notice) == (SAVED_KINDS[kind].room, "")
    pictures = [tmp_path / "alone.png", tmp_path / "named.png"]
    for words, picture in zip(([], [SAVED_KINDS[kind].room]), pictures, strict=True):
        assert main([*words, str(file), "--seed", "1", "--screenshot", str(picture)]) == 0
    assert pictures[0].read_bytes() == pictures[1].read_bytes()


def test_a_circuit_comes_back_with_its_cut_wires_and_exact_numbers():
    park = Driver("wiring", "hidden_succeed")
    model = park.room.model
    model.cut(model.circuit.wires[0])
    park.touch("train")
    park.wait(1)
    park.touch("files.save")
    park.type("gate")
    park.touch("dialog.ok")
    other = Driver("wiring", "gate").room.model
    assert (other.circuit.values(), other.targets) == (model.circuit.values(), model.targets)
    assert other.circuit.cut_wires() == [model.circuit.wires[0]]


def test_a_circuit_with_an_impossible_wire_is_refused(tmp_path):
    park = Driver("wiring")
    (tmp_path / "c.json").write_bytes(
        CIRCUITS.encode(SavedCircuit.of(park.room.model)).replace(b'"x1"', b'"h3"')
    )
    park.drop(tmp_path / "c.json")
    assert "cannot join" in park.notice


@pytest.fixture
def window():
    Driver()
    opened = Window((1280, 720), False, Config(), lambda surface: App(surface, 1, Config(controls="full")))
    opened.app.go("playground")
    park = Driver.of(opened.app)
    park.send()
    park.touch("canvas")
    yield opened, park
    opened.destroy()


def ask_to_close(opened):
    pygame.event.post(pygame.Event(pygame.QUIT))
    return not opened.survive_frame(0)


def test_a_full_disk_is_told_at_once_and_closing_waits_for_a_save_elsewhere(window, full_disk, stick):
    opened, park = window
    park.wait(2.1)
    settle(park)
    assert "No space left on device" in park.notice
    assert not ask_to_close(opened)
    park.send()
    taps(park, "dialog.yes dialog.folder place.drives entry.0 dialog.ok")
    park.type("rescued")
    park.touch("dialog.ok")
    assert len(PLAYGROUNDS.read(stick / "playground - rescued.json").dots) == 1
    assert ask_to_close(opened)


def test_a_full_disk_does_not_hold_anyone_captive(window, full_disk):
    opened, park = window
    assert not ask_to_close(opened)
    park.send()
    park.touch("dialog.no")
    assert not opened.survive_frame(0)


@pytest.mark.parametrize("broken", ["jobs", "structure", "layout"])
def test_an_error_in_a_room_keeps_the_work_logs_the_cause_and_says_where(
    window, broken, data_folder, monkeypatch
):
    opened, park = window
    monkeypatch.setattr(park.room, broken, lambda *_given: 1 / 0)
    park.app.focus("canvas")
    assert opened.survive_frame(0.02)
    assert opened.survive_frame(0.02)
    assert "ZeroDivisionError" in (data_folder / "logs" / "window.log").read_text()
    assert any("window.log" in str(widget.look()).replace("\\n", "") for widget in park.app.stage.widgets)
    taps(park, "dialog.ok files.kept entry.0")
    assert len(park.room.free.model.dots) == 1


@pytest.mark.parametrize("change", [["--hidden", "1"], ["--runs", "2"], ["--leave-out", "sepal width"]])
def test_train_replaces_a_trained_network_with_a_new_one_only_when_told_to(change, tmp_path, capsys):
    file = tmp_path / "m.json"
    for source in ("iris", str(file)):
        assert main(["train", source, "--epochs", "2", "--save", str(file)]) == 0
    before, again = file.read_bytes(), ["train", str(file), *change, "--save", str(file)]
    assert (main(again), file.read_bytes()) == (2, before)
    assert "--overwrite" in capsys.readouterr().err
    assert main([*again, "--overwrite"]) == 0


def test_kept_paintings_are_told_apart_by_their_pictures():
    park = Driver("playground", "paint", inside=False)
    for colour in ("red", "blue"):
        park.touch(f"colour.{colour}")
        box = park.widget("easel").box
        park.drag(*(box.at(0.1 + 0.8 * (k % 2), 0.3 + k / 75) for k in range(30)))
        park.touch("clear")
    park.app.close()
    later = Driver()
    later.tap("files.kept")
    rows = (later.widget(f"entry.{k}").box for k in range(2))
    latest, first = (later.colour_at((row.x + 14 + row.h / 2, row.centre[1])) for row in rows)
    assert (np.argmax(first), np.argmax(latest)) == (0, 2)
    assert min(np.ptp(first), np.ptp(latest)) > 120
