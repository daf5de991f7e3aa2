"""Work on a large table goes on beside the window. Here every table of over ten cells counts as large."""

import threading

import numpy as np
import pytest

from game.rooms.lab.model import experiment
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.lab.view import room
from game.rooms.lab.view.room import TABS
from game.tables import table as tables
from tests.driver import Driver
from tests.kept import last_kept


@pytest.fixture
def driver(monkeypatch):
    driver = Driver("lab", "iris")
    monkeypatch.setattr(tables, "_FEW_CELLS", 10)
    monkeypatch.setattr(experiment, "_QUICK_FILE", 10)
    return driver


def settle(driver):
    driver.wait_until(lambda: not driver.room.model.worker.doing, 60)


def edit(lab, text):
    lab.edit(lab.table.with_cells(0, 0, [[text]]))


def hold(lab):
    """Keeps the other thread busy until the event is set."""
    gate = threading.Event()
    lab.worker.do("Saving…", lambda: gate.wait(20), lambda _opened: None, is_long=True)
    return gate


def test_the_window_answers_while_a_file_is_read(driver, tmp_path, monkeypatch):
    gate, path = threading.Event(), tmp_path / "rows.csv"
    path.write_text("a,b\n" + "".join(f"{k},{k / 2}\n" for k in range(30)))
    monkeypatch.setattr(room, "find_experiment", lambda *a: gate.wait(20) and experiment.find_experiment(*a))
    driver.drop(path)
    driver.tap("tab.loss")
    assert (driver.room.tab, driver.room.status.shown.words) == ("loss", "Reading the file…")
    gate.set()
    settle(driver)
    assert (driver.room.tab, len(driver.room.model.run.split)) == ("table", 30)


def test_a_bad_file_gets_its_message_and_a_late_one_replaces_nothing(driver, tmp_path):
    (tmp_path / "bad.csv").write_text("a,b\n1,2\n3,4,5\n6,7\n")
    (tmp_path / "good.csv").write_text("a,b\n1,2\n3,4\n6,7\n")
    driver.drop(tmp_path / "bad.csv")
    settle(driver)
    assert driver.has("dialog.yes") and len(driver.room.model.table) == 150
    driver.tap("dialog.no")
    gate = hold(driver.room.model)
    driver.drop(tmp_path / "good.csv")
    driver.tap("new")
    gate.set()
    settle(driver)
    assert len(driver.room.model.table) == 0


def test_quick_changes_all_count_and_train_waits_for_them(driver):
    lab = driver.room.model
    gate = hold(lab)
    edit(lab, "77")
    lab.set(scaling="none")
    edit(lab, "88")
    driver.tap("undo")
    for tab in TABS:
        driver.tap(f"tab.{tab}")
        driver.check_screen()
    driver.tap("train")
    gate.set()
    driver.wait_until(lambda: lab.run and lab.run.epoch, 60)
    assert lab.run.split.inputs.max() == 77


def test_a_save_holds_the_moment_it_was_asked_for_and_later_edits_are_kept_on_closing(driver):
    lab = driver.room.model
    weights, gate = lab.run.network.parameters.copy(), hold(lab)
    for name in ("files.save", "entry.0"):
        driver.tap(name)
    driver.type("flowers")
    driver.tap("dialog.ok")
    lab.learn_one_row()
    edit(lab, "77")
    gate.set()
    driver.app.close()
    assert np.array_equal(experiment.find_experiment("flowers", 0).set_up().network.parameters, weights)
    assert last_kept(EXPERIMENTS).table().columns[0].cells[0] == "77"
