"""The bar across the top: the way home, a tab for each room, and help."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.language import _
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Point
from game.ui.painter import Painter
from game.ui.screen import Door, Host
from game.ui.stage import HELP_BUTTON
from game.ui.widget import Widget, now

HOME = "home"
HEIGHT = 64
_TAB_WIDTH = 118


def draw_logo(paint: Painter, centre: Point, size: float = 30) -> None:
    box = Box.around(centre, size)
    paint.circle(box.at(0.23, 0.5), size * 0.23, paint.theme.classes[0])
    paint.circle(box.at(0.83, 0.23), size * 0.17, paint.theme.classes[1])
    paint.circle(box.at(0.83, 0.77), size * 0.17, "positive")


class _HomeButton(Button):
    def draw(self, paint: Painter) -> None:
        self._face.draw(paint.surface, self.state())
        logo, name = self.box.inset(9, 0).cut_left(30, 11)
        draw_logo(paint, logo.centre)
        paint.text(now(self.label), name, 19, bold=True)


def room_bar(
    box: Box,
    host: Host,
    doors: Sequence[Door],
    current: str,
    helping: Callable[[], bool],
    toggle_help: Action,
) -> Iterator[Widget]:
    row = Box(box.x + 16, box.y + 8, box.w - 32, FINGER)
    home = partial(host.go, HOME)
    yield _HomeButton(
        "room.home", row.cut_left(180)[0], "Neuron Park", home, _("Back to the start."), style="tab"
    )
    tabs = Box.around(row.centre, len(doors) * (_TAB_WIDTH + 6) - 6, FINGER).columns(len(doors), 6)
    for door, tab in zip(doors, tabs, strict=True):
        go, help = partial(host.go, door.name), _(door.blurb).replace("\n", " ")
        yield Button(
            f"room.{door.name}",
            tab,
            _(door.tab),
            go,
            help,
            style="tab",
            selected=door.name == current,
            size=16,
        )
    help = _("Press this (or F1), then tap anything to learn what it does. Press it again to go on playing.")
    yield Button(HELP_BUTTON, row.cut_right(FINGER)[0], "?", toggle_help, help, selected=helping, size=18)
