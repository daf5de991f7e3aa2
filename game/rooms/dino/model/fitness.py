"""What evolution rewards."""

from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.actions import ACTIONS, HIGH_JUMP
from game.rooms.dino.model.course import Course
from nn.arrays import Flags, Floats, Ints

# More air than this is no safer.
ENOUGH_AIR = 45
_FRUIT_WORTH = 1
# For each step of ducking with nothing to duck.
CRAWLING_COST = 0.004
_EFFORTS = np.array([action.effort for action in ACTIONS])


class Standards(NamedTuple):
    """What enough air is worth, what a crash costs in an exam, and what each action costs (a row) where
    another would have done (a column). Without the last, dinos would always hold."""

    safety: float
    crash: float
    needless: Floats


def _standards(safety: float, crash: float, holding: float) -> Standards:
    needless = (_EFFORTS[:, None] - _EFFORTS).clip(0)
    needless[HIGH_JUMP, np.arange(len(ACTIONS)) != HIGH_JUMP] = holding
    return Standards(safety, crash, needless)


# In the canyon and on the moon, a herd that is judged mildly tends to settle on always holding.
_MILD, _STRICT = _standards(0.05, 2, 0.8), _standards(0.3, 6, 1.15)


def standards(course: Course) -> Standards:
    return _STRICT if course.world.name in ("canyon", "moon") else _MILD


def worth(course: Course, air: Floats, actions: Ints, caught: Flags) -> Floats:
    """What each obstacle is worth, if it was cleared. The last axis of each array runs along the course."""
    safety, _crash, needless = standards(course)
    grade: Floats = 1 + safety * np.minimum(air / ENOUGH_AIR, 1) - needless[actions, course.needs]
    return grade + _FRUIT_WORTH * caught if course.has_fruit else grade
