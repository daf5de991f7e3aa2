"""The dots on the canvas. A `Dots` never changes, so undo just keeps the old one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from game.common.model.plane.patterns import Pattern
from game.common.model.plane.settings import Sampling
from nn.arrays import Flags, Floats, Ints

# Streams of random numbers, seeded apart from each other and from the weights.
_PATTERN, _SPLIT, _STRAYS = 1, 2, 3
_ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True, eq=False)
class Dots:
    places: Floats = field(default_factory=lambda: np.zeros((0, 2), np.float32))
    labels: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    is_test: Flags = field(default_factory=lambda: np.zeros(0, bool))

    @classmethod
    def of_pattern(cls, pattern: Pattern, sampling: Sampling, seed: int) -> "Dots":
        places, labels = pattern.dots(
            sampling.count, sampling.noise, np.random.default_rng((seed, 0, _PATTERN))
        )
        return cls(places, labels, np.zeros(len(labels), bool)).held_out(sampling.test_share, seed)

    def __len__(self) -> int:
        return len(self.labels)

    def plus(self, places: Floats, label: int) -> "Dots":
        """Dots placed by hand are always learned from."""
        return Dots(
            np.concatenate([self.places, places.astype(np.float32)]),
            np.concatenate([self.labels, np.full(len(places), label)]),
            np.concatenate([self.is_test, np.zeros(len(places), bool)]),
        )

    def thinned(self, most: int) -> "Dots":
        """Every so many of them, for a small picture."""
        return self.only(np.arange(len(self)) % (len(self) // most + 1) == 0)

    def only(self, keep: Flags) -> "Dots":
        return Dots(self.places[keep], self.labels[keep], self.is_test[keep])

    def held_out(self, share: float, seed: int) -> "Dots":
        """Make a share of each class test dots. Only a share of 1 leaves a class nothing to learn from."""
        is_test, rng = np.full(len(self), share == 1), np.random.default_rng((seed, 0, _SPLIT))
        for label in np.unique(self.labels):
            members = rng.permutation(np.flatnonzero(self.labels == label))
            is_test[members[: min(round(share * len(members)), len(members) - 1)]] = True
        return replace(self, is_test=is_test)

    def with_strays(self, share: float, seed: int) -> "Dots":
        """Give a share of the training dots the next class in place of their own."""
        labels, training = self.labels.copy(), np.flatnonzero(~self.is_test)
        strays = np.random.default_rng((seed, 0, _STRAYS)).permutation(training)[
            : round(share * len(training))
        ]
        labels[strays] = (labels[strays] + 1) % self.classes
        return replace(self, labels=labels)

    @property
    def classes(self) -> int:
        """How many classes the network needs outputs for."""
        return max(2, int(self.labels.max(initial=0)) + 1)

    @cached_property
    def training(self) -> "Dots":
        return self.only(~self.is_test)

    @cached_property
    def present(self) -> list[int]:
        return [int(label) for label in np.flatnonzero(np.bincount(self.labels))]

    @cached_property
    def clashes(self) -> int:
        """How many dots must stay wrong, because a dot of another class lies on the same spot."""
        _spots, spot = np.unique(
            np.ascontiguousarray(self.places).view(np.int64).ravel(), return_inverse=True
        )
        counts = np.zeros((len(self), self.classes), np.intp)
        np.add.at(counts, (spot, self.labels), 1)
        return len(self) - int(counts.max(axis=1).sum())

    @cached_property
    def no_line_parts_them(self) -> bool:
        """True only where it is proved: the outlines of two classes overlap."""
        outlines = [_outline(self.places[self.labels == label]) for label in self.present]
        return any(_overlap(first, second) for first, second in combinations(outlines, 2))


def _outline(places: Floats) -> Floats:
    """The outermost places all the way round. They span a convex shape inside the true outline."""
    return np.array(places[(places @ _DIRECTIONS).argmax(axis=0)], float)


def _overlap(first: Floats, second: Floats) -> bool:
    """Two convex shapes are apart only if there is a gap across one of their sides."""
    sides = np.concatenate([np.roll(shape, 1, axis=0) - shape for shape in (first, second)])
    normals = sides[:, ::-1].T * [[1], [-1]]
    axes = np.hstack([normals, -normals, _DIRECTIONS])
    return not ((first @ axes).max(axis=0) < (second @ axes).min(axis=0)).any()
