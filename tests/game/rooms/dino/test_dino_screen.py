import random

import numpy as np
import pygame
import pytest

from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.physics import EARTH
from game.rooms.dino.model.saving import DINOS
from game.rooms.dino.view.art import figures, poses
from game.rooms.dino.view.decision_map import CHOICES
from game.rooms.dino.view.preview import DinoPreview
from game.scheduler import FLAT_OUT, STEP
from game.ui.geometry import Box
from tests.driver import Driver
from tests.game.rooms.dino.raising import good_lead, master, master_of
from tests.game.rooms.dino.test_dino_exhibit import words_drawn
from tests.kept import last_kept

PAD = {"instance_id": 0, "button": 3}
INPUTS = {
    "space": lambda app, down: app.send(
        pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.K_SPACE, mod=0)
    ),
    "up": lambda app, down: app.send(
        pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.K_UP, mod=0)
    ),
    "finger": lambda app, down: (app.press if down else app.release)("scene", touch=True),
    "gamepad": lambda app, down: app.send(
        pygame.Event(pygame.JOYBUTTONDOWN if down else pygame.JOYBUTTONUP, PAD)
    ),
}


@pytest.fixture
def app():
    return Driver("dino", seed=2)


@pytest.fixture
def master_file(tmp_path):
    DINOS.write(tmp_path / "master.json", master("reward"))
    return tmp_path / "master.json"


def click(app, name="space"):
    INPUTS[name](app, True)
    INPUTS[name](app, False)


def jump_well(app, cacti, name="space"):
    activity = app.room.model.activity

    def due():
        runner = activity.runner
        ahead = activity.course.obstacles[runner.cleared :][:1]
        return ahead and runner.on_ground and ahead[0].first - runner.time <= good_lead(ahead[0].top > 100)

    for _ in range(cacti):
        app.wait_until(due, 10)
        INPUTS[name](app, True)
        app.wait(0.45 if activity.course.obstacles[activity.runner.cleared].top > 100 else 0.05)
        INPUTS[name](app, False)


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080), (1100, 1000)])
def test_every_page_keeps_the_look_rules(size):
    app = Driver("dino", size=size)
    taps = "train view.map sense.gap method.reward more practice layers dialog.close"
    taps += " more method.imitation take_over race play end_game world world.moon"
    for name in taps.split():
        app.check_screen()
        app.tap(name)
        app.wait(0 if app.app.dialog else 2.5)
    app.check_screen()


@pytest.mark.parametrize("name", INPUTS)
def test_each_input_starts_a_game_and_makes_both_jumps(app, name):
    app.tap("play")
    click(app, name)
    runner = app.room.model.game.runner
    click(app, name)
    app.wait(0.5)
    assert max(runner.altitudes) == max(EARTH.flights[SHORT_JUMP])
    INPUTS[name](app, True)
    app.wait(0.5)
    assert max(runner.altitudes) == max(EARTH.flights[HIGH_JUMP])


@pytest.mark.parametrize("name", ["space", "finger", "gamepad"])
def test_no_second_tap_starts_a_race_and_neither_does_a_long_first_one(app, name):
    INPUTS[name](app, True)
    app.wait(1)
    INPUTS[name](app, False)
    for _ in range(3):
        click(app, name)
        app.wait(0.4)
    assert app.room.model.running and not app.room.model.game


@pytest.mark.parametrize("delay", [0.3, 1, 20])
def test_space_after_a_crash_always_plays_again(app, delay):
    app.tap("play")
    click(app)
    game = app.room.model.game
    app.wait_until(lambda: game.halted_at, 5)
    app.wait(delay)
    click(app)
    app.wait(0.5)
    assert app.room.model.game is game and game.courses == 2 and game.halted_at is None


DUCKS = {
    "key": lambda app: app.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN, mod=0)),
    "finger": lambda app: app.finger(pygame.FINGERDOWN, 1, "duck"),
    "gamepad": lambda app: app.send(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=0, button=1)),
}


@pytest.mark.parametrize("name", DUCKS)
def test_each_input_ducks_and_a_jump_still_works(app, name):
    for tap in ("play", "end_game", "world", "world.canyon", "play"):
        assert not app.has("duck")
        app.tap(tap)
    click(app)
    DUCKS[name](app)
    app.wait(0.6)
    runner = app.room.model.game.runner
    assert all(runner.ducks[1:]) and not runner.jump
    click(app)
    app.wait(0.1)
    assert runner.altitudes[-1] and not runner.ducks[-1]


