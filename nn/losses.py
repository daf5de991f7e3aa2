"""Losses: one number a sample that says how wrong the output is.

Every loss here starts the backward pass from the same error, output − target. For squared error that
is the slope of the loss at the output's value. A cross-entropy belongs to one output function, whose
slope it cancels, so that output − target is already the slope at the output's sum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn.arrays import Floats


@dataclass(frozen=True, slots=True)
class Loss:
    """`per_sample` takes sums, outputs and targets. `cancels` names the output function that it needs."""

    name: str
    per_sample: Callable[[Floats, Floats, Floats], Floats]
    cancels: str | None = None


def squared(sums: Floats, outputs: Floats, targets: Floats) -> Floats:
    """½ (output − target)², added over the outputs."""
    losses: Floats = 0.5 * np.square(outputs - targets).sum(axis=0)
    return losses


def binary_cross_entropy(sums: Floats, outputs: Floats, targets: Floats) -> Floats:
    """−t·ln p − (1 − t)·ln(1 − p), worked out from the sum so that a sure mistake stays finite."""
    losses: Floats = (np.maximum(sums, 0) - targets * sums + np.log1p(np.exp(-np.abs(sums)))).sum(axis=0)
    return losses


def categorical_cross_entropy(sums: Floats, outputs: Floats, targets: Floats) -> Floats:
    """−ln p of the right class, likewise from the sums."""
    shifted = sums - sums.max(axis=0)
    losses: Floats = (targets * (np.log(np.exp(shifted).sum(axis=0)) - shifted)).sum(axis=0)
    return losses


LOSSES = {
    loss.name: loss
    for loss in (
        Loss("squared", squared),
        Loss("binary_cross_entropy", binary_cross_entropy, cancels="sigmoid"),
        Loss("categorical_cross_entropy", categorical_cross_entropy, cancels="softmax"),
    )
}


def usual_loss(output: str) -> str:
    """The loss that goes with an output function."""
    return next((loss.name for loss in LOSSES.values() if loss.cancels == output), "squared")
