"""The straight line that a network has to beat: linear regression for numbers, logistic for classes."""

from collections.abc import Callable, Generator

import numpy as np

from game.rooms.lab.model.dataset import Split
from nn.arrays import Floats
from nn.scaling import Scaling

# Multiplications for one look at the rows, which bounds how many of a large table are used.
_WORK, _FEWEST_ROWS, _MOST_ROWS = 1_500_000, 1000, 20_000
_MOST_STEPS, _MEMORY = 80, 10
Slope = Callable[[Floats], tuple[float, Floats]]


def _minimum(slope: Slope, start: Floats) -> Generator[None, None, Floats]:
    """By L-BFGS, which needs no learning rate, so that the line is not beaten for being badly trained."""
    here, (loss, gradient) = start, slope(start)
    past: list[tuple[Floats, Floats]] = []
    for _step in range(_MOST_STEPS):
        way, shares = gradient.copy(), []
        for moved, turned in reversed(past):
            shares.append(np.vdot(moved, way) / np.vdot(moved, turned))
            way -= shares[-1] * turned
        if past:
            way *= np.vdot(*past[-1]) / np.vdot(past[-1][1], past[-1][1])
        for (moved, turned), share in zip(past, reversed(shares), strict=True):
            way += (share - np.vdot(turned, way) / np.vdot(moved, turned)) * moved
        for _halving in range(20):
            yield
            new_loss, new_gradient = slope(here - way)
            if new_loss <= loss - 1e-4 * np.vdot(gradient, way):
                break
            way /= 2
        if not loss - new_loss > 1e-7 * loss:
            break
        if np.vdot(-way, new_gradient - gradient) > 0:
            past = [*past[1 - _MEMORY :], (-way, new_gradient - gradient)]
        here, loss, gradient = here - way, new_loss, new_gradient
    return here


def _fit(inputs: Floats, targets: Floats, classifies: bool) -> Generator[None, None, Floats]:
    """The weights, and the biases in a last row. A small price on weights keeps them finite."""
    price = (1 if classifies else 0.01) / len(inputs)

    def slope(weights: Floats) -> tuple[float, Floats]:
        sums = inputs @ weights[:-1] + weights[-1]
        if classifies:
            sums -= sums.max(axis=1, keepdims=True)
            totals = np.exp(sums).sum(axis=1, keepdims=True)
            loss, errors = (np.log(totals).sum() - (sums * targets).sum()), np.exp(sums) / totals - targets
        else:
            errors = sums - targets
            loss = np.square(errors).sum() / 2
        gradient = np.vstack([inputs.T @ errors, errors.sum(axis=0)]) / len(inputs)
        gradient[:-1] += price * weights[:-1]
        return loss / len(inputs) + price / 2 * np.square(weights[:-1]).sum(), gradient

    return (yield from _minimum(slope, np.zeros((inputs.shape[1] + 1, targets.shape[1]))))


def linear_answers(split: Split) -> Generator[None, None, Floats]:
    """For the judged rows, a value for each output field."""
    data, width = split.data, split.inputs.shape[1]
    cost = (width + 40) * sum(len(field.categories) or 1 for field in data.outputs)
    rows = split.training_sample(min(max(_WORK // cost, _FEWEST_ROWS), _MOST_ROWS))
    inputs = np.nan_to_num(split.inputs[rows].astype(float))
    yield
    scaling = Scaling.fit("standard", inputs)
    inputs, answers = scaling.apply(inputs), []
    for field, wanted in zip(data.outputs, split.wanted[rows].T, strict=True):
        classes, out = np.arange(len(field.categories)), Scaling.fit("standard", wanted[:, None])
        targets = (
            (wanted[:, None] == classes).astype(float) if field.categories else out.apply(wanted[:, None])
        )
        weights = yield from _fit(inputs, targets, data.classifies)
        parts = []
        for first in range(split.judged.start, len(split), len(rows)):
            yield
            sums = scaling.apply(split.inputs[first : first + len(rows)]) @ weights[:-1] + weights[-1]
            parts.append(sums.argmax(axis=1) if field.categories else out.undo(sums)[:, 0])
        answers.append(np.concatenate(parts))
    return np.array(answers, float).T
