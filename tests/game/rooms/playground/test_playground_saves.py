import json

import pygame
import pytest

from game.common.model.plane.settings import Architecture, Tuning
from game.rooms.playground.model.document import PLAYGROUNDS, saved
from game.storage.kept import kept_files
from tests.driver import Driver
from tests.kept import last_kept


def trained(steps):
    park = Driver("playground", "pinwheel")
    model = park.room.free.model
    model.reshape(Architecture((7, 5), "relu", ("xy",)))
    model.tune(Tuning(0.01, batch=16, penalty="l2"))
    for _ in range(steps):
        model.step()
    return park


def save_as(park, button, name):
    for widget in ("more", "page.share", button):
        park.tap(widget)
    park.type(name)
    park.key(pygame.K_RETURN)


@pytest.mark.parametrize(("button", "steps_left"), [("files.save", 50), ("files.save_untrained", 100)])
def test_saving_opening_and_training_on_equals_training_straight_through(button, steps_left):
    save_as(trained(50), button, "Wheel")
    park = Driver("playground", seed=99)
    for widget in ("more", "page.share", "files.open", "entry.0"):
        park.tap(widget)
    model = park.room.free.model
    for _ in range(steps_left):
        model.step()
    assert saved(model) == saved(trained(100).room.free.model)
    assert len(Driver("playground", "wheel").room.free.model.dots) == 250


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content["shape"].update(hidden=[7]), "needs 52 numbers"),
        (lambda content: content["shape"].update(hidden=[99]), "hidden"),
        (lambda content: content["dots"].append([0, 0, 7, False]), "dots"),
        (lambda content: content["trained"]["checkpoint"]["parameters"].__setitem__(0, 1e30), "far larger"),
    ],
)
def test_a_damaged_file_names_the_cause_and_changes_nothing(tmp_path, damage, cause):
    file = json.loads(PLAYGROUNDS.encode(saved(trained(3).room.free.model)))
    damage(file["content"])
    (tmp_path / "bad.json").write_text(json.dumps(file))
    park = Driver("playground", "xor")
    before = saved(park.room.free.model)
    park.drop(tmp_path / "bad.json")
    assert cause in park.notice
    assert saved(park.room.free.model) == before


def test_closing_keeps_dots_placed_by_hand_and_nothing_else():
    park = Driver("playground", "xor")
    park.app.close()
    assert not kept_files("playground")
    park.tap("canvas")
    park.app.close()
    assert len(last_kept(PLAYGROUNDS).dots) == 251


def test_a_drawing_that_a_pattern_replaced_is_kept_too():
    park = Driver("playground")
    park.tap("canvas")
    park.tap("pattern.spiral")
    park.app.close()
    assert len(last_kept(PLAYGROUNDS).dots) == 1


def test_the_lab_gets_the_network_and_no_test_dots():
    park = trained(5)
    weights = park.room.free.model.learner.network.parameters.tolist()
    for name in ("more", "page.share", "room.lab.open"):
        park.tap(name)
    run = park.room.model.run
    assert (len(run.split), run.network.parameters.tolist()) == (199, weights)
