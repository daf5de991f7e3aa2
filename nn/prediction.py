"""Asking a network about many rows, in pieces small enough to stay in the processor's cache."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Floats, Ints
from nn.losses import Loss
from nn.network import Network
from nn.passes import Pass

# A piece holds at most this many rows, and about this many multiplications.
_PIECE, _PIECE_WORK = 2048, 40_000_000


@dataclass(frozen=True, slots=True)
class Prediction:
    """The output layer's sums and values, one sample a column."""

    sums: Floats
    outputs: Floats
    loss: Loss

    def losses(self, targets: Floats) -> Floats:
        """Each sample's loss, for one row of targets a sample."""
        return self.loss.per_sample(self.sums, self.outputs, targets.T)

    def winners(self) -> Ints:
        """Each sample's most likely class. A single output stands for classes 0 and 1."""
        sums = self.sums
        classes: Ints = (sums[0] > 0).astype(np.intp) if len(sums) == 1 else sums.argmax(axis=0)
        return classes


class Predictor:
    """Keeps its arrays between calls, so asking again about as many rows allocates only the answer."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self._run = Pass(network, 0)

    def __call__(self, rows: Floats) -> Prediction:
        network, count = self.network, len(rows)
        if rows.shape[1] != network.sizes[0]:
            raise ValueError(f"the network has {network.sizes[0]} inputs, but the rows have {rows.shape[1]}")
        pieces = count // min(_PIECE, _PIECE_WORK // network.work + 1) + 1
        size = max(1, ceil(count / pieces))
        if self._run.samples != size:
            self._run = Pass(network, size)
        run = self._run
        sums, outputs = np.empty((2, network.sizes[-1], count), network.parameters.dtype)
        for start in range(0, count, size):
            piece = rows[start : start + size]
            run.inputs[:, : len(piece)] = piece.T
            outputs[:, start : start + size] = run.forward()[:, : len(piece)]
            sums[:, start : start + size] = run.sums[-1][:, : len(piece)]
        return Prediction(sums, outputs, network.loss)


def predict(network: Network, rows: ArrayLike) -> Floats:
    """The outputs for any number of rows, one row each."""
    return Predictor(network)(np.atleast_2d(np.asarray(rows))).outputs.T


def class_targets(labels: Ints, classes: int) -> Floats:
    """Targets for class numbers: one 0-or-1 column for two classes, and a column each for more."""
    table = np.eye(classes, dtype=np.float32)
    return (table[:, 1:] if classes == 2 else table)[labels]
