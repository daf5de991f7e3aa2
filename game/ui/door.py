"""How the app reaches a room, without loading the room or pygame."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.screen import Host, Preview, Room


@dataclass(frozen=True)
class Door:
    """The texts are marked for translation, not yet translated."""

    name: str
    tab: str
    title: str
    blurb: str
    room: "Callable[[Host], Room]"
    preview: "Callable[[int], Preview]"
