"""Running a frozen brain over whole courses.

What a dino senses does not depend on what it does, so the brain answers for all steps of a course at
once, and only the jumps are then followed. The outcome is the same as step by step.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.actions import (
    DUCK,
    DUCKED,
    DUCKING,
    HIGH_JUMP,
    JUMP,
    RUNNING,
    SHORT_JUMP,
    UPRIGHT,
    chosen,
)
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.levels import DinoLevel
from game.rooms.dino.model.obstacles import FIRST, FRUIT
from game.rooms.dino.model.physics import catches, clearance
from nn import Network, Pass
from nn.arrays import Flags, Floats, Ints

EXAM_CACTI = 100
# To pass, a dino must also catch this share of the fruit that is safe to catch.
_FRUIT_TO_PASS = 0.5


class Crossings(NamedTuple):
    """How each obstacle went: the latest take-off, what the dino was doing as it got there, and the least
    room it had, which is below 0 for a crash. `crawling` counts the steps of ducking with nothing to duck."""

    take_offs: Ints
    actions: Ints
    air: Floats
    caught: Flags
    crawling: int

    @property
    def held(self) -> Flags:
        held: Flags = self.actions == HIGH_JUMP
        return held


class ExamScore(NamedTuple):
    """Up to the first crash."""

    cleared: int
    fruit: int
    passed: bool


def crossings(brain: Network, awake: Floats, course: Course) -> Crossings:
    """After a crash the dino stands up again behind the obstacle."""
    return follow(sensing(brain, awake, course), course)


def sensing(brain: Network, awake: Floats, course: Course) -> Pass:
    """A pass that holds a whole course's senses. The brain's weights may change between its uses."""
    run = Pass(brain, course.length + 1)
    np.multiply(course.senses(len(awake)).T, awake[:, None], run.inputs)
    return run


def follow(run: Pass, course: Course) -> Crossings:
    run.forward()
    says = run.sums[-1] > 0
    wishes = chosen(says)
    next_jump, wish, flights = (says[JUMP].tobytes() + b"\1").find, wishes.tobytes(), course.physics.flights
    take_off, landing, jump, flight = 0, 0, SHORT_JUMP, flights[SHORT_JUMP]
    take_offs, actions, air = [], bytearray(), []
    for first, last, bottom, top in course.outlines:
        while landing < first and (step := next_jump(1, landing)) < first:
            flight = flights[jump := wish[step]]
            take_off, landing = step, step + len(flight) - 1
        take_offs.append(take_off)
        actions.append(jump if landing > first else wish[first - 1] if landing < first else RUNNING)
        if bottom < DUCKED:
            # An arc is lowest at one of its ends.
            lowest = 0.0
            if landing > last:
                lowest, leaving = flight[first - take_off], flight[last - take_off]
                lowest = lowest if lowest < leaving else leaving
            room = clearance(lowest, UPRIGHT, bottom, top)
        elif landing < first and step >= last:
            room = clearance(0.0, UPRIGHT if RUNNING in wish[first - 1 : last] else DUCKED, bottom, top)
        else:
            room = math.inf
            for now in range(first, last + 1):
                if landing < now and wish[now - 1] in (SHORT_JUMP, HIGH_JUMP):
                    flight = flights[jump := wish[now - 1]]
                    take_off, landing = now - 1, now + len(flight) - 2
                body = DUCKED if landing < now and wish[now - 1] == DUCKING else UPRIGHT
                room = min(
                    room, clearance(flight[now - take_off] if now < landing else 0.0, body, bottom, top)
                )
        air.append(room)
        if room < 0:
            landing = last + 1
    steps, doing = np.array(take_offs), np.frombuffer(actions, np.uint8)
    crawling = int(np.count_nonzero((wishes == DUCKING) & course.no_need_to_duck)) if len(says) > DUCK else 0
    return Crossings(steps, doing, np.array(air), _caught(course, steps, doing), crawling)


def _caught(course: Course, take_offs: Ints, actions: Ints) -> Flags:
    if not course.has_fruit:
        return np.zeros(len(actions), bool)
    physics, aloft = course.physics, (actions == SHORT_JUMP) | (actions == HIGH_JUMP)
    phases = physics.moves[actions, 0] + aloft * (course.table[FIRST] - take_offs - 1)
    caught: Flags = catches(physics.altitudes[phases], physics.bodies[phases], course.table[FRUIT])
    return caught


def score(brain: Network, awake: Floats, course: Course) -> ExamScore:
    went = crossings(brain, awake, course)
    count = int(np.append(went.air < 0, True).argmax())
    fruit = int(went.caught[:count].sum())
    return ExamScore(count, fruit, count == len(went.air) and has_enough_fruit(course, fruit))


def has_enough_fruit(course: Course, fruit: int) -> bool:
    return bool(fruit >= _FRUIT_TO_PASS * course.safe_fruit.sum())


def cleared(brain: Network, awake: Floats, course: Course) -> int:
    """How many obstacles it clears before its first crash."""
    return score(brain, awake, course).cleared


def sit_exam(brain: Network, awake: Floats, level: DinoLevel, courses: int, seed: int) -> Iterator[ExamScore]:
    """Its score on each of so many fresh courses."""
    # Training draws from the seed itself, so no exam repeats a training course.
    rng = np.random.default_rng([seed, EXAM_CACTI])
    for _course in range(courses):
        yield score(brain, awake, Course(level, EXAM_CACTI, rng))
