"""The journey's screens, through real events."""

import pygame
import pytest

from game.exhibit.app import ExhibitApp
from game.rooms.dino.model.journey.missions import missions
from game.rooms.dino.model.obstacles import KIND_NUMBERS
from game.rooms.dino.model.saving import DINOS
from game.shell.config import Config
from game.storage.folders import data_folder
from game.storage.kept import kept_files
from nn import predict
from tests.driver import Driver
from tests.game.rooms.dino.test_dino_exhibit import words_drawn


def opened(mission=None, **options):
    return Driver("dino", mission, inside=False, **options)


def finish(app):
    attempt = app.room.mode.attempt
    app.wait_until(lambda: attempt.phase == "done", 45)
    app.wait(0.1)
    return attempt


def test_the_first_mission_comes_first_and_its_stars_are_there_next_time():
    app = opened()
    app.key(pygame.K_SPACE)
    assert finish(app).stars == 3 and "evolution" in app.widget("moral").words
    app.check_screen()
    app.tap("wear.cap")
    app.tap("next")
    winner = app.room.model.dino
    assert app.room.mode.name == "selection" and winner.trained
    again = opened()
    again.check_screen()
    again.tap("mission.graduation")
    assert "earlier mission" in again.notice
    again.tap("next")
    assert again.room.mode.name == "selection" and again.room.journey.won == 3
    assert (again.room.model.dino.brain.parameters == winner.brain.parameters).all()
    assert again.room.model.dino.look.wear == "cap" and len(again.room.model.method.life_curve.items) > 1
    assert not opened("evolution").room.model.dino.trained


def test_a_dino_that_the_player_raised_comes_back_and_gives_way_only_when_asked():
    app = opened()
    app.room.journey.record("thumbs", 1)
    for name in ("journey", "free", "method.reward", "train", "tempo", "tempo"):
        app.tap(name)
    app.wait(2)
    raised = app.room.model.dino.brain.parameters.copy()
    assert app.room.model.tempo == 30 and app.app.close()
    app = opened()
    for name in ("next", "train", "faster"):
        app.tap(name)
    winner = finish(app).dino
    assert (app.room.model.dino.brain.parameters == raised).all()
    app.tap("keep")
    assert (app.room.model.dino.brain.parameters == winner.brain.parameters).all()
    assert "Kept for you" in app.notice


def trained(app):
    app.tap("method.reward")
    app.tap("train")
    dino, version = app.room.model.dino, app.room.model.dino.version
    app.wait_until(lambda: dino.version > version, 20)
    return dino.brain.parameters.tolist()


def raised_yesterday():
    """And since then in no other file."""
    app = opened()
    app.room.journey.record("thumbs", 1)
    app.tap("journey")
    app.tap("free")
    app.app.toggle_depth()
    app.send()
    weights = trained(app)
    assert app.app.close()
    for saved in kept_files("dino"):
        saved.path.unlink()
    return weights


def on_its_map():
    app = Driver("dino")
    app.tap("journey")
    return app


@pytest.mark.parametrize("way", ["new dino", "free training first", "second window"])
def test_a_dino_that_gives_up_its_place_in_the_journey_is_kept(way):
    weights = raised_yesterday()
    app = Driver("dino", seed=2) if way == "free training first" else on_its_map()
    if way == "free training first":
        trained(app)
        app.tap("journey")
    elif way == "new dino":
        for name in ("free", "new_dino"):
            app.tap(name)
        trained(app)
    else:
        other = on_its_map()
        for each in (app, other):
            each.tap("free")
        trained(app)
        other.tap("train")
        other.wait(2)
        weights = other.room.model.dino.brain.parameters.tolist()
        assert other.app.close()
        for saved in kept_files("dino"):
            saved.path.unlink()
    assert app.app.close() and app.app.close()
    assert [DINOS.read(saved.path).brain.weights for saved in kept_files("dino")].count(weights) == 1


def test_a_window_that_left_the_dino_alone_does_not_undo_what_another_taught_it():
    before = raised_yesterday()
    idle, busy = on_its_map(), on_its_map()
    busy.tap("free")
    after = trained(busy)
    assert after != before and busy.app.close() and idle.app.close()
    assert on_its_map().room.model.dino.brain.parameters.tolist() == after
    assert len(kept_files("dino")) == 1


def test_a_damaged_memory_of_the_dino_is_named_and_the_journey_goes_on():
    opened().room.journey.record("thumbs", 1)
    (data_folder() / "dino-journey.json").write_text("{")
    app = opened()
    assert "dino-journey.json" in app.notice and app.has("next") and not app.room.model.dino.trained
    for name in ("next", "train", "faster"):
        app.tap(name)
    finish(app)
    assert app.app.close() and opened().room.model.dino.trained
    assert [file.read_text() for file in data_folder().glob("dino-journey unreadable*")] == ["{"]


def test_a_scene_that_waits_for_the_player_comes_to_rest():
    app = opened("thumbs")
    app.tap("train")
    app.wait(10)
    before = app.widget("scene").look()
    app.wait(1)
    assert app.room.mode.attempt.asking and app.widget("scene").look() == before
    app.check_screen()


