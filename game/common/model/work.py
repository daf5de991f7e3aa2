"""Long work that lets the window go on answering: as a generator that pauses between short slices or, for a
large table, on another thread. There it may only read what never changes, and its result is handed over
between two frames.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

from game.errors import UserError
from game.scheduler import FLAT_OUT, STEPS_PER_SECOND, Job

T = TypeVar("T")
Work = Iterator[None]

# Seconds.
_BURST, _GLANCE = 0.0025, 0.002
# Every blit hands Python's lock to the worker. By default it would keep it for 5 ms each time.
_TURN = 0.0005


def take_short_turns() -> None:
    """Call it before another thread starts on long work."""
    sys.setswitchinterval(_TURN)


def finish(work: Iterable[object]) -> None:
    with np.errstate(all="ignore"):
        for _slice in work:
            pass


def result_of(work: Generator[None, None, T]) -> T:
    """All of it at once."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        return cast(T, end.value)


class Latest(Generic[T]):
    """Works something out a slice a step, whenever the version that is `wanted` is another than it was
    `made_for`. None wants nothing. Work once begun is finished, so results come even under steady change."""

    def __init__(
        self,
        wanted: Callable[[], Hashable],
        work: Callable[[], Generator[None, None, T]],
        then: Callable[[T], object] = lambda result: None,
    ) -> None:
        self._wanted, self._begin, self._then = wanted, work, then
        self.job = Job(self._step, lambda: STEPS_PER_SECOND * self.is_behind)
        self.result: T | None = None
        self.drop()

    def drop(self, keeps_result: bool = False) -> None:
        self._work: tuple[Hashable, Generator[None, None, T]] | None = None
        self.made_for: Hashable = None
        self.result = self.result if keeps_result else None

    @property
    def is_behind(self) -> bool:
        return bool(self._work) or self._wanted() not in (None, self.made_for)

    def _step(self) -> None:
        version, work = self._work = self._work or (self._wanted(), self._begin())
        try:
            next(work)
        except StopIteration as end:
            self._work, self.made_for, self.result = None, version, end.value
            self._then(end.value)


def burst(step: Callable[[], object], goes_on: Callable[[], bool]) -> None:
    """A frame's worth of work that could go on flat out. The rest of the frame is left for drawing."""
    end = time.perf_counter() + _BURST
    step()
    while goes_on() and time.perf_counter() < end:
        step()


class _Task(NamedTuple):
    words: str
    future: Future[Any]
    then: Callable[[Any], object]


class Worker:
    """One at a time, in order. `tell` gets the `UserError` of one that fails."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell, self._worker = tell, ThreadPoolExecutor(1)
        self._waiting: deque[_Task] = deque()
        self.job = Job(self._collect, lambda: FLAT_OUT if self._waiting else 0)

    @property
    def doing(self) -> str:
        return self._waiting[0].words if self._waiting else ""

    def do(self, words: str, work: Callable[[], T], then: Callable[[T], object], is_long: bool) -> None:
        """Short work is done at once, and raises its own errors."""
        if is_long:
            take_short_turns()
            self._waiting.append(_Task(words, self._worker.submit(work), then))
        else:
            then(work())

    def _collect(self) -> None:
        if wait([self._waiting[0].future], _GLANCE).done:
            task = self._waiting.popleft()
            try:
                task.then(task.future.result())
            except UserError as error:
                self._tell(str(error))

    def finish(self) -> None:
        while self._waiting:
            self._collect()
