"""Activation functions: what a neuron does to its weighted sum, and how an error crosses back.

Arrays hold one neuron a row and one sample a column. Results go into `out`, so that training
allocates next to nothing. Each `backward` turns the error at a neuron's value into the error at its sum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn.arrays import Floats

# numpy takes these faster than Python numbers, and they are exact at any precision.
ZERO, HALF, ONE = (np.array(number, np.float32) for number in (0, 0.5, 1))


@dataclass(frozen=True, slots=True)
class Activation:
    """`forward` takes sums and `out`. `backward` takes values, errors and `out`."""

    name: str
    forward: Callable[[Floats, Floats], object]
    backward: Callable[[Floats, Floats, Floats], None]


def linear(sums: Floats, out: Floats) -> None:
    out[...] = sums


def linear_backward(values: Floats, errors: Floats, out: Floats) -> None:
    """The slope is 1."""
    out[...] = errors


def relu(sums: Floats, out: Floats) -> None:
    np.maximum(sums, ZERO, out=out)


def relu_backward(values: Floats, errors: Floats, out: Floats) -> None:
    """The slope is 1 where the neuron is awake and 0 where it is held at zero."""
    np.sign(values, out)
    out *= errors


tanh = np.tanh


def tanh_backward(values: Floats, errors: Floats, out: Floats) -> None:
    """The slope is 1 − value²."""
    np.square(values, out)
    np.subtract(ONE, out, out)
    out *= errors


def sigmoid(sums: Floats, out: Floats) -> None:
    """1 / (1 + e^−sum), computed as ½ + ½·tanh(sum / 2), which cannot overflow."""
    # To and fro between two arrays: numpy takes three times as long over a lone number changed in place.
    half = sums * HALF
    np.tanh(half, out)
    np.multiply(out, HALF, half)
    np.add(half, HALF, out)


def sigmoid_backward(values: Floats, errors: Floats, out: Floats) -> None:
    """The slope is value × (1 − value)."""
    np.subtract(ONE, values, out)
    out *= values
    out *= errors


def softmax(sums: Floats, out: Floats) -> None:
    """e^sum as a share of the layer's total. Taking off the largest sum first avoids overflow."""
    np.subtract(sums, np.maximum.reduce(sums, axis=-2, keepdims=True), out)
    np.exp(out, out)
    out /= np.add.reduce(out, axis=-2, keepdims=True)


def softmax_backward(values: Floats, errors: Floats, out: Floats) -> None:
    """One share can only grow at the others' cost: value × (error − the average error)."""
    np.subtract(errors, (values * errors).sum(axis=-2, keepdims=True), out)
    out *= values


ACTIVATIONS = {
    activation.name: activation
    for activation in (
        Activation("tanh", tanh, tanh_backward),
        Activation("relu", relu, relu_backward),
        Activation("sigmoid", sigmoid, sigmoid_backward),
        Activation("linear", linear, linear_backward),
        Activation("softmax", softmax, softmax_backward),
    )
}
