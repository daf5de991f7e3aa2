"""Looking up an activation, loss or optimiser by name."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def named(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise ValueError(f"unknown {kind} {name!r}: choose from {', '.join(known)}")
    return known[name]
