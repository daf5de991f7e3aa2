"""What the app asks of a screen, and what a screen may ask of the app."""

from collections.abc import Hashable
from typing import Protocol

import pygame

from game.ui.geometry import Box
from game.ui.layout import Node
from game.ui.sound import Speaker


class Screen:
    """Something that lays out widgets: a room or a dialog."""

    def layout(self, area: Box) -> Node:
        """Called again when the size or the `structure` changes."""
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
    speaker: Speaker
    # Seconds since the user last did anything.
    hesitation: float

    @property
    def inside(self) -> bool:
        """Whether rooms show their full screen, and not their Play screen."""

    def ignore_double_tap(self) -> None:
        """For a control whose second tap would undo the first."""

    def toggle_sound(self) -> None: ...

    def box_of(self, name: str) -> Box | None:
        """Where a widget is, if it can be reached."""

    def closing_sentence(self, own: str) -> str:
        """Call it to show the sentence that links a success to everyday AI. A curator's takes its place."""

    def notify(self, words: str) -> None:
        """Show a brief message. Raising `UserError` from any control does the same."""

    def go(self, room: str, document: object = None) -> None:
        """Change room, and hand it a document to `receive`."""

    def open_file(self, file: str) -> None:
        """In the room that it belongs to or, if none claims it, in this one."""

    def show_dialog(self, dialog: Screen | None) -> None: ...

    def focus(self, name: str) -> None:
        """Give a widget the focus, as soon as it is laid out."""
