"""Choosing a file or a folder anywhere on the computer, by finger or keyboard."""

import os
import textwrap
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

from game.errors import UserError, naming
from game.storage.folders import as_file_name, data_folder
from game.storage.places import drives, usual_folders
from game.storage.saves import LONGEST_NAME, tidy
from game.text.language import _, readable, tail
from game.ui.controls import Action, Button
from game.ui.dialogs import Entry, ListDialog, Prompt
from game.ui.geometry import FINGER
from game.ui.layout import Column, Grid, Node, Row, Space
from game.ui.screen import Host


def in_lines(path: Path) -> str:
    """A path may have no space to wrap at."""
    return textwrap.fill(readable(path), 52)


class Browser(ListDialog):
    """Its `folder` is None in the user's own list of saves, which holds `own()`."""

    def __init__(self, host: Host, title: str, folder: Path | None, own: Callable[[], list[Entry]]) -> None:
        super().__init__(host, title, [], width=860)
        self._own = own
        try:
            self.enter(folder)
        except UserError:
            self.enter(None)

    def file_entry(self, path: Path) -> Entry | None:
        return None

    def buttons(self) -> list[Node]:
        return []

    def _list(self, place: Hashable, entries: list[Entry], footer: str) -> None:
        self._place, self._entries, self._footer, self._pager.page = place, entries, footer, 0
        if self.host.box_of("place.own") and entries:
            self.host.focus("entry.0")

    def _way_to(self, title: str, folder: Path, icon: str = "open") -> Entry:
        return Entry(readable(title), "", partial(self.enter, folder), icon=icon, stays=True)

    def enter(self, folder: Path | None) -> None:
        if folder is None:
            self.folder, entries = folder, self._own()
            return self._list(None, entries, "" if entries else self.when_empty())
        with naming(readable(folder.name or folder)), os.scandir(folder) as found:
            shown = sorted(
                ((each.name, each.is_dir()) for each in found if each.name[0] not in ".$"),
                key=lambda each: each[0].casefold(),
            )
        files = (self.file_entry(folder / name) for name, is_folder in shown if not is_folder)
        entries = [
            *[self._way_to(_("The folder above"), folder.parent, "up")] * (folder.parent != folder),
            *filter(None, files),
            *(self._way_to(name, folder / name) for name, is_folder in shown if is_folder),
        ]
        self.folder = folder
        return self._list(folder, entries, tail(readable(folder)))

    def when_empty(self) -> str:
        return ""

    def _show_drives(self) -> None:
        entries = [self._way_to(drive.name or str(drive), drive) for drive in drives()]
        self._list("drives", entries, _("Disks and USB sticks. Tap Drives again after plugging one in."))

    def structure(self) -> Hashable:
        return super().structure(), id(self._entries)

    def contents(self) -> Node:
        def place(name: str, title: str, key: Hashable, go: Action) -> Node:
            return Button(f"place.{name}", title, go, _("Shows what is there."), selected=self._place == key)

        folders = enumerate(usual_folders().items())
        places = [
            place("own", _("My saves"), None, partial(self.enter, None)),
            *(place(str(k), title, folder, partial(self.enter, folder)) for k, (title, folder) in folders),
            place("drives", _("Drives"), "drives", self._show_drives),
        ]
        buttons = self.buttons()
        side = Column(
            Grid(places, 1, 4, down=len(places)).tall(48 * len(places) - 4), Space(), *buttons, gap=4
        )
        return Row(side.wide(170), super().contents().first(), gap=16)


class FileChooser(Browser):
    def __init__(
        self,
        host: Host,
        folder: Path | None,
        own: Callable[[], list[Entry]],
        suffixes: Sequence[str],
        take: Callable[[Path], object],
    ) -> None:
        self._suffixes, self._take = suffixes, take
        super().__init__(host, _("Open"), folder, own)

    def file_entry(self, path: Path) -> Entry | None:
        is_wanted = path.suffix.lower() in self._suffixes
        return Entry(readable(path.name), "", partial(self._take, path)) if is_wanted else None

    def when_empty(self) -> str:
        return _("Nothing is saved yet. You can drop a file on the window.")


class FolderChooser(Browser):
    """`take` gets the chosen folder or, if this is closed, the one that it began in."""

    def __init__(self, host: Host, folder: Path | None, take: Callable[[Path | None], object]) -> None:
        self._first, self._take = folder, take
        super().__init__(host, _("Choose a folder"), folder, list)

    def close(self) -> None:
        self._take(self._first)

    def when_empty(self) -> str:
        return _("My saves are in {folder}").format(folder=tail(readable(data_folder())))

    def use_label(self) -> str:
        return _("Save here")

    def _ask_for_new(self, parent: Path) -> None:
        def make(text: str) -> None:
            if not (name := tidy(text).strip(". ")):
                raise UserError(_("A name needs 1 to {most} characters.").format(most=LONGEST_NAME))
            with naming(name):
                (folder := parent / as_file_name(name)).mkdir(exist_ok=True)
            self._take(folder)

        Prompt(self.host, _("New folder"), "", make, letters=True, longest=LONGEST_NAME).ask()

    def buttons(self) -> list[Node]:
        if self._place == "drives":
            return []
        use = Button(
            "dialog.ok",
            self.use_label(),
            partial(self._take, self.folder),
            _("Chooses this folder."),
            style="main",
            size=17,
        )
        if not self.folder:
            return [use.tall(52)]
        new = Button(
            "folder.new",
            _("New folder"),
            partial(self._ask_for_new, self.folder),
            _("Makes a folder in this one."),
            icon="plus",
        )
        return [new.tall(FINGER), use.tall(52)]
