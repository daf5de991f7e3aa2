"""Saving, opening and keeping unsaved work, as the user meets them, for any kind of document."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Generic

from game.errors import UserError
from game.storage.saves import LONGEST_NAME, D, Saved, SaveKind, tidy
from game.text.language import _, tail
from game.ui.dialogs import Entry, ListDialog, Prompt, Question
from game.ui.screen import Host


class Saver(Generic[D]):
    """A room says how to `load` a document, and what is `unsaved`. `kept` is what the last run kept."""

    def __init__(self, host: Host, kind: SaveKind[D]) -> None:
        self._host, self.kind, self.name = host, kind, ""
        self.kept = kind.last_kept() if host.remembers else None

    def load(self, document: D) -> None:
        """It must raise `UserError` before it changes anything."""
        raise NotImplementedError

    def unsaved(self) -> Iterable[D]:
        raise NotImplementedError

    def keep(self) -> bool:
        """Put unsaved work in the list of saves. True if there was any."""
        documents = list(self.unsaved()) if self._host.remembers else []
        for document in documents:
            self.kind.keep(document)
        return bool(documents)

    def bring_back(self) -> None:
        kept, self.kept = self.kept, None
        if kept:
            self.open(kept.path)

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
        if entries:
            footer = _("You can also drop a file on the window. Saves are kept in {folder}")
            footer = footer.format(folder=tail(str(self.kind.folder)))
        else:
            footer = _("Nothing is saved yet. You can drop a file on the window.")
        self._host.show_dialog(ListDialog(self._host, _("Open"), entries, footer))

    def open(self, path: Path, name: str = "") -> None:
        self.load(self.kind.read(path))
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
