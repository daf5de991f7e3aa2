"""The networks of Doodles. Their eyes turn a drawing into a code, and a last layer turns that into a kind."""

from functools import cache
from typing import Literal

import numpy as np

from game.resources import ASSETS
from game.rooms.doodles.model.preprocessing import SIDE
from nn import Convolution, Dense, Layer, Network, Normalization, Pooling, Shape
from nn.arrays import Floats

EyesName = Literal["practised", "new", "small"]
FOLDER = ASSETS / "doodles"
EYES_FILE = "eyes.npy"
CODE, CODE_LENGTH = 128, 12


def eye_layers(eyes: EyesName) -> list[Layer]:
    is_small = eyes == "small"
    first = Convolution(Shape(SIDE, SIDE), 8 if is_small else 16, 5)
    pooled = Pooling(first.after, "relu")
    second = Convolution(pooled.after, *((20, 5) if is_small else (32, 3)))
    again = Pooling(second.after, "relu")
    third = Convolution(again.after, 48 if is_small else 64, 3, "relu")
    code = Dense(third.neurons, CODE // 2 if is_small else CODE, "linear")
    return [first, pooled, second, again, third, code, Normalization(code.neurons, CODE_LENGTH)]


def new_network(eyes: EyesName, kinds: int, rng: np.random.Generator) -> Network:
    """With random weights throughout."""
    layers = eye_layers(eyes)
    network = Network.of([*layers, Dense(layers[-1].neurons, kinds, "softmax")]).randomize(rng, last=0.05)
    # Most of a drawing is blank paper, to which no filter should answer.
    network.layers[0].biases[:] = 0
    return network


def eye_weights(network: Network) -> Floats:
    """A view of all the parameters but the last layer's."""
    return network.parameters[: network.spans[-1].start]


@cache
def practised_eyes() -> Network:
    eyes = Network.of(eye_layers("practised"))
    eyes.parameters[:] = np.load(FOLDER / EYES_FILE)
    return eyes


def slice_for(network: Network) -> int:
    """So many drawings go through it in about a millisecond."""
    return 11_000_000 // network.work
