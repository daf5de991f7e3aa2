"""Dinos for the tests, and an independent judge of what they do."""

from functools import cache

import numpy as np

from game.resources import LEVELS
from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.exam import exam_scores
from game.rooms.dino.model.imitation import Teacher
from game.rooms.dino.model.levels import levels_of
from game.rooms.dino.model.physics import FEET
from game.rooms.dino.model.runner import Pilot, Runner
from game.rooms.dino.model.saving import DINOS, SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.trainer import DinoTrainer


def run(model, seconds):
    for _ in range(round(seconds * 60)):
        model.step()
    return model


def trainer(seed=1, saved=None, taught=False, **settings):
    teacher = None
    if taught:
        dino = (master_of(settings["world"]) if "world" in settings else master("reward")).dino(
            np.random.default_rng(0)
        )
        teacher = Teacher(Pilot(dino.brain, dino.mask), np.random.default_rng(seed))
    model = DinoTrainer(seed, saved or SavedDino(DinoSettings(**settings)), teacher)
    if "level" in settings:
        model.change(level=settings["level"])
    return model


@cache
def master(method):
    return SavedDino.of(run(trainer(11, method=method, taught=method == "imitation"), 400).dino)


@cache
def master_of(world):
    """The one that missions start from. Raising masters in every world is left to the benchmark."""
    return DINOS.read(LEVELS / "missions" / "dinos" / f"{world}.json")


def passes(model, level=10, world="desert"):
    """Of 20 fresh courses."""
    brain = model.dino.brain
    scores = exam_scores(brain, np.ones(brain.sizes[0]), levels_of(world)[level - 1], 20, seed=77)
    return sum(score.passed for score in scores)


def finish(course, steering):
    runner = Runner(course)
    while runner.crashed_at is None and runner.time < course.length:
        steering.steer(runner)
        runner.step()
    return runner


def can_be_cleared(course):
    """Tries every way of playing, with its own geometry and none of the course's tables."""
    deadly = {}
    for thing in course.obstacles:
        closing, step = course.speed * (1 + thing.roll / 100), thing.first
        while (step - thing.first) * closing < thing.width + FEET:
            deadly[step], step = (thing.bottom, thing.top), step + 1

    def free(step, feet, head):
        bottom, top = deadly.get(step, (0, 0))
        return feet >= top or head <= bottom

    jumps = [[(up, up + 66) for up in course.physics.flights[jump][1:]] for jump in (SHORT_JUMP, HIGH_JUMP)]
    standing = {0}
    for step in range(course.length):
        if step in standing:
            for poses in ([(0, 66)], [(0, 36)], *jumps):
                if all(free(step + age, *pose) for age, pose in enumerate(poses, 1)):
                    standing.add(step + len(poses))
    return max(standing) >= course.length


class Rule:
    """Jumps when the cactus is `lead(tall)` steps away, holding if `hold(tall)`."""

    def __init__(self, lead, hold):
        self._lead, self._hold = lead, hold

    def steer(self, runner):
        for cactus in runner.course.obstacles[runner.cleared :][:1]:
            tall = cactus.top > 100
            if runner.on_ground and cactus.first - runner.time <= self._lead(tall):
                runner.take_off(self._hold(tall))


def good_lead(tall):
    return 23 if tall else 10
