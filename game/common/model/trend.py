"""Reading a loss curve: has it stopped falling, does it jump about, and is the network overfitting?"""

from collections.abc import Callable
from typing import Any

import numpy as np

from nn.arrays import Floats

_LEAP_WINDOW = 30


class Trend:
    """The later half of some losses, against the earlier half."""

    def __init__(self, losses: Floats) -> None:
        self._losses = losses
        self._earlier, self._lately = np.array_split(losses, 2)

    def has_stalled(self, typical: Callable[[Floats], Any], fall: float) -> bool:
        """Whether the `typical` loss, such as the least or the median, fell by less than this share."""
        return bool(typical(self._lately) >= typical(self._earlier) * (1 - fall))

    def leaps(self) -> bool:
        """Whether a fifth of the latest steps went clearly uphill."""
        latest = self._losses[-_LEAP_WINDOW:]
        return bool(np.count_nonzero(latest[1:] > latest[:-1] * 1.1 + 0.02) >= _LEAP_WINDOW / 5)

    def swings(self) -> bool:
        """Whether the loss has lately ranged over a factor of two."""
        return bool(self._lately.max() > 2 * self._lately.min())


def overfitting_began(curve: Floats, test_loss: float, factor: float, margin: float = 0.0) -> Floats | None:
    """The curve's epoch, loss and test loss where the last was lowest, if it has clearly risen since."""
    if not np.isfinite(curve[2]).any():
        return None
    best: Floats = curve[:, np.nanargmin(curve[2])]
    return best if test_loss > best[2] * factor + margin else None
