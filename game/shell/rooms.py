"""The rooms, in the order of the room bar. A room's code loads when it is first needed."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from game.storage.pictures import PICTURE_SUFFIXES, holds_drawings
from game.storage.saves import kind_of
from game.text.language import N_

if TYPE_CHECKING:
    from game.common.view.live import LiveExperiments
    from game.common.view.room import Preview, Room
    from game.common.view.summary import Summariser
    from game.ui.screen import Host


@dataclass(frozen=True)
class RoomInfo:
    """The texts are marked for translation, not yet translated."""

    name: str
    tab: str
    title: str
    blurb: str
    room: "Callable[[Host], Room]"
    preview: "Callable[[int], Preview]"
    # The others are gathered under Learn.
    is_for_play: bool


def lazily(room: str, path: str) -> Callable[..., Any]:
    return lambda *arguments: resolve_name(f"game.rooms.{room}.view.{path}")(*arguments)


def _room(
    name: str, tab: str, title: str, blurb: str, is_for_play: bool = False, needs: tuple[object, ...] = ()
) -> RoomInfo:
    """The room's `view` has a `room.NameRoom`, made from the host and its `needs`, and a
    `preview.NamePreview`."""
    room, preview = lazily(name, f"room:{name.title()}Room"), lazily(name, f"preview:{name.title()}Preview")
    return RoomInfo(name, tab, title, blurb, lambda host: room(host, *needs), preview, is_for_play)


# What a guide page's `live` can name: a `LiveExperiment`, which any room's `view` may supply.
LIVE_EXPERIMENTS: "LiveExperiments" = {
    "plateaus": lazily("guide", "plateaus:Plateaus"),
    "chatbot": lazily("guide", "chatbot:Chatbot"),
    "unfair": lazily("guide", "unfair:UnfairData"),
    "three-ways": lazily("dino", "three_ways:ThreeWays"),
}


ROOMS = (
    _room(
        "playground",
        N_("Playground"),
        N_("Playground"),
        N_("Place dots. Press Train.\nSee it find your pattern."),
        is_for_play=True,
    ),
    _room(
        "dino",
        N_("Dino"),
        N_("Dino trainer"),
        N_("Breed it, reward it or\nteach it yourself."),
        is_for_play=True,
    ),
    _room(
        "doodles",
        N_("Doodles"),
        N_("Doodles"),
        N_("Draw a few. Press Train.\nIt knows your drawings."),
        is_for_play=True,
    ),
    _room("wiring", N_("Wiring"), N_("Wiring"), N_("Why one neuron is not enough.")),
    _room("lessons", N_("Lessons"), N_("Lessons"), N_("Follow the error back, step by step.")),
    _room("lab", N_("Lab"), N_("Lab"), N_("Your own data, with every sum shown.")),
    _room("guide", N_("Guide"), N_("Guide"), N_("Why it all works."), needs=(LIVE_EXPERIMENTS,)),
)


class SavedKind(NamedTuple):
    room: str
    title: str
    summarise: "Summariser | None" = None


SAVED_KINDS = {
    "playground": SavedKind("playground", N_("Dots"), lazily("playground", "summaries:of_dots")),
    "painting": SavedKind("playground", N_("Painting"), lazily("playground", "summaries:of_painting")),
    "dino": SavedKind("dino", N_("Dino"), lazily("dino", "files:summary")),
    "doodles": SavedKind("doodles", N_("Doodles"), lazily("doodles", "files:summary")),
    "circuit": SavedKind("wiring", N_("Circuit")),
    "experiment": SavedKind("lab", N_("Experiment")),
}


def room_for(file: Path) -> str | None:
    """Where a save, a folder, a picture or a table belongs."""
    from game.tables.reader import TEXTS, WORKBOOKS

    if kind := SAVED_KINDS.get(kind_of(file)):
        return kind.room
    suffix = file.suffix.lower()
    if holds_drawings(file):
        return "doodles"
    return "playground" if suffix in PICTURE_SUFFIXES else "lab" if suffix in (*TEXTS, *WORKBOOKS) else None


def load_rooms() -> None:
    for info in ROOMS:
        import_module(f"game.rooms.{info.name}.view.room")
    # Its check for rude words takes long enough to compile that the page would open late.
    import_module("game.rooms.guide.view.chatbot")
