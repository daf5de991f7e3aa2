"""Running a frozen brain over whole courses.

What a dino senses does not depend on what it does, so the brain answers for all steps of a course at
once, and only the jumps are then followed. The outcome is the same as step by step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.brain import HOLD, JUMP
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import DinoLevel
from game.rooms.dino.model.physics import HIGH, SHORT, clearance
from nn import Network, Pass
from nn.arrays import Flags, Floats, Ints

EXAM_CACTI = 100


class Crossings(NamedTuple):
    """How each cactus went. `air` is the least room under the feet, and below 0 for a crash."""

    take_offs: Ints
    held: Flags
    air: Floats


def crossings(brain: Network, awake: Floats, course: Course) -> Crossings:
    """After a crash the dino stands up again behind the cactus."""
    return follow(sensing(brain, awake, course), course)


def sensing(brain: Network, awake: Floats, course: Course) -> Pass:
    """A pass that holds a whole course's senses. The brain's weights may change between its uses."""
    run = Pass(brain, len(course.senses))
    np.multiply(course.senses.T, awake[:, None], run.inputs)
    return run


def follow(run: Pass, course: Course) -> Crossings:
    run.forward()
    says = run.sums[-1] > 0
    next_jump, holds = (says[JUMP].tobytes() + b"\1").find, says[HOLD].tobytes()
    take_off, landing, flight = 0, 0, SHORT
    take_offs, air = [], []
    for first, last, height in zip(*course.table[:3].tolist(), strict=True):
        while landing < first and (step := next_jump(1, landing)) < first:
            take_off, flight = step, HIGH if holds[step] else SHORT
            landing = take_off + len(flight) - 1
        # An arc is lowest at one of its ends.
        lowest = min(flight[first - take_off], flight[last - take_off]) if landing > last else 0.0
        take_offs.append(take_off)
        air.append(room := clearance(lowest, height))
        if room < 0:
            landing = last + 1
    steps = np.array(take_offs)
    return Crossings(steps, says[HOLD].take(steps), np.array(air))


def cleared(brain: Network, awake: Floats, course: Course) -> int:
    """How many cacti it clears before its first crash."""
    return int(np.append(crossings(brain, awake, course).air < 0, True).argmax())


def sit_exam(brain: Network, awake: Floats, level: DinoLevel, courses: int, seed: int) -> Iterator[int]:
    """The cacti cleared on each of so many fresh courses."""
    # Training draws from the seed itself, so no exam repeats a training course.
    rng = np.random.default_rng([seed, EXAM_CACTI])
    for _course in range(courses):
        yield cleared(brain, awake, Course(level, EXAM_CACTI, rng))
