"""What the experiments measure besides the loss."""

import math

import numpy as np

from game.common.model.plane.learner import Learner
from nn import LearningPass, Network, Predictor
from nn.arrays import Flags, Floats

_MOST_ROWS = 400
_RAYS, _SHARP = 240, math.radians(18)


def some_rows(learner: Learner, most: int) -> tuple[Floats, Floats]:
    inputs, targets = learner.practice_rows()
    stride = math.ceil(len(inputs) / most)
    return inputs[::stride], targets[::stride]


def gradient_sizes(learner: Learner, network: Network | None = None) -> list[float]:
    """The root mean square of each layer's gradient: how hard its weights, or another `network`'s, are being
    pushed."""
    inputs, targets = some_rows(learner, _MOST_ROWS)
    run = LearningPass(network or learner.network, len(inputs))
    run.forward(inputs)
    run.backward(targets.T)
    return [float(np.sqrt(np.square(gradient, dtype=float).mean())) for gradient in run.gradients]


def corners(learner: Learner) -> Floats:
    """The places where the outline around the middle of the plane turns sharply, if it is closed."""
    angles, predictor = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False), Predictor(learner.network)
    rays, near, far = np.column_stack([np.cos(angles), np.sin(angles)]), np.zeros(_RAYS), np.full(_RAYS, 1.4)

    def is_inside(reach: Floats) -> Flags:
        winners = predictor(learner.shape.inputs(np.vstack([(0, 0), rays * reach[:, None]]))).winners()
        return np.asarray(winners[1:] == winners[0])

    if is_inside(far).any():
        return np.zeros((0, 2))
    for _halving in range(14):
        inside = is_inside(middle := (near + far) / 2)
        near, far = np.where(inside, middle, near), np.where(inside, far, middle)
    outline = near * np.exp(1j * angles)
    sides = np.roll(outline, -1) - outline
    # A corner falls between two rays, so its turn is shared by two neighbouring points.
    turns = np.abs(np.angle(np.roll(sides, -1) / np.roll(sides, 1)))
    is_sharp = turns > _SHARP
    places = np.roll(outline, -1)[is_sharp & ~np.roll(is_sharp, 1)]
    return np.column_stack([places.real, places.imag])
