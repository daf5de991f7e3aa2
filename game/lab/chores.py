"""Long work on a large table, done on another thread so that the window keeps answering.

The work may only read what never changes, such as a table. Its result is handed over between two frames.
"""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from game.errors import UserError
from game.scheduler import FLAT_OUT, Job

T = TypeVar("T")

_GLANCE = 0.002
# Every blit hands Python's lock to the worker. By default it would keep it for 5 ms each time.
_TURN = 0.0005


class _Chore(NamedTuple):
    words: str
    future: Future[Any]
    then: Callable[[Any], object]


class Chores:
    """One at a time, in order. `tell` gets the `UserError` of one that fails."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self._tell, self._worker = tell, ThreadPoolExecutor(1)
        self._waiting: deque[_Chore] = deque()
        self.job = Job(self._collect, lambda: FLAT_OUT if self._waiting else 0)

    @property
    def doing(self) -> str:
        return self._waiting[0].words if self._waiting else ""

    def do(self, words: str, work: Callable[[], T], then: Callable[[T], object], is_long: bool) -> None:
        """Short work is done at once, and raises its own errors."""
        if is_long:
            sys.setswitchinterval(_TURN)
            self._waiting.append(_Chore(words, self._worker.submit(work), then))
        else:
            then(work())

    def _collect(self) -> None:
        if wait([self._waiting[0].future], _GLANCE).done:
            chore = self._waiting.popleft()
            try:
                chore.then(chore.future.result())
            except UserError as error:
                self._tell(str(error))

    def finish(self) -> None:
        while self._waiting:
            self._collect()
