import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.ui.gamepads import Gamepads
from game.ui.sound import SOUNDS, Note, Speaker, synthesise


@pytest.mark.parametrize("name", SOUNDS)
def test_sounds_neither_click_nor_clip(name):
    wave = synthesise(SOUNDS[name])
    assert wave[0] == wave[-1] == 0 and 0.1 < np.abs(wave).max() < 1


def test_a_note_has_its_pitch():
    assert np.abs(np.fft.rfft(synthesise([Note(0, 1, 440, 440, 0.5)]))).argmax() == 440


def test_a_muted_speaker_does_not_even_open_the_sound_card():
    pygame.mixer.quit()
    speaker = Speaker(0.6)
    speaker.muted = True
    speaker.play("fanfare")
    assert not pygame.mixer.get_init()
    speaker.muted = False
    speaker.play("fanfare")
    assert pygame.mixer.get_busy()


def test_a_missing_sound_card_is_harmless_and_silent():
    environment = {**os.environ, "SDL_AUDIODRIVER": "alsa", "AUDIODEV": "missing"}
    code = (
        "import sys; from game.ui import sound; sound.Speaker(1).play('jump'); print('on', file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "on\n")


def test_pads_are_held_open_from_plugging_in_to_pulling_out(monkeypatch):
    class Pad:
        def __init__(self, index):
            if index:
                raise pygame.error("gone already")

        def get_instance_id(self):
            return 7

    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    pads = Gamepads()
    for index in (0, 1):
        pads.handle(pygame.Event(pygame.JOYDEVICEADDED, device_index=index))
    assert list(pads.open) == [7]
    for _twice in range(2):
        pads.handle(pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=7))
    assert not pads.open
