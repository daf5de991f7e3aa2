"""How well a network does on the training rows and on the test rows."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field

import numpy as np

from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.pipeline import Pipeline
from nn.arrays import Floats, Ints

_SLICE_ROWS, _SLICE_WORK = 2000, 20_000_000


@dataclass(frozen=True, eq=False)
class Scores:
    """`quality` is accuracy for classes and R² for numbers. Both numbers are nan where there are no rows.

    `confusions` has a matrix for each output with classes: true class down, the network's answer across.
    """

    error: float = math.nan
    quality: float = math.nan
    confusions: list[Ints] = field(default_factory=list)
    # For numbers: how far off the first output is on average.
    miss: float = math.nan


def scoring(pipeline: Pipeline, split: Split, start: int, end: int) -> Generator[None, None, Scores]:
    """Scores the split's rows from `start` up to `end`, and pauses between slices of a large table."""
    if start == end:
        return Scores()
    size = max(1, min(_SLICE_ROWS, _SLICE_WORK // len(pipeline.network.parameters)))
    counts = [len(output.categories) for output in pipeline.outputs if output.categories]
    confusions: list[Ints] = [np.zeros((count, count), np.intp) for count in counts]
    error, right, off, misses = 0.0, 0, 0.0, np.zeros(len(pipeline.outputs))
    for first in range(start, end, size):
        if first > start:
            yield
        rows = slice(first, min(first + size, end))
        prediction, wanted = pipeline.ask(split.inputs[rows]), split.wanted[rows]
        answers = pipeline.answers(prediction)
        error += float(pipeline.errors(prediction, split.targets[rows]).sum(dtype=float))
        if pipeline.classifies:
            right += int(np.count_nonzero((answers == wanted).all(axis=1)))
        else:
            misses += np.square(answers - wanted).sum(axis=0)
            off += float(np.abs(answers - wanted)[:, 0].sum())
        for index, (count, confusion) in enumerate(zip(counts, confusions, strict=True)):
            pairs = (wanted[:, index] * count + answers[:, index]).astype(np.intp)
            confusion += np.bincount(pairs, minlength=count * count).reshape(count, count)
    total = end - start
    if pipeline.classifies:
        return Scores(error / total, right / total, confusions)
    return Scores(error / total, _explained(misses, split.wanted[start:end]), miss=off / total)


def _explained(misses: Floats, wanted: Floats) -> float:
    """R², from each output's summed squared misses."""
    spread = wanted.var(axis=0) * len(wanted)
    varied = spread > 0
    return float(np.mean(1 - misses[varied] / spread[varied])) if varied.any() else math.nan


def scores_of(answers: Floats, wanted: Floats, classifies: bool) -> Scores:
    """For answers that come from no network, and so have no error."""
    if classifies:
        return Scores(quality=float((answers == wanted).all(axis=1).mean()))
    misses = answers - wanted
    return Scores(
        quality=_explained(np.square(misses).sum(axis=0), wanted), miss=float(np.abs(misses[:, 0]).mean())
    )


class AccuracyGoal:
    """Says exactly whether the training accuracy has reached a goal, mostly without asking about all rows:
    while too many of the rows that were worst last time are still wrong, it cannot have."""

    def __init__(self, pipeline: Pipeline, split: Split, goal: float) -> None:
        self._pipeline, self._split = pipeline, split
        self._allowed = math.floor(split.trained * (1 - goal) + 1e-9)
        self._watch(np.arange(0))

    def _watch(self, rows: Ints) -> None:
        self._worst = self._pipeline.trace(self._split.inputs[rows]) if len(rows) else None
        self._lit = np.ascontiguousarray(self._split.targets[rows].T > 0.5)
        self._labels = self._lit.argmax(axis=0)

    def _still_wrong(self) -> int:
        if self._worst is None:
            return 0
        self._worst.forward()
        sums = self._worst.sums[-1]
        wrong = (sums > 0) != self._lit if len(sums) == 1 else sums.argmax(0) != self._labels
        return int(np.count_nonzero(wrong))

    def reached(self) -> bool:
        if self._still_wrong() > self._allowed:
            return False
        pipeline, split, rows = self._pipeline, self._split, slice(self._split.trained)
        prediction = pipeline.ask(split.inputs[rows])
        if (
            np.count_nonzero((pipeline.answers(prediction) != split.wanted[rows]).any(axis=1))
            <= self._allowed
        ):
            return True
        if len(pipeline.outputs) == 1:
            self._watch(np.argsort(-prediction.losses(split.targets[rows]))[: 2 * self._allowed + 24])
        return False
