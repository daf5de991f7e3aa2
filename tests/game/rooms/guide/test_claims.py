"""Every claim that the guide makes about an experiment on the plane holds on at least 18 of 20 seeds."""

import numpy as np
import pytest

from game.common.model.landscape import mean_losses
from game.common.model.plane.comparison import Comparison, Entrant
from game.common.model.plane.dots import Dots
from game.common.model.plane.experiments import shipped_experiments
from game.common.model.plane.findings import FINDINGS
from game.common.model.plane.learner import Learner
from game.common.model.plane.measures import corners, some_rows
from game.common.model.plane.recipes import DotsRecipe
from game.common.model.plane.settings import Architecture, Tuning
from game.common.model.plane.step_code import step_code
from game.common.view.plane.backprop import BackpropStep
from game.rooms.guide.model.pages import shipped_pages
from tests.seeds import mostly

SEEDS = range(20)


def trained(experiment, seed):
    """Between the first steps and the last it keeps no history, which would take most of the time."""
    comparison = Comparison.of(experiment, seed)
    recorded = 30 if experiment.finding == "rates" else 1
    for learner in comparison.learners:
        for _ in range(recorded):
            learner.step()
        for _ in range(0 if learner.blown_up else experiment.steps - recorded - 1):
            learner._trainer.step()
        if not learner.blown_up:
            learner.step()
    return comparison.learners


@pytest.mark.parametrize("name", [name for name in shipped_experiments().levels if name != "one-step"])
def test_the_claim_holds(name):
    experiment = shipped_experiments().find(name)
    assert experiment.finding != "scores"
    assert mostly(FINDINGS[experiment.finding].find(trained(experiment, seed)).holds for seed in SEEDS)


@pytest.mark.parametrize("name", [name for name in shipped_experiments().levels if name != "one-step"])
def test_no_claim_holds_for_networks_that_have_not_learned(name):
    experiment = shipped_experiments().find(name)
    comparison = Comparison.of(experiment, 0)
    comparison.step()
    assert not FINDINGS[experiment.finding].find(comparison.learners).holds


def one_step(comparison):
    learner = comparison.learners[0]
    step, before = BackpropStep(comparison), learner.network.parameters.astype(float)
    step.play()
    while step.is_playing:
        step.tick()
    place, target = (rows[step.shown.dot].astype(float) for rows in learner.practice_rows())

    def loss(parameters):
        """The 2-n-1 network and its cross-entropy, written out again."""
        count = learner.network.sizes[1]
        first, last = parameters[: 3 * count].reshape(count, 3), parameters[3 * count :]
        chance = 1 / (1 + np.exp(-(last[:-1] @ np.tanh(first[:, :2] @ place + first[:, 2]) + last[-1])))
        return -np.log(chance if target[0] else 1 - chance)

    slopes = np.array(
        [(loss(before + nudge) - loss(before - nudge)) / 2e-6 for nudge in np.eye(len(before)) * 1e-6]
    )
    np.testing.assert_allclose(learner.network.parameters - before, -0.3 * slopes, atol=1e-5)
    np.testing.assert_allclose(
        [step.shown.loss, step.shown.loss_after], [loss(before), loss(before - 0.3 * slopes)], rtol=1e-4
    )
    return step.shown.loss_after < step.shown.loss


def test_one_step_lowers_its_dots_loss():
    experiment = shipped_experiments().find("one-step")
    assert mostly(one_step(Comparison.of(experiment, seed)) for seed in SEEDS)


@pytest.mark.parametrize("hidden", [(), (2,), (3, 4)])
@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid", "linear"])
def test_the_code_on_the_page_makes_the_same_step_as_the_network(hidden, activation):
    entrant = Entrant(Architecture(hidden, activation), Tuning(0.3, "sgd"))
    comparison = Comparison(DotsRecipe("moons", 20).dots(0), [entrant], 0, 60)
    step, network = BackpropStep(comparison), comparison.learners[0].network
    step.play()
    names = {
        "x": step.shown.run.inputs[:, 0].copy(),
        "target": step.shown.target,
        "rate": 0.3,
        "outer": np.outer,
        "tanh": np.tanh,
        "relu": lambda z: np.maximum(z, 0),
        "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
        "linear": lambda z: z,
    }
    for k, layer in enumerate(network.layers, 1):
        names[f"W{k}"], names[f"b{k}"] = layer.weights.copy(), layer.biases.copy()
    exec("\n".join(line.code for line in step_code(network)), names)
    while step.is_playing:
        step.tick()
    for k, layer in enumerate(network.layers, 1):
        np.testing.assert_allclose(layer.weights, names[f"W{k}"], atol=1e-5)
        np.testing.assert_allclose(layer.biases, names[f"b{k}"], atol=1e-5)


def test_the_corners_of_a_diamond_are_found():
    learner = Learner(Architecture((4,), "relu"), Tuning(), Dots(), (0,))
    first, last = learner.network.layers
    first.weights[:], first.biases[:] = [(1, 0), (-1, 0), (0, 1), (0, -1)], 0
    last.weights[:], last.biases[:] = 1, -0.5
    assert sorted(map(tuple, corners(learner).round(1).tolist())) == [
        (-0.5, 0),
        (0, -0.5),
        (0, 0.5),
        (0.5, 0),
    ]


def test_every_experiment_is_on_a_page():
    assert not shipped_pages().problems + shipped_experiments().problems
    on_pages = [name for page in shipped_pages().levels.values() for name in page.experiments]
    assert sorted(on_pages) == sorted(shipped_experiments().levels)


def test_the_landscape_measures_the_same_loss_as_training():
    learners = trained(shipped_experiments().find("three-starts"), 0)
    weights = np.array([learner.network.parameters for learner in learners])
    losses = mean_losses(learners[0].network, weights, *some_rows(learners[0], 100))
    np.testing.assert_allclose(losses, [learner.score().loss for learner in learners], rtol=1e-3)
