"""What every kind of training in the program shares: starting and pausing, and a guard against blowing up."""

from collections.abc import Callable
from itertools import count
from typing import Generic, TypeVar

import numpy as np

from nn.arrays import Floats

S = TypeVar("S")
# Views draw again when a version changes, so no two runs may ever have the same one.
new_version = count().__next__


class Runnable:
    """What a Train button drives."""

    running = False

    def start(self) -> None:
        self.running = True

    def pause(self) -> None:
        self.running = False

    @property
    def is_resting(self) -> bool:
        """It is switched on, but has nothing left to learn until something changes."""
        return False

    @property
    def is_busy(self) -> bool:
        return self.running and not self.is_resting

    def toggle(self) -> None:
        if self.is_busy:
            self.pause()
        else:
            self.start()


class Guard(Generic[S]):
    """Training has blown up once a weight passes `largest_weight` or the loss passes `worst_loss`.
    `safe` is the state to go back to then: the latest whose loss was not above `good_loss`."""

    def __init__(self, largest_weight: float, good_loss: float, worst_loss: float) -> None:
        self.largest_weight, self.good_loss, self.worst_loss = largest_weight, good_loss, worst_loss
        self.safe: S | None = None

    def holds(self, parameters: Floats, loss: float = 0.0) -> bool:
        return bool(loss <= self.worst_loss and np.abs(parameters).max() <= self.largest_weight)

    def keep_if_good(self, loss: float, state: Callable[[], S]) -> bool:
        """True if the state is good enough to be kept."""
        if is_good := not loss > self.good_loss:
            self.safe = state()
        return is_good
