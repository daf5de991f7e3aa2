"""The dino as a museum has it: one button, many fingers, a set volume, and less motion."""

from unittest import mock

import pygame
import pytest
from msgspec.structs import replace

from game.exhibit.app import ExhibitApp
from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.physics import EARTH
from game.shell.config import Config
from game.ui import text
from game.ui.geometry import Box
from tests.driver import Driver


def words_drawn(app):
    app.app.stage.redraw()
    with mock.patch.object(text, "line", wraps=text.line) as line:
        app.send()
    return [call.args[0] for call in line.call_args_list]


def playing():
    app = Driver("dino", "play")
    app.key(pygame.K_SPACE)
    return app, app.room.model.game.runner


def test_a_visitor_with_one_button_is_invited_to_jump_and_to_go_again():
    app = Driver(kind=ExhibitApp, config=Config())
    app.key(pygame.K_SPACE)
    app.wait(1)
    assert "Hold the button to race it yourself!" in words_drawn(app)
    app.check_screen()
    app.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
    app.wait(1)
    app.send(pygame.Event(pygame.KEYUP, key=pygame.K_SPACE, mod=0))
    game = app.room.model.game
    for _ in range(2):
        assert any(words.startswith("Press the button to run") for words in words_drawn(app))
        app.key(pygame.K_SPACE)
        app.key(pygame.K_SPACE)
        app.wait(0.5)
        assert max(game.runner.altitudes) == max(EARTH.flights[SHORT_JUMP])
        app.wait_until(lambda: game.waiting, 30)
    assert game.racers[0].lives < 3


@pytest.mark.parametrize("tap", [lambda app: app.touch("scene", 2), lambda app: app.key(pygame.K_SPACE)])
def test_a_resting_palm_neither_blocks_nor_holds_a_jump(tap):
    app, runner = playing()
    app.finger(pygame.FINGERDOWN, 1, "scene")
    app.wait(0.95)
    tap(app)
    app.wait(0.3)
    assert runner.jump.take_off > 50 and runner.jump.press == EARTH.tap


def test_a_brush_of_another_finger_does_not_cut_a_held_jump_short():
    app, runner = playing()
    app.finger(pygame.FINGERDOWN, 1, "scene")
    app.wait(0.05)
    app.touch("scene", 2)
    app.wait(0.6)
    assert max(runner.altitudes) == max(EARTH.flights[HIGH_JUMP])


def test_the_volume_starts_at_the_configured_one_and_goes_no_higher():
    app = Driver("dino", config=Config(volume=0.35))
    assert app.app.speaker.volume == 0.35
    app.tap("more")
    for side, volume in ((0.01, 0), (0.99, 0.35)):
        app.tap(app.widget("volume").box.at(side, 0.75))
        assert app.app.speaker.volume == volume


def test_volume_zero_is_silent_and_offers_no_sound_controls():
    app = Driver("dino", "play", config=Config(volume=0))
    pygame.mixer.quit()
    app.key(pygame.K_SPACE)
    app.wait(4)
    assert not app.has("sound")
    app.tap("end_game")
    app.tap("more")
    assert not (pygame.mixer.get_init() or app.has("volume") or app.has("sound"))


@pytest.mark.parametrize("calm", [True, False])
def test_with_less_motion_all_behind_the_dino_stands_still(calm):
    app, _runner = playing()
    app.app.apply(replace(app.app.preferences, reduced_motion=calm))
    scene = app.widget("scene").box
    behind = app.app.stage.paint.rect(Box(scene.x, scene.y, 200, scene.h))
    pictures = set()
    for _ in range(3):
        app.wait(0.3)
        pictures.add(pygame.image.tobytes(app.surface.subsurface(behind), "RGB"))
    assert (len(pictures) == 1) == calm


def test_parents_that_cleared_nothing_wear_no_zeros():
    app = Driver("dino", seed=2)
    zeros = words_drawn(app).count("0")
    app.tap("train")
    app.wait_until(lambda: app.room.model.method.parents, 10)
    assert not app.room.model.method.best and words_drawn(app).count("0") == zeros


def test_a_held_enter_key_on_the_scene_starts_training_and_no_race():
    app = Driver("dino")
    while app.app.stage.focused is not app.room.free.scene:
        app.key(pygame.K_TAB)
    app.send(*[pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)] * 3)
    assert app.room.model.running and not app.room.model.game
