"""Many dinos on one course, moved with a few array operations a step."""

import numpy as np

from game.rooms.dino.model.actions import DUCK, DUCKED, DUCKING, HIGH_JUMP, SHORT_JUMP, UPRIGHT
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.fitness import CRAWLING_COST, SAFE_MARGIN, obstacle_scores
from game.rooms.dino.model.obstacles import BOTTOM, FIRST, FRUIT, LAST, TOP
from game.rooms.dino.model.physics import STRIDE, catches, clearance
from nn.arrays import Flags, Floats, Ints

_NEAR_MISS_WORTH = 0.2


class Herd:
    """`phases` has a row for each step up to `planned`. `ends` is the step at which each dino crashes, as
    far as is known, and otherwise lies past the finish.

    What a dino senses does not depend on what it does. So the next stretch is worked out in one go by
    `plan`, and `step` then lets it happen.
    """

    def __init__(self, course: Course, count: int) -> None:
        self.course, self.living = course, count
        self.time = self.planned = 0
        self.phases = np.zeros((course.length + 1, count), np.uint16)
        self.ends = np.full(count, course.length + 1)
        self._crashes: list[int] = []

    @property
    def alive(self) -> Flags:
        return self.ends > self.time

    def plan(self, dinos: Ints, steps: Ints, actions: Ints, until: int) -> None:
        """`dinos` are all the living. `actions` has a column for each, and a row for each of the `steps`,
        which are the course's `choosing_steps` from now `until` that step."""
        physics, first, self.planned = self.course.physics, self.time + 1, until
        count = until - self.time
        choices = np.zeros((count + -count % STRIDE, len(dinos)), np.uint8)
        choices[steps - self.time] = actions
        phases = physics.follow(self.phases[self.time, dinos], choices)[:count]
        self.phases[first : until + 1, dinos] = phases
        walled = np.flatnonzero(self.course.walls[1, first : self.planned + 1])
        # Whether each phase would crash at each of these steps, and then which of them each dino is in.
        deadly = clearance(physics.altitudes, physics.bodies, *self.course.walls[:, first + walled, None]) < 0
        hits = deadly.take(phases[walled] + np.arange(len(walled))[:, None] * deadly.shape[1])
        ends = np.where(hits, first + walled[:, None], self.course.length + 1)
        self.ends[dinos] = ends.min(axis=0, initial=self.course.length + 1)
        self._crashes = np.bincount(self.ends, minlength=self.planned + 1).tolist()

    def step(self) -> int:
        """Returns how many have crashed."""
        self.time += 1
        crashes = self._crashes[self.time]
        self.living -= crashes
        return crashes

    def cleared(self) -> Floats:
        """Each dino's obstacles so far."""
        return np.asarray(np.searchsorted(self.course.table[LAST], np.minimum(self.ends, self.time)), float)

    def caught(self) -> Flags:
        """A row for each dino: which obstacles' fruit it has so far."""
        table, physics = self.course.table, self.course.physics
        if not self.course.has_fruit:
            return np.zeros((len(self.ends), table.shape[1]), bool)
        entry = self.phases[table[FIRST]].T
        reached = table[FIRST] <= np.minimum(self.ends, self.time)[:, None]
        caught: Flags = reached & catches(physics.altitudes[entry], physics.bodies[entry], table[FRUIT])
        return caught

    def jumps(self) -> Ints:
        """How often each dino has taken off."""
        taking_off = np.isin(
            self.phases[: self.time + 1], self.course.physics.moves[[SHORT_JUMP, HIGH_JUMP], 0]
        )
        counts: Ints = np.count_nonzero(taking_off & (np.arange(self.time + 1)[:, None] <= self.ends), axis=0)
        return counts

    def _margins(self) -> Floats:
        """A row for each dino: the room that it had at each obstacle."""
        table, physics = self.course.table, self.course.physics
        sides = self.phases[table[[FIRST, LAST]]].transpose(0, 2, 1)
        margins = clearance(physics.altitudes[sides], physics.bodies[sides], table[BOTTOM], table[TOP])
        least: Floats = np.minimum(margins[0], margins[1])
        return least

    def _behind(self) -> Flags:
        behind: Flags = np.arange(len(self.course.needs)) < self.cleared()[:, None]
        return behind

    def safety(self) -> Floats:
        """Each dino's room, added up over the obstacles behind it."""
        room: Floats = (np.minimum(self._margins(), SAFE_MARGIN) * self._behind()).sum(axis=1)
        return room

    def fitness(self) -> Floats:
        """What the cleared obstacles were worth, and a little more for how near the miss was."""
        course = self.course
        actions = course.physics.actions[self.phases[course.table[FIRST]].T]
        grades = obstacle_scores(course, self._margins(), actions, self.caught()) * self._behind()
        earned = np.ascontiguousarray(grades.T).sum(axis=0)
        if course.world.outputs > DUCK:
            earned -= CRAWLING_COST * self._crawling(np.minimum(self.ends, self.time))
        fitness: Floats = earned + _NEAR_MISS_WORTH * self.nearness()
        return fitness

    def _crawling(self, ends: Ints) -> Ints:
        """For how many steps each dino has ducked with nothing to duck."""
        steps = np.flatnonzero(self.course.no_need_to_duck[: self.time])[::4]
        ducked = self.phases[steps] == self.course.physics.moves[DUCKING, 0]
        counts: Ints = 4 * np.count_nonzero(ducked & (steps[:, None] < ends), axis=0)
        return counts

    def nearness(self) -> Floats:
        """For a crashed dino, from 0 to 1: how far up a cactus, under a bird or across a crevasse it got."""
        table, ends, cleared = self.course.table, np.minimum(self.ends, self.time), self.cleared()
        first, last, top, _width, bottom = table[:5, np.minimum(cleared.astype(int), table.shape[1] - 1)]
        altitudes = self.course.physics.altitudes[self.phases[ends, np.arange(len(ends))]]
        over = np.where(top > 1, altitudes / np.maximum(top, 1), (ends - first) / (last + 1 - first))
        nearness: Floats = np.where(bottom >= DUCKED, bottom / (altitudes + UPRIGHT), over)
        return np.where(self.alive, 0, nearness)
