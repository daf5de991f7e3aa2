"""The loss over a flat slice through the space of all weights."""

from collections.abc import Callable, Generator

import numpy as np

from nn import Network, Pass
from nn.arrays import Floats
from nn.prediction import Prediction

# Multiplications between two pauses.
_WORK = 1_200_000
Measure = Callable[[Prediction, Floats], Floats]


def mean_losses(
    network: Network,
    population: Floats,
    inputs: Floats,
    targets: Floats,
    measure: Measure = Prediction.losses,
) -> Floats:
    """What the mean of `measure` over these rows would be with each of a stack of other weights."""
    run = Pass(network, len(inputs), population)
    with np.errstate(all="ignore"):
        run.forward(inputs)
        # Side by side, all the networks' answers look like one network's for many rows.
        sums, outputs = (
            part.swapaxes(0, 1).reshape(network.sizes[-1], -1) for part in (run.sums[-1], run.outputs)
        )
        losses = measure(Prediction(sums, outputs, network.loss), np.tile(targets, (len(population), 1)))
        means: Floats = losses.reshape(len(population), -1).mean(axis=1)
    return means


def survey(
    origin: Floats, directions: Floats, xs: Floats, ys: Floats, rows: int, losses: Callable[[Floats], Floats]
) -> Generator[None, None, Floats]:
    """`[j, i]` of the result is the loss at `origin` + `xs[i]` × one direction + `ys[j]` × the other.
    `losses` gets a stack of weights, and tries each on so many `rows`."""
    places = np.array(np.meshgrid(xs, ys), origin.dtype).reshape(2, -1).T
    size, found = max(1, _WORK // (rows * len(origin))), []
    for start in range(0, len(places), size):
        yield
        found.append(losses(origin + places[start : start + size] @ directions))
    grid: Floats = np.concatenate(found).astype(float).reshape(len(ys), len(xs))
    return np.nan_to_num(grid, copy=False, nan=1e30, posinf=1e30)
