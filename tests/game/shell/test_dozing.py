"""The window's loop, by a clock that only sleeping moves."""

from types import SimpleNamespace

import pygame
import pytest

from game.scheduler import STEP
from game.shell import pace
from game.shell.app import App
from game.shell.config import Config
from game.shell.window import Window


@pytest.fixture
def window(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(pace, "time", clock)
    opened = Window((640, 400), False, Config(), lambda surface: App(surface, 1, Config(controls="full")))
    opened.app.go("playground")
    opened.app.room.open("spiral")
    yield opened
    opened.destroy()


def frames_in(window, seconds):
    frames = 0
    while seconds > 0:
        window.frame(passed := window.wait())
        seconds, frames = seconds - passed, frames + 1
    return frames


def test_a_window_dozes_only_while_nothing_happens(window):
    assert frames_in(window, 1) >= 60
    for _ in range(600):
        window.app.advance(STEP, patient=True)
    frames_in(window, 1)
    assert frames_in(window, 1) <= 9
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
    assert window.wait() == pytest.approx(STEP)
    assert frames_in(window, 1) >= 60
    assert window.app.room.free.model.learner.has_trained
