"""Reward: one dino tries take-offs, judges each by how it went, and rehearses between obstacles."""

import math

import numpy as np

from game.common.model.report import Mood, Report
from game.rooms.dino.model.activity import Activity, Mark
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.feedback import (
    WORDS,
    Advice,
    Feedback,
    Grade,
    judge_crash,
    judge_landing,
    judge_staying,
)
from game.rooms.dino.model.replay import ReplayBuffer
from game.rooms.dino.model.runner import Pilot, Runner
from game.rooms.dino.model.senses import further
from game.text.language import N_, _
from game.text.numbers import whole
from nn.arrays import Floats

_OBSTACLES = 10
_REST = 55
_CRASH_SHIFT, _ABOVE_GROUND, _HIGHEST_MARK = 3, 30, 155
# At full curiosity, take-offs scatter by this many steps.
_SCATTER = 4
_MOODS: dict[Grade, Mood] = {
    "crash": "trouble",
    "wasted": "plain",
    "missed": "plain",
    "tight": "plain",
    "safe": "good",
}
# How many of the habits that it came with each grade makes it forget.
_FORGOTTEN: dict[Grade, int] = {"crash": 60, "wasted": 20, "missed": 20, "tight": 8, "safe": 0}
# What each advice to keep to the ground says about ducking.
_DUCKS: dict[Advice, bool | None] = {"duck": True, "stand": False, "stay": None}
_AFTER_CRASH: dict[Advice, str] = {
    "earlier": N_("It hit the front of the obstacle, so it learns to jump earlier."),
    "later": N_("It came down too soon, so it learns to jump later."),
    "higher": N_("Its jump was too small for the obstacle, so it learns to hold."),
    "lower": N_("It was still in the air when the next obstacle came, so it learns to jump lower."),
    "duck": N_("It hit its head, so it learns to duck."),
    "stay": N_("It jumped into something above it, so it learns to stay down."),
}


class Reward(Activity):
    runner: Runner

    def __init__(self, dino: Dino) -> None:
        super().__init__(dino)
        self.replay = ReplayBuffer(dino)
        self.feedback: Feedback | None = None
        self._pilot = Pilot(dino.brain, dino.mask)
        self.begin()

    @property
    def shows_take_off(self) -> bool:
        return True

    def begin(self) -> None:
        self._start_course(self.dino.course(_OBSTACLES))
        self.runner = Runner(self.course)
        self._try_something()

    def step(self) -> None:
        self.clock += 1
        runner = self.runner
        if self.halted_at is not None:
            self.replay.rehearse()
            if self.clock >= self.halted_at + _REST:
                self.begin()
            return
        if runner.on_ground:
            self.replay.rehearse()
        self._pilot.steer(runner)
        self._move(runner)
        if runner.crashed_at is not None or runner.just_cleared:
            self._score(runner)
        if runner.crashed_at is not None:
            self._learn(judge_crash(runner))
        elif runner.jump and runner.time == runner.jump.landing:
            self._learn(judge_landing(runner))
        elif runner.just_cleared and runner.stayed_down(runner.cleared - 1):
            self._learn(judge_staying(runner))
        if runner.time == self.course.length:
            self.dino.pass_level()
            self.dino.climb()
            self.begin()

    def _try_something(self) -> None:
        settings = self.dino.settings
        scatter = settings.curiosity * _SCATTER * (0.3 if settings.practice else 1)
        self._pilot.timing_error = self.dino.rng.normal(0, scatter)

    def _learn(self, feedback: Feedback) -> None:
        self.feedback, runner, course = feedback, self.runner, self.course
        grade, advice, step = feedback
        senses = course.senses(len(self.dino.mask))[step]
        if advice in _DUCKS:
            self.replay.add_stay(course, course.passed[step], _DUCKS[advice])
        else:
            senses = self._learn_take_off(feedback, senses)
        self.replay.forget_similar(senses, _FORGOTTEN[grade])
        if grade == "crash" or course.passed[step] < runner.cleared:
            obstacle = course.obstacles[runner.cleared - (grade != "crash")]
            place = obstacle.last, min(max(obstacle.top, _ABOVE_GROUND), _HIGHEST_MARK)
        else:
            place = step, _ABOVE_GROUND
        self.marks.append(Mark(*place, WORDS[grade, advice], _MOODS[grade], runner.time))
        self._try_something()

    def _learn_take_off(self, feedback: Feedback, senses: Floats) -> Floats:
        """Feedback is one-sided: "earlier" says to jump from here on, and "later" to wait until here."""
        (grade, advice, _step), jump = feedback, self.runner.jump
        passed = jump.held if jump and grade in ("safe", "tight") else None
        hold = {"higher": True, "lower": False}.get(advice, passed)
        # A crash or a miss shows that the take-off was well off, and a pass that it was nearly right.
        shift = {"earlier": _CRASH_SHIFT, "later": -_CRASH_SHIFT}.get(advice, 0) * (
            grade in ("crash", "missed")
        )
        shifted: Floats = further(senses, np.array([shift]))[0]
        self.replay.add(shifted, advice == "earlier", math.inf if advice == "later" else 0, hold)
        return shifted

    def report(self) -> Report:
        feedback = self.feedback
        if feedback is None:
            return Report(
                "born", _("Nobody tells this dino what to do. It tries, and learns from how it went.")
            )
        if feedback.grade == "crash":
            return Report(feedback.advice, _(_AFTER_CRASH[feedback.advice]), "trouble", urgent=True)
        if feedback.grade == "missed":
            return Report("missed", _("It missed a fruit. It learns to jump for the next one."))
        if feedback.grade == "wasted":
            return Report("wasted", _("That was more than it needed. It learns to save its legs."))
        if self.streak < 5:
            return Report("passing", _("It got over. The side with less air tells it which way to improve."))
        words = _("{count} in a row. Between obstacles it rehearses its last {tries} tries.")
        return Report("streak", words.format(count=whole(self.streak), tries=whole(self.replay.size)), "good")
