import numpy as np
import pytest
from scipy.signal import correlate

from nn import (
    Convolution,
    Dense,
    LearningPass,
    Network,
    Normalization,
    Pass,
    Pooling,
    Predictor,
    Shape,
    Trainer,
    as_maps,
    predict,
)
from tests.nn.test_gradients import finite_differences


def network_of(shape, activation, pooled, ending):
    first = Convolution(shape, 3, 3, activation)
    pool = Pooling(first.after, pooled)
    second = Convolution(pool.after, 2, 2, "tanh")
    last = [Normalization(second.neurons, 3), Dense(second.neurons, 2, "softmax")] if ending else []
    network = Network.of([first, pool, second, *last], dtype=float)
    network.parameters[:] = np.random.default_rng(0).normal(0, 0.4, len(network.parameters))
    return network


def test_a_filter_is_a_correlation_and_pooling_keeps_the_largest():
    shape, rng = Shape(9, 12, 2), np.random.default_rng(1)
    network = network_of(shape, "linear", "relu", False)
    run, (first, pool, _second) = Pass(network, 3), network.layers
    run.forward(rng.normal(size=(3, network.sizes[0])))
    pictures, sums = as_maps(run.inputs, shape), as_maps(run.sums[0], first.after)
    for index, (weights, bias) in enumerate(zip(first.filters, first.biases, strict=True)):
        expected = correlate(pictures, weights[..., None], "valid")[0] + bias
        np.testing.assert_allclose(sums[index], expected, atol=1e-12)
    largest = sums[:, :6].reshape(3, 3, 2, 5, 2, 3).max(axis=(2, 4))
    np.testing.assert_array_equal(as_maps(run.values[2], pool.after), largest.clip(0))


@pytest.mark.parametrize("samples", [1, 3])
@pytest.mark.parametrize(
    "build",
    [
        (Shape(8, 8), "linear", "relu", True),
        (Shape(9, 11, 2), "relu", "linear", True),
        (Shape(7, 10, 2), "sigmoid", "tanh", False),
    ],
)
def test_every_gradient_matches_finite_differences(build, samples):
    network, rng = network_of(*build), np.random.default_rng(2)
    rows = rng.normal(size=(samples, network.sizes[0]))
    # Blank paper makes ties in the pooling.
    rows[:, : rows.shape[1] // 2] = 0
    targets = rng.dirichlet(np.ones(network.sizes[-1]), samples)
    run, ask = LearningPass(network, samples), Predictor(network)
    for _again in range(2):
        run.forward(rows)
        gradient = run.backward(targets.T)
    slopes = finite_differences(network, lambda: ask(rows).losses(targets).mean())
    np.testing.assert_allclose(gradient, slopes, atol=1e-6)


def test_normalised_samples_have_one_length():
    lengths = np.linalg.norm(predict(Network.of([Normalization(2, 5)]), [[3, 4], [-0.1, 0], [0, 0]]), axis=1)
    np.testing.assert_allclose(lengths, [5, 5, 0], rtol=1e-5)


def test_the_trainer_learns_from_the_augmented_rows():
    rng = np.random.default_rng(0)
    network, rows = Network([1, 1], output="linear"), rng.normal(size=(20, 1))
    trainer = Trainer(network, rows, rows, rng, optimizer="sgd", batch=5, augment=np.negative)
    for _epoch in range(50):
        trainer.run_epoch()
    assert predict(network, [2.0]).item() == pytest.approx(-2, abs=0.01)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Convolution(Shape(4, 9), 2, 5),
        lambda: Convolution(Shape(4, 4), 2, 0),
        lambda: Pooling(Shape(1, 4)),
    ],
)
def test_a_layer_that_does_not_fit_its_picture_is_refused(make):
    with pytest.raises(ValueError, match="cannot turn"):
        make()
