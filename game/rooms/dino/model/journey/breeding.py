"""Evolution as missions steer it: with other rewards, other nudges, or the player as the selection."""

from collections.abc import Iterator

import numpy as np

from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.evolution import NUDGES, Evolution, Parent
from game.rooms.dino.model.journey.missions import Plan
from game.scheduler import STEPS_PER_SECOND
from nn.arrays import Floats
from nn.evolution import mutate

_SAFETY_WORTH, _LARGEST_WEIGHT = 0.005, 6
# The player chooses among the dinos at these shares of the way down the ranking.
_OFFERED = (0, 0.1, 0.25, 0.5, 0.75, 1)


class PlannedEvolution(Evolution):
    """With the plan's own `rewards` there are no exams, since those would reward something else."""

    def __init__(self, dino: Dino, plan: Plan) -> None:
        self.plan = plan
        super().__init__(dino)

    def mutated(self, parents: Floats) -> Floats:
        nudges = NUDGES[0] * self.plan.boldness, NUDGES[1] * self.plan.boldness
        return mutate(parents, self.dino.settings.mutation, nudges, self.dino.rng)

    def fitness(self) -> Floats:
        herd, rewards = self.herd, self.plan.rewards
        if not rewards:
            return herd.fitness()
        ends, cleared = np.minimum(herd.ends, herd.time), herd.cleared()
        fitness: Floats = rewards.obstacle * (cleared + _SAFETY_WORTH * herd.safety())
        fitness += rewards.near_miss * herd.nearness() + rewards.fruit * herd.caught().sum(axis=1)
        fitness += rewards.flag * herd.alive * (1 + _SAFETY_WORTH * herd.safety())
        fitness += rewards.hopping * herd.jumps() / ends * STEPS_PER_SECOND
        return fitness

    def begin(self) -> None:
        super().begin()
        if not self.plan.keeps_best and self._origins is not None:
            self._origins[0] = self._origins[1]
            self.population[:2] = self.mutated(self._origins[:2])
            # Weights that could grow without end would in time dwarf any nudge, however wild.
            self.population.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT, self.population)

    def _examine(self, parent_weights: Floats) -> Iterator[bool]:
        if not self.plan.rewards:
            yield from super()._examine(parent_weights)
            return
        if self.plan.rewards.flag and not self.fitness().any():
            # Nobody has earned a thing, so there is nobody to select: the same parent tries again.
            self._parent_weights, self._parent_families = parent_weights[:1], self._parent_families[:1]
        # Where the best is not kept, a typical dino stands for the herd, so a lucky birth wins nothing.
        middle = np.argsort(self.fitness())[len(self.population) // 2]
        self.dino.brain.parameters[:] = parent_weights[0] if self.plan.keeps_best else self.population[middle]
        self.dino.learned()
        if self.herd.living:
            self.dino.climb()


class Breeding(Evolution):
    """After each generation it waits for the player to pick one of the `candidates`, who have points."""

    def __init__(self, dino: Dino) -> None:
        self.candidates: list[tuple[Parent, int]] = []
        super().__init__(dino)

    def step(self) -> None:
        if self.halted_at is None:
            super().step()
        else:
            self.clock += 1

    def _select(self) -> None:
        super()._select()
        fitness, cleared = self.fitness(), self.herd.cleared()
        ranking = np.argsort(-fitness, kind="stable")
        offered = np.unique(ranking[(np.array(_OFFERED) * (len(ranking) - 1)).astype(int)])
        self.candidates = [
            (self._describe(row, int(cleared[row])), round(100 * fitness[row]))
            for row in self.dino.rng.permutation(offered).tolist()
        ]

    def pick(self, parent: Parent) -> None:
        self.dino.brain.parameters[:] = parent.weights
        self.dino.learned()
        self._parent_weights, self._parent_families = parent.weights[None], np.array([parent.family])
        self.candidates, self.parents = [], [parent]
        self.generation += 1
        self.begin()
