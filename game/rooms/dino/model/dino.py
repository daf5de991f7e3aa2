"""The one dino that all three methods raise: its brain, its settings and how far it has come."""

from typing import Any, NamedTuple

import msgspec
import numpy as np

from game.rooms.dino.model.brain import grown, newborn
from game.rooms.dino.model.course import RUN_UP, Course
from game.rooms.dino.model.levels import DinoLevel, levels_of
from game.rooms.dino.model.looks import Look
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.model.story import Story
from game.rooms.dino.model.worlds import WORLDS, World, WorldName
from nn import Network

LONGEST_OWN_COURSE = 10


class OwnCourse(NamedTuple):
    """A course that the player has built. A `tight` one has the top level's speed and no slack."""

    kinds: tuple[int, ...] = ()
    tight: bool = False


class Dino:
    """`records` has the highest level that it has got through in each world, the latest with the senses
    `passed_mask`. Its brain has the senses and outputs of the world `grown_for`.

    `version` counts the changes to its weights. `own_course` is the `built` one, while it trains on that.
    """

    def __init__(self, settings: DinoSettings, rng: np.random.Generator) -> None:
        self.settings, self.rng = settings, rng
        self.grown_for = self.world
        self.records: dict[WorldName, int] = {}
        self.version = 0
        self.trained = False
        self.story, self.look = Story(), Look()
        self.built = OwnCourse()
        self.own_course: OwnCourse | None = None
        self.take_brain(newborn(settings.hidden, rng, self.world), self.world)
        self.change(level=min(settings.level, len(self.levels)))

    def take_brain(self, brain: Network, grown_for: World) -> None:
        """It grows if the dino's world asks for more."""
        if grown_for.senses < self.world.senses:
            if first := self.story.first_brain:
                then = brain.copy()
                then.parameters[:] = first
                self.story.first_brain = grown(then, self.world).parameters.tolist()
            brain, grown_for = grown(brain, self.world), self.world
        self.brain, self.grown_for = brain, grown_for
        # 1 for each sense that works and 0 for a muted one. Pilots share this array.
        self.mask = np.ones(grown_for.senses, np.float32)
        self.change()
        self.passed_mask = self.mask.copy()

    @property
    def world(self) -> World:
        return WORLDS[self.settings.world]

    @property
    def levels(self) -> tuple[DinoLevel, ...]:
        return levels_of(self.settings.world)

    @property
    def passed(self) -> int:
        return self.records.get(self.settings.world, 0)

    def change(self, **changes: Any) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        self.mask[:] = [sense.name not in self.settings.muted for sense in SENSES[: len(self.mask)]]

    def travel(self, world: WorldName) -> None:
        """It goes on from the level that it has reached there."""
        if world != self.settings.world:
            level = self.records.get(world, 0) + 1 if self.settings.climbs else self.settings.level
            self.change(world=world, level=min(level, len(levels_of(world))))
            self.own_course = None
            self.take_brain(self.brain, self.grown_for)

    def learned(self) -> None:
        if not self.story.first_brain:
            self.story.first_brain = self.brain.parameters.tolist()
        self.version += 1
        self.trained = True

    @property
    def current_level(self) -> DinoLevel:
        settings = self.settings
        level = self.levels[settings.level - 1]
        return level.steadied(settings.practice_height) if settings.practice else level

    def course(self, count: int, run_up: int = RUN_UP, rng: np.random.Generator | None = None) -> Course:
        if own := self.own_course:
            level = (
                msgspec.structs.replace(self.levels[-1], slack=(0, 2))
                if own.tight
                else self.levels[len(self.levels) // 2]
            )
            return Course(level, len(own.kinds), rng or self.rng, run_up, kinds=own.kinds)
        return Course(self.current_level, count, rng or self.rng, run_up, self.settings.practice)

    def old_course(self, count: int, turn: int) -> Course:
        """To check that nothing is forgotten: level 1, a level halfway, and then the hardest one passed."""
        if not self.passed:
            return self.course(count)
        return Course(self.levels[(self.passed - 1) * min(turn, 2) // 2], count, self.rng)

    def pass_level(self) -> None:
        if not (self.settings.practice or self.own_course) and self.settings.level >= self.passed:
            self.records[self.settings.world], self.passed_mask = self.settings.level, self.mask.copy()

    def climb(self, by: int = 1) -> bool:
        """True if the level was free to move."""
        settings = self.settings
        free = (
            settings.climbs
            and not (settings.practice or self.own_course)
            and 1 <= settings.level + by <= len(self.levels)
        )
        if free:
            self.change(level=settings.level + by)
        return free
