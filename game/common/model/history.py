"""A record of training that stays small however long training goes on."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import numpy as np

from nn.arrays import Floats

T = TypeVar("T", bound=tuple[Any, ...])


class History(Generic[T]):
    """Each item begins with its time. The first and the newest are always there. When it is full it drops
    every second item, and from then on keeps them twice as far apart."""

    def __init__(self, most: int, items: Iterable[T] = (), spacing: float = 0.0) -> None:
        self.items, self._most, self._spacing = list(items), most, spacing
        self._table: Floats | None = None

    def copy(self) -> "History[T]":
        return History(self._most, self.items, self._spacing)

    def add(self, item: T) -> None:
        """It takes the place of any at its time or later: they belong to a future that was rewound."""
        self.drop_after(item[0])
        items = self.items
        is_crowded = len(items) > 1 and items[-1][0] - items[-2][0] < self._spacing
        if is_crowded or (items and items[-1][0] == item[0]):
            items.pop()
        if len(items) >= self._most:
            del items[1::2]
            self._spacing = 0.999 * (items[-1][0] - items[0][0]) / (len(items) - 1)
        items.append(item)

    def drop_after(self, time: float) -> None:
        self._table = None
        while self.items and self.items[-1][0] > time:
            self.items.pop()
            self._spacing = min(self._spacing, time / self._most)

    def table(self) -> Floats:
        """Three rows: the times, and the next two numbers of each item."""
        if self._table is None:
            self._table = np.array([item[:3] for item in self.items], float).reshape(-1, 3).T
        return self._table

    def nearest(self, time: float) -> int:
        return int(np.abs(self.table()[0] - time).argmin())
