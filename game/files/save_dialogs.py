"""Saving and opening as the user meets them, for any kind of document."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from game.errors import UserError
from game.files.saves import LONGEST_NAME, D, Saved, SaveKind, tidy
from game.language import _
from game.ui.dialogs import Prompt, Question
from game.ui.list_dialog import Entry, ListDialog
from game.ui.screen import Host


class Saver(Generic[D]):
    """`load` takes a document into the room. It must raise `UserError` before it changes anything."""

    def __init__(self, host: Host, kind: SaveKind[D], load: Callable[[D], object]) -> None:
        self._host, self.kind, self._load = host, kind, load
        self.name = ""

    def save(self, document: D, saved: Callable[[], object] = lambda: None) -> None:
        """`saved` is called once the file is written."""

        def write(name: str, path: Path) -> None:
            self.kind.write(path, document)
            self.announce(name)
            saved()

        self.ask_for_name(write)

    def announce(self, name: str) -> None:
        self.name = name
        self._host.notify(_("Saved as “{name}”.").format(name=name))

    def ask_for_name(self, write: Callable[[str, Path], None]) -> None:
        """It asks again before a save is replaced."""

        def accept(text: str) -> None:
            name, path = tidy(text), self.kind.path_for(text)
            if not os.path.lexists(path):
                return write(name, path)
            words = _("There is a save called “{name}” already. Replace it?").format(name=name)
            replace = partial(write, name, path)
            return self._host.show_dialog(Question(self._host, _("Replace?"), words, _("Replace"), replace))

        Prompt(self._host, _("Save as"), self.name, accept, letters=True, longest=LONGEST_NAME).ask()

    def choose(self) -> None:
        entries = [
            Entry(
                saved.name or _("Kept for you"),
                f"{saved.when:%Y-%m-%d %H:%M}",
                partial(self.open, saved.path, saved.name),
                partial(self._ask_to_delete, saved),
            )
            for saved in self.kind.saves()
        ]
        footer = _("You can also drop a file on the window. Saves are kept in {folder}").format(
            folder=self.kind.folder
        )
        if not entries:
            footer = _("Nothing is saved yet. You can drop a file on the window.")
        self._host.show_dialog(ListDialog(self._host, _("Open"), entries, footer))

    def open(self, path: Path, name: str = "") -> None:
        self._load(self.kind.read(path))
        self.name = name

    def _ask_to_delete(self, saved: Saved) -> None:
        def delete() -> None:
            try:
                saved.path.unlink(missing_ok=True)
            except OSError as error:
                raise UserError(f"{saved.path.name}: {error.strerror}") from error
            self.choose()

        words = _("Delete “{name}” for good?").format(name=saved.name or _("Kept for you"))
        self._host.show_dialog(Question(self._host, _("Delete?"), words, _("Delete"), delete))
