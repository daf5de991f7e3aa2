"""A row of obstacles, and what a dino senses at each step along it. All who run a course keep abreast."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate

import numpy as np

from game.rooms.dino.model import senses
from game.rooms.dino.model.actions import ACTIONS, DUCKED, DUCKING, HIGH_JUMP, SHORT_JUMP, UPRIGHT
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
    Obstacle,
    Pair,
)
from game.rooms.dino.model.physics import FEET, Physics
from game.rooms.dino.model.worlds import DESERT, WORLDS
from nn.arrays import Flags, Floats, Ints

RUN_UP, RUN_OUT = 60, 45
_FAR = np.array([1000, 2000])
# The steps on the ground before and after an obstacle that a dino passes under.
_BEFORE, _AFTER = 14, 6
_NEEDS = np.array([kind.need for kind in KINDS])
# For each measure and kind: its least, and how many values it has. −1 stands for that of the level's cacti.
_RANGES = np.array(
    [(k.height or (-1, -1), k.width or (-1, -1), k.bottom, k.fruit, k.span) for k in KINDS]
).T.copy()
_RANGES[1] += 1 - _RANGES[0]
_HEIGHTS = 1 + max(kind.bottom[1] + kind.height[1] for kind in KINDS if kind.height)
_IS_JUMP = np.array([action.press > 0 for action in ACTIONS])
_ROLLS = np.array([kind.rolls for kind in KINDS])
_IS_CREVASSE = np.array([kind.span[1] > 0 for kind in KINDS])
_HAS_SAFE_FRUIT = np.array([kind.has_safe_fruit for kind in KINDS])


@cache
def _timings(physics: Physics) -> Ints:
    """A column for each action and height, and two rows: twice the steps before an obstacle of no width at
    which the action is best begun, and how many steps it takes."""
    timings = np.zeros((2, len(ACTIONS), _HEIGHTS), int)
    before = round(_BEFORE * physics.stretch)
    timings[0], timings[1] = 2 * before, before + _AFTER
    for jump in (SHORT_JUMP, HIGH_JUMP):
        windows = (physics.leads(jump, height, 0) for height in range(len(physics.falls)))
        timings[0, jump, : len(physics.falls)] = [window.start + window.stop for window in windows]
        timings[1, jump] = len(physics.flights[jump]) - 1
    return timings.reshape(2, -1)


@lru_cache(maxsize=64)
def _bounds(pairs: tuple[Pair, ...], count: int) -> tuple[Ints, Ints]:
    """For drawing a row of `count` numbers from each pair, all in one go."""
    least, most = np.array(pairs).T[:, :, None].repeat(count, 2)
    return least, most + 1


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
        least, beyond = _bounds((level.tall, level.low, level.width, level.slack), count)
        tall, low, widths, slacks = rng.integers(least, beyond)
        self.table = table = np.zeros((len(Obstacle._fields), count), int)
        firsts, lasts, tops, width, _bottom, kind, _roll, _fruit = table
        kind[:] = kinds or rng.random(count) < level.tall_share
        tops[:], width[:] = np.where(kind, tall, low), widths
        heights, speeds = tops, self.speed
        if level.mix and not kinds:
            shares = np.array(list(accumulate(level.mix.values())))
            others = np.array([*map(KIND_NUMBERS.get, level.mix), 0])[
                shares.searchsorted(rng.random(count), "right")
            ]
            np.copyto(kind, others, where=others > 0)
        if level.mix or kinds:
            self._shape_others(level, low, rng)
            heights = np.maximum(tops, table[FRUIT] + (1 - UPRIGHT))
            speeds = self.speed * (1 + table[ROLL] / 100)
        self.needs: Ints = _NEEDS[kind]
        overs = ((width + FEET) // speeds).astype(int)
        twice, lengths = _timings(self.physics).take(self.needs * _HEIGHTS + heights, 1)
        # A longer crossing moves a take-off nearer, and makes staying down last longer.
        jumped = _IS_JUMP[self.needs] * overs
        lengths += slacks + overs - jumped
        firsts[:] = lengths.cumsum() - lengths + (twice - jumped) // 2 + (run_up + int(rng.integers(20)))
        np.add(firsts, overs, lasts)
        self.length = int(lasts[-1]) + RUN_OUT
        # The steps for which each obstacle is the one ahead, and then those after the last.
        self._spans = np.empty(count + 1, int)
        self._spans[0], self._spans[1:-1], self._spans[-1] = lasts[0] + 1, lasts[1:] - lasts[:-1], RUN_OUT
        self._senses: dict[int, Floats] = {}

    def _shape_others(self, level: DinoLevel, low: Ints, rng: np.random.Generator) -> None:
        """Give their measures to all that are not cacti."""
        _first, _last, tops, widths, bottoms, kinds, rolls, fruits = self.table
        here = (kinds >= DESERT.kinds).nonzero()[0]
        least, choices = _RANGES.take(kinds[here], 2)
        height, width, bottom, fruit, span = least + (rng.random(least.shape) * choices).astype(int)
        bottoms[here], fruits[here] = bottom, fruit
        tops[here] = bottom + np.where(height < 0, low[here], height)
        width = np.where(width < 0, widths[here], width)
        widths[here] = np.where(span, span * self.physics.stretch * self.speed - FEET, width)
        rolls[here] = _ROLLS[kinds[here]] * rng.integers(*level.roll, len(here), endpoint=True)

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        return list(map(Obstacle._make, self.table.T.tolist()))

    @cached_property
    def outlines(self) -> list[tuple[int, int, float, float]]:
        """Each obstacle's first step, last step, bottom and top."""
        firsts, lasts = self.table[: LAST + 1].tolist()
        tops, _widths, bottoms = self.table[TOP : BOTTOM + 1].astype(float).tolist()
        return list(zip(firsts, lasts, bottoms, tops, strict=True))

    @cached_property
    def has_fruit(self) -> bool:
        return bool(np.count_nonzero(self.table[FRUIT]))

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
    def choosing_steps(self) -> Ints:
        """Those at which a living dino can be on the ground. Over a cactus and just behind it, none is."""
        can_choose, falls = np.ones(self.length, bool), self.physics.falls
        for first, last, bottom, top in self.outlines:
            if top and bottom < DUCKED:
                can_choose[first : last + falls[int(top)]] = False
        return np.flatnonzero(can_choose)

    @cached_property
    def choosing_views(self) -> Ints:
        """The `choosing_steps`, numbered so that those in a row at which a dino senses the same are one."""
        senses = self.senses(self.world.senses).T.take(self.choosing_steps, 1)
        return np.concatenate([[0], (senses[:, 1:] != senses[:, :-1]).any(axis=0).cumsum()])

    @cached_property
    def no_need_to_duck(self) -> Flags:
        """For each step, whether the obstacle ahead can be passed upright."""
        return np.concatenate([self.needs != DUCKING, [True]]).repeat(self._spans)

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
        measures[senses.DISTANCE], measures[senses.HEIGHT], measures[senses.WIDTH] = (
            first,
            heights[:-1],
            width,
        )
        measures[senses.SPEED], measures[senses.GAP] = self.speed, table[FIRST, 1:] - last
        measures[senses.NEXT_HEIGHT], measures[senses.BOTTOM] = heights[1:], bottom
        if count > senses.CREVASSE:
            measures[senses.CREVASSE] = (last - first) * _IS_CREVASSE[kind]
            measures[senses.ROLL], measures[senses.FRUIT] = roll, fruit
            measures[senses.LIGHTNESS] = 100 * (self.physics.stretch - 1)
        distances = measures[senses.DISTANCE].repeat(self._spans)
        distances -= np.arange(len(distances), dtype=np.float32)
        if np.count_nonzero(roll):
            # The dino sees how far away a thing is. What rolls toward it arrives sooner than that.
            distances *= (1 + roll / 100).repeat(self._spans)
        rows = senses.scaled(measures[:count].T).T.repeat(self._spans, axis=1)
        rows[senses.DISTANCE] = senses.scaled(distances[:, None])[:, 0]
        return rows.T
