import pygame
import pytest

from tests.driver import Driver


@pytest.mark.parametrize("mouse_first", [True, False])
def test_a_tap_reported_as_mouse_and_as_finger_is_one_action(mouse_first):
    park = Driver("playground", "xor")
    x, y = park.pixel("step")
    for _ in range(2):
        for mouse, finger in (
            (pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN),
            (pygame.MOUSEBUTTONUP, pygame.FINGERUP),
        ):
            copy = pygame.Event(mouse, pos=(x, y), button=1, touch=True)
            touch = pygame.Event(finger, touch_id=7, finger_id=1, x=x / 1280, y=y / 720)
            park.send(*((copy, touch) if mouse_first else (touch, copy)))
    assert park.room.free.model.learner.whole_epochs == 2


def test_two_children_draw_at_once():
    park = Driver("playground")
    for kind, y in ((pygame.FINGERDOWN, 100), (pygame.FINGERMOTION, 300), (pygame.FINGERUP, 300)):
        for finger, x in enumerate((100, 500)):
            park.finger(kind, finger, (x, y))
    across = park.room.free.model.dots.places[:, 0]
    assert (across < -0.6).sum() == (across > 0.6).sum() == len(across) / 2 > 10


def test_a_palm_resting_on_a_button_blocks_nothing_and_presses_nothing():
    park = Driver("playground", "xor")
    park.finger(pygame.FINGERDOWN, 9, "step")
    park.touch("canvas")
    park.touch("step")
    park.finger(pygame.FINGERUP, 9, "step")
    model = park.room.free.model
    assert (len(model.dots), model.learner.whole_epochs) == (251, 1)
