"""Seeing to it that no room loses work: keeping it as it changes, and offering it at the next start."""

from functools import partial
from typing import TYPE_CHECKING, Any

from game.common.view.saver import Saver
from game.common.view.summary import saved_entry
from game.shell.rooms import SAVED_KINDS, SavedKind
from game.storage.kept import kept_files
from game.storage.saves import Saved
from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.dialogs import Dialog, ListDialog
from game.ui.layout import Column, Node, Row
from game.ui.screen import Host
from game.ui.widget import Label

if TYPE_CHECKING:
    from game.shell.app import App

# Seconds. A large table takes another second or two to reach a slow disk.
_EVERY = 2


class Safekeeping:
    def __init__(self, app: "App") -> None:
        self._app, self._waited = app, 0.0
        self.is_offering = app.remembers and bool(self._kept())

    def _savers(self) -> list[Saver[Any]]:
        return [saver for room in self._app.rooms.values() for saver in room.savers()]

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= _EVERY:
            self._waited = 0
            for saver in self._savers():
                saver.keeper.keep_if_idle()

    def keep_now(self) -> Saver[Any] | None:
        """Returns a saver whose work could not be kept."""
        for saver in self._savers():
            saver.keeper.wait()
            saver.keeper.keep()
            saver.keeper.wait()
        return next((saver for saver in self._savers() if saver.keeper.lost()), None)

    def _kept(self) -> list[tuple[Saved, SavedKind]]:
        rooms = self._app.config.rooms
        kept = [
            (saved, kind)
            for name, kind in SAVED_KINDS.items()
            if kind.room in rooms
            for saved in kept_files(name)
        ]
        return sorted(kept, key=lambda each: each[0].when, reverse=True)

    def _bring_back(self, saved: Saved) -> None:
        self._app.open_file(str(saved.path))
        self.is_offering = False

    def _offer(self) -> None:
        self.keep_now()
        entries = [
            saved_entry(saved, _(kind.title), partial(self._bring_back, saved), kind.summarise)
            for saved, kind in self._kept()
        ]
        footer = _("What you did not save was kept for you. The latest is on top.")
        self._app.show_dialog(ListDialog(self._app, _("Bring back"), entries, footer))

    def button(self, unit: float, is_lit: bool) -> Node | None:
        help = _("Lists the work that was kept for you.")
        button = Button(
            "files.kept", _("Bring back"), self._offer, help, icon="undo", selected=is_lit, size=15 * unit
        )
        return button.wide(132 * unit) if self.is_offering else None


class NotKept(Dialog):
    """The window was to close, but the disk refuses the work."""

    def __init__(self, host: Host, saver: Saver[Any], leave: Action) -> None:
        super().__init__(host, lambda: _("Your work is not kept"), (560, 270))
        self._saver, self._leave = saver, leave

    def contents(self) -> Node:
        words = _("Your work cannot be kept: {cause} Save it somewhere else.").format(
            cause=self._saver.keeper.problem
        )
        leave = Button("dialog.no", _("Close and lose it"), self._leave, _("Closes the program."), size=17)
        save = Button(
            "dialog.yes",
            _("Save"),
            self._saver.rescue,
            _("Chooses another folder or a USB stick."),
            icon="save",
            style="main",
            size=17,
        )
        return Column(Label(words, 17, "quiet", wrap=True), Row(leave, save).tall(52), gap=10)


class Mishap(Dialog):
    """After an error in a room."""

    def __init__(self, host: Host, log: str, is_kept: bool) -> None:
        super().__init__(host, lambda: _("Something went wrong"), (620, 300))
        self._log, self._is_kept = log, is_kept

    def contents(self) -> Node:
        kept = _("Your work is kept. “Bring back”, in the bar, opens it.") if self._is_kept else ""
        words = _("The fault is the program's, not yours. Its cause is written to {file}").format(
            file=self._log
        )
        done = Button(
            "dialog.ok", _("OK"), self.close, _("Closes this and changes nothing."), style="main", size=17
        )
        return Column(Label(f"{kept}\n{words}".strip(), 17, "quiet", wrap=True), done.tall(52), gap=10)
