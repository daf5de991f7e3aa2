"""Something that takes many short steps to work out, and is worked out anew when its subject changes."""

import time
from collections.abc import Generator
from typing import TypeVar, cast

import numpy as np

from game.common.model.work import Latest, burst

T = TypeVar("T")


def in_bursts(work: Generator[None, None, T], seconds: float) -> Generator[None, None, T]:
    """The same work, with a pause only after so much time."""
    while True:
        end = time.perf_counter() + seconds
        try:
            next(work)
            while time.perf_counter() < end:
                next(work)
        except StopIteration as done:
            return cast(T, done.value)
        yield


class LongAnswer(Latest[T]):
    """Work on an earlier subject is given up, and its result is no `answer`."""

    @property
    def answer(self) -> T | None:
        return self.result if self.made_for == self._wanted() else None

    def _step(self) -> None:
        if self._work and self._work[0] != self._wanted():
            self.drop()
        if self.is_behind:
            with np.errstate(all="ignore"):
                burst(super()._step, lambda: self.is_behind)
