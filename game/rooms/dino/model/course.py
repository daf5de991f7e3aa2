"""A row of obstacles, and what a dino senses at each step along it. All who run a course keep abreast."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate

import numpy as np

from game.rooms.dino.model import senses
from game.rooms.dino.model.actions import ACTIONS, DUCKING, UPRIGHT
from game.rooms.dino.model.levels import SPEED_SPREAD, DinoLevel
from game.rooms.dino.model.obstacles import (
    BOTTOM,
    FIRST,
    FRUIT,
    KIND,
    KIND_NUMBERS,
    KINDS,
    LAST,
    ROLL,
    TOP,
    WIDTH,
    Obstacle,
)
from game.rooms.dino.model.physics import FEET, Physics
from game.rooms.dino.model.worlds import DESERT, WORLDS
from nn.arrays import Flags, Floats, Ints

RUN_UP, RUN_OUT = 60, 45
_FAR = np.array([1000, 2000])
# The steps on the ground before and after an obstacle that a dino passes under.
_BEFORE, _AFTER = 14, 6
_NEEDS = np.array([kind.need for kind in KINDS])
# A height or width of −1 is that of the level's cacti.
_RANGES = np.array([(k.height or (-1, -1), k.width or (-1, -1), k.bottom, k.fruit, k.span) for k in KINDS])
_ROLLS = np.array([kind.rolls for kind in KINDS])
_IS_CREVASSE = np.array([kind.span[1] > 0 for kind in KINDS])
_HAS_SAFE_FRUIT = np.array([kind.has_safe_fruit for kind in KINDS])


@cache
def _timing(physics: Physics, need: int, height: int, crossing: int) -> tuple[int, int]:
    """How many steps before an obstacle its action is best begun, and how many that takes."""
    if not ACTIONS[need].press:
        before = round(_BEFORE * physics.stretch)
        return before, before + crossing + _AFTER
    window = physics.leads(need, height, crossing)
    return window[len(window) // 2], len(physics.flights[need]) - 1


class Course:
    """Actions taken in the middle of their windows chain, so every course can be cleared.

    `table` has a row for each field of `Obstacle`, and a column for each obstacle. With `kinds`, there
    is one of each, in that order.
    """

    def __init__(
        self,
        level: DinoLevel,
        count: int,
        rng: np.random.Generator,
        run_up: int = RUN_UP,
        steady: bool = False,
        kinds: Sequence[int] = (),
    ) -> None:
        self.world = WORLDS[level.world]
        self.physics = self.world.physics
        self.speed = level.speed * (1 if steady else 1 + rng.uniform(-SPEED_SPREAD, SPEED_SPREAD))
        tall, low, widths, slacks = (
            rng.integers(*pair, count, endpoint=True)
            for pair in (level.tall, level.low, level.width, level.slack)
        )
        self.table = table = np.zeros((len(Obstacle._fields), count), int)
        table[KIND] = kinds or rng.random(count) < level.tall_share
        table[TOP], table[WIDTH] = np.where(table[KIND], tall, low), widths
        if level.mix and not kinds:
            picks = np.searchsorted(list(accumulate(level.mix.values())), rng.random(count), "right")
            others = np.array([*map(KIND_NUMBERS.get, level.mix), 0])[picks]
            table[KIND] = np.where(others, others, table[KIND])
        if level.mix or kinds:
            self._shape_others(level, low, rng)
        self.needs: Ints = _NEEDS[table[KIND]]
        overs = ((table[WIDTH] + FEET) // (self.speed * (1 + table[ROLL] / 100))).astype(int)
        heights = np.maximum(table[TOP], table[FRUIT] - UPRIGHT + 1)
        timings = map(_timing, [self.physics] * count, self.needs.tolist(), heights.tolist(), overs.tolist())
        leads, lengths = np.array(list(zip(*timings, strict=True)))
        lengths += slacks
        table[FIRST] = run_up + rng.integers(20) + lengths.cumsum() - lengths + leads
        table[LAST] = table[FIRST] + overs
        self.length = int(table[LAST, -1]) + RUN_OUT
        # The steps for which each obstacle is the one ahead, and then those after the last.
        ends = np.concatenate([[-1], table[LAST], [self.length]])
        self._spans = ends[1:] - ends[:-1]
        self._senses: dict[int, Floats] = {}

    def _shape_others(self, level: DinoLevel, low: Ints, rng: np.random.Generator) -> None:
        """Give their measures to all that are not cacti."""
        table = self.table
        here = np.flatnonzero(table[KIND] >= DESERT.kinds)
        kinds = table[KIND, here]
        least, most = _RANGES[kinds].T
        height, width, bottom, fruit, span = least + (rng.random(least.shape) * (most + 1 - least)).astype(
            int
        )
        table[BOTTOM, here], table[FRUIT, here] = bottom, fruit
        table[TOP, here] = bottom + np.where(height < 0, low[here], height)
        width = np.where(width < 0, table[WIDTH, here], width)
        table[WIDTH, here] = np.where(span, span * self.physics.stretch * self.speed - FEET, width)
        table[ROLL, here] = _ROLLS[kinds] * rng.integers(*level.roll, len(here), endpoint=True)

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        return list(map(Obstacle._make, self.table.T.tolist()))

    @cached_property
    def outlines(self) -> list[list[int]]:
        """Each obstacle's first step, last step, bottom and top."""
        rows: list[list[int]] = self.table.take((FIRST, LAST, BOTTOM, TOP), 0).T.tolist()
        return rows

    @cached_property
    def has_fruit(self) -> bool:
        return bool(self.table[FRUIT].any())

    @cached_property
    def passed(self) -> list[int]:
        """For each step, how many obstacles lie behind."""
        counts: list[int] = np.arange(len(self._spans)).repeat(self._spans).tolist()
        return counts

    @cached_property
    def walls(self) -> Ints:
        """For each step, the bottom and the top of what is there: two rows, both 0 on open ground."""
        walls = np.zeros((2, self.length + 1), int)
        for first, last, bottom, top in self.outlines:
            walls[0, first : last + 1], walls[1, first : last + 1] = bottom, top
        return walls

    @cached_property
    def no_need_to_duck(self) -> Flags:
        """For each step, whether the obstacle ahead can be passed upright."""
        return np.append(self.needs != DUCKING, True).repeat(self._spans)

    @property
    def safe_fruit(self) -> Flags:
        """For each obstacle, whether it has a fruit that can be had without a crash."""
        safe: Flags = _HAS_SAFE_FRUIT[self.table[KIND]]
        return safe

    def senses(self, count: int) -> Floats:
        """A row for each step, as a brain with the first `count` senses gets it."""
        if count not in self._senses:
            self._senses[count] = self._sense(count)
        return self._senses[count]

    def _sense(self, count: int) -> Floats:
        # After the last obstacle the dino sees more like it, far away, so it meets nothing unheard of.
        table = self.table.take(np.arange(len(self._spans) + 1), 1, mode="clip")
        table[: LAST + 1, -2:] += _FAR
        first, last, _top, width, bottom, kind, roll, fruit = table[:, :-1]
        heights = table[TOP] - table[BOTTOM]
        measures = np.empty((len(senses.SENSES), len(first)), np.float32)
        measures[: senses.SPEED] = first, heights[:-1], width
        measures[senses.SPEED], measures[senses.LIGHTNESS] = self.speed, 100 * (self.physics.stretch - 1)
        measures[senses.GAP : senses.CREVASSE] = table[FIRST, 1:] - last, heights[1:], bottom
        measures[senses.CREVASSE : senses.LIGHTNESS] = (last - first) * _IS_CREVASSE[kind], roll, fruit
        distances = measures[senses.DISTANCE].repeat(self._spans) - np.arange(
            self.length + 1, dtype=np.float32
        )
        if roll.any():
            # The dino sees how far away a thing is. What rolls toward it arrives sooner than that.
            distances *= (1 + roll / 100).repeat(self._spans)
        rows = senses.scaled(measures[:count].T).T.repeat(self._spans, axis=1)
        rows[senses.DISTANCE] = senses.scaled(distances[:, None])[:, 0]
        return rows.T
