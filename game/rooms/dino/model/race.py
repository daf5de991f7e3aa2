"""A fair race: one course for both, a warm-up, three lives each, and a start at level 1."""

from dataclasses import dataclass

import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.games import Game
from game.rooms.dino.model.imitation import PLAYER_RUN_UP, Steering
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.runner import JumpButton, Runner
from game.text.language import _
from game.text.numbers import whole

LIVES = 3
_WARM_UP, _EACH_LEVEL = 3, 4


@dataclass
class Racer:
    """Without a `look` it is white. `title` is a name, or a text still to be translated if it has no look."""

    title: str
    steering: Steering
    look: Look | None = None
    lives: int = LIVES
    # A crash that directly follows another costs nothing.
    just_crashed: bool = False

    @property
    def name(self) -> str:
        return self.title if self.look and self.title == self.look.name else _(self.title)

    @property
    def is_person(self) -> bool:
        return isinstance(self.steering, JumpButton)


class Race(Game):
    """The first racer is the `runner`, and the second the `ghost`. `kind` names who races whom."""

    ghost: Runner

    def __init__(self, dino: Dino, kind: str, racers: tuple[Racer, Racer], rng: np.random.Generator) -> None:
        self.kind, self.racers = kind, racers
        super().__init__(dino, racers[0].steering, rng)

    @property
    def player_steers(self) -> bool:
        return self.racers[0].is_person

    def begin(self) -> None:
        for racer in self.racers:
            racer.lives, racer.just_crashed = LIVES, False
        # Brains need no warm-up.
        self.warming_up = self.player_steers
        self._enter(1)

    def _enter(self, level: int) -> None:
        count = _WARM_UP if self.warming_up else _EACH_LEVEL
        self._start_course(Course(self.dino.levels[level - 1], count, self._rng, PLAYER_RUN_UP), level)
        self.runner, self.ghost = Runner(self.course), Runner(self.course)
        self.has_flag = level == len(self.dino.levels) and not self.warming_up

    def step(self) -> None:
        self.clock += 1
        if self.halted_at is not None:
            return
        for racer, runner in zip(self.racers, (self.runner, self.ghost), strict=True):
            self._run(racer, runner)
        at_end = self.clock == self.course.length
        if not all(racer.lives for racer in self.racers) or (at_end and self.has_flag):
            self.halted_at = self.clock
            self.cues.append("fanfare" if self.racers[0].lives >= self.racers[1].lives else "crash")
        elif at_end:
            level, self.warming_up = self.level + (not self.warming_up), False
            self._enter(level)

    def _run(self, racer: Racer, runner: Runner) -> None:
        if runner.crashed_at is not None:
            if self.course.passed[self.clock] > runner.cleared:
                runner.stand_up(self.clock)
            return
        racer.steering.steer(runner)
        self._advance(runner, heard=runner is self.runner or racer.is_person)
        if runner.crashed_at is not None:
            racer.lives -= not (self.warming_up or racer.just_crashed)
            racer.just_crashed = not (self.warming_up or racer.just_crashed)
        elif runner.just_cleared:
            racer.just_crashed = False

    def report(self) -> Report:
        loser, winner = sorted(self.racers, key=lambda racer: racer.lives)
        if self.halted_at is None:
            return Report("racing", _("A warm-up, then three lives each. Who lasts longer?"))
        if winner.lives == loser.lives:
            return Report("draw", _("A draw!"), "good", True)
        words = _("Winner at level {level}: {name}!")
        return Report("won", words.format(level=whole(self.level), name=winner.name), "good", True)
