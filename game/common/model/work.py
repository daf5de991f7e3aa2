"""Long work that lets the window go on answering: as a generator that pauses between short slices or, for a
large table, on another thread. There it may only read what never changes, and its result is handed over
between two frames.
"""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.errors import UserError
from game.scheduler import FLAT_OUT, Job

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
