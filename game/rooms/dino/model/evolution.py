"""Evolution: a herd runs, the fittest become parents, and their changed copies run next.

The dino's brain is the champion. It runs in every generation, and is examined in between.
"""

import math
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.actions import DUCKING, HIGH_JUMP, RUNNING, chosen
from game.rooms.dino.model.activity import Activity
from game.rooms.dino.model.brain import newborn_population, without_sigmoid
from game.rooms.dino.model.champion import choose_champion
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.herd import Herd
from game.rooms.dino.model.obstacles import TALL
from game.rooms.dino.model.physics import catches
from game.text.language import _, ngettext
from game.text.numbers import whole
from nn import Network
from nn.arrays import Floats, Ints
from nn.evolution import PopulationPass, choose_parents, mutate, select

REST = 66
NUDGES = 0.15, 0.45
_OBSTACLES, _MORE_EACH_LEVEL = 10, 1
# In the worlds with the most to learn, courses are short, which leaves time for more generations. After so
# many of those without progress, every other one gets few but hard nudges, to shake it out of its habit.
_HARD_WORLDS, _SHORT_COURSE, _PATIENCE = ("glacier", "jungle", "moon"), 8, 8
_FEWER, _HARD_NUDGES = 8, (0.5, 5)
_PARENT_SHARE = 0.1
_CHALLENGERS = 5
FAMILY_COUNT = 9
_WORK_AHEAD, _FURTHEST_AHEAD = 3_000_000, 200
# A level counts as passed when the champion crashes at no more than this share of the exam's cacti.
_PASS_MARK = 0.04


class Parent(NamedTuple):
    """`origin` has the weights of its own parent, if it had one."""

    row: int
    cleared: int
    family: int
    weights: Floats
    origin: Floats | None


