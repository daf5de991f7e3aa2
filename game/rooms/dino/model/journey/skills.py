"""What a mission's dino can do by now, measured on obstacles that it neither trains on nor is tested on."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.course import Course
from game.rooms.dino.model.exam import crossings
from game.rooms.dino.model.journey.attempt import MissionAttempt
from game.rooms.dino.model.journey.missions import level_of
from game.rooms.dino.model.obstacles import KIND
from nn.arrays import Flags

_OBSTACLES, _MOST_KINDS = 80, 5
# In real steps, so that the bars can be read at any tempo.
_EVERY = 10


class PassRates(NamedTuple):
    """The shares that it gets past: of each kind in the test, of them all, and where it trains."""

    by_kind: tuple[float, ...]
    overall: float
    in_practice: float


class Skills:
    """`kinds` are the commonest of the mission's test."""

    def __init__(self, attempt: MissionAttempt) -> None:
        self._attempt = attempt
        self.course = Course(level_of(attempt.mission.test), _OBSTACLES, np.random.default_rng(1))
        counts = np.bincount(self.course.table[KIND])
        self.kinds = sorted(kind for kind in np.argsort(-counts)[:_MOST_KINDS].tolist() if counts[kind])
        self._measured: Hashable = None
        self._steps = 0
        self.measure()

    def tick(self) -> None:
        self._steps += 1
        if self._steps % _EVERY == 0:
            self.measure()

    def measure(self) -> None:
        dino = self._attempt.dino
        if self._measured != (state := (dino, dino.version, dino.practice_course)):
            self._measured, passed = state, self._passes(self.course)
            by_kind = tuple(float(passed[self.course.table[KIND] == kind].mean()) for kind in self.kinds)
            self.rates = PassRates(
                by_kind, float(passed.mean()), float(self._passes(dino.practice_course).mean())
            )

    def _passes(self, course: Course) -> Flags:
        dino = self._attempt.dino
        crossed = crossings(dino.brain, dino.mask, course)
        left_fruit = course.safe_fruit & ~crossed.caught & self._attempt.mission.needs_fruit
        passed: Flags = (crossed.margins >= 0) & ~left_fruit
        return passed
