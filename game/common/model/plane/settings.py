"""What the controls set, and the values they offer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from game.common.model.plane.patterns import MOST_DOTS
from game.common.model.settings import (
    ActivationName,
    Amount,
    OptimizerName,
    activation_choice,
    one_of,
    optimizer_choice,
)
from game.errors import UserError
from game.scheduler import FLAT_OUT
from game.text.language import N_, _
from game.text.numbers import percent, plain, whole
from nn import Layer, Network
from nn.arrays import Floats

MOST_LAYERS = 6
MOST_NEURONS = 32
DEFAULT_SPEED = 30

# Sharp first neurons find fine patterns sooner. A quiet output starts the heatmap undecided.
_STEEPNESS = 6.0
_OUTPUT_SPREAD = 0.1

Extra = Literal["x²", "y²", "xy", "sin x", "sin y"]
# The sines make one whole wave across the canvas: sin x alone is nearly x between −1 and 1.
EXTRA_INPUTS: dict[Extra, Callable[[Floats, Floats], Floats]] = {
    "x²": lambda x, y: x * x,
    "y²": lambda x, y: y * y,
    "xy": lambda x, y: x * y,
    "sin x": lambda x, y: np.sin(np.pi * x),
    "sin y": lambda x, y: np.sin(np.pi * y),
}

RATES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
RATE = Amount(
    "rate",
    N_("Learning rate"),
    N_("How far the weights move in each step. Too small crawls; too large jumps over the answer."),
    RATES,
    limits=Meta(gt=0, le=10),
)
SPEED = Amount(
    "speed",
    N_("Speed"),
    N_("How many steps it takes each second. It learns just the same at any speed."),
    (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, FLAT_OUT),
    lambda speed: _("Max") if speed == FLAT_OUT else _("{count} a second").format(count=whole(speed)),
    Meta(ge=1, le=1000),
)
BATCH = Amount(
    "batch",
    N_("Batch size"),
    N_("How many dots it looks at for each step. Few dots make quick, shaky steps."),
    (1, 2, 4, 8, 16, 32, 64, 128, None),
    lambda size: _("all dots") if size is None else whole(size),
)
STRENGTH = Amount(
    "strength",
    "",
    N_("How hard the weights are held back. A little smooths the line; too much stops learning."),
    (0.0, *RATES),
    lambda strength: plain(strength) if strength else _("off"),
)
OPTIMIZER = optimizer_choice(
    N_("Plain steps downhill. It is slow here unless the learning rate is large."), N_("Optimiser")
)
PENALTY = one_of(
    "penalty",
    N_("Regularisation"),
    none=(N_("None"), N_("Weights may grow as large as they like.")),
    l1=(N_("L1"), N_("A price on every weight. It pushes the weak ones towards zero.")),
    l2=(
        N_("L2"),
        N_("A price on large weights. It makes the line smoother, which fights overfitting."),
    ),
)
ACTIVATION = activation_choice(
    tanh=N_("Activation: each neuron makes a soft step from −1 to 1, so the line curves smoothly."),
    relu=N_("Activation: each neuron is silent below zero, so the line is made of straight pieces."),
    sigmoid=N_("Activation: a soft step from 0 to 1. It learns slowly in deep networks."),
    linear=N_("No activation at all. However many layers there are, the line stays straight."),
)
EXTRA_HELP: dict[Extra, str] = {
    "x²": N_("x times itself. With y², one neuron can draw a circle."),
    "y²": N_("y times itself. With x², one neuron can draw a circle."),
    "xy": N_("x times y. With it, one neuron can solve XOR."),
    "sin x": N_("One whole wave from left to right: sin(πx)."),
    "sin y": N_("One whole wave from bottom to top: sin(πy)."),
}
NOISE = Amount(
    "noise",
    N_("Noise"),
    N_("Shakes the pattern's dots, so that the colours get mixed up a little."),
    [step / 20 for step in range(21)],
    percent,
    Meta(ge=0, le=1),
)
COUNT = Amount(
    "count",
    N_("Number of dots"),
    N_("How many dots a pattern has. With few, the network has to guess what lies between."),
    (10, 20, 50, 100, 250, 500, 1000, 2000, 5000),
    whole,
    Meta(ge=1, le=MOST_DOTS),
)
TEST_SHARE = Amount(
    "test_share",
    N_("Test dots"),
    N_("This share of the dots turns hollow and is kept back, to test the network on dots it never saw."),
    NOISE.stops[:11],
    percent,
    NOISE.limits,
)

# What level files and saves may hold.
Hidden = Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_NEURONS)], ...], Meta(max_length=MOST_LAYERS)]
Extras = Annotated[tuple[Extra, ...], Meta(max_length=5)]
Penalty = Literal["none", "l1", "l2"]
Rate = Annotated[float, RATE.limits]
Speed = Annotated[int, SPEED.limits]
Count = Annotated[int, COUNT.limits]
Share = Annotated[float, NOISE.limits]


@dataclass(frozen=True)
class Architecture:
    """What a network is built from. Changing any of it needs new weights."""

    hidden: Hidden = (12, 12)
    activation: ActivationName = "tanh"
    extras: Extras = ()

    @property
    def input_names(self) -> tuple[str, ...]:
        return ("x", "y", *self.extras)

    @property
    def is_linear(self) -> bool:
        return not self.hidden or self.activation == "linear"

    def with_layers(self, change: int) -> "Architecture":
        if not 0 <= len(self.hidden) + change <= MOST_LAYERS:
            raise UserError(_("A network here has 0 to {most} hidden layers.").format(most=MOST_LAYERS))
        grown = (*self.hidden, *(self.hidden[-1:] or (4,)))
        return replace(self, hidden=grown if change > 0 else self.hidden[:-1])

    def with_neurons(self, layer: int, change: int) -> "Architecture":
        hidden = list(self.hidden)
        hidden[layer] += change
        if not 1 <= hidden[layer] <= MOST_NEURONS:
            raise UserError(_("A layer here has 1 to {most} neurons.").format(most=MOST_NEURONS))
        return replace(self, hidden=tuple(hidden))

    def with_extra_toggled(self, name: Extra) -> "Architecture":
        chosen = set(self.extras) ^ {name}
        return replace(self, extras=tuple(extra for extra in EXTRA_INPUTS if extra in chosen))

    def inputs(self, places: Floats) -> Floats:
        x, y = places.T
        return np.array([x, y, *(EXTRA_INPUTS[name](x, y) for name in self.extras)], np.float32).T

    def network(self, classes: int) -> Network:
        outputs, kind = (1, "sigmoid") if classes == 2 else (classes, "softmax")
        return Network([len(self.input_names), *self.hidden, outputs], self.activation, kind)

    def fresh_network(self, classes: int, rng: np.random.Generator) -> Network:
        network = self.network(classes).randomize(rng, last=_OUTPUT_SPREAD)
        if self.hidden:
            # An activation without a ceiling would pass steep edges on, and grow them.
            steepness = _STEEPNESS if self.activation in ("tanh", "sigmoid") else 1.5
            _fan_out(network.layers[0], steepness * min(1, self.hidden[0] / 12) ** 0.5, rng)
        return network


def _fan_out(layer: Layer, steepness: float, rng: np.random.Generator) -> None:
    """Each first neuron draws an edge across the plane. Edges spread evenly over all directions, and over
    the middle half of the plane, leave no start unlucky."""
    count = len(layer.biases)
    angles = ((np.arange(count) + rng.random()) / count + rng.integers(0, 2, count)) * np.pi
    layer.weights[:, :2] = steepness * np.column_stack([np.cos(angles), np.sin(angles)])
    layer.biases[:] = steepness * ((rng.permutation(count) + rng.random(count)) / count - 0.5)


@dataclass(frozen=True)
class Tuning:
    """How it learns. All of this can change without losing the weights."""

    rate: Rate = 0.03
    optimizer: OptimizerName = "adam"
    batch: Count | None = None
    penalty: Penalty = "none"
    strength: Rate = 0.001

    def strength_of(self, penalty: str) -> float:
        return self.strength if self.penalty == penalty else 0.0


@dataclass(frozen=True)
class Sampling:
    """How a pattern becomes dots."""

    count: Count = 250
    noise: Share = 0.0
    test_share: Share = 0.2
