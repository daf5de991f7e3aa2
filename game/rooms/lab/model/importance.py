"""Which columns matter: how far the score falls when one of them is shuffled among the judged rows."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.rooms.lab.model import fields
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.score import scores_of
from nn.arrays import Floats

_MOST_ROWS, _FEWEST_ROWS, _WORK, _ROWS_SHUFFLED, _MOST_SHUFFLES = 2000, 150, 20_000_000, 3000, 20


class Importance(NamedTuple):
    """An input field's place, and the accuracy or R² that is lost without it."""

    field: int
    loss: float


def ranking(run: Run) -> Generator[None, None, list[Importance]]:
    """The most important first. Few rows are shuffled many times over, so that luck evens out."""
    pipeline, split, rng = (
        replace(run.pipeline, network=run.network.copy()),
        run.split,
        np.random.default_rng(0),
    )
    most = min(_MOST_ROWS, max(_FEWEST_ROWS, _WORK // len(run.network.parameters)))
    rows = rng.permutation(np.arange(len(split))[split.judged])[:most]
    inputs, wanted = split.inputs[rows], split.wanted[rows]

    def quality(scaled: Floats) -> float:
        return scores_of(pipeline.answers(pipeline.ask(scaled)), wanted, pipeline.classifies).quality

    whole, shuffled, found = quality(inputs), inputs.copy(), []
    shuffles = min(-(-_ROWS_SHUFFLED // len(rows)), _MOST_SHUFFLES if len(pipeline.inputs) < 100 else 2)
    for index, (_field, neurons) in enumerate(fields.spans(pipeline.inputs)):
        losses = []
        for _shuffle in range(shuffles):
            yield
            shuffled[:, neurons] = inputs[rng.permutation(len(rows)), neurons]
            losses.append(whole - quality(shuffled))
        shuffled[:, neurons] = inputs[:, neurons]
        found.append(Importance(index, float(np.nan_to_num(np.mean(losses), posinf=0, neginf=0))))
    return sorted(found, key=lambda each: -each.loss)
