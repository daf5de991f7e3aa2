"""Guess first: a mystery dot appears, the child picks its colour, and then the network shows its own."""

import numpy as np

from game.rooms.playground.model.playground import Playground
from game.scheduler import STEPS_PER_SECOND

_CANDIDATES = 200
# A mystery dot keeps its distance from the dots, but not so much that there is nothing to go on.
_NEAREST, _FURTHEST = 0.1, 0.5
_LONGEST_THOUGHT = 3 * STEPS_PER_SECOND


def answer_at(model: Playground, place: tuple[float, float]) -> int:
    sums = model.learner.probe(place).sums[-1][:, 0]
    return int(sums[0] > 0 if len(sums) == 1 else sums.argmax())


class Mystery:
    """The network learns out of sight meanwhile, and answers once it has finished or had a few seconds."""

    def __init__(self, model: Playground, rng: np.random.Generator) -> None:
        if not model.running:
            model.start()
        self._model, self.dots = model, model.dots
        places = rng.uniform(-0.85, 0.85, (_CANDIDATES, 2))
        gaps = np.linalg.norm(places[:, None] - self.dots.places[:: len(self.dots) // 500 + 1], axis=2).min(
            axis=1
        )
        fitting = np.flatnonzero((gaps > _NEAREST) & (gaps < _FURTHEST))
        x, y = places[fitting[0] if len(fitting) else gaps.argmax()].tolist()
        self.place = x, y
        self.guess: int | None = None
        self.answer: int | None = None
        self._steps = 0

    def tick(self) -> None:
        self._steps += 1
        is_ready = self._model.learner.is_solved or self._steps > _LONGEST_THOUGHT
        if self.guess is not None and self.answer is None and is_ready:
            self.answer = answer_at(self._model, self.place)
