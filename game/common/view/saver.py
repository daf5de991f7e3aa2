"""Saving and opening, as the user meets them, for any kind of document."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Generic

from game.common.model.keeper import Draft, Keeper
from game.common.view.browser import FileChooser, FolderChooser, in_lines, readable
from game.errors import UserError, naming
from game.storage.folders import data_folder, write_whole
from game.storage.kept import kept_files
from game.storage.places import last_folder, remember_folder
from game.storage.saves import LONGEST_NAME, D, Saved, SaveKind, tidy
from game.text.language import _, short
from game.ui.controls import Button
from game.ui.dialogs import Entry, Prompt, Question
from game.ui.screen import Host

Writer = Callable[[str, Path], object]


class Saver(Generic[D]):
    """A room says how to `load` a document, and gives a `draft` of its present work for the `keeper`."""

    # What Open lists in a folder.
    suffixes: tuple[str, ...] = (".json",)

    def __init__(self, host: Host, kind: SaveKind[D]) -> None:
        self._host, self.kind, self.name = host, kind, ""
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
                self._announce(name, path)

            self.write(lambda: self.kind.write(path, document()), written)

        self._ask_for_name(write, self.name, ".json", last_folder())

    def saved(self, draft: Draft[D] | None) -> None:
        self.keeper.saved(draft)

    def export(self, suffix: str, content: Callable[[], bytes]) -> None:
        def write(name: str, path: Path) -> None:
            self.write(lambda: write_whole(path, content()), partial(self._announce, name, path))

        folder = last_folder()
        free = (str(n) for n in count(1) if not os.path.lexists(self._path(str(n), suffix, folder)))
        self._ask_for_name(write, self.name or next(free), suffix, folder)

    def rescue(self) -> None:
        """Save what could not be kept."""
        self._host.show_dialog(None)
        if draft := self.keeper.lost():
            self.save_later(draft.capture(), draft)

    def write(self, work: Callable[[], object], then: Callable[[], object]) -> None:
        work()
        then()

    def _announce(self, name: str, path: Path) -> None:
        is_own = path.parent == self.kind.folder
        words = _("Saved as “{name}”.") if is_own else _("Written to {file}")
        self._host.notify(words.format(name=name, file=in_lines(path)))

    def _path(self, name: str, suffix: str, folder: Path | None) -> Path:
        exports = None if suffix == ".json" else data_folder() / "exports"
        return self.kind.path_for(name, folder or exports, suffix)

    def _ask_for_name(self, write: Writer, name: str, suffix: str, folder: Path | None) -> None:
        """It asks again before a file is replaced."""

        def finish(name: str, path: Path) -> None:
            # Making the folder again would hide that a USB stick has been pulled out.
            if folder and not os.path.isdir(folder):  # noqa: PTH112
                raise UserError(_("There is no folder {folder}.").format(folder=readable(folder)))
            write(name, path)
            remember_folder(folder)

        def accept(text: str) -> None:
            name, path = tidy(text), self._path(text, suffix, folder)
            if not os.path.lexists(path):
                return finish(name, path)
            words = _("There is a save called “{name}” already. Replace it?").format(name=name)
            replace = partial(finish, name, path)
            return self._host.show_dialog(Question(self._host, _("Replace?"), words, _("Replace"), replace))

        def choose_folder() -> None:
            again = partial(self._ask_for_name, write, prompt.text, suffix)
            self._host.show_dialog(FolderChooser(self._host, folder, again))

        label = short(readable(folder.name or folder), 14) if folder else _("My saves")
        where = Button(
            "dialog.folder", label, choose_folder, _("Chooses another folder or a USB stick."), icon="open"
        )
        prompt = Prompt(self._host, _("Save as"), name, accept, True, LONGEST_NAME, where.wide(210))
        prompt.ask()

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
        title, when = readable(saved.name) or _("Kept for you"), f"{saved.when:%Y-%m-%d %H:%M}"
        return Entry(title, when, partial(self._open_own, saved), partial(self._ask_to_delete, saved))

    def _open_own(self, saved: Saved) -> None:
        self.open(saved.path)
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

    def _ask_to_delete(self, saved: Saved) -> None:
        def delete() -> None:
            with naming(saved.path.name):
                saved.path.unlink(missing_ok=True)
            self._host.show_dialog(FileChooser(self._host, None, self._own, self.suffixes, self._take))

        words = _("Delete “{name}” for good?").format(name=readable(saved.name) or _("Kept for you"))
        self._host.show_dialog(Question(self._host, _("Delete?"), words, _("Delete"), delete))