@pytest.mark.parametrize("world", ["canyon", "glacier", "jungle", "moon"])
def test_each_world_has_its_own_sky_sound_senses_and_map(app, world, monkeypatch, tmp_path):
    heard, sky = [], app.widget("scene").box.at(0.5, 0.1)
    monkeypatch.setattr(app.app.speaker, "play", heard.append)
    desert = app.colour_at(sky)
    DINOS.write(tmp_path / "own.json", master_of(world))
    app.drop(tmp_path / "own.json")
    for name in ("view.map", "train"):
        app.tap(name)
    app.wait(6)
    assert app.colour_at(sky) != desert and f"{world}.point" in heard
    assert app.has("sense.bottom") and app.has("output.2")
    near = app.widget("map").scores(np.array([[-0.8, -0.9], [-0.8, 0.4], [-0.7, 0.9]])).argmax(axis=0)
    assert CHOICES[near[0]] == "jump" and ("duck" if world == "canyon" else "hold") in [
        CHOICES[k] for k in near
    ]
    app.check_screen()


def test_families_take_over_and_a_parent_tells_what_changed(app):
    app.tap("train")
    evolution = app.room.model.method
    app.wait_until(lambda: evolution.first, 60)
    assert "It jumped over! A first!" in words_drawn(app) and evolution.best == 1
    founders = {parent.family for parent in evolution.parents}
    app.wait_until(lambda: evolution.halted_at and evolution.rounds > 1, 60)
    assert {parent.family for parent in evolution.parents} <= founders
    app.tap("train")
    rank, parent = next((k, p) for k, p in enumerate(evolution.parents, 1) if (p.weights != p.origin).any())
    app.tap(f"parent.{rank}")
    words = app.widget("changes.words").words
    assert (
        f"{(parent.weights != parent.origin).sum()} of its 56" in words and f"past {parent.cleared}," in words
    )
    app.check_screen()


def test_dinos_that_reach_the_flag_stand_and_do_not_fall(app, master_file, monkeypatch):
    app.drop(master_file)
    app.tap("method.evolution")
    app.slide("mutation", 0)
    app.slide("level", 1)
    app.tap("train")
    evolution, drawn = app.room.model.method, set()
    app.wait_until(lambda: evolution.halted_at and evolution.clock > evolution.halted_at + 60, 30)
    monkeypatch.setattr(figures, "_draw_dino", lambda camera, feet, pose, *look: drawn.add(pose))
    words_drawn(app)
    assert drawn == {poses.STANDING}


def test_a_reopened_dino_has_its_history(app):
    app.tap("train")
    app.wait(40)
    story = app.room.model.dino.story
    app.app.close()
    again = Driver("dino")
    again.tap("files.kept")
    again.tap("entry.0")
    assert story.generations > 2 and {str(story.generations + 1), str(story.best["desert"])} <= set(
        words_drawn(again)
    )
    assert again.room.model.method.life_curve.items == app.room.model.method.curve.items


def test_a_held_key_that_repeats_jumps_once(app):
    app.tap("play")
    click(app)
    for _ in range(12):
        INPUTS["up"](app, True)
        app.wait(0.1)
    assert app.room.model.game.runner.jump.take_off == 0


def test_one_arcade_button_trains_races_and_leaves_it_training_again(app):
    model = app.room.model
    click(app, "gamepad")
    app.wait(1)
    assert model.method.clock == 60
    INPUTS["gamepad"](app, True)
    app.wait(1)
    INPUTS["gamepad"](app, False)
    click(app, "gamepad")
    while model.game.halted_at is None and model.game.racers[1].lives > 1:
        jump_well(app, 1, "gamepad")
    app.wait_until(lambda: model.game.waiting, 10)
    assert any(words.endswith(": You!") for words in words_drawn(app))
    app.check_screen()
    app.wait(13)
    assert model.game is None and model.method.clock != 60


def test_the_best_score_is_there_at_the_next_start(app):
    app.tap("play")
    click(app)
    jump_well(app, 10)
    app.wait(4)
    assert app.room.model.game.level == 2
    again = Driver("dino")
    again.tap("play")
    assert again.room.model.game.best == 10


def test_the_ghost_copies_a_player_within_ten_jumps(app):
    app.slide("tempo", FLAT_OUT)
    app.tap("method.imitation")
    click(app)
    jump_well(app, 10)
    method = app.room.model.method
    assert method.best >= 5
    app.check_screen()
    app.tap("room.home")
    app.tap("room.dino")
    assert not app.room.model.running


def test_the_decision_map_shows_what_a_master_does(app, master_file):
    app.drop(master_file)
    app.tap("view.map")
    places = np.array([[0.9, 0], [-0.8, -0.7], [-0.5, 0.7]])
    assert [CHOICES[index] for index in app.widget("map").scores(places).argmax(axis=0)] == [
        "wait",
        "jump",
        "hold",
    ]


