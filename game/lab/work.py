"""Long work as a generator that pauses between short slices, and two ways to get through it."""

import time
from collections.abc import Callable, Iterator

import numpy as np

Work = Iterator[None]

_BURST = 0.0025


def finish(work: Work) -> None:
    with np.errstate(all="ignore"):
        for _slice in work:
            pass


def burst(step: Callable[[], object], goes_on: Callable[[], bool]) -> None:
    """A frame's worth of work that could go on flat out. The rest of the frame is left for drawing."""
    end = time.perf_counter() + _BURST
    step()
    while goes_on() and time.perf_counter() < end:
        step()
