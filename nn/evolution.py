"""Learning without gradients: keep the networks that did best, and fill up with changed copies of them.

A population is a stack of parameter vectors, one row a network. `Pass(network, samples, population)`
runs them all forward at once. Each child has one parent: there is no crossover.
"""

import numpy as np

from nn.arrays import Floats, Ints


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
