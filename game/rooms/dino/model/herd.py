"""Many dinos on one course, moved with a few array operations a step."""

import numpy as np

from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import TALL
from game.rooms.dino.model.physics import HIGH, SHORT, clearance
from nn.arrays import Flags, Floats, Ints

# A dino's whole state is its phase: 0 on the ground, then each step of the short jump, then of the high one.
ALTITUDES = np.array([0, *SHORT[1:-1], *HIGH[1:-1]])
FIRST_HIGH = len(SHORT) - 1
_FOLLOWING = np.arange(1, len(ALTITUDES) + 1)
_FOLLOWING[[0, FIRST_HIGH - 1, -1]] = 0
# The next phase, for each choice (wait, jump, jump and hold) and phase. A choice counts only on the ground.
_MOVES = np.tile(_FOLLOWING.astype(np.uint8), (3, 1))
_MOVES[1:, 0] = 1, FIRST_HIGH
assert _MOVES.size <= 256, "a choice and a phase must fit one byte together"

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
    """`phases` has a row for each step up to `planned`. `ends` is the step at which each dino crashes, as
    far as is known, and otherwise lies past the finish.

    What a dino senses does not depend on what it does. So the next stretch is worked out in one go by
    `plan`, and `step` then lets it happen.
    """

    def __init__(self, course: Course, count: int) -> None:
        self.course, self.living = course, count
        self.time = self.planned = 0
        self.phases = np.zeros((course.length + 1, count), np.uint8)
        self.ends = np.full(count, course.length + 1)
        self._walls = np.array(course.walls)
        self._crashes: list[int] = []

    @property
    def alive(self) -> Flags:
        return self.ends > self.time

    @property
    def done(self) -> bool:
        return not self.living or self.time == self.course.length

    def plan(self, dinos: Ints, jump: Flags, hold: Flags) -> None:
        """`dinos` are all the living. `jump` and `hold` have a row for each, and a column for each step."""
        choices = np.add(jump, jump & hold, dtype=np.uint8)
        moves = np.ascontiguousarray(choices.T) * np.uint8(len(ALTITUDES))
        phases = np.empty_like(moves)
        before, look_up = self.phases[self.time, dinos], _MOVES.take
        for move, after in zip(moves, phases, strict=True):
            move += before
            before = look_up(move, None, after, "clip")
        first, self.planned = self.time + 1, self.time + len(moves)
        self.phases[first : self.planned + 1, dinos] = phases
        walled = np.flatnonzero(self._walls[first : self.planned + 1])
        hits = clearance(ALTITUDES.take(phases[walled]), self._walls[first + walled, None]) < 0
        ends = np.where(hits, first + walled[:, None], self.course.length + 1)
        self.ends[dinos] = ends.min(axis=0, initial=self.course.length + 1)
        self._crashes = np.bincount(self.ends, minlength=self.planned + 1).tolist()

    def step(self) -> None:
        self.time += 1
        self.living -= self._crashes[self.time]

    def cleared(self) -> Floats:
        """Each dino's cacti so far."""
        lasts = self.course.table[1]
        return np.asarray(np.searchsorted(lasts, np.minimum(self.ends, self.time)), float)

    def fitness(self) -> Floats:
        """What the cleared cacti were worth, and a little more for how near the miss was."""
        first, last, height = self.course.table[:3]
        entry = self.phases[first]
        air = clearance(np.minimum(ALTITUDES[entry], ALTITUDES[self.phases[last]]), height[:, None])
        cleared = self.cleared()
        behind = np.arange(len(first))[:, None] < cleared
        earned = (worth(air, entry >= FIRST_HIGH, height[:, None]) * behind).sum(axis=0)
        ends = np.minimum(self.ends, self.time)
        reached = ALTITUDES[self.phases[ends, np.arange(len(ends))]] / np.maximum(self._walls[ends], 1)
        fitness: Floats = earned + 0.2 * np.where(self.alive, 0, reached)
        return fitness
