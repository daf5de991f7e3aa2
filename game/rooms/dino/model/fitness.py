"""What evolution rewards."""

from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.actions import ACTIONS, HIGH_JUMP
from game.rooms.dino.model.course import Course
from nn.arrays import Flags, Floats, Ints

# A wider margin is no safer.
SAFE_MARGIN = 45
_FRUIT_WORTH = 1
# For each step of ducking with nothing to duck.
CRAWLING_COST = 0.004
_EFFORTS = np.array([action.effort for action in ACTIONS])


class FitnessWeights(NamedTuple):
    """What a safe margin is worth, what a crash costs in an exam, and what each action costs (a row) where
    another would have done (a column). Without the last, dinos would always hold."""

    safety: float
    crash: float
    needless: Floats


def _weights(safety: float, crash: float, holding: float) -> FitnessWeights:
    needless = (_EFFORTS[:, None] - _EFFORTS).clip(0)
    needless[HIGH_JUMP, np.arange(len(ACTIONS)) != HIGH_JUMP] = holding
    return FitnessWeights(safety, crash, needless)


# In the canyon and on the moon, a herd that is judged mildly tends to settle on always holding.
_MILD, _STRICT = _weights(0.05, 2, 0.8), _weights(0.3, 6, 1.15)


def fitness_weights(course: Course) -> FitnessWeights:
    return _STRICT if course.world.name in ("canyon", "moon") else _MILD


def obstacle_scores(course: Course, margins: Floats, actions: Ints, caught: Flags) -> Floats:
    """What each obstacle is worth, if it was cleared. The last axis of each array runs along the course."""
    safety, _crash, needless = fitness_weights(course)
    grade: Floats = 1 + safety * np.minimum(margins / SAFE_MARGIN, 1) - needless[actions, course.needs]
    return grade + _FRUIT_WORTH * caught if course.has_fruit else grade
