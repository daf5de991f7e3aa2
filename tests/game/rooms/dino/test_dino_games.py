"""Races, the endless run, the course builder and the dino's look."""

import json

import numpy as np
import pygame
import pytest

from game.exhibit.app import ExhibitApp
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import OwnCourse
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.solo import endless_level
from game.rooms.dino.model.worlds import WORLDS
from game.shell.config import Config
from tests.driver import Driver
from tests.game.rooms.dino.raising import can_be_cleared, master_of, trainer
from tests.game.rooms.dino.test_dino_exhibit import words_drawn


def with_master(tmp_path, world="desert", **options):
    DINOS.write(tmp_path / "master.json", master_of(world))
    return Driver("dino", str(tmp_path / "master.json"), inside=False, **options)


def to_the_end(app):
    game = app.room.model.game
    for _ in range(60 * 400):
        if game.waiting:
            app.wait(0.1)
            return game
        game.step()
    raise AssertionError("it never ends")


def test_a_race_has_a_warm_up_and_three_lives_from_level_1(tmp_path):
    app = with_master(tmp_path)
    app.tap("race")
    app.key(pygame.K_SPACE)
    race = app.room.model.game
    app.wait_until(lambda: race.runner.crashed_at, 5)
    app.wait_until(lambda: not race.warming_up, 10)
    assert (race.level, race.racers[0].lives) == (1, 3) and app.room.model.settings.level == 10
    assert [racer.lives for racer in to_the_end(app).racers] == [0, 3]
    assert app.widget("scene").box.h > 540
    app.check_screen()


def test_two_people_have_their_own_keys_pads_and_gamepads(tmp_path):
    app = with_master(tmp_path, "canyon", size=(720, 1280))
    for name in ("race", "two_people", "scene"):
        app.tap(name)
    race = app.room.model.game
    app.key(pygame.K_w)
    app.send(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=4, button=1))
    app.wait(0.2)
    assert race.ghost.jump and not race.runner.jump and race.runner.ducks[-1]
    app.wait(0.4)
    app.touch("duck.second")
    app.wait(0.1)
    assert race.ghost.ducks[-1]
    app.send(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=5, button=0))
    app.wait(0.1)
    assert race.ghost.altitudes[-1] and not race.runner.jump
    app.check_screen()


def test_today_beats_then_and_a_saved_master_draws(tmp_path):
    DINOS.write(DINOS.path_for("Ada"), master_of("desert"))
    app = with_master(tmp_path)
    app.tap("race")
    app.tap("then_and_now")
    assert [racer.lives for racer in to_the_end(app).racers] == [3, 0]
    app.tap("files.rival")
    assert any(words.startswith("Desert 10") for words in words_drawn(app))
    app.tap("entry.0")
    assert to_the_end(app).level == 10 and {"A draw!", "Ada"} <= set(words_drawn(app))


@pytest.mark.parametrize("world", WORLDS)
def test_endless_and_built_courses_can_be_cleared(world):
    rng, dino = np.random.default_rng(1), trainer(world=world).dino
    assert all(can_be_cleared(Course(endless_level(levels_of(world), n), 25, rng)) for n in (11, 16, 40))
    for tight in (False, True):
        dino.own_course = OwnCourse(tuple(rng.permutation(WORLDS[world].kinds * 3) // 3), tight)
        course = dino.course(10)
        assert (
            can_be_cleared(course)
            and tuple(thing.kind for thing in course.obstacles) == dino.own_course.kinds
        )


def test_an_endless_run_ends_even_a_master_and_the_record_is_saved(tmp_path):
    app = with_master(tmp_path)
    app.tap("race")
    app.tap("endless")
    run = to_the_end(app)
    assert run.level > 10 and run.report().words.startswith("A new record") and app.room.model.unsaved
    assert SavedDino.of(app.room.model.dino).brain.story.furthest == {"desert": run.metres}


def test_an_exhibit_lists_the_days_best_under_generated_names():
    names = []
    for _visitor in range(2):
        app = Driver(kind=ExhibitApp, config=Config())
        app.key(pygame.K_SPACE)
        app.tap("race")
        app.tap("endless")
        to_the_end(app)
        names.append(app.room.model.dino.look.name)
    assert set(names) <= set(words_drawn(app)) and "Rex" not in names


def test_a_built_course_stumps_the_dino_until_it_has_trained_on_it(tmp_path):
    app = with_master(tmp_path)
    for name in ("method.reward", "world", "world.canyon", "journey", "build", "try"):
        app.tap(name)
    assert "at least one" in app.notice
    app.tap("kind.cactus")
    app.tap("kind.high_bird")
    app.drag("kind.middle_bird", "course", "place.1")
    app.drag("place.3", "course", "try")
    app.check_screen()
    app.tap("try")
    trial = to_the_end(app)
    assert [thing.name for thing in trial.course.obstacles] == ["middle_bird", "cactus"]
    assert trial.report().kind == "stumped"
    app.check_screen()
    app.tap("train_on_it")
    app.wait(30)
    for name in ("journey", "build", "try"):
        app.tap(name)
    assert to_the_end(app).report().kind == "through"


def test_a_built_course_is_kept_and_saved_with_the_dino_even_an_untrained_one(tmp_path):
    app = Driver("dino", "build", inside=False)
    for name in ("kind.tall_cactus", "kind.cactus", "tight", "world", "world.canyon", "kind.low_bird"):
        app.tap(name)
    kept = app.room.free.files.draft().capture()()
    assert kept.brain is None and kept.course.obstacles == ("tall_cactus", "cactus", "low_bird")
    DINOS.write(tmp_path / "mine.json", kept)
    again = Driver("dino", str(tmp_path / "mine.json"), inside=False)
    assert not again.room.model.unsaved
    for name in ("journey", "build", "try"):
        again.tap(name)
    course = again.room.model.game.course
    assert tuple(thing.name for thing in course.obstacles) == kept.course.obstacles and course.speed > 11


def test_stars_unlock_things_to_wear_and_the_look_lasts():
    app = Driver("dino", "journey", inside=False)
    app.room.journey.stars.record("first-jump", 3)
    for name in ("my_dino", "colour.blue", "wear.cap"):
        app.tap(name)
    app.check_screen()
    app.tap("wear.crown")
    assert "60 stars" in app.notice
    app.tap("rename")
    for _ in range(3):
        app.key(pygame.K_BACKSPACE)
    app.type("{Zoë}")
    app.tap("dialog.ok")
    again = Driver("dino", "race", inside=False)
    assert again.room.model.game.racers[1].look == Look("{Zoë}", "blue", "cap") and "{Zoë}" in words_drawn(
        again
    )


def test_a_dino_of_version_1_is_greeted_by_the_name_that_it_was_saved_under(tmp_path):
    master = master_of("desert")
    brain = {"weights": master.brain.weights, "passed_level": 10}
    content = {"settings": {"hidden": master.settings.hidden}, "brain": brain}
    path = tmp_path / "Spike.json"
    path.write_text(json.dumps({"format": "neuron-park/dino", "version": 1, "content": content}))
    app = Driver("dino", str(path))
    assert "Can Spike get even better?" in words_drawn(app)
    app.check_screen()
    app.room.open("canyon")
    assert "Can it learn this world?" in words_drawn(app)


def test_two_people_are_told_their_keys_before_the_start():
    app = Driver("dino", "race")
    app.tap("two_people")
    assert any("W and S" in words for words in words_drawn(app))
    app.check_screen()
    app.key(pygame.K_SPACE)
    assert app.room.model.running
