"""Running a frozen brain over whole courses.

What a dino senses does not depend on what it does, so the brain answers for all steps of a course at
once, and only the jumps are then followed. The outcome is the same as step by step.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.actions import (
    DUCKED,
    DUCKING,
    HIGH_JUMP,
    RUNNING,
    SHORT_JUMP,
    UPRIGHT,
    chosen,
)
from game.rooms.dino.model.brain import without_sigmoid
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import DinoLevel
from game.rooms.dino.model.obstacles import FIRST, FRUIT
from game.rooms.dino.model.physics import catches, clearance
from nn import Network, Pass
from nn.activations import ZERO
from nn.arrays import Flags, Floats, Ints

EXAM_OBSTACLES = 100
# To pass, a dino must also catch this share of the fruit that is safe to catch.
_FRUIT_TO_PASS = 0.5
# The least share of a pass's arrays that a course must fill.
_LEAST_FILL = 0.9
# Python is quickest with numbers of one type.
_DUCKED, _UPRIGHT = float(DUCKED), float(UPRIGHT)
_IS_JUMP = bytes(action in (SHORT_JUMP, HIGH_JUMP) for action in range(256))


class Crossings(NamedTuple):
    """How each obstacle went: the latest take-off, what the dino was doing as it got there, and the least
    room it had, which is below 0 for a crash."""

    take_offs: Ints
    actions: Ints
    margins: Floats
    caught: Flags


class ExamScore(NamedTuple):
    """Up to the first crash."""

    cleared: int
    fruit: int
    passed: bool


def crossings(brain: Network, mask: Floats, course: Course) -> Crossings:
    """After a crash the dino stands up again behind the obstacle."""
    choices = PolicyPass(brain, brain.parameters[None]).choices(course.senses(len(mask)), mask)
    return Crossings(*(rows[0] for rows in follow(choices, course)))


class PolicyPass:
    """Asks `rivals`, a stack of weights for networks like `brain`, about one course after another."""

    def __init__(self, brain: Network, rivals: Floats) -> None:
        self._brain, self._rivals = without_sigmoid(brain), rivals
        self._run: Pass | None = None

    def choices(self, senses: Floats, mask: Floats) -> Ints:
        """For each rival and step, the action that it would take on the ground."""
        brain, run, steps = self._brain, self._run, len(senses)
        # The arrays of a slightly longer course will do.
        if not run or not _LEAST_FILL * run.samples < steps <= run.samples:
            run = self._run = Pass(brain, steps)
        np.multiply(senses.T, mask[:, None], run.inputs[:, :steps])
        sums = run.sums[-1][:, :steps]
        says = np.empty((len(self._rivals), *sums.shape), bool)
        for weights, said in zip(self._rivals, says, strict=True):
            brain.parameters[:] = weights
            run.forward()
            np.greater(sums, ZERO, said)
        return chosen(says.swapaxes(0, 1))


def follow(choices: Ints, course: Course) -> Crossings:
    """With a row for each row of `choices`."""
    log = _Log([], bytearray(), [])
    for choice in choices:
        _follow(choice.tobytes(), course, log)
    shape = len(choices), len(course.needs)
    take_offs, margins = (
        np.fromiter(log.take_offs, int).reshape(shape),
        np.fromiter(log.margins, float).reshape(shape),
    )
    actions = np.frombuffer(log.actions, np.uint8).reshape(shape)
    return Crossings(take_offs, actions, margins, _caught(course, take_offs, actions))


class _Log(NamedTuple):
    take_offs: list[int]
    actions: bytearray
    margins: list[float]


def _follow(choice: bytes, course: Course, log: _Log) -> None:
    """Add one dino's way to the `log`. It has a `choice` at each step."""
    next_jump, flights = (choice.translate(_IS_JUMP) + b"\1").find, course.physics.flights
    take_off, landing, jump, flight = 0, 0, SHORT_JUMP, flights[SHORT_JUMP]
    lengths, (take_offs, actions, margins) = [len(flight) - 1 for flight in flights], log
    for first, last, bottom, top in course.outlines:
        while landing < first and (step := next_jump(1, landing)) < first:
            flight = flights[jump := choice[step]]
            take_off, landing = step, step + lengths[jump]
        take_offs.append(take_off)
        actions.append(jump if landing > first else choice[first - 1] if landing < first else RUNNING)
        if bottom < _DUCKED:
            # An arc is lowest at one of its ends.
            lowest = 0.0
            if landing > last:
                lowest, leaving = flight[first - take_off], flight[last - take_off]
                lowest = lowest if lowest < leaving else leaving
            room = clearance(lowest, _UPRIGHT, bottom, top)
        elif landing < first and step >= last:
            room = clearance(0.0, UPRIGHT if RUNNING in choice[first - 1 : last] else DUCKED, bottom, top)
        else:
            room = math.inf
            for now in range(first, last + 1):
                if landing < now and choice[now - 1] in (SHORT_JUMP, HIGH_JUMP):
                    flight = flights[jump := choice[now - 1]]
                    take_off, landing = now - 1, now + len(flight) - 2
                body = DUCKED if landing < now and choice[now - 1] == DUCKING else UPRIGHT
                room = min(
                    room, clearance(flight[now - take_off] if now < landing else 0.0, body, bottom, top)
                )
        margins.append(room)
        if room < 0.0:
            landing = last + 1


def _caught(course: Course, take_offs: Ints, actions: Ints) -> Flags:
    if not course.has_fruit:
        return np.zeros(actions.shape, bool)
    physics, aloft = course.physics, (actions == SHORT_JUMP) | (actions == HIGH_JUMP)
    phases = physics.moves[actions, 0] + aloft * (course.table[FIRST] - take_offs - 1)
    caught: Flags = catches(physics.altitudes[phases], physics.bodies[phases], course.table[FRUIT])
    return caught


def score(brain: Network, mask: Floats, course: Course) -> ExamScore:
    crossed = crossings(brain, mask, course)
    count = int(np.append(crossed.margins < 0, True).argmax())
    fruit = int(crossed.caught[:count].sum())
    return ExamScore(count, fruit, count == len(crossed.margins) and has_enough_fruit(course, fruit))


def has_enough_fruit(course: Course, fruit: int) -> bool:
    return bool(fruit >= _FRUIT_TO_PASS * course.safe_fruit.sum())


def cleared(brain: Network, mask: Floats, course: Course) -> int:
    """How many obstacles it clears before its first crash."""
    return score(brain, mask, course).cleared


def exam_scores(
    brain: Network, mask: Floats, level: DinoLevel, courses: int, seed: int
) -> Iterator[ExamScore]:
    """Its score on each of so many fresh courses."""
    # Training draws from the seed itself, so no exam repeats a training course.
    rng = np.random.default_rng([seed, EXAM_OBSTACLES])
    for _course in range(courses):
        yield score(brain, mask, Course(level, EXAM_OBSTACLES, rng))
