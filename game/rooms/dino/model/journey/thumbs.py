"""Reward from a person: the dino tries one take-off, and learns only from the player's thumb."""

import math

import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.activity import Activity, Mark
from game.rooms.dino.model.brain import take_off_lead
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.replay import ReplayBuffer
from game.rooms.dino.model.runner import Runner
from game.text.language import N_, _

_LEADS = np.arange(1, 29)
# How far its tries stray from what has been praised, and how far it keeps from what has not, in steps.
_SCATTER, _AVOID = 3.5, 2.5
# After a thumb it rehearses for so many steps, standing still, so that its take-off mark is seen to move.
_THINKING, _UPDATES_A_STEP = 50, 3
_RUN_UP = 50


class Thumbs(Activity):
    runner: Runner

    def __init__(self, dino: Dino) -> None:
        super().__init__(dino)
        self.replay = ReplayBuffer(dino)
        self.asking = False
        self._lead_weights = np.ones(len(_LEADS))
        self._judged_at = 0
        self.begin()

    @property
    def shows_take_off(self) -> bool:
        return self.replay.size > 0

    def begin(self) -> None:
        dino = self.dino
        self._start_course(dino.course(1, _RUN_UP))
        self.runner, first = Runner(self.course), self.course.obstacles[0].first
        chances = self._lead_weights + 1e-9
        lead = take_off_lead(dino.brain, dino.mask, self.course.senses(len(dino.mask))[first])
        if self.replay.size and lead is not None:
            chances = chances * (np.exp(-(((_LEADS - lead) / _SCATTER) ** 2) / 2) + 1e-3)
        self._lead = int(dino.rng.choice(_LEADS, p=chances / chances.sum()))
        self._take_off = first - self._lead

    def step(self) -> None:
        self.clock += 1
        runner = self.runner
        if self.halted_at is None:
            if runner.time == self._take_off:
                runner.take_off(held=False)
            self._move(runner)
            if runner.crashed_at is not None or (runner.cleared and runner.on_ground):
                self.halted_at, self.asking = runner.time, True
                self._count(runner.crashed_at is None)
        elif not self.asking:
            for _update in range(_UPDATES_A_STEP):
                self.replay.rehearse()
            if self.clock >= self._judged_at + _THINKING:
                self._chart(self.best, self.streak)
                self.begin()

    def judge(self, good: bool) -> None:
        if not self.asking:
            return
        self.asking, self._judged_at = False, self.clock
        if good:
            self.replay.add(self.course.senses(len(self.dino.mask))[self._take_off], True, math.inf, False)
        else:
            self._lead_weights *= 1 - np.exp(-(((_LEADS - self._lead) / _AVOID) ** 2) / 2)
        words = N_("more like this") if good else N_("something else")
        self.marks.append(Mark(self._take_off, 60, words, "good" if good else "trouble", self.clock))

    def report(self) -> Report:
        return Report(
            "thumbs", _("A thumb up moves its take-off toward that try. A thumb down makes it try another.")
        )
