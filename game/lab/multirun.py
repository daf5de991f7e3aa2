"""Training several times from fresh weights, to see how much of a result is luck."""

import numpy as np

from game.lab.run import Run
from game.lab.work import Work
from nn.arrays import Floats


class MultiRun:
    """The best run is the one with the lowest training error: choosing by the test rows would use them up."""

    def __init__(self, like: Run, seed: int) -> None:
        self._split = like.split
        self.settings = like.settings
        self._seed = seed
        self._first = like.attempt + 1
        # For each finished run, three rows: epochs, training error and test error.
        self.curves: list[Floats] = []
        self.current: Run | None = None
        self.best: Run | None = None

    @property
    def progress(self) -> float:
        begun = self.current.epoch / self.settings.epochs if self.current else 0
        return (len(self.curves) + begun) / self.settings.runs

    def final_errors(self) -> Floats:
        """Two rows: each finished run's training error, and its test error."""
        return np.array([curve[1:, -1] for curve in self.curves]).reshape(-1, 2).T

    def work(self) -> Work:
        for attempt in range(self._first, self._first + self.settings.runs):
            self.current = run = Run(self._split, self.settings, self._seed, attempt)
            yield
            yield from run.training(self.settings.epochs)
            self.curves.append(np.array(run.curve.items).T)
            self.current = None
            if not self.best or run.train_marks.error < self.best.train_marks.error:
                self.best = run
