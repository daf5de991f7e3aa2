"""Finding one or two columns from which the answer simply follows."""

from collections.abc import Generator, Iterator
from itertools import combinations

import numpy as np

from game.rooms.lab.model.dataset import Split
from nn.arrays import Floats

_ROWS, _FEWEST_ROWS, _FEWEST_FOR_PAIRS, _PAIRED, _MOST_NUMBERS_PAIRED = 1500, 16, 40, 12, 200
# The share of guessing's mistakes, or of the variance, that may be left.
_WRONG, _UNEXPLAINED = 0.015, 0.001

_Finding = Generator[None, None, tuple[int, ...]]


def _mistakes(values: Floats, labels: Floats, is_ordered: bool) -> float:
    """Of looking the class up by the value or, for numbers, of one cut between each two classes."""
    codes = np.unique(values, return_inverse=True)[1]
    classes = int(labels.max()) + 1
    counts = np.bincount(codes * classes + labels.astype(np.intp), minlength=(codes.max() + 1) * classes)
    counts = counts.reshape(-1, classes)
    mixed = len(labels) - counts.max(axis=1).sum()
    # A value that stands once proves nothing, and one that stands twice little.
    unproven: float = int(np.count_nonzero(counts.sum(axis=1) == 1)) + len(labels) * (
        4 * len(counts) > len(labels)
    )
    if is_ordered:
        cuts = int(np.count_nonzero(np.diff(counts.argmax(axis=1))))
        unproven = min(unproven, max(cuts + 1 - int(np.count_nonzero(counts.sum(axis=0))), 0) / 2)
    return float(mixed + unproven)


def _for_classes(given: Floats, labels: Floats, ordered: list[bool]) -> _Finding:
    guessing = len(labels) - np.bincount(labels.astype(np.intp)).max()
    if guessing < 5:
        return ()
    mistakes = []
    for values, is_ordered in zip(given.T, ordered, strict=True):
        yield
        mistakes.append(_mistakes(values, labels, is_ordered))
    if min(mistakes) <= _WRONG * guessing:
        return (int(np.argmin(mistakes)),)
    if len(ordered) < 3 or len(labels) < _FEWEST_FOR_PAIRS or guessing < 12:
        return ()
    for one, other in combinations(sorted(np.argsort(mistakes)[:_PAIRED].tolist()), 2):
        yield
        a, b = given[:, one], given[:, other]
        both = np.unique(a, return_inverse=True)[1] * len(a) + np.unique(b, return_inverse=True)[1]
        tried = [
            (both.astype(float), False),
            *([(a + b, True), (a - b, True)] if ordered[one] and ordered[other] else []),
        ]
        if any(_mistakes(values, labels, is_ordered) <= _WRONG * guessing for values, is_ordered in tried):
            return one, other
    return ()


def _standard(columns: Floats) -> Floats:
    centred = columns - columns.mean(axis=0)
    standard: Floats = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300)
    return standard


def _forms(given: Floats, wanted: Floats) -> Iterator[tuple[Floats, Floats]]:
    """As they are, and as logarithms, in which a product is a sum."""
    yield _standard(given), _standard(wanted)
    if (wanted > 0).all():
        yield _standard(np.log(np.where((given > 0).all(axis=0), given, 1))), _standard(np.log(wanted))


def _for_numbers(given: Floats, wanted: Floats, ordered: list[bool]) -> _Finding:
    if not np.ptp(wanted):
        return ()
    target = _standard(wanted)
    for index, values in enumerate(given.T):
        yield
        codes = np.unique(values, return_inverse=True)[1]
        means = np.bincount(codes, target) / np.bincount(codes)
        steps, left = np.diff(means), np.square(target - means[codes]).sum()
        # Either a few values fix the answer, or it rises or falls with them without fail.
        follows = ordered[index] and ((steps >= 0).all() or (steps <= 0).all())
        is_straight = ordered[index] and 1 - (_standard(values) @ target) ** 2 < _UNEXPLAINED
        if is_straight or (left < _UNEXPLAINED / 10 and (follows or 4 * len(means) <= len(codes))):
            return (index,)
    numbers = np.flatnonzero(ordered)[:_MOST_NUMBERS_PAIRED]
    if len(ordered) < 3 or len(numbers) < 2:
        return ()
    for columns, target in _forms(given[:, numbers], wanted):
        yield
        between, own = columns.T @ columns, columns.T @ target
        shared = own[:, None] ** 2 + own**2 - 2 * own[:, None] * own * between
        explained = np.triu(np.where(between**2 < 1 - 1e-9, shared, 0) / np.maximum(1 - between**2, 1e-9), 1)
        if explained.max() > 1 - _UNEXPLAINED:
            return tuple(int(numbers[at]) for at in np.unravel_index(explained.argmax(), explained.shape))
    return ()


def giveaway(split: Split) -> _Finding:
    """Places among the input fields. It is never all of them: then the answer is meant to follow."""
    data, rows = split.data, split.sample(_ROWS)
    if len(data.inputs) < 2 or len(rows) < _FEWEST_ROWS:
        return ()
    # A filled gap would hide a sum that otherwise holds.
    whole = rows[~np.isnan(data.given[split.order[rows]]).any(axis=1)]
    rows = whole if len(whole) >= max(_FEWEST_ROWS, len(rows) / 2) else rows
    given, ordered = split.given[rows], [not field.categories for field in data.inputs]
    for wanted in split.wanted[rows].T[:4]:
        if found := (yield from (_for_classes if data.classifies else _for_numbers)(given, wanted, ordered)):
            return found
    return ()
