"""The teacher's kit in the bar, which every room gets: the camera, the class and a file's instructions."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.common.view.saver import Saver
from game.shell.camera import Viewfinder
from game.shell.class_dialogs import ClassMenu
from game.shell.classroom import PUPILS
from game.storage.saves import kind_of
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import FINGER
from game.ui.layout import Node

if TYPE_CHECKING:
    from game.shell.app import App


def instructed(app: "App") -> Saver[Any] | None:
    return next((saver for saver in app.room.savers() if saver.keeper.instructions), None)


def class_folder(dropped: Path) -> Path | None:
    """A folder stands for a class, and so does any one pupil's file in it."""
    if os.path.isdir(dropped):  # noqa: PTH112
        return dropped.absolute()
    return dropped.absolute().parent if kind_of(dropped) == PUPILS.name else None


def buttons(app: "App", unit: float) -> list[Node]:
    """A Play screen keeps its bar bare, but for the instructions."""
    shown, size = [], 16 * unit
    if saver := instructed(app):
        help = _("Shows the task that came with the file again.")
        shown.append(
            Button(
                "instructions.show", "", saver.show_instructions, help, icon="note", selected=True, size=size
            )
        )
    if not app.is_exhibit and (app.inside or not app.room.has_play()):
        if any(info.name == app.current for info in app.offered):
            help = _("Saves a chart, canvas, graph or worked step as a picture for print, or a curve as CSV.")
            shown.append(
                Button(
                    "files.picture",
                    "",
                    lambda: app.show_dialog(Viewfinder(app)),
                    help,
                    icon="camera",
                    size=size,
                )
            )
        help = _("Hands in your progress to a teacher, or reads a class's.")
        shown.append(
            Button("files.class", "", lambda: app.show_dialog(ClassMenu(app)), help, icon="person", size=size)
        )
    return [button.wide(FINGER * unit) for button in shown]