def test_a_failure_says_why_and_another_choice_wins():
    app = opened("look-out")
    app.tap("see.gap")
    assert app.room.mode.attempt.senses == ["distance", "height", "gap"]
    app.tap("train")
    attempt = finish(app)
    assert not attempt.stars and attempt.game.report().words in words_drawn(app)
    app.wait(3)
    assert app.widget("see.bottom").box.holds(app.widget("hand").tip)
    app.tap("hint")
    app.check_screen()
    for name in ("see.bottom", "train", "faster"):
        app.tap(name)
    assert finish(app).stars == 3 and not app.room.model.dino.trained
    app.tap("keep")
    mine, winner, senses = app.room.model.dino, attempt.dino, attempt.game.course.senses(7)
    assert mine.mask.all() and not winner.mask.all()
    assert predict(mine.brain, senses) == pytest.approx(predict(winner.brain, senses * winner.mask), abs=1e-5)


def test_the_picked_dino_becomes_the_parent_of_all():
    app = opened("selection")
    app.tap("train")
    app.wait_until(lambda: app.has("pick.1") or app.room.mode.attempt.asking, 10)
    breeding = app.room.mode.attempt.method
    app.wait(3)
    assert breeding.generation == 1
    app.check_screen()
    picked, _points = breeding.candidates[3]
    app.tap("pick.4")
    assert breeding.generation == 2 and (breeding.population == picked.weights).mean() > 0.6


def test_a_thumb_up_moves_the_take_off_and_a_thumb_down_does_not():
    app = opened("thumbs")
    app.tap("train")
    attempt = app.room.mode.attempt
    for thumb in ("thumb_down", "thumb_up"):
        app.wait_until(lambda: attempt.asking, 10)
        if thumb == "thumb_down":
            app.wait(7)
            fitting = "thumb_up" if attempt.method.runner.crashed_at is None else "thumb_down"
            assert app.widget(fitting).box.holds(app.widget("hand").tip)
        app.tap(thumb)
        app.wait(0.7)
        assert attempt.dino.trained == ("take-off" in words_drawn(app)) == (thumb == "thumb_up")
    app.tap("test")
    assert attempt.phase == "test"


def test_a_live_choice_keeps_the_brain_and_the_bars_show_what_it_did():
    app = opened("forgetting")
    attempt, skills = app.room.mode.attempt, app.room.mode.scene.skills

    def share(name):
        return skills.rates.by_kind[skills.kinds.index(KIND_NUMBERS[name])]

    assert share("tall_cactus") > 0.9 and share("wide_crevasse") < 0.1
    app.tap("train")
    dino = attempt.dino
    app.wait_until(lambda: share("tall_cactus") < 0.2 and share("wide_crevasse") > 0.9, 30)
    app.tap("option.1.2")
    assert attempt.dino is dino and attempt.running and attempt.method.course.world.name == "desert"
    app.wait_until(lambda: min(skills.rates.by_kind) > 0.9, 20)


def test_a_new_course_is_another_one_and_comes_only_in_training():
    app = opened("by-heart")
    attempt = app.room.mode.attempt
    app.tap("train")
    first = attempt.method.course.obstacles
    app.tap("new_course")
    assert attempt.method.course.obstacles != first and attempt.running
    app.tap("test")
    app.tap("new_course")
    assert "Training is over" in app.notice


def test_the_last_star_can_ask_for_thrift():
    app = opened("small-brain")
    for name in ("option.1.5", "train", "faster"):
        app.tap(name)
    assert finish(app).stars == 2 and "At most 3 hidden neurons" in app.widget("wanted").words
    app.check_screen()


@pytest.mark.parametrize(
    ("name", "size"), [("graduation", (1024, 640)), ("look-out", (720, 1280)), ("duck-yourself", (720, 1280))]
)
def test_missions_and_map_keep_the_look_rules_at_both_depths(name, size):
    app = opened(name, size=size)
    for tap in ("depth", "journey", "free"):
        app.check_screen()
        app.tap(tap)
    assert app.has("method.reward")


def test_every_missions_words_fit_in_every_language():
    app = opened(size=(640, 400))
    for name in missions().levels:
        app.room.play(name)
        app.send()
        app.tap("hint")
        app._check_other_languages()


def test_an_exhibit_has_a_short_run_and_one_button_leads_to_free_training():
    app = Driver(kind=ExhibitApp, config=Config(), inside=False)
    app.key(pygame.K_SPACE)
    assert app.room.mode is app.room.free and app.room.model.running
    app.tap("journey")
    stops = [widget.name for widget in app.app.stage.widgets if widget.name.startswith("mission.")]
    app.tap(stops[-1])
    assert len(stops) == 5 and app.room.mode.name == "look-out"


def test_a_preset_for_free_training_still_opens_it():
    app = opened(config=Config(preset={"dino": {"method": "reward"}}))
    assert app.has("race") and app.room.model.settings.method == "reward"
