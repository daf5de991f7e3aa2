"""The frozen brain running alone: ever faster for a record, or on a course that the player has built."""

import msgspec
import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.actions import HIGH_JUMP, SHORT_JUMP
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.games import Game
from game.rooms.dino.model.levels import SPEED_SPREAD, DinoLevel, crossing
from game.rooms.dino.model.physics import FEET
from game.rooms.dino.model.runner import Pilot, Runner
from game.rooms.dino.model.worlds import WORLDS
from game.text.language import _
from game.text.numbers import whole

_UNITS_A_METRE = 40
_EACH_LEVEL, _FASTER = 4, 0.06
# At this many steps of leeway, the obstacles stop growing.
_LEAST_LEEWAY = 2


def endless_level(levels: tuple[DinoLevel, ...], number: int) -> DinoLevel:
    """Beyond the top level, the speed goes on rising, the gaps close and the cacti widen."""
    if (beyond := number - len(levels)) <= 0:
        return levels[number - 1]
    top = levels[-1]
    leads, speed = WORLDS[top.world].physics.leads, top.speed * (1 + _FASTER * beyond)
    # A high fruit hangs no higher than a tall cactus stands.
    room = min(len(leads(SHORT_JUMP, top.low[1], 0)), len(leads(HIGH_JUMP, max(top.tall[1], 131), 0)))
    steps = min(crossing(top.width[1], top.speed) + beyond, room - _LEAST_LEEWAY)
    width = max(int(steps * speed * (1 - SPEED_SPREAD)) - FEET, top.width[0])
    slack = max(top.slack[0] - 2 * beyond, 0), max(top.slack[1] - 2 * beyond, 0)
    return msgspec.structs.replace(top, speed=speed, width=(top.width[0], width), slack=slack)


class SoloRun(Game):
    def __init__(self, dino: Dino, rng: np.random.Generator) -> None:
        super().__init__(dino, Pilot(dino.brain, dino.mask), rng)

    @property
    def player_steers(self) -> bool:
        return False


class EndlessRun(SoloRun):
    def begin(self) -> None:
        self.streak, self.record = 0, self.dino.story.furthest.get(self.dino.world.name, 0)
        self._enter(1)
        self._start = self.travelled

    @property
    def metres(self) -> int:
        return int((self.travelled - self._start + self.time * self.course.speed) / _UNITS_A_METRE)

    def _enter(self, level: int) -> None:
        self._start_course(Course(endless_level(self.dino.levels, level), _EACH_LEVEL, self._rng), level)
        self.runner = Runner(self.course)

    def _go_on(self) -> None:
        self.dino.story.furthest[self.dino.world.name] = max(self.metres, self.record)
        if self.halted_at is not None and self.metres > self.record and self.dino.trained:
            # A record is worth keeping.
            self.dino.version += 1
        if self.runner.time == self.course.length:
            self._enter(self.level + 1)

    def report(self) -> Report:
        if self.halted_at is None:
            return Report("endless", _("It gets ever faster. How far will your dino get?"))
        if not self.dino.trained:
            return Report("untrained", _("It has learned nothing yet. Train it first!"), urgent=True)
        words = _("A new record: {metres} m!") if self.metres > self.record else _("It ran {metres} m.")
        return Report("over", words.format(metres=whole(self.metres)), urgent=True)


class CourseTrial(SoloRun):
    has_flag = True

    def begin(self) -> None:
        self.streak = 0
        self._start_course(self.dino.course(0, rng=self._rng))
        self.runner = Runner(self.course)

    def _go_on(self) -> None:
        if self.runner.time == self.course.length:
            self.halted_at = self.clock

    def report(self) -> Report:
        if self.halted_at is None:
            return Report("trying", _("Can your course stump it?"))
        if self.runner.crashed_at is None:
            return Report("through", _("It got through. Build a harder one!"), "good", True)
        return Report("stumped", _("You stumped it! Now train it on your course."), urgent=True)
