"""The one dino that all three methods raise: its brain, its settings and how far it has come."""

from typing import Any

import msgspec
import numpy as np

from game.rooms.dino.model.brain import newborn
from game.rooms.dino.model.course import RUN_UP, Course
from game.rooms.dino.model.levels import DinoLevel, ladder
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.model.settings import DinoSettings


class Dino:
    """`passed` is the highest level it has got through, with the senses `passed_with`.

    `version` counts the changes to its weights.
    """

    def __init__(self, settings: DinoSettings, rng: np.random.Generator) -> None:
        self.settings, self.rng = settings, rng
        self.brain = newborn(settings.hidden, rng)
        self.passed = self.version = 0
        self.trained = False
        # 1 for each sense that works and 0 for a muted one. Pilots share this array.
        self.awake = np.ones(len(SENSES), np.float32)
        self.change(level=min(settings.level, len(ladder())))
        self.passed_with = self.awake.copy()

    def change(self, **changes: Any) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        self.awake[:] = [sense.name not in self.settings.muted for sense in SENSES]

    def learned(self) -> None:
        self.version += 1
        self.trained = True

    @property
    def terrain(self) -> DinoLevel:
        settings = self.settings
        level = ladder()[settings.level - 1]
        return level.steadied(settings.practice_height) if settings.practice else level

    def course(self, count: int, run_up: int = RUN_UP, rng: np.random.Generator | None = None) -> Course:
        return Course(self.terrain, count, rng or self.rng, run_up, self.settings.practice)

    def old_course(self, count: int, turn: int) -> Course:
        """To check that nothing is forgotten: level 1, a level halfway, and then the hardest one passed."""
        if not self.passed:
            return self.course(count)
        return Course(ladder()[(self.passed - 1) * min(turn, 2) // 2], count, self.rng)

    def pass_level(self) -> None:
        if not self.settings.practice and self.settings.level >= self.passed:
            self.passed, self.passed_with = self.settings.level, self.awake.copy()

    def climb(self, levels: int = 1) -> bool:
        """True if the level was free to move."""
        settings = self.settings
        free = settings.climbs and not settings.practice and 1 <= settings.level + levels <= len(ladder())
        if free:
            self.change(level=settings.level + levels)
        return free
