"""A record of training that stays small however long training goes on."""

from copy import copy
from typing import Generic, TypeVar

T = TypeVar("T")


class Trail(Generic[T]):
    """The first item, the newest, and a bounded number between them. When full, it drops every second."""

    def __init__(self, most: int) -> None:
        self.items: list[T] = []
        self._most, self._stride, self._count = most, 1, 0

    def copy(self) -> "Trail[T]":
        twin = copy(self)
        twin.items = list(self.items)
        return twin

    def add(self, item: T) -> None:
        if self.items and (self._count - 1) % self._stride:
            self.items.pop()
        if len(self.items) >= self._most:
            del self.items[1::2]
            self._stride *= 2
        self.items.append(item)
        self._count += 1
