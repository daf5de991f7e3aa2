"""The dino's brain: six senses in, Jump and Hold out."""

import numpy as np

from game.rooms.dino.model.senses import DISTANCE, SENSES, further
from nn import Network, predict
from nn.arrays import Floats

JUMP, HOLD = 0, 1
MOST_LAYERS, MOST_NEURONS = 3, 16
_FAINT, _STRONG, _SHY = 0.015, 6, -0.15


def empty_brain(hidden: tuple[int, ...]) -> Network:
    return Network([len(SENSES), *hidden, 2])


def newborn(hidden: tuple[int, ...], rng: np.random.Generator) -> Network:
    """Random weights, but faint ones from the senses, and fainter still from Distance. It does not hold.

    With plain random weights, some dinos could jump from birth and there would be little to see. Faint
    weights are also quickly outgrown, and the strong ones into the outputs make each change count.
    """
    brain = empty_brain(hidden).randomize(rng, first=_FAINT, last=_STRONG)
    brain.layers[0].weights[:, DISTANCE] *= _FAINT
    brain.layers[-1].biases[HOLD] = _SHY
    return brain


def take_off_lead(brain: Network, awake: Floats, senses: Floats) -> int | None:
    """How many steps before the cactus in view the brain first says Jump, if it ever does."""
    distance = SENSES[DISTANCE]
    leads = np.arange(distance.most, 0, -1)
    rows = further(senses, leads - distance.middle - senses[DISTANCE] * distance.unit)
    jumps = predict(brain, rows * awake)[:, JUMP] > 0.5
    return int(leads[jumps.argmax()]) if jumps.any() else None
