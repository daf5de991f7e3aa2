import numpy as np
import pytest

from nn import Network, Pass, predict
from nn.evolution import PopulationPass, choose_parents, mutate, select


@pytest.mark.parametrize("rate", [0, 0.05, 0.3, 1])
def test_the_rate_is_the_share_of_weights_changed(rate):
    parents = np.zeros((400, 60), np.float32)
    children = mutate(parents, rate, (0.5, 0.5), np.random.default_rng(1))
    assert not parents.any()
    assert np.mean(children != 0) == pytest.approx(rate, abs=0.01)
    if rate:
        assert children[children != 0].std() == pytest.approx(0.5, rel=0.1)


def test_selection_keeps_the_fittest_in_order_and_never_nobody():
    fitness = np.array([1, 9, 3, 9, 5.0])
    assert select(fitness, 0.6).tolist() == [1, 3, 4]
    assert select(fitness, 0.01).tolist() == [1]


def test_better_parents_have_more_children():
    children = np.bincount(choose_parents(4, 20_000, np.random.default_rng(2)))
    assert len(children) == 4
    assert (np.diff(children) < 0).all()


def test_evolution_alone_solves_xor():
    rng, network = np.random.default_rng(3), Network([2, 4, 1])
    rows, targets = [[-1, -1], [-1, 1], [1, -1], [1, 1]], np.array([0, 1, 1, 0])
    population = mutate(np.tile(network.parameters, (60, 1)), 1, (1, 1), rng)
    for _generation in range(60):
        errors = np.abs(Pass(network, 4, population).forward(rows)[:, 0] - targets).max(axis=1)
        parents = population[select(-errors, 0.2)]
        population = mutate(parents[choose_parents(len(parents), 60, rng)], 0.3, (0.1, 1), rng)
    assert errors.min() < 0.1


def test_a_jury_votes_as_each_network_would_alone():
    rng = np.random.default_rng(5)
    networks = [Network([3, 4, 2]).randomize(rng) for _ in range(37)]
    jury = PopulationPass(networks[0], 20)
    for rows in (rng.normal(size=(20, 3)), rng.normal(size=(7, 3))):
        decisions = jury.decisions(np.array([network.parameters for network in networks]), rows)
        assert np.array_equal(decisions, [predict(network, rows).T > 0.5 for network in networks])
