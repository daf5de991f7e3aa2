"""A row of cacti, and what a dino senses at each step along it. All who run a course keep abreast."""

from typing import NamedTuple

import numpy as np

from game.dino import senses
from game.dino.levels import SPEED_SPREAD, TALL, DinoLevel, crossing
from game.dino.physics import HIGH, SHORT, leads

RUN_UP, RUN_OUT = 60, 45


class Cactus(NamedTuple):
    """The feet are over it from step `first` to step `last`."""

    first: int
    last: int
    height: int
    width: int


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
        self.cacti: list[Cactus] = []
        take_off = run_up + int(rng.integers(20))
        for height, width, slack in zip(heights.tolist(), widths.tolist(), slacks.tolist(), strict=True):
            over = crossing(width, self.speed)
            window = leads(height >= TALL, height, over)
            first = take_off + window[len(window) // 2]
            self.cacti.append(Cactus(first, first + over, height, width))
            take_off += len(HIGH if height >= TALL else SHORT) - 1 + slack
        self.length = self.cacti[-1].last + RUN_OUT
        self._survey()

    def _survey(self) -> None:
        # After the last cactus there is open desert: one of no height, far away.
        beyond = Cactus(self.length + 1000, self.length + 1000, 0, 0)
        first, last, height, width = np.array([*self.cacti, beyond, beyond]).T
        steps = np.arange(self.length + 1)
        ahead = np.searchsorted(last, steps)
        # For each step: how many cacti lie behind, and how high the feet must be.
        self.passed: list[int] = ahead.tolist()
        self.walls: list[int] = np.where(steps >= first[ahead], height[ahead], 0).tolist()
        # The senses keep the last cactus's looks, so that a brain meets nothing it has never seen.
        height[-2:], width[-2:] = height[-3], width[-3]
        gaps = np.abs(first[1:] - last[:-1])
        measures = np.column_stack(
            [first[:-1], height[:-1], width[:-1], gaps * 0 + self.speed, gaps, height[1:]]
        )
        measures[-1, senses.GAP] = senses.SENSES[senses.GAP].most
        measures = measures.astype(np.float32).take(ahead, axis=0)
        measures[:, senses.DISTANCE] -= steps
        self.senses = senses.scaled(measures)
