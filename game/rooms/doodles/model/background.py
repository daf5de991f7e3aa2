"""Slices of work that are too long for a frame. Another thread does each while the window waits for its next
frame, and the window still takes them one a step, so results never depend on timing."""

import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar, cast

from game.common.model.work import take_short_turns

Y = TypeVar("Y")
R = TypeVar("R")
# Seconds for which the frame that is being drawn has the processor to itself.
_HEAD_START = 0.005
_thread = ThreadPoolExecutor(1)


def between_frames(work: Generator[Y, None, R], slices: int = 1) -> Generator[Y | None, None, R]:
    """Each step takes so many `slices` of the `work`, and yields what the last of them did. The work runs one
    step ahead, so it must neither read nor write anything that the window changes."""

    def advance(start: float, is_wanted: Event) -> Y:
        is_wanted.wait(start - time.perf_counter())
        return [next(work) for _slice in range(slices)][-1]

    take_short_turns()
    latest = None
    while True:
        is_wanted = Event()
        ahead = _thread.submit(advance, time.perf_counter() + _HEAD_START, is_wanted)
        yield latest
        is_wanted.set()
        try:
            latest = ahead.result()
        except StopIteration as end:
            return cast(R, end.value)
