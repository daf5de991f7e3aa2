"""The buttons under the canvas: colours, eraser, undo and clear."""

from collections.abc import Callable, Iterator
from functools import partial

from game.files.patterns import MOST_CLASSES
from game.language import _
from game.playground.canvas import ERASER, Canvas
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.widget import Widget
from game.views.markers import CLASS_NAMES, draw_marker


def toolbar(
    box: Box, canvas: Canvas, clear: Callable[[], object], undo: Callable[[], object], more_colours: bool
) -> Iterator[Widget]:
    model = canvas.model
    colours, edits = box.rows(2) if box.h >= 104 else box.columns([5.6, 4.4], 16)

    def pick(tool: int) -> None:
        canvas.tool = tool

    def is_picked(tool: int) -> bool:
        return canvas.tool == tool

    can_add = more_colours and model.colours < MOST_CLASSES
    cells = colours.columns([1.0] * model.colours + [0.3 + 0.11 * model.colours] * can_add)
    for label, cell in enumerate(cells[: model.colours]):
        help = _("Places dots of this colour. Shift or the right mouse button places the other one.")
        yield Button(
            f"colour.{label}",
            cell,
            _(CLASS_NAMES[label]),
            partial(pick, label),
            help,
            icon=partial(draw_marker, label=label),
            selected=partial(is_picked, label),
            size=16,
        )
    if can_add:
        help = _("Adds another colour, up to four. The network gets an output for each.")
        yield Button("colour.add", cells[-1], "", lambda: pick(model.add_colour()), help, icon="plus")

    erase, back, wipe = edits.columns(3)
    help = _("Rub over dots to remove them. The network keeps what it has learned.")
    erasing = partial(is_picked, ERASER)
    yield Button("erase", erase, _("Erase"), partial(pick, ERASER), help, icon="erase", selected=erasing)
    help = _("Takes back your last change to the dots or the network (Ctrl+Z).")
    yield Button("undo", back, _("Undo"), undo, help, icon="undo", dim=lambda: not model.can_undo)
    help = _("Removes all dots and resets the network. Undo brings both back.")
    yield Button("clear", wipe, _("Clear"), clear, help, icon="bin")
