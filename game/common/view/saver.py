"""Saving and opening, as the user meets them, for any kind of document."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic

from game.common.model.keeper import Draft, Keeper
from game.common.view.browser import FileChooser
from game.common.view.instructions import Instructions, InstructionsEditor
from game.common.view.save_as import SaveAs, announce, export
from game.common.view.summary import Summariser, saved_entry
from game.errors import naming
from game.storage.kept import kept_files
from game.storage.places import last_folder, remember_folder
from game.storage.saves import LONGEST_NAME, D, Saved, SaveKind, instructions_of
from game.text.language import _, readable
from game.ui.controls import Action, Button
from game.ui.dialogs import Entry, Question
from game.ui.layout import Node
from game.ui.screen import Host


class Saver(Generic[D]):
    """A room says how to `load` a document, and gives a `draft` of its present work for the `keeper`."""

    # What Open lists in a folder.
    suffixes: tuple[str, ...] = (".json",)

    def __init__(self, host: Host, kind: SaveKind[D], summarise: Summariser | None = None) -> None:
        self._host, self.kind, self.name, self._summarise = host, kind, "", summarise
        self.keeper = Keeper(kind, self.draft if host.remembers else lambda: None, host.notify)

    def load(self, document: D) -> None:
        """It must raise `UserError` before it changes anything."""
        raise NotImplementedError

    def draft(self) -> Draft[D] | None:
        """Nothing, where there is no work to lose."""
        raise NotImplementedError

    # Saving

    def save(self, document: D, is_whole: bool = True) -> None:
        """Unless the document `is_whole`, the work goes on being kept."""
        self.save_later(lambda: document, self.draft() if is_whole else None)

    def save_later(self, document: Callable[[], D], draft: Draft[D] | None) -> None:
        def write(name: str, path: Path) -> None:
            def written() -> None:
                self.name = name
                self.saved(draft)
                if path.parent == self.kind.folder:
                    self._host.notify(_("Saved as “{name}”.").format(name=name))
                else:
                    announce(self._host, path)

            instructions = self.keeper.instructions
            self.write(lambda: self.kind.write(path, document(), instructions), written)

        dialog = SaveAs(self._host, self.kind.path_for, write, extra=self._instructions_button)
        dialog.ask(self.name, last_folder())

    def _instructions_button(self, come_back: Action) -> Node:
        def take(words: str) -> None:
            self.keeper.instructions = words
            come_back()

        words, help = self.keeper.instructions, _("Adds a task, which is shown to whoever opens the file.")
        return Button(
            "dialog.instructions",
            _("Instructions"),
            lambda: InstructionsEditor(self._host, words, take).show(),
            help,
            icon="check" if words else "note",
            selected=bool(words),
        )

    def saved(self, draft: Draft[D] | None) -> None:
        self.keeper.saved(draft)

    def export(self, suffix: str, content: Callable[[], bytes]) -> None:
        export(self._host, self.kind.name, suffix, content, self.name, self.write)

    def rescue(self) -> None:
        """Save what could not be kept."""
        self._host.show_dialog(None)
        if draft := self.keeper.lost():
            self.save_later(draft.capture(), draft)

    def write(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        work()
        then()

    # Opening

    def choose(self) -> None:
        self._host.show_dialog(FileChooser(self._host, last_folder(), self._own, self.suffixes, self._take))

    def _own(self) -> list[Entry]:
        self.keeper.wait()
        saves = sorted(
            [*self.kind.saves(), *kept_files(self.kind.name)], key=lambda saved: saved.when, reverse=True
        )
        return list(map(self.entry, saves))

    def entry(self, saved: Saved) -> Entry:
        title = readable(saved.name) or _("Kept for you")
        entry = saved_entry(saved, title, partial(self._open_own, saved), self._summarise)
        return entry._replace(remove=partial(self._ask_to_delete, saved))

    def _open_own(self, saved: Saved) -> None:
        self.open(saved.path)
        self.adopt_instructions(saved.path)
        remember_folder(None)

    def _take(self, path: Path) -> None:
        remember_folder(path.parent)
        self._host.open_file(str(path))

    def open(self, path: Path) -> None:
        self.load(self.kind.read(path))
        self.name_after(path)

    def name_after(self, path: Path) -> None:
        is_kept = path.parent == self.kind.folder / "kept"
        self.name = "" if is_kept else readable(self.kind.name_of(path))[:LONGEST_NAME]

    def adopt_instructions(self, path: Path) -> None:
        """Those of a file that has just been opened, which are shown at once."""
        self.keeper.instructions = ""
        self.keeper.instructions = instructions_of(path)
        self.show_instructions()

    def show_instructions(self) -> None:
        if self.keeper.instructions:
            Instructions(self._host, self.keeper.instructions).show()

    def _ask_to_delete(self, saved: Saved) -> None:
        def delete() -> None:
            with naming(saved.path.name):
                saved.path.unlink(missing_ok=True)
            self._host.show_dialog(FileChooser(self._host, None, self._own, self.suffixes, self._take))

        words = _("Delete “{name}” for good?").format(name=readable(saved.name) or _("Kept for you"))
        self._host.show_dialog(Question(self._host, _("Delete?"), words, _("Delete"), delete))
