"""The hidden layer's values on two axes, chosen so that the output's dividing line stays exactly straight.

With one or two hidden neurons the axes are their values. With more, an axis mixes two neurons in the
proportions in which the output weighs them, scaled to run from 0 to 1.
"""

import numpy as np

from game.rooms.wiring.model.circuit import Circuit
from nn.arrays import Floats


class HiddenSpace:
    """The output's sum is `slopes · place + offset` at every place."""

    def __init__(self, circuit: Circuit) -> None:
        output, count = circuit.network.layers[-1], len(circuit.hidden)
        weights, half = output.weights[0], (count + 1) // 2
        self.axes = circuit.hidden[:half], circuit.hidden[half:]
        self._mix, self._shift, self.slopes = np.zeros((2, count)), np.full(2, 0.5), np.zeros(2)
        for axis, members in enumerate((slice(0, half), slice(half, count))):
            own = weights[members]
            if not len(own):
                continue
            self.slopes[axis] = own[0] if len(own) == 1 else np.abs(own).sum()
            shares = own / self.slopes[axis] if self.slopes[axis] else np.full(len(own), 1 / len(own))
            self._mix[axis, members], self._shift[axis] = shares, -np.minimum(shares, 0).sum()
        self.offset = float(output.biases[0] - self.slopes @ self._shift)

    def places(self, hidden_values: Floats) -> Floats:
        """A row for each sample, from a pass's values of the hidden layer."""
        places: Floats = (self._mix @ hidden_values).T + self._shift
        return places

    def sums(self, places: Floats) -> Floats:
        sums: Floats = places @ self.slopes + self.offset
        return sums
