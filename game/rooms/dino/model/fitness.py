"""What evolution rewards."""

import numpy as np

from game.rooms.dino.model.actions import ACTIONS
from game.rooms.dino.model.course import Course
from nn.arrays import Flags, Floats, Ints

# More air than this is no safer.
ENOUGH_AIR = 45
_SAFETY_WORTH, _FRUIT_WORTH = 0.05, 1
# For each step of ducking with nothing to duck.
CRAWLING_COST = 0.004
_EFFORTS = np.array([action.effort for action in ACTIONS])
# For each action taken, and each that would have done. Without it, dinos would always hold.
_NEEDLESS = (_EFFORTS[:, None] - _EFFORTS).clip(0, 0.8)


def worth(course: Course, air: Floats, actions: Ints, caught: Flags) -> Floats:
    """What each obstacle is worth, if it was cleared. The last axis of each array runs along the course."""
    grade: Floats = 1 + _SAFETY_WORTH * np.minimum(air / ENOUGH_AIR, 1) - _NEEDLESS[actions, course.needs]
    return grade + _FRUIT_WORTH * caught if course.has_fruit else grade
