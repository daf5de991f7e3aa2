"""Short sounds, made from sine waves when first needed. Without a sound card they are simply not heard."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from game.streams import has_console
from nn.arrays import Floats

_RATE = 44_100


class Note(NamedTuple):
    """It glides from one pitch to another, in hertz, and fades as it goes."""

    start: float
    seconds: float
    pitch: float
    end_pitch: float
    loudness: float


SOUNDS = {
    "jump": [Note(0, 0.16, 300, 720, 0.4)],
    "point": [Note(0, 0.09, 988, 988, 0.16), Note(0.06, 0.16, 1319, 1319, 0.16)],
    "crash": [Note(0, 0.26, 220, 55, 0.55), Note(0, 0.14, 311, 90, 0.3)],
    "fanfare": [
        Note(0.09 * index, 0.34, pitch, pitch, 0.24) for index, pitch in enumerate((523, 659, 784, 1047))
    ],
}


# A dot pops in its colour's own pitch, and the hum of learning climbs a scale as more comes right.
_SCALE = [196 * 2 ** (semitones / 12) for semitones in (0, 2, 4, 7, 9, 12, 14, 16)]
HUM_STEPS = len(_SCALE)
SOUNDS |= {f"pop{k}": [Note(0, 0.09, pitch * 1.6, pitch * 3, 0.26)] for k, pitch in enumerate(_SCALE[:6])}
SOUNDS |= {
    f"hum{k}": [Note(0, 0.42, pitch, pitch, 0.09), Note(0, 0.42, pitch / 2, pitch / 2, 0.07)]
    for k, pitch in enumerate(_SCALE)
}
SOUNDS |= {
    "tap": [Note(0, 0.05, 620, 520, 0.16)],
    "whoosh": [Note(0, 0.2, 700, 220, 0.16)],
    "hmm": [Note(0, 0.14, 330, 330, 0.18), Note(0.13, 0.22, 294, 262, 0.18)],
    "chime": [Note(0.08 * k, 0.5, pitch, pitch, 0.17) for k, pitch in enumerate((784, 988, 1568))],
}


def synthesise(notes: list[Note]) -> Floats:
    """Samples between −1 and 1. Each note starts and ends at silence, or it would click."""
    wave = np.zeros(round(max(note.start + note.seconds for note in notes) * _RATE) + 1)
    for note in notes:
        progress = np.linspace(0, 1, int(note.seconds * _RATE))
        pitch = note.pitch * (note.end_pitch / note.pitch) ** progress
        phase = np.cumsum(pitch) * 2 * np.pi / _RATE
        swell = np.minimum(progress * note.seconds / 0.004, 1) * (1 - progress) ** 2
        first = int(note.start * _RATE)
        wave[first : first + len(phase)] += note.loudness * swell * (np.sin(phase) + np.sin(3 * phase) / 6)
    return wave.clip(-1, 1)


@cache
def samples(name: str) -> bytes:
    return (synthesise(SOUNDS[name]) * 32767).astype(np.int16).tobytes()


@contextmanager
def _stderr_closed() -> Iterator[None]:
    """ALSA writes its complaints straight to the file descriptor."""
    if not has_console():
        yield
        return
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


class Speaker:
    """`volume` starts at `loudest`, which is at most 1, and nothing is ever played louder than that."""

    def __init__(self, loudest: float) -> None:
        self.loudest = self.volume = loudest
        self.muted = self._tried = self._is_open = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def play(self, name: str) -> None:
        volume = min(self.volume, self.loudest)
        if self.muted or not volume:
            return
        if not self._tried:
            self._tried = True
            with suppress(pygame.error, NotImplementedError, OSError), _stderr_closed():
                pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
                self._is_open = True
        if self._is_open and pygame.mixer.get_init():
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(buffer=samples(name))
            self._sounds[name].set_volume(volume**2)
            self._sounds[name].play()

    def hum(self, share: float) -> None:
        """Call it a few times a second while something learns. `share` is how much it has got right."""
        self.play(f"hum{min(int(share * HUM_STEPS), HUM_STEPS - 1)}")
