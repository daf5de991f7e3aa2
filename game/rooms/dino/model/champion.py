"""Keeping the best brain: the champion gives way only to a challenger that beats it in two exams.

A generation's course is short, so a lucky run would often push out a better brain.
"""

from collections.abc import Generator

import numpy as np

from game.rooms.dino.model.brain import bare
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.exam import follow, sensing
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


def _sit(pupil: Dino, rivals: Floats, courses: int, forgetting: bool) -> Generator[bool, None, Floats]:
    """Each rival's crash rate and mark on the same fresh courses.

    With `forgetting`, most courses are from levels already passed, with the senses it had then. So an
    easy level or a muted sense cannot cost a master its skill.
    """
    brain = bare(pupil.brain)
    crashes, marks = results = np.zeros((2, len(rivals)))
    for index in range(courses):
        old = forgetting and index % 3 > 0
        course = pupil.old_course(_CACTI, index - 1) if old else pupil.course(_CACTI)
        run = sensing(brain, pupil.passed_with if old else pupil.awake, course)
        for rival, weights in enumerate(rivals):
            yield True
            brain.parameters[:] = weights
            went = follow(run, course)
            crashed = np.count_nonzero(went.air < 0)
            crashes[rival] += crashed / (_CACTI * courses)
            earned = worth(course, went.air, went.actions, went.caught)[went.air >= 0].sum()
            earned -= CRAWLING_COST * went.crawling
            marks[rival] += earned - crashed * (_CACTI if old else standards(course).crash)
    return results
