"""The dino's brain: six senses in, Jump and Hold out."""

import re

import numpy as np

from game.dino.senses import DISTANCE, SENSES, further
from game.errors import UserError
from game.language import _
from nn import Network, predict
from nn.arrays import Floats

JUMP, HOLD = 0, 1
MOST_LAYERS, MOST_NEURONS = 3, 16


def empty_brain(hidden: tuple[int, ...]) -> Network:
    return Network([len(SENSES), *hidden, 2])


def newborn(hidden: tuple[int, ...], rng: np.random.Generator) -> Network:
    """Random weights, except that it pays little heed to distance and seldom holds.

    With plain random weights, about one dino in ten could jump from birth and there would be little to see.
    """
    brain = empty_brain(hidden).randomize(rng)
    brain.layers[0].weights[:, DISTANCE] *= 0.02
    brain.layers[-1].matrix[HOLD] *= 0.3
    brain.layers[-1].biases[HOLD] = -0.6
    return brain


def parse_layers(text: str) -> tuple[int, ...]:
    """Read hidden layers as typed: `6`, `8,4` or `8 4`."""
    parts = re.split(r"[\s,;./−-]+", text.strip(" ,;."))
    if len(parts) > MOST_LAYERS or not all(
        part.isdecimal() and len(part) < 4 and 1 <= int(part) <= MOST_NEURONS for part in parts
    ):
        message = _("Type up to {layers} layers of 1 to {neurons} neurons, such as 6 or 8,4.")
        raise UserError(message.format(layers=MOST_LAYERS, neurons=MOST_NEURONS))
    return tuple(map(int, parts))


def take_off_lead(brain: Network, awake: Floats, senses: Floats) -> int | None:
    """How many steps before the cactus in view the brain first says Jump, if it ever does."""
    distance = SENSES[DISTANCE]
    leads = np.arange(distance.most, 0, -1)
    rows = further(senses, leads - distance.middle - senses[DISTANCE] * distance.unit)
    jumps = predict(brain, rows * awake)[:, JUMP] > 0.5
    return int(leads[jumps.argmax()]) if jumps.any() else None
