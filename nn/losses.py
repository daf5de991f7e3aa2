"""Losses: one number a sample that says how wrong the output is, and beneath each its gradient.

All three gradients are output − target. For squared error that is the slope at the output's value. A
cross-entropy belongs to one output function, whose slope it cancels, so there it is the slope at the
output's sum.
"""

from abc import ABC, abstractmethod

import numpy as np

from nn.arrays import Floats


class Loss(ABC):
    name: str
    # The output function that it needs, and whose slope its gradient includes.
    cancels: str | None = None

    @abstractmethod
    def per_sample(self, sums: Floats, outputs: Floats, targets: Floats) -> Floats: ...

    @abstractmethod
    def gradient(self, outputs: Floats, targets: Floats, out: Floats) -> None: ...


class Squared(Loss):
    name = "squared"

    def per_sample(self, sums: Floats, outputs: Floats, targets: Floats) -> Floats:
        """½ (output − target)², added over the outputs."""
        losses: Floats = 0.5 * np.square(outputs - targets).sum(axis=0)
        return losses

    def gradient(self, outputs: Floats, targets: Floats, out: Floats) -> None:
        """The square brings down a 2, which the ½ takes away."""
        np.subtract(outputs, targets, out)


class BinaryCrossEntropy(Loss):
    name, cancels = "binary_cross_entropy", "sigmoid"

    def per_sample(self, sums: Floats, outputs: Floats, targets: Floats) -> Floats:
        """−t·ln p − (1 − t)·ln(1 − p), worked out from the sum so that a sure mistake stays finite."""
        losses: Floats = (np.maximum(sums, 0) - targets * sums + np.log1p(np.exp(-np.abs(sums)))).sum(axis=0)
        return losses

    def gradient(self, outputs: Floats, targets: Floats, out: Floats) -> None:
        """(p − t) / (p·(1 − p)), times the sigmoid's slope p·(1 − p)."""
        np.subtract(outputs, targets, out)


class CategoricalCrossEntropy(Loss):
    name, cancels = "categorical_cross_entropy", "softmax"

    def per_sample(self, sums: Floats, outputs: Floats, targets: Floats) -> Floats:
        """−ln p of the right class, likewise from the sums."""
        shifted = sums - sums.max(axis=0)
        losses: Floats = (targets * (np.log(np.exp(shifted).sum(axis=0)) - shifted)).sum(axis=0)
        return losses

    def gradient(self, outputs: Floats, targets: Floats, out: Floats) -> None:
        """The loss is ln Σ e^sum − the right class's sum. The first part has slope p, the second t."""
        np.subtract(outputs, targets, out)


LOSSES = {loss.name: loss for loss in (Squared(), BinaryCrossEntropy(), CategoricalCrossEntropy())}


def usual_loss(output: str) -> str:
    """The loss that goes with an output function."""
    return next((loss.name for loss in LOSSES.values() if loss.cancels == output), "squared")
