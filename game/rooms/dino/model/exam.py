"""Running a frozen brain over whole courses.

What a dino senses does not depend on what it does, so the brain answers for all steps of a course at
once, and only the jumps are then followed. The outcome is the same as step by step.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model.actions import (
    ACTIONS,
    DUCK,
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


class Score(NamedTuple):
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
    take_off, landing, jump = 0, 0, SHORT_JUMP
    take_offs, actions, air, caught = [], [], [], []
    for first, last, top, _width, bottom, _kind, _roll, fruit in course.obstacles:
        while landing < first and (step := next_jump(1, landing)) < first:
            take_off, jump = step, wish[step]
            landing = take_off + len(flights[jump]) - 1
        take_offs.append(take_off)
        if landing > last and not bottom:
            # An arc is lowest at one of its ends.
            action, altitude = jump, flights[jump][first - take_off]
            room = clearance(min(altitude, flights[jump][last - take_off]), UPRIGHT, bottom, top)
        else:
            poses = []
            for now in range(first, last + 1 if bottom else first + 1):
                if landing < now and wish[now - 1] in (SHORT_JUMP, HIGH_JUMP):
                    take_off, jump = now - 1, wish[now - 1]
                    landing = take_off + len(flights[jump]) - 1
                on_ground = DUCKING if landing < now and wish[now - 1] == DUCKING else RUNNING
                poses.append((jump, flights[jump][now - take_off]) if now < landing else (on_ground, 0.0))
            action, altitude = poses[0]
            # What stands on the ground is hit by a dino that has landed before its end.
            heights = poses if bottom else [(RUNNING, 0.0)]
            room = min(clearance(up, ACTIONS[doing].body, bottom, top) for doing, up in heights)
        actions.append(action)
        air.append(room)
        caught.append(bool(fruit and catches(altitude, ACTIONS[action].body, fruit)))
        if room < 0:
            landing = last + 1
    crawling = int(np.count_nonzero((wishes == DUCKING) & course.no_need_to_duck)) if len(says) > DUCK else 0
    return Crossings(np.array(take_offs), np.array(actions), np.array(air), np.array(caught), crawling)


def score(brain: Network, awake: Floats, course: Course) -> Score:
    went = crossings(brain, awake, course)
    count = int(np.append(went.air < 0, True).argmax())
    fruit = int(went.caught[:count].sum())
    return Score(count, fruit, count == len(went.air) and has_enough_fruit(course, fruit))


def has_enough_fruit(course: Course, fruit: int) -> bool:
    return bool(fruit >= _FRUIT_TO_PASS * course.safe_fruit.sum())


def cleared(brain: Network, awake: Floats, course: Course) -> int:
    """How many obstacles it clears before its first crash."""
    return score(brain, awake, course).cleared


def sit_exam(brain: Network, awake: Floats, level: DinoLevel, courses: int, seed: int) -> Iterator[Score]:
    """Its score on each of so many fresh courses."""
    # Training draws from the seed itself, so no exam repeats a training course.
    rng = np.random.default_rng([seed, EXAM_CACTI])
    for _course in range(courses):
        yield score(brain, awake, Course(level, EXAM_CACTI, rng))
