"""Which controls a config hides."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache, partial

from game.shell.config import Config
from game.ui.layout import Filter

# What `controls = "simple"` hides, as ROOM.CONTROL.
SIMPLE = ("bar.depth", "*.more", "wiring.step")


def hidden_by(config: Config) -> list[str]:
    return [*config.hide, *(SIMPLE if config.controls == "simple" else ())]


def is_hidden(room: str, patterns: Sequence[str], name: str) -> bool:
    """A pattern also covers the names under it: `playground.activation` hides `activation.relu`."""
    parts = [room, *name.split(".")]
    wanted = (pattern.split(".") for pattern in patterns)
    return any(len(each) <= len(parts) and all(map(fnmatchcase, parts, each)) for each in wanted)


# Every layout asks about every name, many of them more than once.
_is_hidden_again = lru_cache(maxsize=2048)(is_hidden)


def without(room: str, patterns: Sequence[str]) -> Filter:
    return Filter(partial(_is_hidden_again, room, tuple(patterns)))
