"""The dino of one attempt at a mission."""

from functools import cache

import numpy as np

from game.resources import LEVELS
from game.rooms.dino.model.course import RUN_UP, Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.journey.missions import Plan, level_of
from game.rooms.dino.model.levels import DinoLevel
from game.rooms.dino.model.saving import read_trained
from game.rooms.dino.model.senses import SENSES
from game.rooms.dino.model.settings import DinoSettings, Method
from game.rooms.dino.model.worlds import WorldName

_SAMPLE = 40
_METHODS: dict[str, Method] = {"thumbs": "reward", "reward": "reward", "imitation": "imitation"}


@cache
def master_of(world: WorldName) -> Dino:
    """A master of one world, raised by `practice --method reward --world WORLD --seconds 500 --seed 1`."""
    return read_trained(str(LEVELS / "missions" / "dinos" / f"{world}.json"))


class MissionDino(Dino):
    """Its levels are the plan's grounds."""

    def __init__(self, plan: Plan, world: WorldName, rng: np.random.Generator) -> None:
        self._grounds, self._turns, self.courses = tuple(map(level_of, plan.grounds)), 0, 1
        method = _METHODS.get(plan.method, "evolution")
        super().__init__(DinoSettings(method=method, world=world, hidden=plan.hidden, dinos=plan.dinos), rng)
        self.follow(plan)
        if plan.senses is not None:
            self.change(muted=tuple(sense.name for sense in SENSES if sense.name not in plan.senses))
        if plan.start:
            master = master_of(plan.start)
            self.take_brain(master.brain.copy(), master.grown_for)
            self.story.firsts = list(master.story.firsts)
            self.learned()
        self.passed_mask = self.mask.copy()

    def follow(self, plan: Plan) -> None:
        """Take over all of a plan that can change during training."""
        self._plan, self._grounds = plan, tuple(map(level_of, plan.grounds))
        self.change(
            level=min(self.settings.level, len(self._grounds)),
            climbs=not plan.in_turn,
            mutation=plan.mutation,
            rate=plan.rate,
            curiosity=plan.curiosity,
        )
        # The plan's one course or, where they vary, a sample.
        rng = np.random.default_rng(self.courses - 1)
        self.practice_course = Course(self._grounds[0], plan.one_course or _SAMPLE, rng)

    def take_new_course(self) -> None:
        self.courses += 1
        self.follow(self._plan)

    @property
    def levels(self) -> tuple[DinoLevel, ...]:
        return self._grounds

    def course(self, count: int, run_up: int = RUN_UP, rng: np.random.Generator | None = None) -> Course:
        if self._plan.one_course:
            return self.practice_course
        if self._plan.in_turn:
            self._turns += 1
            return Course(self._grounds[self._turns % len(self._grounds)], count, self.rng, run_up)
        count = self._plan.lengths[self.settings.level - 1] if self._plan.lengths else count
        return super().course(count, run_up, rng)

    def old_course(self, count: int, turn: int) -> Course:
        """Nothing but the plan guards it against forgetting."""
        return self.course(count)
