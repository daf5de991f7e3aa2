"""The one clock. It banks real time and spends it on fixed steps of training, physics and animation.

Speed changes how many steps a frame holds, never what a step does, so results do not depend on the
frame rate. Catch-up stops at a time budget: an overloaded machine runs slower and still answers.
"""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

STEPS_PER_SECOND = 60
STEP = 1 / STEPS_PER_SECOND
FLAT_OUT = math.inf
LONGEST_FRAME = 0.25


@dataclass
class Job:
    """`step` is called `rate()` times a second: 0 to rest, `FLAT_OUT` for as often as the budget allows."""

    step: Callable[[], object]
    rate: Callable[[], float] = lambda: STEPS_PER_SECOND
    owed: float = 0.0

    @property
    def between_steps(self) -> float:
        """How far real time has got towards the next step, from 0 to 1, for drawing in between."""
        return min(max(self.owed, 0.0), 1.0)


class Scheduler:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        # Whether the last frame had no time for all the steps that were due.
        self.is_behind = False

    def advance(self, jobs: Iterable[Job], seconds: float, budget: float, patient: bool = False) -> None:
        """Spend a frame's `seconds` on the jobs, taking about `budget` seconds of real time.

        Each job that is due makes at least one step, and the jobs share the budget evenly, slowest rate
        first. With `patient`, only jobs that run flat out are held to the budget.
        """
        deadline, self.is_behind = self._clock() + budget, False
        running = sorted((job for job in jobs if job.rate() > 0), key=lambda job: job.rate())
        for index, job in enumerate(running):
            rate, now = job.rate(), self._clock()
            job.owed = FLAT_OUT if rate == FLAT_OUT else job.owed + min(seconds, LONGEST_FRAME) * rate
            share = (deadline - now) / (len(running) - index)
            self._run(job, now, FLAT_OUT if patient and rate != FLAT_OUT else now + share)

    def _run(self, job: Job, now: float, deadline: float) -> None:
        # The margin keeps sixty frames of 1/60 s from adding up to a hair under one second.
        while job.owed >= 1 - 1e-9 and job.rate() > 0:
            job.step()
            job.owed -= 1
            before, now = now, self._clock()
            if now + (now - before) > deadline:
                break
        if job.owed >= 1:
            job.owed, self.is_behind = 0.0, True
