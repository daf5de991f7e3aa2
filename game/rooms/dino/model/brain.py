"""The dino's brain: senses in, and Jump, Hold and Duck out. It grows with the worlds that it visits."""

import numpy as np

from game.rooms.dino.model.actions import DUCK, HOLD, JUMP
from game.rooms.dino.model.senses import DISTANCE, SENSES, further
from game.rooms.dino.model.worlds import DESERT, World
from nn import Network, predict
from nn.arrays import Floats

MOST_LAYERS, MOST_NEURONS = 3, 16
_INPUT_SCALE, _OUTPUT_SCALE, _OFF_BIAS = 0.015, 6, -0.15


def empty_brain(hidden: tuple[int, ...], world: World = DESERT) -> Network:
    return Network([world.senses, *hidden, world.outputs])


def newborn(hidden: tuple[int, ...], rng: np.random.Generator, world: World = DESERT) -> Network:
    return _randomized(empty_brain(hidden, world), rng)


def newborn_population(like: Network, count: int, rng: np.random.Generator) -> Floats:
    """A row of weights for each."""
    brain = like.copy()
    return np.array([_randomized(brain, rng).parameters.copy() for _row in range(count)])


def _randomized(brain: Network, rng: np.random.Generator) -> Network:
    """Random weights, but faint ones from the senses, and fainter still from Distance. It neither holds
    nor ducks.

    With plain random weights, some dinos could jump from birth and there would be little to see. Faint
    weights are also quickly outgrown, and the strong ones into the outputs make each change count.
    """
    brain.randomize(rng, first=_INPUT_SCALE, last=_OUTPUT_SCALE)
    brain.layers[0].weights[:, DISTANCE] *= _INPUT_SCALE
    brain.layers[-1].biases[HOLD:] = _OFF_BIAS
    return brain


def without_sigmoid(brain: Network) -> Network:
    """An empty one of the same shape that skips the sigmoid: to act, only a sum's sign matters."""
    return Network(brain.sizes, output="linear")


def grown(brain: Network, world: World) -> Network:
    """With a later world's senses and outputs. Their weights are 0, so it does just what it did."""
    larger = empty_brain(brain.sizes[1:-1], world)
    larger.layers[-1].biases[DUCK:] = _OFF_BIAS
    for old, new in zip(brain.layers, larger.layers, strict=True):
        neurons, inputs = old.weights.shape
        new.weights[:neurons, :inputs], new.biases[:neurons] = old.weights, old.biases
    return larger


def take_off_lead(brain: Network, mask: Floats, senses: Floats) -> int | None:
    """How many steps before the cactus in view the brain first says Jump, if it ever does."""
    distance = SENSES[DISTANCE]
    leads = np.arange(distance.most, 0, -1)
    rows = further(senses, leads - distance.middle - senses[DISTANCE] * distance.unit)
    jumps = predict(brain, rows * mask)[:, JUMP] > 0.5
    return int(leads[jumps.argmax()]) if jumps.any() else None
