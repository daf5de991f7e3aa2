"""The training error over a flat slice through the space of all weights."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.common.model.landscape import mean_losses, survey
from game.rooms.lab.model.run import Run
from nn.arrays import Floats

GRID = 29
_MOST_ROWS, _FEWEST_ROWS, _WORK_A_POINT = 400, 32, 1_500_000
_PARAMETERS_A_SLICE = 10_000


@dataclass(frozen=True, eq=False)
class Landscape:
    """`errors[j, i]` is the error at `xs[i]`, `ys[j]`. The slice passes through the last point of `path`.
    `explained` is the share of the path's movement that lies in it, and `rows` how many rows were asked."""

    xs: Floats
    ys: Floats
    errors: Floats
    path: Floats
    explained: float
    rows: int
    weights: tuple[int, int] | None


def _main_directions(offsets: Floats) -> Generator[None, None, Floats]:
    """The two directions in which the path moved most, through the small matrix of its dot products."""
    products = np.zeros((len(offsets), len(offsets)))
    for start in range(0, offsets.shape[1], _PARAMETERS_A_SLICE):
        piece = offsets[:, start : start + _PARAMETERS_A_SLICE].astype(float)
        products += piece @ piece.T
        yield
    mixes = np.linalg.eigh(products)[1][:, :-3:-1]
    # The start lies on the same side each time, so that the picture does not flip.
    mixes *= np.where(mixes[0] > 0, -1, 1)
    directions: Floats = np.linalg.qr((mixes.T.astype(np.float32) @ offsets).T)[0].T
    directions *= np.where(directions @ offsets[0] > 0, -1, 1)[:, None]
    return directions


def survey_of(run: Run, weights: tuple[int, int] | None) -> Generator[None, None, Landscape]:
    """Over two `weights` or, with None, over the main directions of a path of at least two points."""
    here = run.network.parameters.copy()
    offsets = np.array([*(past for _updates, past in run.path.items), here]) - here
    yield
    if weights:
        directions, centre = np.zeros((2, len(here)), here.dtype), here[list(weights)]
        directions[(0, 1), weights] = 1
    else:
        directions, centre = (yield from _main_directions(offsets)), np.zeros(2)
    flat = (offsets @ directions.T).astype(float)
    explained = round(float(np.square(flat).sum() / (np.square(offsets).sum(dtype=float) or 1)), 4)
    spans = np.ptp(flat, axis=0)
    margins = np.maximum(0.3 * spans, 1.0 if weights else max(0.15 * spans.max(), 1e-3))
    xs, ys = np.linspace(flat.min(axis=0) - margins, flat.max(axis=0) + margins, GRID).T

    rows = run.split.training_sample(min(_MOST_ROWS, max(_FEWEST_ROWS, _WORK_A_POINT // len(here))))
    inputs, targets = run.split.inputs[rows], run.split.targets[rows]
    losses = partial(mean_losses, run.network, inputs=inputs, targets=targets, measure=run.pipeline.errors)
    errors = yield from survey(here, directions, xs, ys, len(rows), losses)
    return Landscape(xs + centre[0], ys + centre[1], errors, flat + centre, explained, len(rows), weights)
