"""Where a neuron's present sum lies on its activation function, and how steep the function is there."""

from dataclasses import dataclass

import numpy as np

from nn import Pass
from nn.activations import ACTIVATIONS
from nn.arrays import Floats


@dataclass(frozen=True, slots=True)
class ActivationPoint:
    """Softmax is a function of one sum while the layer's other sums stay. `rivals` is the single sum that
    would weigh as much as all of those."""

    kind: str
    total: float
    value: float
    rivals: float = 0.0

    @classmethod
    def of(cls, run: Pass, column: int, neuron: int) -> "ActivationPoint":
        """A neuron in `column` (1 is the first after the inputs), for the pass's first sample."""
        kind, sums = run.network.layers[column - 1].activation.name, run.sums[column - 1][:, 0]
        rivals = float(np.logaddexp.reduce(np.delete(sums, neuron))) if kind == "softmax" else 0.0
        return cls(kind, float(sums[neuron]), float(run.values[column][neuron, 0]), rivals)

    def curve(self, totals: Floats) -> Floats:
        """What the neuron would send for each of these sums."""
        sums = np.stack([totals, np.full_like(totals, self.rivals)])
        values = np.empty_like(sums)
        ACTIVATIONS[self.kind].forward(sums, values)
        own: Floats = values[0]
        return own

    @property
    def slope(self) -> float:
        """What backpropagation multiplies by: an error of 1, sent back through the function."""
        values, slopes = np.array([[self.value], [1 - self.value]]), np.empty((2, 1))
        ACTIVATIONS[self.kind].backward(values, np.array([[1.0], [0.0]]), slopes)
        return float(slopes[0, 0])
