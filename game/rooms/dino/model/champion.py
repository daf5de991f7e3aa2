"""Keeping the best brain: the champion gives way only to a challenger that beats it in two exams.

A generation's course is short, so a lucky run would often push out a better brain.
"""

from collections.abc import Generator

import numpy as np

from game.rooms.dino.model.actions import DUCK, DUCKING
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.exam import Jury, follow
from game.rooms.dino.model.fitness import CRAWLING_COST, standards, worth
from nn.arrays import Floats

_HEATS, _FINALS, _CACTI = 4, 14, 50


def defend_title(pupil: Dino, challengers: Floats) -> Generator[bool, None, float]:
    """Yields after each short piece of work. Returns the share of obstacles at which the winner crashed."""
    rivals = np.concatenate([pupil.brain.parameters[None], challengers])
    crashes, marks = yield from _sit(pupil, rivals, _HEATS, forgetting=False)
    winner = int(marks.argmax())
    if winner:
        _crashes, marks = yield from _sit(pupil, rivals[[0, winner]], _FINALS, forgetting=pupil.passed > 0)
        winner *= int(marks.argmax())
    pupil.brain.parameters[:] = rivals[winner]
    pupil.learned()
    return float(crashes[winner])


def _sit(pupil: Dino, rivals: Floats, count: int, forgetting: bool) -> Generator[bool, None, Floats]:
    """Each rival's crash rate and mark on the same fresh courses.

    With `forgetting`, most courses are from levels already passed, with the senses it had then. So an
    easy level or a muted sense cannot cost a master its skill.
    """
    olds = [forgetting and index % 3 > 0 for index in range(count)]
    # Doing one kind of work for all courses, and then the next, keeps that kind in the processor's cache.
    courses = [
        pupil.old_course(_CACTI, index - 1) if old else pupil.course(_CACTI) for index, old in enumerate(olds)
    ]
    yield True
    senses = [course.senses(len(pupil.awake)) for course in courses]
    jury, wishes = Jury(pupil.brain, rivals), {}
    for index in sorted(range(count), key=lambda index: -courses[index].length):
        yield True
        wishes[index] = jury.wishes(senses[index], pupil.passed_with if olds[index] else pupil.awake)
    runs = []
    for index, course in enumerate(courses):
        yield True
        runs.append(follow(wishes[index], course))
    crashes, marks = [0.0] * len(rivals), [0.0] * len(rivals)
    for index, (course, went) in enumerate(zip(courses, runs, strict=True)):
        grades = worth(course, went.air, went.actions, went.caught)
        crash_cost = _CACTI if olds[index] else standards(course).crash
        crawls = (
            (wishes[index] == DUCKING) & course.no_need_to_duck if pupil.grown_for.outputs > DUCK else None
        )
        for rival, past in enumerate(went.air >= 0):
            cleared = grades[rival][past]
            crashed, earned = len(past) - len(cleared), float(np.add.reduce(cleared))
            if crawls is not None:
                earned -= CRAWLING_COST * int(np.count_nonzero(crawls[rival]))
            crashes[rival] += crashed / (_CACTI * count)
            marks[rival] += earned - crashed * crash_cost
    return np.array([crashes, marks])
