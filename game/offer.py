"""Which controls are on offer: a config can hide some."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from game.config import Config
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.widget import Widget

# What `controls = "simple"` hides, as ROOM.CONTROL.
SIMPLE = ("*.more", "playground.step", "wiring.step", "dino.view")
_WIDEST_GAP = 17


def hidden_by(config: Config) -> list[str]:
    return [*config.hide, *(SIMPLE if config.controls == "simple" else ())]


def is_hidden(room: str, name: str, patterns: Sequence[str]) -> bool:
    """A pattern also covers the names under it: `playground.activation` hides `activation.relu`."""
    parts = [room, *name.split(".")]
    wanted = (pattern.split(".") for pattern in patterns)
    return any(len(each) <= len(parts) and all(map(fnmatchcase, parts, each)) for each in wanted)


def on_offer(widgets: Iterable[Widget], room: str, patterns: Sequence[str]) -> list[Widget]:
    """Where a button is taken from a row, its neighbour grows to fill the place."""
    everything = list(widgets)
    gone = [widget for widget in everything if widget.name and is_hidden(room, widget.name, patterns)]
    buttons = [widget for widget in everything if isinstance(widget, Button)]
    for hidden in gone:
        if isinstance(hidden, Button):
            _close_gap(hidden, buttons)
            buttons.remove(hidden)
    return [widget for widget in everything if widget not in gone]


def _close_gap(hidden: Button, buttons: Sequence[Button]) -> None:
    place = hidden.box
    for button in buttons:
        box = button.box
        in_row = button is not hidden and abs(box.y - place.y) + abs(box.h - place.h) < 1 and box.h < 70
        if in_row and 0 <= max(box.x - place.right, place.x - box.right) <= _WIDEST_GAP:
            left = min(box.x, place.x)
            button.box = Box(left, box.y, max(box.right, place.right) - left, box.h)
            return
