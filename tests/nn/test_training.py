"""Training steps against scikit-learn, from the same weights and on the same batches."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor

from nn import LearningPass, Network, Trainer
from nn.prediction import class_targets

ROWS, RATE = 24, 0.02
SOLVERS = {
    "sgd": {"solver": "sgd", "momentum": 0},
    "momentum": {"solver": "sgd", "momentum": 0.9, "nesterovs_momentum": False},
    "adam": {"solver": "adam", "beta_2": 0.99},
}
THEIR_NAMES = {"tanh": "tanh", "sigmoid": "logistic", "relu": "relu", "linear": "identity"}


def twin_of(network, optimizer, batch, l2, inputs, answers):
    """Their penalty is divided by the batch size, and ours is not."""
    kind = MLPRegressor if network.output.name == "linear" else MLPClassifier
    twin = kind(
        hidden_layer_sizes=network.sizes[1:-1],
        activation=THEIR_NAMES[network.layers[0].activation.name if network.layers[1:] else "tanh"],
        alpha=l2 * batch,
        batch_size=batch,
        learning_rate_init=RATE,
        shuffle=False,
        **SOLVERS[optimizer],
    )
    twin.partial_fit(inputs, answers, **({} if kind is MLPRegressor else {"classes": np.unique(answers)}))
    del twin._optimizer
    twin.coefs_ = [layer.weights.T.copy() for layer in network.layers]
    twin.intercepts_ = [layer.biases.copy() for layer in network.layers]
    return twin


@pytest.mark.parametrize("optimizer", SOLVERS)
@pytest.mark.parametrize("batch", [1, 8, ROWS])
@pytest.mark.parametrize(
    ("hidden", "activation", "output", "l2"),
    [
        ((5, 4), "tanh", "sigmoid", 0),
        ((5,), "relu", "softmax", 0.05),
        ((3, 3), "sigmoid", "linear", 0.01),
        ((4,), "linear", "sigmoid", 0),
        ((), "tanh", "softmax", 0.02),
    ],
)
def test_three_epochs_match_scikit_learn(optimizer, batch, hidden, activation, output, l2):
    rng = np.random.default_rng(3)
    inputs, classes = rng.normal(size=(ROWS, 2)), 3 if output == "softmax" else 2
    answers = rng.normal(size=ROWS) if output == "linear" else np.arange(ROWS) % classes
    targets = answers[:, None] if output == "linear" else class_targets(answers, classes)
    network = Network([2, *hidden, targets.shape[1]], activation, output, dtype=np.float64).randomize(rng)
    start, twin = network.parameters.copy(), twin_of(network, optimizer, batch, l2, inputs, answers)

    options = {"optimizer": optimizer, "rate": RATE, "batch": batch, "l2": l2}
    trainer, shuffles = (
        Trainer(network, inputs, targets, np.random.default_rng(9), **options),
        np.random.default_rng(9),
    )
    for _ in range(3):
        trainer.run_epoch()
        order = shuffles.permutation(ROWS)
        twin.partial_fit(inputs[order], answers[order])

    assert np.abs(network.parameters - start).max() > 1e-3
    for layer, weights, biases in zip(network.layers, twin.coefs_, twin.intercepts_, strict=True):
        np.testing.assert_allclose(layer.weights.T, weights, atol=1e-7)
        np.testing.assert_allclose(layer.biases, biases, atol=1e-7)


def trainer_for(rows, batch, **options):
    rng = np.random.default_rng(4)
    inputs = rng.normal(size=(rows, 2))
    return Trainer(Network([2, 6, 1]).randomize(rng), inputs, inputs[:, 0] > 0, rng, batch=batch, **options)


def test_a_large_batch_in_slices_makes_the_step_of_the_whole_batch():
    trainer = trainer_for(2500, None, optimizer="sgd", rate=1)
    whole = LearningPass(trainer.network, 2500)
    whole.forward(trainer.inputs)
    expected = trainer.network.parameters - whole.backward(trainer.targets.T)
    assert [trainer.advance() for _ in range(3)] == [False, False, True]
    np.testing.assert_allclose(trainer.network.parameters, expected, atol=1e-6)


@pytest.mark.parametrize("batch", [1, 7, None])
def test_going_back_to_a_checkpoint_repeats_the_run_bit_for_bit(batch):
    trainer = trainer_for(30, batch)
    for _ in range(13):
        trainer.step()
    checkpoint, ends = trainer.checkpoint(), []
    for _ in range(2):
        for _ in range(70):
            trainer.step()
        ends.append((trainer.epoch, trainer.network.parameters.tobytes()))
        trainer.restore(checkpoint)
    assert ends[0] == ends[1]
    assert ends[0][1] != checkpoint.parameters.tobytes()


@pytest.mark.parametrize(
    ("inputs", "targets", "cause"),
    [([[1, 2, 3]], [1], "rows of 2 inputs"), ([[1, 2]], [1, 0], "shapes"), ([[1, np.nan]], [1], "missing")],
)
def test_unfit_rows_name_the_cause(inputs, targets, cause):
    with pytest.raises(ValueError, match=cause):
        Trainer(Network([2, 1]), inputs, targets, np.random.default_rng(0))
