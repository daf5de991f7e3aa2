"""A look at how a network is doing on its examples and its tests, taken a slice at a time."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from game.rooms.doodles.model.background import between_frames
from game.rooms.doodles.model.classifier import Classifier, in_slices
from game.rooms.doodles.model.drawing import Doodle, DoodleKind, rows_of
from nn import Convolution, Network, as_maps
from nn.arrays import Floats, Ints

_MOST_EXAMPLES = 60


class Answers(NamedTuple):
    """`kinds` and `given` are kinds' numbers: what each drawing is, and what the network takes it for."""

    drawings: list[Doodle]
    kinds: Ints
    given: Ints
    loss: float

    @property
    def right(self) -> int:
        return int(np.count_nonzero(self.kinds == self.given))

    @property
    def accuracy(self) -> float | None:
        return self.right / len(self.drawings) if self.drawings else None


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`places` are the examples' on the map. For each layer of filters, `peaks` holds each filter's largest
    sum in each example, and `spots` where that lies."""

    version: int
    updates: int
    has_answers: bool
    examples: Answers
    tests: Answers
    peaks: list[Floats]
    spots: list[Ints]
    places: Floats
    middle: Floats
    directions: Floats

    def place_of(self, code: Floats, chances: Floats) -> Floats:
        return _on_map((code - self.middle) @ self.directions, chances)


def _on_map(spread: Floats, chances: Floats) -> Floats:
    """Each kind has a corner, which pulls by the chance that the network gives to that kind."""
    turns = np.linspace(np.pi, 3 * np.pi, chances.shape[-1], endpoint=False)
    places: Floats = spread * min(0.55, 1.6 / len(turns)) + chances @ np.c_[np.cos(turns), np.sin(turns)]
    return places


def mixed(groups: Sequence[Sequence[Doodle]], kinds: Sequence[DoodleKind]) -> list[tuple[Doodle, int]]:
    """One of each kind in turn."""
    labelled = ([(d, kind.number) for d in group] for group, kind in zip(groups, kinds, strict=True))
    return list(filter(None, chain.from_iterable(zip_longest(*labelled))))


class _Outputs(NamedTuple):
    answers: Answers
    codes: Floats
    chances: Floats
    peaks: list[Floats]
    spots: list[Ints]


def _run_through(
    network: Network, numbers: list[int], pairs: list[tuple[Doodle, int]], with_filters: bool
) -> Generator[None, None, _Outputs]:
    drawings, count = [drawing for drawing, _number in pairs], len(pairs)
    layers = [
        (k, each) for k, each in enumerate(network.layers) if with_filters and isinstance(each, Convolution)
    ]
    codes, chances = np.zeros((count, network.sizes[-2])), np.zeros((count, network.sizes[-1]))
    peaks: list[Floats] = [np.zeros((layer.after.channels, count)) for _k, layer in layers]
    spots: list[Ints] = [np.zeros(each.shape, np.intp) for each in peaks]
    for run, part in in_slices(network, rows_of(drawings)):
        used = part.stop - part.start
        codes[part], chances[part] = run.values[-2].T[:used], run.outputs.T[:used]
        for (k, layer), peak, spot in zip(layers, peaks, spots, strict=True):
            sums = (
                as_maps(run.sums[k], layer.after)[..., :used]
                .transpose(0, 3, 1, 2)
                .reshape(len(peak), used, -1)
            )
            peak[:, part], spot[:, part] = sums.max(axis=2), sums.argmax(axis=2)
        yield
    kinds = np.array([number for _drawing, number in pairs], np.intp)
    outputs = np.array([numbers.index(number) for number in kinds.tolist()], np.intp)
    loss = -np.log(chances[np.arange(count), outputs] + 1e-9).mean() if count else np.nan
    given = np.array([*numbers, -1, -1])[chances.argmax(axis=1)]
    return _Outputs(Answers(drawings, kinds, given, float(loss)), codes, chances, peaks, spots)


def answers_for(classifier: Classifier, groups: Sequence[Sequence[Doodle]]) -> Generator[None, None, Answers]:
    """For a group of drawings from each of its kinds."""
    return (
        yield from _run_through(
            classifier.network, classifier.numbers, mixed(groups, classifier.kinds), False
        )
    ).answers


def evaluate(classifier: Classifier, before: Evaluation | None = None) -> Generator[None, None, Evaluation]:
    """Of the latest examples, and all tests. There must be an example."""
    when = classifier.version, classifier.updates, classifier.has_answers
    work = _evaluate(classifier.network.copy(), classifier.kinds, when, before)
    # While new eyes learn, their training needs most of the time between frames.
    return between_frames(work, 5 if classifier.is_done else 3 if classifier.eyes == "practised" else 1)


def _evaluate(
    network: Network, kinds: Sequence[DoodleKind], when: tuple[int, int, bool], before: Evaluation | None
) -> Generator[None, None, Evaluation]:
    numbers = [kind.number for kind in kinds]
    latest = mixed([kind.examples[-max(_MOST_EXAMPLES // len(kinds), 1) :] for kind in kinds], kinds)
    seen = yield from _run_through(network, numbers, latest, True)
    tests = yield from _run_through(network, numbers, mixed([kind.tests for kind in kinds], kinds), False)
    middle = seen.codes.mean(axis=0)
    # The two directions in which drawings of one kind differ most, so that they never lie on one spot. They
    # are turned so that the map does not jump.
    alike = seen.answers.kinds[:, None] == seen.answers.kinds
    differences = seen.codes - 0.9 * (alike / alike.sum(axis=1, keepdims=True)) @ seen.codes - 0.1 * middle
    directions = np.zeros((len(middle), 2))
    found = np.linalg.svd(differences, full_matrices=False).Vh[:2].T
    directions[:, : found.shape[1]] = found
    if before and before.directions.shape == directions.shape:
        left, _sizes, right = np.linalg.svd(directions.T @ before.directions)
        directions = directions @ left @ right
    directions /= max(float(np.abs((seen.codes - middle) @ directions).max()), 1e-3)
    places = _on_map((seen.codes - middle) @ directions, seen.chances)
    return Evaluation(*when, seen.answers, tests.answers, seen.peaks, seen.spots, places, middle, directions)
