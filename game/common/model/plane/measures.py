"""What the experiments measure besides the loss."""

import math

import numpy as np

from game.common.model.plane.learner import Learner
from nn import LearningPass
from nn.arrays import Floats

_MOST_ROWS = 400


def some_rows(learner: Learner, most: int) -> tuple[Floats, Floats]:
    inputs, targets = learner.practice_rows()
    stride = math.ceil(len(inputs) / most)
    return inputs[::stride], targets[::stride]


def gradient_sizes(learner: Learner) -> list[float]:
    """The root mean square of each layer's gradient: how hard its weights are being pushed."""
    inputs, targets = some_rows(learner, _MOST_ROWS)
    run = LearningPass(learner.network, len(inputs))
    run.forward(inputs)
    run.backward(targets.T)
    return [float(np.sqrt(np.square(gradient, dtype=float).mean())) for gradient in run.gradients]
