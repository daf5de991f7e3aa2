"""What a dino's brain is told, and on what scale."""

from typing import NamedTuple

import numpy as np

from game.text.language import N_
from nn.arrays import Floats


class Sense(NamedTuple):
    """The brain gets (measure − `middle`) / `unit`. The measure lies between 0 and `most`."""

    name: str
    title: str
    help: str
    middle: float
    unit: float
    most: float


# Distances are in steps, so that one habit fits every speed. What matters less has a larger unit.
SENSES = (
    Sense("distance", N_("Distance"), N_("How soon the dino will reach the next cactus."), 16, 10, 50),
    Sense("height", N_("Height"), N_("How high the next cactus is."), 80, 50, 160),
    Sense("width", N_("Width"), N_("How wide the next cactus is."), 32, 80, 90),
    Sense("speed", N_("Speed"), N_("How fast the dino runs."), 9, 14, 17),
    Sense("gap", N_("Next gap"), N_("How much room there is behind the next cactus."), 45, 140, 60),
    Sense("next_height", N_("Next height"), N_("How high the cactus after the next is."), 70, 280, 160),
)
DISTANCE, HEIGHT, WIDTH, SPEED, GAP, NEXT_HEIGHT = range(len(SENSES))
_MIDDLES, _UNITS, _MOSTS = np.array([sense[3:] for sense in SENSES], np.float32).T


def scaled(measures: Floats) -> Floats:
    return np.asarray((np.minimum(measures, _MOSTS) - _MIDDLES) / _UNITS, np.float32)


def shares(senses: Floats) -> Floats:
    """Scaled senses as shares of their range, for showing."""
    filled: Floats = np.clip((senses * _UNITS + _MIDDLES) / _MOSTS, 0, 1)
    return filled


def further(senses: Floats, steps: Floats) -> Floats:
    """A row for each of `steps`: the same view, had the cactus been that many steps further away."""
    rows = np.tile(senses, (len(steps), 1))
    rows[:, DISTANCE] += steps / _UNITS[DISTANCE]
    return rows