def test_muting_a_sense_is_explained_and_can_be_undone(app):
    app.tap("sense.distance")
    assert "Distance is muted" in app.widget("happening").shown.words
    app.tap("sense.distance")
    assert app.room.model.dino.mask.all()


def test_new_layers_ask_before_a_trained_brain_is_lost(app):
    app.tap("train")
    app.wait(12)
    app.tap("more")
    app.tap("layers")
    app.type("99")
    app.tap("dialog.ok")
    assert "1 to 16" in app.app.dialog.problem
    app.key(pygame.K_BACKSPACE)
    app.type(",4")
    app.tap("dialog.ok")
    assert app.room.model.dino.brain.sizes == (6, 6, 2)
    app.tap("dialog.yes")
    assert app.room.model.dino.brain.sizes == (6, 9, 4, 2)
    app.tap("view.map")
    app.check_screen()


@pytest.mark.parametrize("button", ["files.save", "files.save_settings"])
def test_saving_and_opening_by_name(app, button):
    app.slide("mutation", 0.5)
    app.tap("train")
    app.wait(12)
    weights = app.room.model.dino.brain.parameters.copy()
    app.tap("more")
    app.tap(button)
    app.type("Rex")
    app.tap("dialog.ok")
    assert app.room.model.unsaved == (button != "files.save")
    model = Driver("dino", "rex", seed=9).room.model
    assert model.settings.mutation == 0.5
    assert np.array_equal(model.dino.brain.parameters, weights) == (button == "files.save")


def test_closing_or_opening_another_loses_no_trained_dino(app, master_file):
    app.tap("train")
    app.wait(12)
    weights = app.room.model.dino.brain.parameters.tolist()
    app.drop(master_file)
    assert last_kept(DINOS).brain.weights == weights
    app.tap("train")
    app.wait(3)
    app.app.close()
    again = Driver("dino")
    again.check_screen()
    again.tap("files.kept")
    again.tap("entry.0")
    assert np.array_equal(again.room.model.dino.brain.parameters, app.room.model.dino.brain.parameters)


def test_a_damaged_file_changes_nothing(app, master_file):
    master_file.write_bytes(master_file.read_bytes().replace(b'"hidden":[6]', b'"hidden":[7]'))
    dino = app.room.model.dino
    app.drop(master_file)
    assert "needs 65 weights" in app.notice and app.room.model.dino is dino


def test_sounds_follow_the_game_and_can_be_muted(app, monkeypatch):
    heard = []
    monkeypatch.setattr(app.app.speaker, "play", heard.append)
    app.tap("play")
    click(app)
    jump_well(app, 1)
    app.wait(3)
    assert heard == ["jump", "point", "crash"]
    app.tap("sound")
    assert app.app.speaker.muted


def test_the_preview_really_gets_better_and_draws_at_any_size(app):
    preview = DinoPreview(3)
    for box in (Box(0, 0, 266, 266), Box(0, 0, 1280, 600), Box(0, 0, 136, 136)):
        for _ in range(700):
            preview.job.step()
        preview.at(box).draw(app.app.stage.paint)
    best = preview.evolution.curve.table()[1]
    assert best[1] < 10 <= best.max()


def test_random_use_raises_nothing():
    app, rng = Driver("dino", size=(640, 400)), random.Random(4)
    for _ in range(250):
        controls = [w for w in app.app.stage.widgets if w.interactive and app.app.stage.find(w.name) is w]
        control = rng.choice([w for w in controls if w.box.y > 60 or w.name == "dialog.close"])
        if app.app.dialog and rng.random() < 0.4:
            app.key(rng.choice([pygame.K_ESCAPE, pygame.K_RETURN]))
        else:
            app.tap(control.box.at(rng.random(), rng.random()))
        if rng.random() < 0.4:
            click(app)
        for _ in range(rng.choice([1, 5, 90])):
            app.room.model.step()
        app.app.frame((), STEP / 2)
    assert not app.app.stage.paint.overflows


def test_a_newborns_decision_map_is_not_blank(app):
    app.tap("view.map")
    colour = app.colour_at(app.widget("map").box.at(0.8, 0.4))
    assert np.abs(np.subtract(colour, app.app.stage.paint.theme["panel"])).max() > 50


def test_an_output_glows_only_when_it_acts(app):
    leader = app.room.model.method.population[0]
    graph = app.widget("brain")
    reds = []
    for bias in (-9, 9):
        leader[-1] = bias
        app.tap("sense.gap")
        reds.append(app.colour_at(graph.layout.neuron(2, 1).centre)[0])
    assert reds[0] < 100 < 200 < reds[1]
