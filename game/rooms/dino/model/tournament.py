"""Ranking dinos on the same courses."""

from collections.abc import Mapping
from typing import NamedTuple

from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.exam import exam_scores
from game.rooms.dino.model.levels import levels_of

COURSES_A_LEVEL = 5


class Standing(NamedTuple):
    """Totals over all courses. Dinos with equal totals share a `rank`."""

    rank: int
    name: str
    cleared: int
    fruit: int
    passed: int


def standings(dinos: Mapping[str, Dino], world: str, seed: int) -> list[Standing]:
    """Every level counts, so that beginners are told apart as well as masters."""
    totals = {}
    for name, dino in dinos.items():
        scores = [
            score
            for number, level in enumerate(levels_of(world))
            for score in exam_scores(dino.brain, dino.mask, level, COURSES_A_LEVEL, seed + number)
        ]
        totals[name] = tuple(map(sum, zip(*scores, strict=True)))
    return sorted(
        Standing(1 + sum(other > total for other in totals.values()), name, *total)
        for name, total in totals.items()
    )
