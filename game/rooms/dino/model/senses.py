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
    Sense("distance", N_("Distance"), N_("How soon the dino will reach the next obstacle."), 16, 10, 50),
    Sense("height", N_("Height"), N_("How high the next obstacle is."), 80, 50, 160),
    Sense("width", N_("Width"), N_("How wide the next obstacle is."), 32, 80, 90),
    Sense("speed", N_("Speed"), N_("How fast the dino runs."), 9, 14, 17),
    Sense("gap", N_("Next gap"), N_("How much room there is behind the next obstacle."), 45, 140, 60),
    Sense("next_height", N_("Next height"), N_("How high the obstacle after the next is."), 70, 280, 160),
    # The later worlds' senses are all 0 in the desert, so a brain that has grown them acts there as before.
    Sense("bottom", N_("Above ground"), N_("How much room there is under the next obstacle."), 0, 25, 70),
    Sense("crevasse", N_("Crevasse"), N_("How long the next crevasse is."), 0, 16, 45),
    Sense("roll", N_("Rolling"), N_("How fast the next obstacle rolls toward the dino."), 0, 80, 100),
    Sense("fruit", N_("Fruit"), N_("How high the next fruit hangs."), 0, 70, 200),
    Sense("lightness", N_("Lightness"), N_("How much longer a jump lasts than on Earth."), 0, 70, 50),
)
DISTANCE, HEIGHT, WIDTH, SPEED, GAP, NEXT_HEIGHT, BOTTOM, CREVASSE, ROLL, FRUIT, LIGHTNESS = range(
    len(SENSES)
)
_MIDDLES, _UNITS, _MOSTS = np.array([sense[3:] for sense in SENSES], np.float32).T


def scaled(measures: Floats) -> Floats:
    """Here and below, the last axis holds as many senses as the brain has."""
    has = slice(measures.shape[-1])
    return np.asarray((np.minimum(measures, _MOSTS[has]) - _MIDDLES[has]) / _UNITS[has], np.float32)


def shares(senses: Floats) -> Floats:
    """Scaled senses as shares of their range, for showing."""
    has = slice(senses.shape[-1])
    filled: Floats = np.clip((senses * _UNITS[has] + _MIDDLES[has]) / _MOSTS[has], 0, 1)
    return filled


def further(senses: Floats, steps: Floats) -> Floats:
    """A row for each of `steps`: the same view, had the obstacle been that many steps further away."""
    rows = np.tile(senses, (len(steps), 1))
    rows[:, DISTANCE] += steps / _UNITS[DISTANCE]
    return rows
