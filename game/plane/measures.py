"""What the experiments measure besides the loss."""

import math

import numpy as np

from game.plane.learner import Learner
from nn import LearningPass, Pass
from nn.arrays import Floats

_MOST_ROWS = 400
_WORK = 1_500_000


def _some_rows(learner: Learner, most: int) -> tuple[Floats, Floats]:
    inputs, targets = learner.practice_rows()
    stride = math.ceil(len(inputs) / most)
    return inputs[::stride], targets[::stride]


def gradient_sizes(learner: Learner) -> list[float]:
    """The root mean square of each layer's gradient: how hard its weights are being pushed."""
    inputs, targets = _some_rows(learner, _MOST_ROWS)
    run = LearningPass(learner.network, len(inputs))
    run.forward(inputs)
    run.backward(targets.T)
    return [float(np.sqrt(np.square(gradient, dtype=float).mean())) for gradient in run.gradients]


def losses_of(learner: Learner, population: Floats) -> Floats:
    """The loss on (up to a hundred of) the learner's dots, for each row of other weights."""
    inputs, targets = _some_rows(learner, 100)
    network, losses = learner.network, []
    work = len(population) * len(inputs) * sum(network.sizes)
    for part in np.array_split(population, math.ceil(work / _WORK)):
        run = Pass(network, len(inputs), part)
        run.forward(inputs)
        sums, outputs = (values.swapaxes(0, 1) for values in (run.sums[-1], run.outputs))
        losses.append(network.loss.per_sample(sums, outputs, targets.T[:, None]).mean(axis=1))
    return np.concatenate(losses)
