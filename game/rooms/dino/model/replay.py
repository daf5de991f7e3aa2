"""A bounded memory of lessons, and rehearsing them by backpropagation with Adam."""

import numpy as np

from game.rooms.dino.model.actions import ACTIONS, DUCK, DUCKING, HIGH_JUMP, HOLD, JUMP
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.exam import crossings
from game.rooms.dino.model.senses import BOTTOM, HEIGHT, SPEED, further
from nn import LearningPass
from nn.arrays import Floats
from nn.optimizers import Adam

CAPACITY = 240
# A lesson is about one obstacle, seen from so many steps closer than the take-off, and as many further.
_REACH = np.array([0.5, 2, 4, 7, 12, 26])
_OFFSETS = np.concatenate([-_REACH, _REACH])
_CLOSER = _OFFSETS < 0
# A lesson to stay down is about the whole approach, from under the obstacle to far before it.
_STAY_OFFSETS = np.array([-11, -8, -5, -2, 1, 4, 8, 12, 17, 23, 30, 42.0])
_DUCK_LEAD = 20
_BATCH = 48
# Strong weight decay keeps the rule simple, so that the jitter in the lessons averages out.
_DECAY = 0.005
_WARM_UP = 60
# The learning rate has halved after this many lessons, so that one odd lesson no longer upsets a habit.
_SETTLING = 25
_OWN_COURSES, _OWN_OBSTACLES = 6, 36
_COMPETENT = 0.8
# Obstacles of one kind are alike if they differ by less than this in height and speed, as sensed.
_ALIKE = np.array([0.5, 0.15])


class ReplayBuffer:
    """The latest `CAPACITY` lessons and, behind them, what the brain could do before this method began.

    A target of NaN means that the lesson says nothing about that output.
    """

    def __init__(self, dino: Dino, decay: float = _DECAY) -> None:
        self._dino, self._decay = dino, decay
        slots = CAPACITY + _OWN_COURSES * _OWN_OBSTACLES
        self._rows = np.zeros((slots, len(_OFFSETS), len(dino.mask)), np.float32)
        self._targets = np.zeros((slots, len(_OFFSETS), dino.brain.sizes[-1]), np.float32)
        self._filled = np.zeros(slots, bool)
        self.lessons = 0
        self._run = LearningPass(dino.brain, _BATCH)
        self._adam = Adam(dino.brain.parameters)
        if dino.trained:
            self._recall_own_jumps()
        self._list_rows()

    @property
    def size(self) -> int:
        return min(self.lessons, CAPACITY)

    def add(self, senses: Floats, jump_closer: bool, wait_further: float, hold: bool | None) -> None:
        """Remember a take-off. `wait_further` is how many steps before it waiting is known to be right."""
        self._write(self.lessons % CAPACITY, senses, jump_closer, wait_further, hold)
        self.lessons += 1
        self.forget_similar(senses, 1)

    def add_stay(self, course: Course, index: int, duck: bool | None) -> None:
        """Remember an obstacle that is passed on the ground."""
        slot = self.lessons % CAPACITY
        self._write_stay(slot, course, index, duck)
        self.lessons += 1
        self.forget_similar(self._rows[slot, 0], 1)

    def forget_similar(self, senses: Floats, count: int) -> None:
        """Old habits give way to new lessons, but only for obstacles like this one."""
        unlike = np.abs(self._rows[CAPACITY:, 0] - senses)
        is_alike = (unlike[:, [HEIGHT, SPEED]] / _ALIKE < 1).all(axis=1) & (unlike[:, BOTTOM:] < 0.5).all(
            axis=1
        )
        alike = np.flatnonzero(self._filled[CAPACITY:] & is_alike)
        self._filled[CAPACITY + alike[:count]] = False
        self._list_rows()

    def take_back(self) -> None:
        """Forget the latest lesson."""
        self.lessons -= 1
        self._filled[self.lessons % CAPACITY] = False
        self._list_rows()

    def _write(
        self, slot: int, senses: Floats, jump_closer: bool, wait_further: float, hold: bool | None
    ) -> None:
        self._rows[slot], self._filled[slot] = further(senses, _OFFSETS), True
        targets = self._targets[slot]
        targets[:] = np.nan
        targets[_CLOSER & jump_closer, JUMP] = 1
        targets[~_CLOSER & (wait_further >= _OFFSETS), JUMP] = 0
        if hold is not None:
            targets[:, HOLD] = hold
        targets[:, DUCK:] = 0

    def _write_stay(self, slot: int, course: Course, index: int, duck: bool | None) -> None:
        senses = course.senses(len(self._dino.mask))[course.obstacles[index].first]
        self._rows[slot], self._filled[slot] = further(senses, _STAY_OFFSETS), True
        targets = self._targets[slot]
        targets[:] = np.nan
        targets[:, JUMP] = 0
        if duck is not None:
            targets[_STAY_OFFSETS < _DUCK_LEAD if duck else slice(None), DUCK:] = duck

    def _list_rows(self) -> None:
        self._known = np.flatnonzero(self._filled.repeat(len(_OFFSETS)))

    def rehearse(self) -> None:
        """One update from a random handful of what it remembers."""
        dino, run, adam = self._dino, self._run, self._adam
        if not self.size or not dino.settings.rate:
            return
        chosen = self._known.take(dino.rng.integers(len(self._known), size=_BATCH))
        outputs = run.forward(self._rows.reshape(-1, len(dino.mask)).take(chosen, 0) * dino.mask)
        targets = self._targets.reshape(-1, self._targets.shape[2]).take(chosen, 0).T
        gradient = run.backward(np.where(np.isnan(targets), outputs, targets))
        gradient += self._decay * dino.brain.parameters
        adam.rate = (
            dino.settings.rate
            * min((adam.updates + 1) / _WARM_UP, 1)
            / (1 + len(self._known) / len(_OFFSETS) / _SETTLING)
        )
        adam.update(gradient)
        dino.learned()

    def _recall_own_jumps(self) -> None:
        """Start from what the brain can do already, or the first new lessons would wipe it out."""
        dino = self._dino
        for index in range(_OWN_COURSES):
            course = dino.old_course(_OWN_OBSTACLES, index)
            crossed, senses = crossings(dino.brain, dino.passed_mask, course), course.senses(len(dino.mask))
            if np.mean(crossed.margins >= 0) < _COMPETENT:
                continue
            for number in np.flatnonzero(crossed.margins >= 0).tolist():
                slot, action = CAPACITY + index * _OWN_OBSTACLES + number, int(crossed.actions[number])
                if ACTIONS[action].press:
                    self._write(slot, senses[crossed.take_offs[number]], True, np.inf, action == HIGH_JUMP)
                else:
                    self._write_stay(slot, course, number, action == DUCKING)
