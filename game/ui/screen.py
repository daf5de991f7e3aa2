"""What the app asks of a room, and what a room may ask of the app."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

import pygame

from game.errors import UserError
from game.language import _
from game.scheduler import Job
from game.ui.geometry import Box
from game.ui.widget import Widget


class Screen:
    """Something that lays out widgets: a room or a dialog."""

    def build(self, area: Box) -> Iterable[Widget]:
        """The widgets, back to front. Called again when the size or the `structure` changes."""
        raise NotImplementedError

    def structure(self) -> Hashable:
        """Whatever decides which widgets there are."""
        return None

    def key(self, event: pygame.Event) -> bool:
        """A key or gamepad event that the focused widget did not use. True if it was used here."""
        return False


class Host(Protocol):
    seed: int
    # Whether progress and unsaved work are kept on disk.
    remembers: bool
    is_exhibit: bool
    # How loud sounds are, from 0 to 1.
    volume: float

    def notify(self, words: str) -> None:
        """Show a brief message. Raising `UserError` from any control does the same."""

    def go(self, room: str, document: object = None) -> None:
        """Change room, and hand it a document to `receive`."""

    def show_dialog(self, dialog: Screen | None) -> None: ...

    def focus(self, name: str) -> None:
        """Give a widget the focus, as soon as it is laid out."""


class Room(Screen):
    """A room is made on the first visit and kept. Its jobs run only while it is shown."""

    def __init__(self, host: Host) -> None:
        self.host = host

    def jobs(self) -> Sequence[Job]:
        return ()

    def open(self, preset_or_file: str) -> None:
        """Open what was named on the command line or dropped on the window."""
        raise UserError(_("This room cannot open “{name}”.").format(name=preset_or_file))

    def receive(self, document: object) -> None:
        """Take over a document from another room."""
        raise NotImplementedError

    def needs_all_controls(self) -> bool:
        """True during a task that has chosen its own controls, so that a config hides none of them."""
        return False

    def start(self) -> None:
        """Do what the main button does."""

    def leave(self) -> None:
        """Another room is about to be shown, or the window has lost the keyboard."""

    def close(self) -> None:
        """The program is ending."""


class Preview(Widget):
    """A room's live picture on the home screen."""

    def jobs(self) -> Sequence[Job]:
        return ()
