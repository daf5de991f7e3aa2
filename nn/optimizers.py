"""Optimisers: how a gradient becomes a change of the weights.

Each works on the flat parameter vector and leaves its last `change` behind for the views.
"""

from abc import ABC, abstractmethod
from math import sqrt
from typing import NamedTuple

import numpy as np

from nn.arrays import Floats
from nn.names import named

_FLUSH_EVERY = 64


class Optimizer(ABC):
    name: str
    usual_rate: float
    # How many numbers it remembers for each parameter.
    memories = 0

    def __init__(self, parameters: Floats, rate: float | None = None) -> None:
        self.parameters = parameters
        self.rate = self.usual_rate if rate is None else rate
        self.updates = 0
        self.memory: Floats = np.zeros((self.memories, len(parameters)), parameters.dtype)
        self.change: Floats = np.zeros_like(parameters)

    def update(self, gradient: Floats) -> None:
        self.updates += 1
        self._choose_change(gradient)
        self.parameters += self.change
        if self.updates % _FLUSH_EVERY == 0:
            # Fading numbers end up subnormal, which many processors compute very slowly.
            for numbers in (self.memory, self.parameters):
                numbers[np.abs(numbers) < 1e-30] = 0

    @abstractmethod
    def _choose_change(self, gradient: Floats) -> None: ...


class SGD(Optimizer):
    """change = −rate × gradient"""

    name = "sgd"
    usual_rate = 0.1

    def _choose_change(self, gradient: Floats) -> None:
        np.multiply(gradient, -self.rate, self.change)


class Momentum(Optimizer):
    """change = 0.9 × the last change − rate × gradient"""

    name = "momentum"
    usual_rate = 0.03
    memories = 1
    momentum = 0.9

    def _choose_change(self, gradient: Floats) -> None:
        velocity = self.memory[0]
        velocity *= self.momentum
        np.multiply(gradient, -self.rate, self.change)
        self.change += velocity
        velocity[:] = self.change


class AdamWorking(NamedTuple):
    """The last change was −rate × averages[0] / (√averages[1] + floor). `shares` is how much the last
    gradient counts in each average."""

    averages: tuple[Floats, Floats]
    shares: tuple[float, float]
    floor: float


class Adam(Optimizer):
    """change = −rate × average gradient / √(average gradient²)   (Kingma and Ba, 2015)

    `memory` holds two fading totals, of the gradients and of their squares. Dividing a total by the
    total of its fading factors gives the average, so both divisions fold into one `step`.
    """

    name = "adam"
    usual_rate = 0.01
    memories = 2
    beta1, beta2, epsilon = 0.9, 0.99, 1e-8

    def __init__(self, parameters: Floats, rate: float | None = None) -> None:
        super().__init__(parameters, rate)
        self._total, self._total_square = self.memory
        self._fade = np.empty_like(self.memory)
        self._fade[0], self._fade[1] = self.beta1, self.beta2
        self._floor = np.array(self.epsilon / sqrt(1 - self.beta2), parameters.dtype)
        # numpy multiplies by this faster than by a Python number.
        self._step = np.zeros((), parameters.dtype)

    def _shares(self) -> tuple[float, float]:
        """What turns each total into an average: how much the newest gradient counts in it."""
        return (
            (1 - self.beta1) / (1 - self.beta1**self.updates),
            (1 - self.beta2) / (1 - self.beta2**self.updates),
        )

    def averages(self) -> tuple[Floats, Floats]:
        """The average gradient and average gradient² behind the last change."""
        share, square_share = self._shares()
        return self._total * share, self._total_square * square_share

    def working(self) -> AdamWorking:
        shares = self._shares()
        return AdamWorking(self.averages(), shares, float(self._floor) * sqrt(shares[1]))

    def _choose_change(self, gradient: Floats) -> None:
        change, memory, total, total_square = self.change, self.memory, self._total, self._total_square
        memory *= self._fade
        total += gradient
        total_square += np.square(gradient, change)
        np.sqrt(total_square, change)
        change += self._floor
        np.divide(total, change, change)
        share, square_share = self._shares()
        self._step[()] = -self.rate * share / sqrt(square_share)
        change *= self._step


OPTIMIZERS: dict[str, type[Optimizer]] = {"sgd": SGD, "momentum": Momentum, "adam": Adam}


def make_optimizer(name: str, parameters: Floats, rate: float | None = None) -> Optimizer:
    return named("optimizer", name, OPTIMIZERS)(parameters, rate)
