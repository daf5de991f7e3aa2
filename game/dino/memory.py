"""A bounded memory of lessons, and rehearsing them by backpropagation with Adam."""

import numpy as np

from game.dino.brain import HOLD, JUMP
from game.dino.exam import crossings
from game.dino.pupil import Pupil
from game.dino.senses import SENSES, further
from nn import LearningPass
from nn.arrays import Floats
from nn.optimizers import Adam

CAPACITY = 240
# A lesson is about one cactus, seen from so many steps closer than the take-off, and as many further.
_REACH = np.array([0.5, 2, 4, 7, 12, 26])
_OFFSETS = np.concatenate([-_REACH, _REACH])
_CLOSER = _OFFSETS < 0
_BATCH = 48
_DECAY = 0.001
_WARM_UP = 60
# The learning rate has halved after this many lessons, so that one odd lesson no longer upsets a habit.
_SETTLING = 25
_OWN_COURSES, _OWN_CACTI = 6, 36
_COMPETENT = 0.8


class Memory:
    """A target of NaN means that the lesson says nothing about that output."""

    def __init__(self, pupil: Pupil) -> None:
        self._pupil = pupil
        self._rows = np.zeros((CAPACITY, len(_OFFSETS), len(SENSES)), np.float32)
        self._targets = np.zeros((CAPACITY, len(_OFFSETS), 2), np.float32)
        self.lessons = self.size = 0
        self._run = LearningPass(pupil.brain, _BATCH)
        self._adam = Adam(pupil.brain.parameters)
        if pupil.trained:
            self._recall_own_jumps()

    def add(self, senses: Floats, jump_closer: bool, wait_further: float, hold: bool | None) -> None:
        """Remember a take-off. `wait_further` is how many steps before it waiting is known to be right."""
        slot = self.lessons % CAPACITY
        self._rows[slot] = further(senses, _OFFSETS)
        targets = self._targets[slot]
        targets[:] = np.nan
        targets[_CLOSER & jump_closer, JUMP] = 1
        targets[~_CLOSER & (wait_further >= _OFFSETS), JUMP] = 0
        if hold is not None:
            targets[:, HOLD] = hold
        self.lessons += 1
        self.size = min(self.lessons, CAPACITY)

    def take_back(self) -> None:
        """Forget the latest lesson."""
        self.lessons -= 1
        self._targets[self.lessons % CAPACITY] = np.nan
        self.size = min(self.lessons, CAPACITY)

    def rehearse(self) -> None:
        """One update from a random handful of what it remembers."""
        pupil, run, adam = self._pupil, self._run, self._adam
        if not self.size or not pupil.settings.rate:
            return
        chosen = pupil.rng.integers(self.size * len(_OFFSETS), size=_BATCH)
        outputs = run.forward(self._rows.reshape(-1, len(SENSES)).take(chosen, 0) * pupil.awake)
        targets = self._targets.reshape(-1, 2).take(chosen, 0).T
        gradient = run.backward(np.where(np.isnan(targets), outputs, targets))
        gradient += _DECAY * pupil.brain.parameters
        adam.rate = pupil.settings.rate * min((adam.updates + 1) / _WARM_UP, 1) / (1 + self.size / _SETTLING)
        adam.update(gradient)
        pupil.learned()

    def _recall_own_jumps(self) -> None:
        """Start from what the brain can do already, or the first new lessons would wipe it out."""
        pupil = self._pupil
        for index in range(_OWN_COURSES):
            course = pupil.old_course(_OWN_CACTI, index)
            every_sense = np.ones_like(pupil.awake)
            jumps = [jump for jump in crossings(pupil.brain, every_sense, course) if jump.air >= 0]
            if len(jumps) >= _COMPETENT * _OWN_CACTI:
                for jump in jumps:
                    self.add(course.senses[jump.take_off], True, np.inf, jump.held)
