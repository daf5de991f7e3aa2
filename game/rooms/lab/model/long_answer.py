"""Something that takes many short steps to work out, and is worked out anew when its subject changes."""

from typing import TypeVar

import numpy as np

from game.common.model.work import Latest, burst

T = TypeVar("T")


class LongAnswer(Latest[T]):
    """Work on an earlier subject is given up, and its result is no `answer`."""

    @property
    def answer(self) -> T | None:
        return self.result if self.made_for == self._wanted() else None

    def _step(self) -> None:
        if self._work and self._work[0] != self._wanted():
            self.drop()
        if self.is_behind:
            with np.errstate(all="ignore"):
                burst(super()._step, lambda: self.is_behind)
