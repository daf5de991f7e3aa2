"""What came out of an experiment, from its networks' real numbers, and whether that bears its claim out.

Each margin is one that can be seen on screen, and not merely measured.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from game.common.model.landscape import mean_losses
from game.common.model.plane.learner import Learner
from game.common.model.plane.measures import corners, gradient_sizes, some_rows
from game.text.language import _
from game.text.numbers import fixed, percent, plain, whole

SIDE_NAMES = "ABC"
Learners = Sequence[Learner]


class Finding(NamedTuple):
    """The `numbers` are true of any run. The `moral` is told only if it `holds`."""

    numbers: str
    moral: str = ""
    holds: bool = True


def right(learner: Learner) -> float:
    return learner.score().right / learner.score().total


def tested(learner: Learner) -> float:
    return learner.score().test_right / max(learner.score().test_total, 1)


def _by_side(words: str, shares: Sequence[float], **others: str) -> str:
    return words.format(**dict(zip("abc", map(percent, shares), strict=False)), **others)


def scores(learners: Learners) -> Finding:
    """For an experiment that names no finding of its own."""
    shares = [percent(right(learner)) for learner in learners]
    if 1 < len(shares) <= len(SIDE_NAMES):
        shares = [f"{side} {share}" for side, share in zip(SIDE_NAMES, shares, strict=False)]
    return Finding(_("Dots right: {shares}.").format(shares=", ".join(shares)))


def _learning(learners: Learners) -> Finding:
    (learner,) = learners
    first, last = learner.history.items[0].loss, learner.score().loss
    words = _("The loss fell from {first} to {last}, and {a} of the dots are right.")
    return Finding(
        _by_side(words, [right(learner)], first=fixed(first), last=fixed(last)),
        _("Nobody told it about circles. It only nudged its numbers."),
        last < first / 5 and right(learner) >= 0.99,
    )


def _corners(learners: Learners) -> Finding:
    shares, (_line, pieces, curve) = list(map(right, learners)), [len(corners(each)) for each in learners]
    words = _("A gets {a} right, B {b} and C {c}. Sharp corners in B's outline: {pieces}. In C's: {curve}.")
    return Finding(
        _by_side(words, shares, pieces=whole(pieces), curve=whole(curve)),
        _("Without a bend there is only a straight line."),
        shares[0] < 0.8 and min(shares[1:]) >= 0.97 and pieces >= 3 and not curve,
    )


def _starving(learners: Learners) -> Finding:
    def first_push(learner: Learner) -> float:
        network = learner.network.copy()
        network.parameters[:] = learner.history.items[0].checkpoint.parameters
        return gradient_sizes(learner, network)[0]

    shares, (weak, strong) = list(map(right, learners)), map(first_push, learners)
    words = _("At the start, B's first layer got {times} times the gradient of A's. A gets {a} right, B {b}.")
    return Finding(
        _by_side(words, shares, times=plain(strong / max(weak, 1e-12), 2)),
        _("A layer that hardly hears of the error hardly learns."),
        weak < strong / 20 and shares[1] > 0.95 and shares[1] - shares[0] >= 0.2,
    )


def _depth(learners: Learners) -> Finding:
    shares, (wide, deep) = list(map(right, learners)), [len(each.network.parameters) for each in learners]
    words = _("A gets {a} right with {wide} parameters. B gets {b} right with {deep}.")
    return Finding(
        _by_side(words, shares, wide=whole(wide), deep=whole(deep)),
        _("On these rings, a second layer is worth more than a wider first one."),
        shares[1] - shares[0] >= 0.1,
    )


def _luck(learners: Learners) -> Finding:
    shares = sorted(map(right, learners))
    words = _("Starts that got every dot right: {solved} of {count}. The worst is stuck at {a}.")
    return Finding(
        _by_side(words, shares[:1], solved=whole(shares.count(1)), count=whole(len(shares))),
        _("Only the starting weights differed. Some valleys are worse than others."),
        shares[-1] == 1 and shares[0] <= 0.85,
    )


def _ridges(learners: Learners) -> Finding:
    along, rows = np.linspace(0, 1, 21, dtype=np.float32)[:, None], some_rows(learners[0], 100)
    pairs = combinations([learner.network.parameters for learner in learners], 2)
    ridge = min(mean_losses(learners[0].network, a + along * (b - a), *rows).max() for a, b in pairs)
    floor = max(learner.score().loss for learner in learners)
    words = _(
        "No loss ends above {floor}. On the straight way between any two, it climbs to {ridge} or more."
    )
    return Finding(
        words.format(floor=plain(floor, 2), ridge=fixed(ridge)),
        _("They sit in three different valleys."),
        ridge > 2 * floor and ridge > floor + 0.1,
    )


def _rates(learners: Learners) -> Finding:
    low, good, high = shares = list(map(right, learners))
    has_leapt = learners[2].blown_up or learners[2].history.table()[1].max() > 1
    return Finding(
        _by_side(_("After the same number of steps, A gets {a} right, B {b} and C {c}."), shares),
        _("A is still on its way, and C leaps past the valley."),
        good >= 0.99 and good - max(low, high) >= 0.15 and has_leapt,
    )


def _fit(learners: Learners) -> Finding:
    small, middle, large = shares = list(map(tested, learners))
    words = _("In the test, A gets {a}, B {b} and C {c}. In practice C had {practice}.")
    return Finding(
        _by_side(words, shares, practice=percent(right(learners[2]))),
        _("A underfits and C overfits. The simplest one that fits wins."),
        middle - small >= 0.15 and middle - large >= 0.08 and right(learners[2]) >= right(learners[1]) + 0.08,
    )


def _penalty(learners: Learners) -> Finding:
    (free, held), shares = map(right, learners), list(map(tested, learners))
    words = _("In practice, A gets {free} and B {held}. In the test, A gets {a} and B {b}.")
    return Finding(
        _by_side(words, shares, free=percent(free), held=percent(held)),
        _("B lets the stray dots go, and wins where it counts."),
        free - held >= 0.08 and shares[1] - shares[0] >= 0.08,
    )


def _xor(learners: Learners) -> Finding:
    shares = list(map(right, learners))
    return Finding(
        _by_side(_("With no hidden neuron it gets {a} right, with one {b}, and with several {c}."), shares),
        _("No straight line parts the corners, however long it trains."),
        max(shares[:2]) <= 0.8 and shares[2] >= 0.99,
    )


class Judge(NamedTuple):
    """`sides` is how many networks it speaks of. None is any number."""

    find: Callable[[Learners], Finding]
    sides: int | None


FINDINGS = {
    "scores": Judge(scores, None),
    "learning": Judge(_learning, 1),
    "corners": Judge(_corners, 3),
    "starving": Judge(_starving, 2),
    "depth": Judge(_depth, 2),
    "luck": Judge(_luck, None),
    "ridges": Judge(_ridges, 3),
    "rates": Judge(_rates, 3),
    "fit": Judge(_fit, 3),
    "penalty": Judge(_penalty, 2),
    "xor": Judge(_xor, 3),
}
