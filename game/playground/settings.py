"""What the Playground's controls set, and the values they offer."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.scheduler import FLAT_OUT
from nn import Network
from nn.arrays import Floats

MOST_LAYERS = 6
MOST_NEURONS = 32
RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
STRENGTHS = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
BATCHES = (1, 2, 4, 8, 16, 32, 64, 128, None)
SPEEDS = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, FLAT_OUT)
DEFAULT_SPEED = 30
COUNTS = (10, 20, 50, 100, 250, 500, 1000, 2000, 5000)
SHARES = tuple(step / 20 for step in range(11))
NOISES = tuple(step / 20 for step in range(21))

# Sharp first neurons find fine patterns sooner. A quiet output starts the heatmap undecided.
_FIRST_LAYER_SPREAD = 4.5
_OUTPUT_SPREAD = 0.1

# The sines make one whole wave across the canvas: sin x alone is nearly x between −1 and 1.
EXTRA_INPUTS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "x²": lambda x, y: x * x,
    "y²": lambda x, y: y * y,
    "xy": lambda x, y: x * y,
    "sin x": lambda x, y: np.sin(np.pi * x),
    "sin y": lambda x, y: np.sin(np.pi * y),
}


@dataclass(frozen=True)
class Shape:
    """What a network is built from. Changing any of it needs new weights."""

    hidden: tuple[int, ...] = (12, 12)
    activation: str = "tanh"
    extras: tuple[str, ...] = ()

    @property
    def input_names(self) -> tuple[str, ...]:
        return ("x", "y", *self.extras)

    @property
    def is_linear(self) -> bool:
        return not self.hidden or self.activation == "linear"

    def inputs(self, places: Floats) -> Floats:
        x, y = places.T
        return np.array([x, y, *(EXTRA_INPUTS[name](x, y) for name in self.extras)], np.float32).T

    def network(self, classes: int) -> Network:
        outputs, kind = (1, "sigmoid") if classes == 2 else (classes, "softmax")
        return Network([len(self.input_names), *self.hidden, outputs], self.activation, kind)

    def fresh_network(self, classes: int, rng: np.random.Generator) -> Network:
        # An activation without a ceiling would pass the wide spread on, and grow it.
        spread = _FIRST_LAYER_SPREAD if self.activation in ("tanh", "sigmoid") else 1.0
        return self.network(classes).randomize(rng, spread, _OUTPUT_SPREAD)


@dataclass(frozen=True)
class Tuning:
    """How it learns. All of this can change without losing the weights."""

    rate: float = 0.03
    optimizer: str = "adam"
    batch: int | None = None
    penalty: str = "none"
    strength: float = 0.001

    def strength_of(self, penalty: str) -> float:
        return self.strength if self.penalty == penalty else 0.0


@dataclass(frozen=True)
class Sprinkle:
    """How a pattern becomes dots."""

    count: int = 250
    noise: float = 0.0
    test_share: float = 0.2
