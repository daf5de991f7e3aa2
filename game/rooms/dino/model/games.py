"""Games, which teach the brain nothing, and the plainest of them: running alone for a best score."""

import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.imitation import PLAYER_REST, PLAYER_RUN_UP, Steering
from game.rooms.dino.model.runner import Runner
from game.text.language import _
from game.text.numbers import whole

_EACH_LEVEL = 8


class Game(Activity):
    """A game has a generator of its own, so that playing never changes what training does next."""

    runner: Runner

    def __init__(self, dino: Dino, steering: Steering, rng: np.random.Generator) -> None:
        super().__init__(dino)
        self._steering, self._rng = steering, rng
        self.begin()

    @property
    def player_steers(self) -> bool:
        return True

    @property
    def waiting(self) -> bool:
        return self.halted_at is not None and self.clock >= self.halted_at + PLAYER_REST

    def step(self) -> None:
        self.clock += 1
        if self.halted_at is None:
            self._steering.steer(self.runner)
            self._move(self.runner)
            if self.runner.crashed_at is None and self.runner.just_cleared:
                self._count(cleared=True)
            self._go_on()

    def _go_on(self) -> None:
        raise NotImplementedError


class PlayAlone(Game):
    """Always from level 1 upward, so that scores can be compared."""

    record = 0

    def begin(self) -> None:
        self.streak, self.record = 0, self.best
        self._enter(1)

    def _enter(self, level: int) -> None:
        self._start_course(Course(self.dino.levels[level - 1], _EACH_LEVEL, self._rng, PLAYER_RUN_UP), level)
        self.runner = Runner(self.course)

    def _go_on(self) -> None:
        if self.runner.time == self.course.length:
            self._enter(min(self.level + 1, len(self.dino.levels)))

    def report(self) -> Report:
        if self.halted_at is None:
            return Report(
                "playing", _("Tap for a short jump. Hold for a high one, over anything with a flower.")
            )
        if self.streak > self.record:
            return Report(
                "record", _("A new best score: {count}!").format(count=whole(self.streak)), "good", True
            )
        words = _("You cleared {count}. Your best is {best}.")
        return Report("over", words.format(count=whole(self.streak), best=whole(self.best)), urgent=True)
