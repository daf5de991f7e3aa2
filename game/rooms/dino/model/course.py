"""A row of cacti, and what a dino senses at each step along it. All who run a course keep abreast."""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from game.rooms.dino.model import senses
from game.rooms.dino.model.levels import SPEED_SPREAD, TALL, DinoLevel
from game.rooms.dino.model.physics import FEET, HIGH, SHORT, leads
from nn.arrays import Floats

RUN_UP, RUN_OUT = 60, 45
_FAR = 1000


class Cactus(NamedTuple):
    """The feet are over it from step `first` to step `last`."""

    first: int
    last: int
    height: int
    width: int


@cache
def _middle_lead(height: int, crossing: int) -> int:
    window = leads(height >= TALL, height, crossing)
    return window[len(window) // 2]


class Course:
    """Jumps taken in the middle of their windows chain, so every course can be cleared."""

    def __init__(
        self,
        level: DinoLevel,
        count: int,
        rng: np.random.Generator,
        run_up: int = RUN_UP,
        steady: bool = False,
    ) -> None:
        self.speed = level.speed * (1 if steady else 1 + rng.uniform(-SPEED_SPREAD, SPEED_SPREAD))
        tall, low, widths, slacks = (
            rng.integers(*pair, count, endpoint=True)
            for pair in (level.tall, level.low, level.width, level.slack)
        )
        heights = np.where(rng.random(count) < level.tall_share, tall, low)
        overs = ((widths + FEET) // self.speed).astype(int)
        flights = np.where(heights >= TALL, len(HIGH), len(SHORT)) - 1 + slacks
        take_offs = run_up + rng.integers(20) + flights.cumsum() - flights
        firsts = take_offs + list(map(_middle_lead, heights.tolist(), overs.tolist()))
        # A row each for first, last, height and width.
        self.table = np.array([firsts, firsts + overs, heights, widths])
        self.length = int(self.table[1, -1]) + RUN_OUT
        # The steps for which each cactus is the one ahead, and then those after the last.
        self._spans = np.diff(self.table[1], prepend=-1, append=self.length)
        self.senses = self._sense()

    @cached_property
    def cacti(self) -> list[Cactus]:
        return list(map(Cactus._make, self.table.T.tolist()))

    @cached_property
    def passed(self) -> list[int]:
        """For each step, how many cacti lie behind."""
        counts: list[int] = np.arange(len(self._spans)).repeat(self._spans).tolist()
        return counts

    @cached_property
    def walls(self) -> list[int]:
        """For each step, how high the feet must be."""
        heights = [0] * (self.length + 1)
        for first, last, height, _width in self.cacti:
            heights[first : last + 1] = [height] * (last + 1 - first)
        return heights

    def _sense(self) -> Floats:
        # After the last cactus the dino sees more like it, far away, so it meets nothing unheard of.
        far = self.table[:, -1:] + [[_FAR, 2 * _FAR], [_FAR, 2 * _FAR], [0, 0], [0, 0]]
        first, last, height, width = np.hstack([self.table, far])
        speeds, gaps = np.full(len(self._spans), self.speed), first[1:] - last[:-1]
        measures = np.array([first[:-1], height[:-1], width[:-1], speeds, gaps, height[1:]], np.float32)
        measures = measures.repeat(self._spans, axis=1)
        measures[senses.DISTANCE] -= np.arange(self.length + 1)
        return senses.scaled(measures.T)
