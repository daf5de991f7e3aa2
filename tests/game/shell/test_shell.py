import pygame
import pytest

from game.shell.rooms import ROOMS
from game.ui import text
from game.ui.dialogs import Prompt
from tests.driver import Driver

ROOMS = [info.name for info in ROOMS]


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_home_leads_to_every_room_and_back(size):
    park = Driver(size=size)
    park.check_screen()
    for name in ROOMS:
        park.tap(f"enter.{name}")
        assert park.app.current == name
        park.check_screen()
        park.tap("room.home")


def test_the_home_pictures_are_alive():
    park = Driver()
    before = pygame.image.tobytes(park.surface, "RGB")
    park.wait(1)
    assert pygame.image.tobytes(park.surface, "RGB") != before


@pytest.mark.parametrize("room", ["home", *ROOMS])
def test_tab_reaches_every_control(room):
    park = Driver(room)
    controls = {widget.name for widget in park.app.stage.widgets if widget.interactive and widget.name}
    reached = set()
    for _ in controls:
        park.key(pygame.K_TAB)
        reached.add(park.app.stage.focused.name)
    assert reached == controls


def test_the_focus_is_seen_moves_by_arrows_and_presses_with_enter():
    park = Driver("playground", "xor")
    while park.app.stage.focused is not park.widget("train"):
        park.key(pygame.K_TAB, pygame.KMOD_LSHIFT)
    park.key(pygame.K_RIGHT)
    step = park.widget("step").box
    assert park.colour_at((step.centre[0], step.y - 3)) == park.app.theme["accent"]
    park.key(pygame.K_RETURN)
    assert park.room.free.model.learner.whole_epochs == 1


def test_help_comes_after_hovering_for_a_moment():
    park = Driver("playground")
    park.move("rate")
    assert not park.app.stage.bubble.words
    park.wait(1)
    assert "How far the weights move" in park.app.stage.bubble.words
    park.check_screen()


def test_the_question_mark_explains_a_control_without_using_it():
    park = Driver("playground", "xor")
    park.tap("help", touch=True)
    park.tap("clear", touch=True)
    assert "Removes all dots" in park.app.stage.bubble.words
    assert len(park.room.free.model.dots)
    park.tap("help", touch=True)
    park.tap("clear", touch=True)
    assert not len(park.room.free.model.dots)


def test_letting_go_beside_a_button_does_not_press_it():
    park = Driver("playground", "xor")
    park.drag("clear", "graph")
    assert len(park.room.free.model.dots)


def test_resizing_keeps_the_state_and_the_controls_work():
    park = Driver("playground", "xor")
    park.tap("step")
    for size in ((3840, 2160), (640, 400), (900, 1200)):
        park.resize(size)
        park.tap("step")
    assert park.room.free.model.learner.whole_epochs == 4


def test_a_resting_room_is_not_drawn_again():
    park = Driver("playground", "xor")
    park.room.free.dashboard.canvas.hard = True
    park.wait(1)
    assert not park.app.frame([], 1 / 60)


def test_typed_text_stays_text():
    park, answers = Driver("playground"), []
    Prompt(park.app, "<b>\0</b>", "", answers.append, letters=True).ask()
    park.type('<img src="x.png"> {a}')
    park.key(pygame.K_SPACE)
    park.key(pygame.K_RETURN)
    assert answers == ['<img src="x.png"> {a}']
    assert not park.notice


@pytest.mark.parametrize("bold", [False, True])
def test_digits_are_equally_wide(bold):
    Driver()
    assert len({text.width(digit * 8, 30, bold) for digit in "0123456789"}) == 1
