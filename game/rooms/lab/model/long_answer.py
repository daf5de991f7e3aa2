"""Something that takes many short steps to work out, and is worked out anew when its subject changes."""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

import numpy as np

from game.common.model.work import burst
from game.scheduler import STEPS_PER_SECOND, Job

S = TypeVar("S")
T = TypeVar("T")


def answer_of(work: Generator[None, None, T]) -> T:
    """All at once."""
    with np.errstate(all="ignore"):
        while True:
            try:
                next(work)
            except StopIteration as done:
                answer: T = done.value
                return answer


class LongAnswer(Generic[S, T]):
    """With a `subject` of None there is nothing to do."""

    def __init__(
        self, subject: Callable[[], S | None], work: Callable[[S], Generator[None, None, T]]
    ) -> None:
        self._subject, self._begin = subject, work
        self._about: S | None = None
        self._work: Generator[None, None, T] | None = None
        self._answer: T | None = None
        self.job = Job(lambda: burst(self._step, self._is_busy), lambda: STEPS_PER_SECOND * self._is_busy())

    @property
    def answer(self) -> T | None:
        return self._answer if self._about == self._subject() else None

    def _is_busy(self) -> bool:
        return self._subject() is not None and self.answer is None

    def _step(self) -> None:
        if (subject := self._subject()) != self._about:
            self._about, self._answer = subject, None
            self._work = None if subject is None else self._begin(subject)
        try:
            with np.errstate(all="ignore"):
                if self._work:
                    next(self._work)
        except StopIteration as done:
            self._answer, self._work = done.value, None
