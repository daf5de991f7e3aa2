"""The forward pass and the backward pass. There is one of each, and both keep what they work out.

A `Pass` owns the arrays for a fixed number of samples and fills them in place, which is what makes
small networks fast. Each array has one neuron a row and one sample a column. For layer `k`:

    sums[k]    = weights · values[k] + bias      values[0] are the inputs
    values[k + 1] = activation(sums[k])
    errors[k]  = what comes back to the layer's values: output − target, or weights · deltas of the next
    deltas[k]  = errors[k] × the activation's slope
    gradients[k] = deltas[k] · values[k], averaged over the samples
"""

import numpy as np
from numpy.typing import ArrayLike

from nn.activations import linear_backward
from nn.arrays import Floats
from nn.network import Network


class Pass:
    """With `population`, a stack of parameter vectors, it runs that many networks of one shape forward at
    once, and every array gains a first axis that says which."""

    def __init__(self, network: Network, samples: int, population: Floats | None = None) -> None:
        self.network, self.samples = network, samples
        parameters = network.parameters if population is None else population
        stack, dtype = parameters.shape[:-1], parameters.dtype
        # A last row of ones under each layer's values lets the bias count as one more weight.
        self._padded = [np.ones((*stack, size + 1, samples), dtype) for size in network.sizes]
        self.values: list[Floats] = [padded[..., :-1, :] for padded in self._padded]
        self.sums: list[Floats] = [np.zeros((*stack, size, samples), dtype) for size in network.sizes[1:]]
        self.inputs, self.outputs = self.values[0], self.values[-1]
        self._multiply = np.ndarray.dot if population is None else np.matmul
        # Each layer's arrays are looked up once, here, so that `forward` spends its time on the maths.
        matrices = network.split(parameters)
        self._forward_plan = [
            (matrices[k], self._padded[k], self.sums[k], layer.activation.forward, self.values[k + 1])
            for k, layer in enumerate(network.layers)
        ]

    def forward(self, rows: ArrayLike | None = None) -> Floats:
        """Send `rows` (one sample each), or whatever is in `inputs`, through the network."""
        if rows is not None:
            self.inputs[:] = np.transpose(rows)
        multiply = self._multiply
        for matrix, incoming, sums, activate, values in self._forward_plan:
            multiply(matrix, incoming, sums)  # sums = weights · incoming values + bias
            activate(sums, values)  # values = activation(sums)
        return self.outputs


class LearningPass(Pass):
    """A pass that can also go backward."""

    def __init__(self, network: Network, samples: int) -> None:
        super().__init__(network, samples)
        # The extra row catches the error sent to the row of ones, which nothing reads.
        padded_errors = [np.zeros_like(padded) for padded in self._padded[1:]]
        self.errors: list[Floats] = [padded[:-1] for padded in padded_errors]
        self.deltas: list[Floats] = [np.zeros_like(sums) for sums in self.sums]
        self.gradient: Floats = np.zeros_like(network.parameters)
        self.gradients = network.split(self.gradient)
        self._one_over_samples = np.array(1 / max(samples, 1), self.gradient.dtype)
        slopes = [layer.activation.backward for layer in network.layers]
        if network.loss.cancels:
            slopes[-1] = linear_backward
        self._backward_plan = [
            (
                slopes[k],
                self.values[k + 1],
                self.errors[k],
                self.deltas[k],
                self._padded[k].T,
                self.gradients[k],
                network.layers[k].matrix.T,
                padded_errors[k - 1] if k else None,
            )
            for k in reversed(range(len(network.layers)))
        ]

    def backward(self, targets: Floats) -> Floats:
        """The slope of the mean loss for every parameter, after `forward`. One target a column."""
        np.subtract(self.outputs, targets, self.errors[-1])
        for times_slope, values, errors, deltas, incoming, gradients, weights, earlier in self._backward_plan:
            times_slope(values, errors, deltas)  # deltas = errors × slope
            deltas.dot(incoming, gradients)  # gradients = deltas · incoming values
            if earlier is not None:
                weights.dot(deltas, earlier)  # the earlier layer's errors = weights · deltas
        self.gradient *= self._one_over_samples
        return self.gradient
