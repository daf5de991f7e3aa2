"""Moments of a training run to chart and to go back to. There are never more than `MOST_MOMENTS`."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nn import Checkpoint
from nn.arrays import Floats

MOST_MOMENTS = 240


@dataclass(frozen=True, slots=True)
class Moment:
    """`test_loss` is nan where there were no test dots."""

    epochs: float
    loss: float
    test_loss: float
    checkpoint: Checkpoint


class History:
    """When it is full it drops every second moment, and from then on keeps them twice as far apart.
    The newest moment is always there."""

    def __init__(self, moments: Iterable[Moment] = ()) -> None:
        self.moments: list[Moment] = []
        self._spacing = 0.0
        self._table: Floats | None = None
        for moment in moments:
            self.add(moment)

    def add(self, moment: Moment) -> None:
        """Moments at or after this one belong to a future that was rewound, and go."""
        moments, self._table = self.moments, None
        if moments and moments[-1].epochs > moment.epochs:
            self._spacing = min(self._spacing, moment.epochs / MOST_MOMENTS)
        while moments and moments[-1].epochs >= moment.epochs:
            moments.pop()
        if len(moments) > 1 and moments[-1].epochs - moments[-2].epochs < self._spacing:
            moments.pop()
        if len(moments) >= MOST_MOMENTS:
            del moments[1::2]
            self._spacing = 0.99 * moments[-1].epochs / len(moments)
        moments.append(moment)

    def table(self) -> Floats:
        """Three rows: epochs, loss and test loss."""
        if self._table is None:
            rows = [(moment.epochs, moment.loss, moment.test_loss) for moment in self.moments]
            self._table = np.array(rows).reshape(-1, 3).T
        return self._table

    def nearest(self, epochs: float) -> int:
        return int(np.abs(self.table()[0] - epochs).argmin())
