"""Asking for a name and a folder, for a save or for anything else that is written to a file."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from game.common.view.browser import FolderChooser, in_lines
from game.errors import UserError
from game.storage.folders import data_folder, write_whole
from game.storage.places import last_folder, remember_folder
from game.storage.saves import LONGEST_NAME, named_file, tidy
from game.text.language import _, readable, short
from game.ui.controls import Action, Button
from game.ui.dialogs import Prompt, Question
from game.ui.layout import Node, Row
from game.ui.screen import Host


@dataclass(frozen=True)
class SaveAs:
    """`path` gets the name and the folder, which is None for My saves. `extra` makes one more button, and
    gets the way back to this dialog."""

    host: Host
    path: Callable[[str, Path | None], Path]
    write: Callable[[str, Path], object]
    title: str = ""
    extra: Callable[[Action], Node | None] = lambda come_back: None

    def ask(self, name: str, folder: Path | None) -> None:
        """It asks again before a file is replaced."""

        def finish(name: str, path: Path) -> None:
            # Making the folder again would hide that a USB stick has been pulled out.
            if folder and not os.path.isdir(folder):  # noqa: PTH112
                raise UserError(_("There is no folder {folder}.").format(folder=readable(folder)))
            self.write(name, path)
            remember_folder(folder)

        def accept(text: str) -> None:
            name, path = tidy(text), self.path(text, folder)
            if not os.path.lexists(path):
                return finish(name, path)
            words = _("There is a save called “{name}” already. Replace it?").format(name=name)
            replace = partial(finish, name, path)
            return self.host.show_dialog(Question(self.host, _("Replace?"), words, _("Replace"), replace))

        def choose_folder() -> None:
            self.host.show_dialog(FolderChooser(self.host, folder, partial(self.ask, prompt.text)))

        label = short(readable(folder.name or folder), 14) if folder else _("My saves")
        help = _("Chooses another folder or a USB stick.")
        where = Button("dialog.folder", label, choose_folder, help, icon="open")
        extra = self.extra(lambda: self.ask(prompt.text, folder))
        beside = Row(extra and extra.wide(140), where.wide(190 if extra else 210))
        prompt = Prompt(self.host, self.title or _("Save as"), name, accept, True, LONGEST_NAME, beside)
        prompt.ask()


def announce(host: Host, path: Path) -> None:
    host.notify(_("Written to {file}").format(file=in_lines(path)))


def export_path(kind: str, suffix: str, name: str, folder: Path | None) -> Path:
    return (folder or data_folder() / "exports") / named_file(kind, name, suffix)


def _at_once(work: Action, then: Action) -> None:
    work()
    then()


def export(
    host: Host,
    kind: str,
    suffix: str,
    content: Callable[[], bytes],
    name: str = "",
    do: Callable[[Action, Action], None] = _at_once,
) -> None:
    """The file is called “kind - name”. Without a `name`, the first free number is offered."""

    def write(_name: str, path: Path) -> None:
        do(lambda: write_whole(path, content()), partial(announce, host, path))

    folder, path = last_folder(), partial(export_path, kind, suffix)
    free = (str(n) for n in count(1) if not os.path.lexists(path(str(n), folder)))
    SaveAs(host, path, write).ask(name or next(free), folder)
