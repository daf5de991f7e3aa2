"""Learning without gradients: keep the networks that did best, and fill up with changed copies of them.

A population is a stack of parameter vectors, one row a network. A `PopulationPass` runs them all
forward. Each child has one parent: there is no crossover.
"""

import numpy as np

from nn.arrays import Flags, Floats, Ints
from nn.network import Network
from nn.passes import Pass

_AT_ONCE = 16


class PopulationPass:
    """Asks a population shaped like `network` about up to `samples` rows. The networks go through a few
    at a time, so the same small arrays serve any number of them and stay in the processor's cache."""

    def __init__(self, network: Network, samples: int) -> None:
        self.samples = samples
        self._batch = np.tile(network.parameters, (_AT_ONCE, 1))
        self._run = Pass(network, samples, self._batch)

    def decisions(self, population: Floats, rows: Floats) -> Flags:
        """For each network, output and row: is the output's sum above 0?"""
        run = self._run
        run.inputs[..., : len(rows)] = rows.T
        decisions = np.empty((len(population), *run.outputs.shape[1:]), bool)
        for first in range(0, len(population), _AT_ONCE):
            chosen = population[first : first + _AT_ONCE]
            self._batch[: len(chosen)] = chosen
            run.forward()
            np.greater(run.sums[-1][: len(chosen)], 0, decisions[first : first + _AT_ONCE])
        return decisions[..., : len(rows)]


def select(fitness: Floats, share: float) -> Ints:
    """The rows of the fittest `share`, at least one, best first. Of equals, the earlier row wins."""
    return np.argsort(-fitness, kind="stable")[: max(1, round(len(fitness) * share))]


def mutate(population: Floats, rate: float, sizes: tuple[float, float], rng: np.random.Generator) -> Floats:
    """Copies in which a share `rate` of the weights, picked by chance, get a random nudge.

    Each copy has its own typical nudge between the two `sizes`: bold ones explore, careful ones polish.
    """
    least, most = sizes
    size = least * (most / least) ** rng.random((len(population), 1))
    children = population.copy()
    changed = rng.random(population.shape, np.float32) < rate
    children[changed] += rng.standard_normal(changed.sum()) * np.broadcast_to(size, changed.shape)[changed]
    return children


def choose_parents(parents: int, children: int, rng: np.random.Generator) -> Ints:
    """For each child the rank of its parent. The better the rank, the more children."""
    return (rng.random(children) ** 2 * parents).astype(np.intp)
