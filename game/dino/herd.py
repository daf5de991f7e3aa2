"""Many dinos on one course, moved with a few array operations a step."""

import numpy as np

from game.dino.course import Course
from game.dino.levels import TALL
from game.dino.physics import HIGH, SHORT
from nn.arrays import Flags, Floats

# A dino's whole state is its phase: 0 on the ground, then each step of the short jump, then of the high one.
ALTITUDES = np.array([0, *SHORT[1:-1], *HIGH[1:-1]])
FIRST_HIGH = len(SHORT) - 1
_FOLLOWING = np.arange(1, len(ALTITUDES) + 1, dtype=np.uint8)
_FOLLOWING[[0, FIRST_HIGH - 1, -1]] = 0
_TAKE_OFFS = np.array([1, FIRST_HIGH], np.uint8)

# More air than this is no safer.
_ENOUGH_AIR = 45
_HOLD_COST = 0.8
_SAFETY_WORTH = 0.05


def worth(air: Floats, held: Flags, height: Floats) -> Floats:
    """What a cleared cactus is worth. Needless holding costs a lot, or dinos would always hold."""
    needless = held & (height < TALL)
    grade: Floats = 1 + _SAFETY_WORTH * np.minimum(air / _ENOUGH_AIR, 1) - _HOLD_COST * needless
    return grade


class Herd:
    """`phases` has a row for each step. `ends` is the step at which each dino crashed, or past the finish."""

    def __init__(self, course: Course, count: int) -> None:
        self.course, self.time, self.living = course, 0, count
        self.phases = np.zeros((course.length + 1, count), np.uint8)
        self.ends = np.full(count, course.length + 1)
        self.alive = np.ones(count, bool)

    @property
    def done(self) -> bool:
        return not self.living or self.time == self.course.length

    def step(self, jump: Flags, hold: Flags) -> None:
        before = self.phases[self.time]
        self.time += 1
        phases = self.phases[self.time]
        _FOLLOWING.take(before, out=phases, mode="clip")
        np.copyto(phases, _TAKE_OFFS.take(hold.view(np.uint8)), where=jump & (before == 0))
        if wall := self.course.walls[self.time]:
            crashed = (ALTITUDES.take(phases) < wall) & self.alive
            if count := int(np.count_nonzero(crashed)):
                self.ends[crashed], self.alive[crashed] = self.time, False
                self.living -= count

    def cleared(self) -> Floats:
        """Each dino's cacti so far."""
        lasts = [cactus.last for cactus in self.course.cacti]
        return np.asarray(np.searchsorted(lasts, np.minimum(self.ends, self.time)), float)

    def fitness(self) -> Floats:
        """What the cleared cacti were worth, and a little more for how near the miss was."""
        first, last, height = np.array(self.course.cacti).T[:3]
        entry = self.phases[first]
        air = np.minimum(ALTITUDES[entry], ALTITUDES[self.phases[last]]) - height[:, None]
        cleared = self.cleared()
        behind = np.arange(len(first))[:, None] < cleared
        earned = (worth(air, entry >= FIRST_HIGH, height[:, None]) * behind).sum(axis=0)
        ends = np.minimum(self.ends, self.time)
        reached = ALTITUDES[self.phases[ends, np.arange(len(ends))]] / np.maximum(
            np.take(self.course.walls, ends), 1
        )
        fitness: Floats = earned + 0.2 * np.where(self.alive, 0, reached)
        return fitness
