"""A network's shape and its weights. `nn.passes` sends numbers through it.

All weights and biases lie in one flat vector, `parameters`, so that an optimiser, a mutation or a
snapshot is one array operation. Each layer is a view of its part of that vector. Only fully connected
layers exist here: no convolutions, no recurrence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from nn.activations import ACTIVATIONS, Activation
from nn.arrays import Floats
from nn.losses import LOSSES, usual_loss
from nn.names import named


@dataclass(frozen=True, slots=True)
class Layer:
    """One row of `matrix` for each neuron: the weights of its inputs, then its bias."""

    matrix: Floats
    activation: Activation

    @property
    def weights(self) -> Floats:
        return self.matrix[:, :-1]

    @property
    def biases(self) -> Floats:
        return self.matrix[:, -1]


def count_parameters(sizes: Sequence[int]) -> int:
    return sum((inputs + 1) * neurons for inputs, neurons in pairwise(sizes))


class Network:
    """`Network([2, 8, 1])` has two inputs, eight hidden neurons and one output, all weights zero."""

    def __init__(
        self,
        sizes: Sequence[int],
        hidden: str = "tanh",
        output: str = "sigmoid",
        loss: str | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        if len(sizes) < 2 or min(sizes) < 1:
            raise ValueError(f"a network needs inputs, outputs and no empty layer, not sizes {list(sizes)}")
        self.sizes = tuple(sizes)
        self.hidden = named("activation", hidden, ACTIVATIONS)
        self.output = named("activation", output, ACTIVATIONS)
        self.loss = named("loss", loss or usual_loss(output), LOSSES)
        if self.loss.cancels not in (None, output):
            raise ValueError(f"{self.loss.name} needs a {self.loss.cancels} output, not {output}")
        self.parameters: Floats = np.zeros(count_parameters(sizes), dtype)
        *inner, last = self.split(self.parameters)
        self.layers = [*(Layer(matrix, self.hidden) for matrix in inner), Layer(last, self.output)]

    def split(self, flat: Floats) -> list[Floats]:
        """View a vector laid out like `parameters` (or a stack of them) as one matrix a layer."""
        matrices, start = [], 0
        for inputs, neurons in pairwise(self.sizes):
            end = start + neurons * (inputs + 1)
            matrices.append(flat[..., start:end].reshape(*flat.shape[:-1], neurons, inputs + 1))
            start = end
        return matrices

    def randomize(self, rng: np.random.Generator, first: float = 1.0, last: float = 1.0) -> "Network":
        """Draw weights of variance 1 / inputs (2 / inputs before a ReLU), times `first` and `last` in
        the first hidden layer and the output layer.

        A large `first` gives each first neuron a sharp edge, and its bias then moves that edge off centre.
        """
        for layer in self.layers:
            gain = 2.0 if layer.activation.name == "relu" else 1.0
            layer.weights[:] = rng.normal(0, (gain / layer.weights.shape[1]) ** 0.5, layer.weights.shape)
            layer.biases[:] = 0
        if len(self.layers) > 1:
            self.layers[0].biases[:] = rng.normal(0, 0.35, self.sizes[1])
            self.layers[0].matrix[:] *= first
        self.layers[-1].matrix[:] *= last
        return self

    def copy(self) -> "Network":
        twin = Network(self.sizes, self.hidden.name, self.output.name, self.loss.name, self.parameters.dtype)
        twin.parameters[:] = self.parameters
        return twin
