"""Running a frozen brain over whole courses.

What a dino senses does not depend on what it does, so the brain answers for all steps of a course at
once, and only the jumps are then followed. The outcome is the same as step by step.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.dino.brain import HOLD, JUMP
from game.dino.course import Course
from game.dino.levels import DinoLevel
from game.dino.physics import HIGH, SHORT
from nn import Network, Predictor
from nn.arrays import Floats

EXAM_CACTI = 100


class Crossing(NamedTuple):
    """How one cactus went. `air` is the least room under the feet, and below 0 for a crash."""

    take_off: int
    held: bool
    air: float


def crossings(brain: Network, awake: Floats, course: Course) -> Iterator[Crossing]:
    """One for each cactus. After a crash the dino stands up again behind the cactus."""
    says = Predictor(brain)(course.senses * awake).sums > 0
    jumps, holds = [*np.flatnonzero(says[JUMP]).tolist(), course.length], says[HOLD]
    take_off, landing, flight = 0, 0, SHORT
    for cactus in course.cacti:
        while landing < cactus.first and (step := jumps[bisect_left(jumps, landing)]) < cactus.first:
            take_off, flight = step, HIGH if holds[step] else SHORT
            landing = take_off + len(flight) - 1
        # An arc is lowest at one of its ends.
        lowest = (
            min(flight[cactus.first - take_off], flight[cactus.last - take_off])
            if landing > cactus.last
            else 0
        )
        if lowest < cactus.height:
            landing = cactus.last + 1
        yield Crossing(take_off, flight is HIGH, lowest - cactus.height)


def cleared(brain: Network, awake: Floats, course: Course) -> int:
    """How many cacti it clears before its first crash."""
    crashes = (index for index, crossing in enumerate(crossings(brain, awake, course)) if crossing.air < 0)
    return next(crashes, len(course.cacti))


def sit_exam(brain: Network, awake: Floats, level: DinoLevel, courses: int, seed: int) -> Iterator[int]:
    """The cacti cleared on each of so many fresh courses."""
    # Training draws from the seed itself, so no exam repeats a training course.
    rng = np.random.default_rng([seed, EXAM_CACTI])
    for _course in range(courses):
        yield cleared(brain, awake, Course(level, EXAM_CACTI, rng))
