"""Keeping the best brain: the champion gives way only to a challenger that beats it in two exams.

A generation's course is short, so a lucky run would often push out a better brain.
"""

from collections.abc import Generator

import numpy as np

from game.rooms.dino.model.actions import DUCK, DUCKING
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.exam import PolicyPass, follow
from game.rooms.dino.model.fitness import CRAWLING_COST, fitness_weights, obstacle_scores
from nn.arrays import Floats

_FIRST_COURSES, _FINAL_COURSES, _OBSTACLES = 4, 14, 50


def choose_champion(dino: Dino, challengers: Floats) -> Generator[bool, None, float]:
    """Yields after each short piece of work. Returns the share of obstacles at which the winner crashed."""
    rivals = np.concatenate([dino.brain.parameters[None], challengers])
    crashes, scores = yield from _examine(dino, rivals, _FIRST_COURSES, forgetting=False)
    winner = int(scores.argmax())
    if winner:
        _crashes, scores = yield from _examine(
            dino, rivals[[0, winner]], _FINAL_COURSES, forgetting=dino.passed > 0
        )
        winner *= int(scores.argmax())
    dino.brain.parameters[:] = rivals[winner]
    dino.learned()
    return float(crashes[winner])


def _examine(dino: Dino, rivals: Floats, count: int, forgetting: bool) -> Generator[bool, None, Floats]:
    """Each rival's crash rate and score on the same fresh courses.

    With `forgetting`, most courses are from levels already passed, with the senses it had then. So an
    easy level or a muted sense cannot cost a master its skill.
    """
    olds = [forgetting and index % 3 > 0 for index in range(count)]
    # Doing one kind of work for all courses, and then the next, keeps that kind in the processor's cache.
    courses = [
        dino.old_course(_OBSTACLES, index - 1) if old else dino.course(_OBSTACLES)
        for index, old in enumerate(olds)
    ]
    yield True
    senses = [course.senses(len(dino.mask)) for course in courses]
    policies, choices = PolicyPass(dino.brain, rivals), {}
    for index in sorted(range(count), key=lambda index: -courses[index].length):
        yield True
        choices[index] = policies.choices(senses[index], dino.passed_mask if olds[index] else dino.mask)
    runs = []
    for index, course in enumerate(courses):
        yield True
        runs.append(follow(choices[index], course))
    crashes, scores = [0.0] * len(rivals), [0.0] * len(rivals)
    for index, (course, crossed) in enumerate(zip(courses, runs, strict=True)):
        grades = obstacle_scores(course, crossed.margins, crossed.actions, crossed.caught)
        crash_cost = _OBSTACLES if olds[index] else fitness_weights(course).crash
        crawls = (
            (choices[index] == DUCKING) & course.no_need_to_duck if dino.grown_for.outputs > DUCK else None
        )
        for rival, past in enumerate(crossed.margins >= 0):
            cleared = grades[rival][past]
            crashed, earned = len(past) - len(cleared), float(np.add.reduce(cleared))
            if crawls is not None:
                earned -= CRAWLING_COST * int(np.count_nonzero(crawls[rival]))
            crashes[rival] += crashed / (_OBSTACLES * count)
            scores[rival] += earned - crashed * crash_cost
    return np.array([crashes, scores])
