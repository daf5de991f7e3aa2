"""Training several times from fresh weights, to see how much of a result is luck."""

from collections.abc import Iterable

import numpy as np

from game.common.model.work import Work
from game.rooms.lab.model.run import Headless, Run
from game.rooms.lab.model.score import Scores
from nn.arrays import Floats


class MultiRun:
    """The best run is the one with the lowest training error: choosing by the test rows would use them up."""

    def __init__(self, runs: Iterable[Run], count: int, epochs: int) -> None:
        self._runs, self.count, self.epochs = runs, count, epochs
        # For each finished run: its curve's table, and its training and test scores.
        self.curves: list[Floats] = []
        self.scores: list[tuple[Scores, Scores]] = []
        self.current: Run | None = None
        self.best: Run | None = None
        self._first_epoch = 0

    @classmethod
    def like(cls, run: Run, seed: int, attempts: range, epochs: int) -> "MultiRun":
        return cls((Run(run.split, run.settings, seed, number) for number in attempts), len(attempts), epochs)

    @property
    def progress(self) -> float:
        begun = (self.current.epoch - self._first_epoch) / self.epochs if self.current else 0
        return (len(self.curves) + begun) / self.count

    def final_errors(self) -> Floats:
        """Two rows: each finished run's training error, and its test error."""
        return np.array([curve[1:, -1] for curve in self.curves]).reshape(-1, 2).T

    def work(self, headless: Headless | None = None) -> Work:
        for run in self._runs:
            self.current, self._first_epoch = run, run.epoch
            yield
            yield from run.training(run.epoch + self.epochs, headless)
            self.curves.append(run.curve.table())
            self.scores.append((run.train_scores, run.test_scores))
            self.current = None
            if not self.best or run.train_scores.error < self.best.train_scores.error:
                self.best = run
