"""Dinos for the tests, and an independent judge of what they do."""

from functools import cache

import numpy as np

from game.rooms.dino.model.exam import EXAM_CACTI, sit_exam
from game.rooms.dino.model.imitation import Teacher
from game.rooms.dino.model.levels import ladder
from game.rooms.dino.model.runner import Pilot
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer


def run(model, seconds):
    for _ in range(round(seconds * 60)):
        model.step()
    return model


def trainer(seed=1, saved=None, taught=False, **settings):
    teacher = None
    if taught:
        pupil = master("reward").pupil(np.random.default_rng(0))
        teacher = Teacher(Pilot(pupil.brain, pupil.awake), np.random.default_rng(seed))
    model = DinoTrainer(seed, saved or SavedDino(DinoSettings(**settings)), teacher)
    if "level" in settings:
        model.change(level=settings["level"])
    return model


@cache
def master(method):
    return SavedDino.of(run(trainer(11, method=method, taught=method == "imitation"), 400).pupil)


def passes(model, level=10):
    """Of 20 fresh courses."""
    pupil = model.pupil
    return list(sit_exam(pupil.brain, np.ones(6), ladder()[level - 1], 20, seed=77)).count(EXAM_CACTI)


class Rule:
    """Jumps when the cactus is `lead(tall)` steps away, holding if `hold(tall)`."""

    def __init__(self, lead, hold):
        self._lead, self._hold = lead, hold

    def steer(self, runner):
        for cactus in runner.course.cacti[runner.cleared :][:1]:
            tall = cactus.height > 100
            if runner.on_ground and cactus.first - runner.time <= self._lead(tall):
                runner.take_off(self._hold(tall))


def good_lead(tall):
    return 23 if tall else 10
