"""Every claim that the guide makes about an experiment holds on at least 18 of 20 seeds."""

from itertools import combinations

import numpy as np
import pytest

from game.common.model.landscape import mean_losses
from game.common.model.plane.comparison import Comparison
from game.common.model.plane.experiments import shipped_experiments
from game.common.model.plane.measures import gradient_sizes, some_rows
from game.common.view.plane.backprop import BackpropStep
from game.rooms.guide.model.pages import shipped_pages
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


def losses_of(learner, population):
    return mean_losses(learner.network, population, *some_rows(learner, 100))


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
