"""A network: its layers, its loss and its weights. `nn.passes` sends numbers through it.

All weights and biases lie in one flat vector, `parameters`, so that an optimiser, a mutation or a
snapshot is one array operation. Each layer is a view of its part of that vector.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import DTypeLike

from nn.activations import ACTIVATIONS
from nn.arrays import Floats, Ints
from nn.layers import BIAS, Dense, Layer
from nn.losses import LOSSES, usual_loss
from nn.names import named


def dense_layers(sizes: Sequence[int], hidden: str = "tanh", output: str = "sigmoid") -> list[Layer]:
    if len(sizes) < 2 or min(sizes) < 1:
        raise ValueError(f"a network needs inputs, outputs and no empty layer, not sizes {list(sizes)}")
    named("activation", hidden, ACTIVATIONS)
    *inner, last = pairwise(sizes)
    return [*(Dense(*pair, hidden) for pair in inner), Dense(*last, output)]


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
        self._join(dense_layers(sizes, hidden, output), loss, dtype)

    @classmethod
    def of(cls, layers: Sequence[Layer], loss: str | None = None, dtype: DTypeLike = np.float32) -> "Network":
        """A network of any layers, such as `[Dense(2, 8, "relu"), Dense(8, 1, "sigmoid")]`."""
        if not layers or any(before.neurons != after.input_size for before, after in pairwise(layers)):
            raise ValueError("a network needs layers that each take as many numbers as the one before gives")
        network = cls.__new__(cls)
        network._join(layers, loss, dtype)
        return network

    def _join(self, layers: Sequence[Layer], loss: str | None, dtype: DTypeLike) -> None:
        self.sizes = (layers[0].input_size, *(layer.neurons for layer in layers))
        self.work = max(1, sum(layer.work for layer in layers))
        self.output = layers[-1].activation
        self.loss = named("loss", loss or usual_loss(self.output.name), LOSSES)
        if self.loss.cancels not in (None, self.output.name):
            raise ValueError(f"{self.loss.name} needs a {self.loss.cancels} output, not {self.output.name}")
        ends = list(accumulate((layer.parameter_count for layer in layers), initial=0))
        self.spans = [slice(start, end) for start, end in pairwise(ends)]
        self.parameters: Floats = np.zeros(ends[-1], dtype)
        self.layers = list(layers)
        self.layers = self.layers_over(self.parameters)

    def layers_over(self, numbers: Floats) -> list[Layer]:
        """The layers as views of other numbers that are laid out like `parameters`: a gradient, a mask,
        or a stack of other networks' weights."""
        return [layer.over(numbers[..., span]) for layer, span in zip(self.layers, self.spans, strict=True)]

    def addresses(self) -> Ints:
        """For each parameter in turn: its layer, its neuron, and its input or `BIAS`."""
        count = len(self.parameters)
        table = np.empty((count, 3), np.intp)
        for number, layer in enumerate(self.layers_over(np.arange(count, dtype=float))):
            weights, biases = layer.weights.astype(np.intp), layer.biases.astype(np.intp)
            table[self.spans[number], 0] = number
            table[weights, 1], table[weights, 2] = np.indices(weights.shape)
            table[biases, 1], table[biases, 2] = np.arange(len(biases)), BIAS
        return table

    def randomize(self, rng: np.random.Generator, first: float = 1.0, last: float = 1.0) -> "Network":
        """Draw weights of variance 1 / inputs (2 / inputs before a ReLU), times `first` and `last` in
        the first hidden layer and the output layer.

        A large `first` gives each first neuron a sharp edge, and its bias then moves that edge off centre.
        """
        for layer in (layer for layer in self.layers if layer.parameter_count):
            gain = 2.0 if layer.activation.name == "relu" else 1.0
            layer.weights[:] = rng.normal(0, (gain / layer.weights.shape[1]) ** 0.5, layer.weights.shape)
            layer.biases[:] = 0
        if len(self.layers) > 1:
            self.layers[0].biases[:] = rng.normal(0, 0.35, len(self.layers[0].biases))
            self.parameters[self.spans[0]] *= first
        self.parameters[self.spans[-1]] *= last
        return self

    def copy(self) -> "Network":
        twin = Network.of(self.layers, self.loss.name, self.parameters.dtype)
        twin.parameters[:] = self.parameters
        return twin
