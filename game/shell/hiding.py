"""Which controls a config hides."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import partial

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


def without(room: str, patterns: Sequence[str]) -> Filter:
    return Filter(partial(is_hidden, room, patterns))
