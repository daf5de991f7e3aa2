"""Every claim that the guide makes about an experiment holds on at least 18 of 20 seeds."""

from itertools import combinations

import numpy as np
import pytest

from game.plane.backprop import BackpropStep
from game.plane.comparison import Comparison
from game.plane.experiments import shipped_experiments, shipped_pages
from game.plane.measures import gradient_sizes, losses_of
from nn import Predictor

SEEDS = range(20)


def train(comparison, steps):
    for _ in range(steps):
        comparison.step()
    return [learner.score() for learner in comparison.learners]


def accuracy(score):
    return score.right / score.total


def share_of_flat_places(network):
    """Where the output's sum has no curvature along a line across the plane."""
    x = np.linspace(-1, 1, 801)
    sums = Predictor(network)(np.column_stack([x, 0.3 * x + 0.1]).astype(np.float32)).sums[0]
    return np.mean(np.abs(np.diff(sums, 2)) < 2e-5)


def first_look(comparison):
    start, (end,) = comparison.learners[0].score(), train(comparison, 200)
    return end.loss < start.loss / 5 and accuracy(end) == 1


def bends(comparison):
    linear, relu, tanh = train(comparison, 150)
    flat = [share_of_flat_places(learner.network) for learner in comparison.learners]
    shapes_fit = flat[0] == 1 and 0.9 < flat[1] < 1 and flat[2] < 0.7
    return shapes_fit and accuracy(linear) < 0.8 and accuracy(relu) == accuracy(tanh) == 1


def starving(comparison):
    sigmoid, tanh = map(gradient_sizes, comparison.learners)
    stuck, learned = train(comparison, 600)
    return (
        sigmoid[0] < tanh[0] / 20
        and sigmoid[0] < sigmoid[-2]
        and stuck.loss > 0.68
        and accuracy(learned) > 0.95
    )


def wide_or_deep(comparison):
    assert [len(learner.network.parameters) for learner in comparison.learners] == [65, 105]
    wide, deep = train(comparison, 900)
    return min(accuracy(wide), accuracy(deep)) > 0.9 and deep.loss < wide.loss


def one_step(comparison):
    step, before = BackpropStep(comparison), comparison.learners[0].network.parameters.copy()
    step.play()
    while step.is_playing:
        step.tick()
    moved = comparison.learners[0].network.parameters - before
    np.testing.assert_allclose(moved, -0.3 * step.shown.run.gradient, atol=1e-6)
    return step.shown.loss_after < step.shown.loss and moved.any()


def three_starts(comparison):
    train(comparison, 400)
    weights = [learner.network.parameters for learner in comparison.learners]
    along = np.linspace(0, 1, 11, dtype=np.float32)[:, None]
    paths = [losses_of(comparison.learners[0], a + along * (b - a)) for a, b in combinations(weights, 2)]
    return all(path.max() > 1.25 * max(path[0], path[-1]) for path in paths)


def rates(comparison):
    low, right, high = train(comparison, 400)
    wild = comparison.learners[2]
    leapt = wild.blown_up or wild.history.table()[1].max() > 1
    return low.loss > 0.55 and accuracy(right) >= 0.99 and leapt and high.loss > 10 * right.loss


def by_heart(comparison):
    large, small = train(comparison, 300)
    return large.right == large.total == 10 and large.test_loss > small.test_loss


def with_l2(comparison):
    free, held = train(comparison, 600)
    return accuracy(free) > 0.95 and held.right < free.right and held.test_loss < free.test_loss


def none_one_several(comparison):
    none, one, several = train(comparison, 300)
    return max(accuracy(none), accuracy(one)) < 0.85 and accuracy(several) >= 0.99


@pytest.mark.parametrize("name", shipped_experiments().levels)
def test_the_claim_holds(name):
    holds, experiment = globals()[name.replace("-", "_")], shipped_experiments().find(name)
    assert sum(bool(holds(Comparison.of(experiment, seed))) for seed in SEEDS) >= 18


def test_every_experiment_is_on_a_page():
    assert not shipped_pages().problems + shipped_experiments().problems
    on_pages = [name for page in shipped_pages().levels.values() for name in page.experiments]
    assert sorted(on_pages) == sorted(shipped_experiments().levels)


def test_the_landscape_measures_the_same_loss_as_training():
    comparison = Comparison.of(shipped_experiments().find("three-starts"), 0)
    scores = train(comparison, 30)
    weights = np.array([learner.network.parameters for learner in comparison.learners])
    np.testing.assert_allclose(
        losses_of(comparison.learners[0], weights), [s.loss for s in scores], rtol=1e-5
    )
