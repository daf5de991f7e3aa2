"""The rooms, in the order of the room bar. A room's code loads when it is first needed."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from game.language import N_
from game.ui.door import Door


def _door(name: str, tab: str, title: str, blurb: str) -> Door:
    """The room `game.NAME` has a `screen.NameRoom` and a `preview.NamePreview`."""

    def later(path: str) -> Callable[..., Any]:
        return lambda *arguments: resolve_name(f"game.{name}.{path}")(*arguments)

    return Door(
        name, tab, title, blurb, later(f"screen:{name.title()}Room"), later(f"preview:{name.title()}Preview")
    )


DOORS = (
    _door(
        "playground",
        N_("Playground"),
        N_("Playground"),
        N_("Place dots. Press Train.\nSee it find your pattern."),
    ),
    _door("dino", N_("Dino"), N_("Dino trainer"), N_("Breed it, reward it or\nteach it yourself.")),
    _door("wiring", N_("Wiring"), N_("Wiring"), N_("Why one neuron is not enough.")),
    _door("lessons", N_("Lessons"), N_("Lessons"), N_("Follow the error back, step by step.")),
    _door("lab", N_("Lab"), N_("Lab"), N_("Your own data, with every sum shown.")),
    _door("guide", N_("Guide"), N_("Guide"), N_("Why it all works.")),
)


def load_rooms() -> None:
    for door in DOORS:
        import_module(f"game.{door.name}.screen")
