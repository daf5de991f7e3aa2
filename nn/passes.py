"""The forward pass and the backward pass. There is one of each, and both keep what they work out.

For layer `k`, with one neuron a row and one sample a column:

    sums[k]    = weights · values[k] + bias      values[0] are the inputs
    values[k + 1] = activation(sums[k])
    errors[k]  = what comes back to the layer's values: from the loss, or weights · deltas of the next
    deltas[k]  = errors[k] × the activation's slope
    gradients[k] = deltas[k] · values[k], averaged over the samples
"""

import numpy as np
from numpy.typing import ArrayLike

from nn.arrays import Floats
from nn.network import Network


class Pass:
    """The arrays for a fixed number of samples. With `population`, a stack of parameter vectors, it runs
    that many networks of one shape forward at once, and every array gains a first axis that says which."""

    def __init__(self, network: Network, samples: int, population: Floats | None = None) -> None:
        self.network, self.samples = network, samples
        parameters = network.parameters if population is None else population
        self._layers = network.layers_over(parameters)
        self.outputs: Floats = np.ones((*parameters.shape[:-1], network.sizes[-1], samples), parameters.dtype)
        # Each layer writes straight into the inputs of the next.
        self.inputs = self.outputs
        for layer in reversed(self._layers):
            layer.allocate(self.inputs)
            self.inputs = layer.inputs
        self.values = [self.inputs, *(layer.values for layer in self._layers)]
        self.sums = [layer.sums for layer in self._layers]

    def forward(self, rows: ArrayLike | None = None) -> Floats:
        """Send `rows` (one sample each), or whatever is in `inputs`, through the network."""
        if rows is not None:
            self.inputs[:] = np.transpose(rows)
        for layer in self._layers:
            layer.forward()
        return self.outputs


class LearningPass(Pass):
    """A pass that can also go backward."""

    def __init__(self, network: Network, samples: int) -> None:
        super().__init__(network, samples)
        self.gradient: Floats = np.zeros_like(network.parameters)
        self._last_first, errors = self._layers[::-1], np.zeros_like(self.outputs)
        for layer, span in zip(self._last_first, reversed(network.spans), strict=True):
            at_sums = layer is self._layers[-1] and bool(network.loss.cancels)
            layer.allocate_backward(errors, self.gradient[span], layer is self._layers[0], at_sums)
            errors = layer.input_errors
        self.errors = [layer.errors for layer in self._layers]
        self.deltas = [layer.deltas for layer in self._layers]
        self.gradients = [layer.gradient for layer in self._layers]
        self._one_over_samples = np.array(1 / max(samples, 1), self.gradient.dtype)
        self._loss_gradient = network.loss.gradient

    def backward(self, targets: Floats) -> Floats:
        """The slope of the mean loss for every parameter, after `forward`. One target a column."""
        self._loss_gradient(self.outputs, targets, self.errors[-1])
        for layer in self._last_first:
            layer.backward()
        if self.samples > 1:
            self.gradient *= self._one_over_samples
        return self.gradient
