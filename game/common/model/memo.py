"""Keeping what is slow to work out for as long as it stays true."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    _kept: tuple[Hashable, T] | None = None

    def get(self, version: Hashable, make: Callable[[], T]) -> T:
        """`make` is called only if the `version` is another than last time."""
        if not self._kept or self._kept[0] != version:
            self._kept = version, make()
        return self._kept[1]
