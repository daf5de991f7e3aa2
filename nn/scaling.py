"""Scaling: bringing columns of very different sizes to about one size, and back again.

    scaled = (value − origin) / unit

Fit it on the training rows only. Test rows that helped to choose it would no longer be unseen.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn.arrays import Floats
from nn.names import named

# From rows to each column's origin and unit.
METHODS: dict[str, Callable[[Floats], tuple[Floats, Floats]]] = {
    "standard": lambda rows: (rows.mean(axis=0), rows.std(axis=0)),
    "unit": lambda rows: (rows.min(axis=0), np.ptp(rows, axis=0)),
    "symmetric": lambda rows: ((rows.min(axis=0) + rows.max(axis=0)) / 2, np.ptp(rows, axis=0) / 2),
    "none": lambda rows: (np.zeros(rows.shape[1]), np.ones(rows.shape[1])),
}


@dataclass(frozen=True, eq=False)
class Scaling:
    origin: Floats
    unit: Floats

    @classmethod
    def fit(cls, method: str, rows: Floats) -> "Scaling":
        """`standard` gives mean 0 and spread 1, `unit` 0 to 1, and `symmetric` −1 to 1."""
        origin, unit = named("scaling", method, METHODS)(rows)
        # A constant column has no size to divide by, or only that of a rounding error.
        return cls(origin, np.where(unit > 1e-12 * np.abs(origin), unit, 1.0))

    def apply(self, rows: Floats) -> Floats:
        scaled = rows - self.origin
        scaled /= self.unit
        return scaled

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.unit + self.origin