class Evolution(Activity):
    """Dino 0 is the champion. A child is of its parent's family. Once one family has taken over, each
    parent founds a new one."""

    has_flag = True

    def __init__(self, dino: Dino) -> None:
        super().__init__(dino)
        self.generation, self._stalled = 1, 0
        self.parents: list[Parent] = []
        self._shown, self._linear = dino.brain.copy(), without_sigmoid(dino.brain)
        self._last_herd: Herd | None = None
        self._parent_weights: Floats | None = dino.brain.parameters[None].copy() if dino.trained else None
        self._parent_families = np.zeros(1, int)
        self.begin()

    def mutated(self, parents: Floats) -> Floats:
        settings, rng = self.dino.settings, self.dino.rng
        if settings.world in _HARD_WORLDS and self._stalled > _PATIENCE and self._stalled % 2:
            return mutate(parents, settings.mutation / _FEWER, _HARD_NUDGES, rng)
        return mutate(parents, settings.mutation, NUDGES, rng)

    @property
    def last_course(self) -> Course:
        """The one that the `parents` ran."""
        return (self._last_herd or self.herd).course

    @property
    def finishers(self) -> int:
        """How many of the last generation reached the flag."""
        return self._last_herd.living if self._last_herd else 0

    def eaten(self) -> Container[int]:
        return np.flatnonzero(self.herd.caught()[self.leader]).tolist() if self.course.has_fruit else ()

    def begin(self) -> None:
        dino, settings = self.dino, self.dino.settings
        if self._parent_weights is None:
            self.families: Ints = np.arange(settings.dinos) % FAMILY_COUNT
            self._origins: Floats | None = None
            self.population = newborn_population(dino.brain, settings.dinos, dino.rng)
        else:
            ranks = choose_parents(len(self._parent_weights), settings.dinos, dino.rng)
            self.population = self.mutated(self._parent_weights[ranks])
            if settings.dinos > 2:
                self.population[1], ranks[1] = self._parent_weights[0], 0
            if len(set(self._parent_families)) == 1:
                self._parent_families = (
                    self._parent_families + np.arange(len(self._parent_weights))
                ) % FAMILY_COUNT
            self._origins, self.families = self._parent_weights[ranks], self._parent_families[ranks]
            if len(self._parent_weights) == 1:
                self.families = np.arange(settings.dinos) % FAMILY_COUNT
            self._origins[0], self.families[0] = dino.brain.parameters, self._parent_families[:2][-1]
        self.population[0] = dino.brain.parameters
        self._muted = settings.muted
        usual = _OBSTACLES + _MORE_EACH_LEVEL * (settings.level - 1)
        self._start_course(dino.course(_SHORT_COURSE if settings.world in _HARD_WORLDS else usual))
        self.herd = Herd(self.course, settings.dinos)
        self.leader = self.streak = 0
        # The more there is to work out, the shorter the stretch, so that no frame takes long.
        views, most = self.course.choosing_views[-1] + 1, max(_WORK_AHEAD // self.population.size, 4)
        stretches = math.ceil(views / min(most, _FURTHEST_AHEAD))
        self._population_pass = PopulationPass(self._linear, math.ceil(views / stretches))

    def shown_brain(self) -> Network:
        self._shown.parameters[:] = self.population[self.leader]
        return self._shown

    def step(self) -> None:
        self.clock += 1
        if self.halted_at is None:
            self._run_on()
        elif not next(self._exam, False) and self.clock >= self.halted_at + REST:
            self.generation += 1
            self.begin()

    def _run_on(self) -> None:
        herd = self.herd
        if herd.time == herd.planned or self.dino.settings.muted != self._muted:
            self._think_ahead()
        if crashes := herd.step():
            self.crashes += crashes
            self.cues.append("crash")
            if herd.living and herd.ends[self.leader] == herd.time:
                self.leader = int(herd.alive.argmax())
        if self.course.passed[herd.time] > self.streak:
            self._count(cleared=True)
            self.cues.append("point")
            self._credit_leader()
        if not herd.living or herd.time == self.course.length:
            self._select()

    def _credit_leader(self) -> None:
        index, physics = self.streak - 1, self.course.physics
        obstacle = self.course.obstacles[index]
        phase = self.herd.phases[obstacle.first, self.leader]
        caught = obstacle.fruit > 0 and catches(
            physics.altitudes[phase], physics.bodies[phase], obstacle.fruit
        )
        self._credit(index, caught, physics.actions[phase] == DUCKING)

    def _think_ahead(self) -> None:
        """Ask all living brains about the next stretch."""
        dino, herd = self.dino, self.herd
        dinos, self._muted = np.flatnonzero(herd.alive), dino.settings.muted
        course, start = self.course, self.course.choosing_steps.searchsorted(herd.time)
        steps, views = (
            course.choosing_steps[start:],
            course.choosing_views[start:] - course.choosing_views[start],
        )
        firsts = views.searchsorted(np.arange(min(views[-1] + 1, self._population_pass.samples)))
        count = views.searchsorted(len(firsts))
        senses = course.senses(len(dino.mask))[steps[firsts]] * dino.mask
        actions = chosen(self._population_pass.decisions(self.population[dinos], senses).swapaxes(0, 1))
        until = int(steps[count]) if count < len(steps) else course.length
        herd.plan(dinos, steps[:count], actions.T[views[:count]], until)

    def fitness(self) -> Floats:
        return self.herd.fitness()

    def _select(self) -> None:
        self.halted_at = self.clock
        cleared = self.herd.cleared()
        best = select(self.fitness(), _PARENT_SHARE)
        self.parents = [self._describe(row, int(cleared[row])) for row in best.tolist()]
        self._parent_weights, self._parent_families = self.population[best], self.families[best]
        self.dino.story.generations += 1
        self._chart(cleared.max(), cleared.mean())
        self._last_herd = self.herd
        self._exam = self._examine(self._parent_weights)

    def _describe(self, row: int, cleared: int) -> Parent:
        origin = None if self._origins is None else self._origins[row]
        return Parent(row, cleared, int(self.families[row]), self.population[row], origin)

    def _examine(self, parent_weights: Floats) -> Iterator[bool]:
        dino = self.dino
        challengers = [parent.row for parent in self.parents[:_CHALLENGERS] if parent.row]
        crashes = yield from choose_champion(dino, self.population[challengers])
        self._parent_weights = np.insert(parent_weights, 1, dino.brain.parameters, axis=0)
        heir = (self.population[[0, *challengers]] == dino.brain.parameters).all(axis=1).argmax()
        self._parent_families = np.insert(self._parent_families, 1, self.families[[0, *challengers][heir]])
        self._stalled = self._stalled + 1 if crashes else 0
        if self.herd.living and crashes <= _PASS_MARK:
            dino.pass_level()
            if dino.climb():
                self._stalled = 0

    def report(self) -> Report:
        herd, count = self._last_herd, len(self.parents)
        if herd is None and self.dino.trained:
            return Report(
                "bred", _("These dinos are children of your trained brain, each a little different.")
            )
        if herd is None:
            return Report("born", _("These dinos have random brains. Watch who gets furthest."))
        if count > 2 and self.rounds > 1 and len({parent.family for parent in self.parents}) == 1:
            return Report(
                "family", _("One family has taken over. Each new parent starts a colour of its own.")
            )
        if herd.living:
            words = ngettext(
                "{count} dino reached the flag. The safest jumpers became the parents.",
                "{count} dinos reached the flag. The safest jumpers became the parents.",
                herd.living,
            )
            return Report("finished", words.format(count=whole(herd.living)), "good")
        hit = [herd.course.obstacles[index] for index in herd.cleared().astype(int)]
        doing = herd.course.physics.actions[herd.phases[herd.ends, np.arange(len(hit))]]
        if not herd.cleared().any():
            return Report(
                "none", _("Nobody got past the first obstacle. The nearest misses became the parents.")
            )
        overhead = np.array([obstacle.is_overhead for obstacle in hit])
        if np.mean(overhead & (doing == RUNNING)) > 0.5:
            words = _("Most did not duck.")
        elif np.mean(overhead) > 0.5:
            words = _("Most jumped when they should have stayed down.")
        elif np.mean([obstacle.is_crevasse for obstacle in hit]) > 0.5:
            words = _("Most fell into a crevasse.")
        elif np.mean(np.array([obstacle.top >= TALL for obstacle in hit]) & (doing != HIGH_JUMP)) > 0.5:
            words = _("Most hit a tall cactus without holding their jump.")
        elif np.mean((doing == RUNNING) | (doing == DUCKING)) > 0.5:
            words = _("Most ran straight into an obstacle.")
        else:
            words = _("Most jumped at the wrong moment.")
        outcome = ngettext("The best one became the parent.", "The best {count} became parents.", count)
        return Report("selected", f"{words} {outcome.format(count=whole(count))}")
