"""What a network makes of one drawing, and which parts of the drawing decided that."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from game.rooms.doodles.model.classifier import Classifier, in_slices
from game.rooms.doodles.model.drawing import Doodle, DoodleKind, rows_of
from game.rooms.doodles.model.networks import CODE_LENGTH, practised_eyes
from game.rooms.doodles.model.preprocessing import SIDE
from nn import Pass
from nn.arrays import Floats

# A drawing is unfamiliar if the cosine between its code and every example's is below this.
_FAMILIAR, _SURE = 0.4, 0.6
# Parts of this many pixels a side are covered, this many pixels apart.
COVER, _STRIDE = 8, 3


@dataclass(frozen=True, eq=False)
class Guess:
    """`chances` are by the kinds' numbers, and `ranked` has the likeliest kind first."""

    chances: dict[int, float]
    ranked: list[DoodleKind]
    likeness: float

    @property
    def best(self) -> DoodleKind:
        return self.ranked[0]

    @property
    def confidence(self) -> float:
        return self.chances[self.best.number]

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE

    @property
    def is_unfamiliar(self) -> bool:
        return self.likeness < _FAMILIAR

    @property
    def is_clear(self) -> bool:
        return self.is_sure and not self.is_unfamiliar


class Guesser:
    """Asks a classifier about one drawing at a time. `run` keeps every value on the way."""

    def __init__(self, classifier: Classifier) -> None:
        self.classifier, self.run = classifier, Pass(classifier.network, 1)
        self._eyes = None if classifier.eyes == "practised" else Pass(practised_eyes(), 1)

    def read(self, row: Floats) -> Guess:
        classifier, chances = self.classifier, self.run.forward(row)[:, 0].tolist()
        # Eyes that know only these kinds see everything as one of them, so the practised ones are asked.
        code = self._eyes.forward(row) if self._eyes else self.run.values[-2]
        likeness = float((classifier.familiar @ code).max()) / CODE_LENGTH if len(classifier.familiar) else 1
        by_number = dict(zip(classifier.numbers, chances, strict=False))
        return Guess(by_number, sorted(classifier.kinds, key=lambda kind: -by_number[kind.number]), likeness)


def covered(row: Floats, top: int, left: int) -> Floats:
    picture = row.reshape(SIDE, SIDE).copy()
    picture[max(top, 0) : top + COVER, max(left, 0) : left + COVER] = 0
    return picture.reshape(row.shape)


def find_clues(classifier: Classifier, drawing: Doodle) -> Generator[None, None, Floats]:
    """For each pixel, from 0 to 1: how much of its lead the answer loses when that part is covered."""
    row, corners = rows_of([drawing])[0], range(0, SIDE - COVER + 1, _STRIDE)
    picture = row.reshape(SIDE, SIDE)
    places = [(y, x) for y in corners for x in corners if picture[y : y + COVER, x : x + COVER].any()]
    rows = np.array([row, *(covered(row, *place) for place in places)])
    sums = np.zeros((len(rows), classifier.network.sizes[-1]))
    for run, part in in_slices(classifier.network, rows):
        sums[part] = run.sums[-1].T[: part.stop - part.start]
        yield
    winner = int(sums[0].argmax())
    leads = sums[:, winner] - np.logaddexp.reduce(np.delete(sums, winner, axis=1), axis=1)
    total, count = np.zeros((2, SIDE, SIDE))
    for (y, x), loss in zip(places, leads[0] - leads[1:], strict=True):
        total[y : y + COVER, x : x + COVER] += loss
        count[y : y + COVER, x : x + COVER] += 1
    clues: Floats = (total / np.maximum(count, 1) * picture).clip(0)
    return clues / max(float(clues.max()), 1e-9)
