"""The backward pass against finite differences of a loss written out here, apart from `nn`."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax

from nn import BIAS, Dense, Layer, LearningPass, Network, Pass, Predictor, Trainer, predict

FUNCTIONS = {
    "tanh": np.tanh,
    "sigmoid": expit,
    "relu": lambda z: np.where(z > 0, z, 0),
    "linear": lambda z: z,
    "softmax": lambda z: softmax(z, axis=1),
}
LOSSES = {
    "squared": lambda p, t: 0.5 * (p - t) ** 2,
    "binary_cross_entropy": lambda p, t: -t * np.log(p) - (1 - t) * np.log(1 - p),
    "categorical_cross_entropy": lambda p, t: -t * np.log(p),
}
HEADS = [
    *((output, "squared") for output in ("linear", "relu", "sigmoid", "softmax")),
    ("sigmoid", "binary_cross_entropy"),
    ("softmax", "categorical_cross_entropy"),
]
COMBINATIONS = list(product([(), (4,), (5, 1, 3)], ["tanh", "sigmoid", "relu", "linear"], HEADS))


def textbook_outputs(network, rows):
    for layer in network.layers:
        rows = FUNCTIONS[layer.activation.name](rows @ layer.weights.T + layer.biases)
    return rows


def textbook_loss(network, rows, targets, l1=0.0, l2=0.0):
    weights = np.concatenate([layer.weights.ravel() for layer in network.layers])
    data = LOSSES[network.loss.name](textbook_outputs(network, rows), targets).sum(axis=1).mean()
    return data + l1 * np.abs(weights).sum() + l2 / 2 * (weights**2).sum()


def finite_differences(network, loss):
    slopes, parameters = [], network.parameters
    for index, value in enumerate(parameters.tolist()):
        parameters[index] = value + 1e-6
        above = loss()
        parameters[index] = value - 1e-6
        slopes.append((above - loss()) / 2e-6)
        parameters[index] = value
    return np.array(slopes)


def problem(hidden, activation, head):
    rng = np.random.default_rng(5)
    network = Network([2, *hidden, 3], activation, *head, dtype=np.float64)
    network.parameters[:] = rng.normal(0.2, 0.7, len(network.parameters))
    # A ReLU output that is silent for every row would have no gradient to check.
    network.layers[-1].biases[0] = 2
    return network, rng.normal(size=(7, 2)), np.eye(3)[rng.integers(0, 3, 7)]


@pytest.mark.parametrize(("hidden", "activation", "head"), COMBINATIONS)
def test_loss_and_gradient(hidden, activation, head):
    network, rows, targets = problem(hidden, activation, head)
    run = LearningPass(network, len(rows))
    np.testing.assert_allclose(run.forward(rows).T, textbook_outputs(network, rows), atol=1e-12)
    loss = Predictor(network)(rows).losses(targets).mean()
    assert loss == pytest.approx(textbook_loss(network, rows, targets))
    expected = finite_differences(network, lambda: textbook_loss(network, rows, targets))
    assert np.abs(expected).max() > 1e-3
    np.testing.assert_allclose(run.backward(targets.T), expected, atol=1e-6)


@pytest.mark.parametrize(("hidden", "activation", "head"), COMBINATIONS)
@pytest.mark.parametrize(("l1", "l2"), [(0.3, 0), (0, 0.3), (0.1, 0.2)])
def test_penalties_join_the_gradient(hidden, activation, head, l1, l2):
    network, rows, targets = problem(hidden, activation, head)
    expected = finite_differences(network, lambda: textbook_loss(network, rows, targets, l1, l2))
    before = network.parameters.copy()
    Trainer(network, rows, targets, np.random.default_rng(0), optimizer="sgd", rate=1, l1=l1, l2=l2).step()
    np.testing.assert_allclose(before - network.parameters, expected, atol=1e-6)


def test_a_population_answers_as_its_members_do():
    network, rows, _ = problem((4,), "tanh", HEADS[3])
    population = np.random.default_rng(1).normal(size=(5, len(network.parameters)))
    together = Pass(network, len(rows), population).forward(rows)
    for member, outputs in zip(population, together, strict=True):
        network.parameters[:] = member
        np.testing.assert_allclose(outputs.T, textbook_outputs(network, rows))


@pytest.mark.parametrize("count", [0, 1, 2047, 2048, 2049, 5001])
def test_predicting_in_pieces_misses_no_row(count):
    network, _, _ = problem((4,), "tanh", HEADS[0])
    rows = np.random.default_rng(2).normal(size=(count, 2))
    np.testing.assert_allclose(predict(network, rows), textbook_outputs(network, rows))


@pytest.mark.parametrize("head", HEADS[4:])
def test_a_sure_mistake_has_a_large_finite_loss(head):
    network = Network([1, 2], "tanh", *head)
    network.layers[0].weights[:, 0] = (1e4, -1e4)
    loss = Predictor(network)(np.ones((1, 1))).losses(np.array([[0.0, 1.0]]))
    assert loss[0] == pytest.approx(2e4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([2],), "inputs, outputs"),
        (([2, 0, 1],), "no empty layer"),
        (([2, 1], "swish"), "unknown activation 'swish'"),
        (([2, 1], "tanh", "linear", "binary_cross_entropy"), "needs a sigmoid output"),
    ],
)
def test_an_impossible_network_names_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Network(*arguments)


class Doubling(Layer):
    """A kind of layer that `nn` has never heard of, with no parameters: each value is twice its input."""

    def __init__(self, size):
        super().__init__(size, size, "linear", 0)

    def use(self, parameters):
        pass

    def allocate(self, values):
        self.inputs, self.sums, self.values = np.zeros_like(values), values, values

    def allocate_backward(self, errors, gradient, is_first, at_sums):
        self.errors, self.deltas, self.gradient = errors, errors, gradient
        self.input_errors = np.zeros_like(errors)

    def forward(self):
        np.multiply(self.inputs, 2, self.values)

    def backward(self):
        np.multiply(self.errors, 2, self.input_errors)


def test_a_new_kind_of_layer_is_one_class():
    rng = np.random.default_rng(0)
    network = Network.of([Dense(2, 3), Doubling(3), Dense(3, 1, "linear")], dtype=float).randomize(rng)
    rows, targets, (first, _doubling, last) = rng.normal(size=(5, 2)), rng.normal(size=(5, 1)), network.layers

    def loss():
        outputs = 2 * np.tanh(rows @ first.weights.T + first.biases) @ last.weights.T + last.biases
        return 0.5 * np.square(outputs - targets).mean()

    run = LearningPass(network, 5)
    run.forward(rows)
    np.testing.assert_allclose(run.backward(targets.T), finite_differences(network, loss), atol=1e-7)
    before = loss()
    Trainer(network.copy(), rows, targets, rng).step()
    assert loss() == before
    Trainer(network, rows, targets, rng, rate=0.001).step()
    assert loss() < before
    with pytest.raises(ValueError, match="as many numbers"):
        Network.of([Dense(2, 3), Dense(4, 1)])


def test_each_parameter_has_its_address():
    network = Network([3, 2, 2])
    network.parameters[:] = np.arange(len(network.parameters))
    found = [network.layers[layer][neuron, source] for layer, neuron, source in network.addresses()]
    assert found == network.parameters.tolist()
    assert network.addresses()[3].tolist() == [0, 0, BIAS]
