"""Layers. Each kind is one class: what it remembers, its forward step, and beneath that its derivative.

A layer fills arrays that were made once, by `allocate`, which is what makes small networks fast. Each
array has one neuron a row and one sample a column.
"""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from nn.activations import ACTIVATIONS, linear_backward
from nn.arrays import Floats
from nn.names import named

# Stands for a neuron's bias wherever one of its inputs could be named.
BIAS = -1


class Layer(ABC):
    """It takes `input_size` numbers, gives `neurons` numbers, and has `parameter_count` to learn."""

    # Views of the parameters. A layer that has none leaves them empty.
    weights: Floats = np.zeros((0, 0))
    biases: Floats = np.zeros(0)
    # Going forward, it reads `inputs` and writes `values`.
    inputs: Floats
    sums: Floats
    values: Floats
    # Going back, it reads `errors` and writes `input_errors`. Each is the slope of the loss at that place.
    errors: Floats
    deltas: Floats
    input_errors: Floats
    gradient: Floats

    def __init__(self, input_size: int, neurons: int, activation: str, parameter_count: int) -> None:
        self.input_size, self.neurons, self.parameter_count = input_size, neurons, parameter_count
        # About how many multiplications a sample takes.
        self.work = parameter_count
        self.activation = named("activation", activation, ACTIVATIONS)

    def over(self, numbers: Floats) -> Self:
        """The same layer, with these numbers as its parameters. It shares their memory."""
        twin = object.__new__(type(self))
        # One by one: Python reads the attributes of a `copy.copy` more slowly.
        for name, value in vars(self).items():
            setattr(twin, name, value)
        twin.use(numbers)
        return twin

    @abstractmethod
    def use(self, parameters: Floats) -> None:
        """Make `weights` and `biases` views of a flat vector, or of a stack of them."""

    @abstractmethod
    def allocate(self, values: Floats) -> None:
        """Make the arrays for going forward into `values`."""

    @abstractmethod
    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        """Likewise for going back from `errors` to the flat `gradient`. Nothing reads the first layer's
        `input_errors`. With `at_sums`, the errors have crossed the activation already."""

    @abstractmethod
    def forward(self) -> None: ...

    @abstractmethod
    def backward(self) -> None: ...

    def __getitem__(self, place: tuple[int, int]) -> float:
        """`layer[neuron, source]` is the weight from that input or, from `BIAS`, the neuron's bias."""
        neuron, source = place
        return float(self.biases[neuron] if source == BIAS else self.weights[neuron, source])

    def __setitem__(self, place: tuple[int, int], value: float | Floats) -> None:
        neuron, source = place
        if source == BIAS:
            self.biases[..., neuron] = value
        else:
            self.weights[..., neuron, source] = value


class Dense(Layer):
    """Every neuron hears every input.

    A row of ones lies under the inputs, so the bias counts as one more weight, and each formula below is
    a single product of matrices.
    """

    def __init__(self, input_size: int, neurons: int, activation: str = "tanh") -> None:
        super().__init__(input_size, neurons, activation, (input_size + 1) * neurons)

    def forward(self) -> None:
        self._multiply(self._matrix, self._incoming, self.sums)  # sums = weights · inputs + bias
        self._activate(self.sums, self.values)  # values = activation(sums)

    def backward(self) -> None:
        deltas = self.deltas
        self._times_slope(self.values, self.errors, deltas)  # deltas = errors × the activation's slope
        deltas.dot(self._by_sample, self.gradient)  # gradient = deltas · inputs
        if self._passes_back:
            self._by_input.dot(deltas, self._incoming_errors)  # the inputs' errors = weights · deltas

    def use(self, parameters: Floats) -> None:
        self._matrix = parameters.reshape(*parameters.shape[:-1], self.neurons, self.input_size + 1)
        self.weights, self.biases = self._matrix[..., :-1], self._matrix[..., -1]

    def allocate(self, values: Floats) -> None:
        *stack, _neurons, samples = values.shape
        self._incoming = np.ones((*stack, self.input_size + 1, samples), values.dtype)
        self.inputs, self.values = self._incoming[..., :-1, :], values
        self.sums = np.zeros(values.shape, values.dtype)
        self._multiply = np.matmul if stack else np.ndarray.dot
        self._activate = self.activation.forward

    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        self._incoming_errors = np.zeros_like(self._incoming)
        self.errors, self.input_errors = errors, self._incoming_errors[:-1]
        self.deltas, self.gradient = np.zeros_like(self.sums), gradient.reshape(self._matrix.shape)
        self._by_sample, self._by_input, self._passes_back = self._incoming.T, self._matrix.T, not is_first
        self._times_slope = linear_backward if at_sums else self.activation.backward


class Normalization(Layer):
    """It scales each sample to the same `length`, so that only the pattern counts, and not its strength."""

    def __init__(self, size: int, length: float = 1.0) -> None:
        super().__init__(size, size, "linear", 0)
        self.length = length

    def forward(self) -> None:
        self._factors = self.length / np.sqrt(np.square(self.inputs).sum(axis=-2, keepdims=True) + 1e-12)
        np.multiply(self.inputs, self._factors, self.values)

    def backward(self) -> None:
        """Growing along itself changes nothing, so that part of the error is taken off."""
        along = (self.errors * self.values).sum(axis=0) / self.length**2
        np.multiply(self.errors - along * self.values, self._factors, self.input_errors)

    def use(self, parameters: Floats) -> None:
        """It has nothing to learn."""

    def allocate(self, values: Floats) -> None:
        self.inputs, self.sums, self.values = np.zeros_like(values), values, values

    def allocate_backward(self, errors: Floats, gradient: Floats, is_first: bool, at_sums: bool) -> None:
        self.errors = self.deltas = errors
        self.input_errors, self.gradient = np.zeros_like(errors), gradient
