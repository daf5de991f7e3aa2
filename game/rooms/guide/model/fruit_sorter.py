"""A fruit sorter that has seen many apples and hardly any pears.

A fruit is a place on the plane: across is its shape, from round to long, and up is its colour.
"""

import numpy as np

from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import Learner
from game.common.model.plane.settings import Architecture, Tuning
from game.errors import UserError
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import percent, whole
from nn import Predictor
from nn.arrays import Floats, Ints

APPLE, PEAR = 0, 1
HANDFUL, MOST_EXAMPLES = 10, 500
# The test is as lopsided as the examples, as it is when both come from the same crate.
_EXAMPLES, _TESTS = (100, 2), (4900, 100)
_STEPS, GOOD_ENOUGH = 160, 0.9


def labels_of(places: Floats) -> Ints:
    """Class 0 is good to eat: an apple when it is red, and a pear when it is yellow."""
    shape, colour = places.T
    return np.asarray(np.where(shape < 0, colour < 0.2, (colour < -0.55) | (colour > 0.2)), np.intp)


def _pick(kind: int, count: int, rng: np.random.Generator) -> Floats:
    """The colours of a handful spread from green to red."""
    colours = (np.arange(count) + rng.random(count)) / count if count >= HANDFUL else rng.random(count)
    shapes = rng.uniform(0.12, 0.92, count) * (1 if kind == PEAR else -1)
    return np.column_stack([shapes, (colours * 2 - 1) * 0.94]).astype(np.float32)


class FruitSorter:
    """`right` has the share of the test's apples and of its pears that it sorts well."""

    def __init__(self, seed: int) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._tests = np.vstack([_pick(kind, count, rng) for kind, count in enumerate(_TESTS)])
        places = np.vstack([_pick(kind, count, rng) for kind, count in enumerate(_EXAMPLES)])
        self._seed = seed
        self._learn(places)
        self.job = Job(self.step, lambda: 100 * self.is_learning)
        # The pears' score before the reader did anything.
        self.at_first: float | None = None
        self._test()

    def _learn(self, places: Floats) -> None:
        """Always from the same first weights, so that only the examples make the difference. A network that
        went on from where it was would often be stuck on a plateau."""
        dots = Dots(places, labels_of(places), np.zeros(len(places), bool))
        self.learner = Learner(
            Architecture((12, 12)), Tuning(penalty="l2", strength=1e-4), dots, (self._seed, 1)
        )
        self._predictor, self._steps_left = Predictor(self.learner.network), _STEPS

    @property
    def is_learning(self) -> bool:
        return self._steps_left > 0

    @property
    def counts(self) -> tuple[int, int]:
        pears = int(np.count_nonzero(self.learner.dots.places[:, 0] >= 0))
        return len(self.learner.dots) - pears, pears

    def step(self) -> None:
        self.learner.step()
        self._steps_left -= 1
        if self._steps_left % 20 == 0:
            self._test()
        if not self.is_learning and self.counts == _EXAMPLES:
            self.at_first = self.right[PEAR]

    def _test(self) -> None:
        is_right = self._predictor(self._tests).winners() == labels_of(self._tests)
        self.overall = float(is_right.mean())
        self.right = tuple(float(part.mean()) for part in np.split(is_right, _TESTS[:1]))

    def add(self, places: Floats) -> None:
        old = self.learner.dots.places
        if len(old) + len(places) > MOST_EXAMPLES:
            raise UserError(_("The basket is full: it holds {most} examples.").format(most=MOST_EXAMPLES))
        self._learn(np.vstack([old, places]).astype(np.float32))

    def add_handful(self, kind: int) -> None:
        self.add(_pick(kind, HANDFUL, self._rng))

    @property
    def is_fair(self) -> bool:
        return min(self.right) >= GOOD_ENOUGH

    def outcome(self) -> str:
        if self.is_learning:
            return _("Compare the score for all fruit with the score for pears alone.")
        apples, pears = self.counts
        numbers = _("All fruit: {all} right. Pears: {pears}.").format(
            all=percent(self.overall), pears=percent(self.right[PEAR])
        )
        if self.is_fair:
            moral = _("With {count} pears among the examples, it works for both.").format(count=whole(pears))
        elif self.right[APPLE] < self.right[PEAR]:
            moral = _("Now it is the apples that need more examples.")
        elif pears > _EXAMPLES[PEAR]:
            moral = _("It has seen {count} pears now. Add more, most of all where it is still wrong.").format(
                count=whole(pears)
            )
        elif apples > _EXAMPLES[APPLE]:
            moral = _("More apples teach it nothing about pears. Which examples are missing?")
        else:
            moral = _("Pears are so rare that their mistakes hardly show in the total. Can you mend it?")
        if pears > _EXAMPLES[PEAR] and self.at_first is not None:
            numbers += " " + _("Before, it was {pears}.").format(pears=percent(self.at_first))
        return f"{numbers}\n{moral}"
