"""The bar across the top: the way home, a tab for each room, language and help."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.language import _, current_language
from game.ui.controls import Action, Button
from game.ui.door import Door
from game.ui.geometry import FINGER, Box, Point
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.stage import HELP_BUTTON
from game.ui.widget import Widget, now

HOME = "home"
HOME_BUTTON = "room.home"
HEIGHT = 64
_TAB_WIDTH = 114


def draw_logo(paint: Painter, centre: Point, size: float = 30) -> None:
    box = Box.around(centre, size)
    paint.circle(box.at(0.23, 0.5), size * 0.23, paint.theme.classes[0])
    paint.circle(box.at(0.83, 0.23), size * 0.17, paint.theme.classes[1])
    paint.circle(box.at(0.83, 0.77), size * 0.17, "positive")


class _HomeButton(Button):
    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        logo, name = self.box.inset(9, 0).cut_left(30, 11)
        draw_logo(paint, logo.centre)
        paint.text(now(self.label), name, 19, bold=True)


class Corner(NamedTuple):
    """What the two buttons on the right do."""

    preferences: Action
    toggle_help: Action
    helping: Callable[[], bool]


def room_bar(
    box: Box, host: Host, title: str, doors: Sequence[Door], current: str, corner: Corner
) -> Iterator[Widget]:
    row = Box(box.x + 16, box.y + 8, box.w - 32, FINGER)
    tabs = Box.around(row.centre, len(doors) * (_TAB_WIDTH + 6) - 6, FINGER)
    name = row.cut_left(min(70 + 10.5 * len(title), tabs.x - row.x - 8))[0]
    yield _HomeButton(HOME_BUTTON, name, title, partial(host.go, HOME), _("Back to the start."), style="tab")
    for door, tab in zip(doors, tabs.columns(len(doors), 6), strict=True):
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
    language, question = row.cut_right(104)[0].columns([52, FINGER])
    help = _("Changes the language, the colours and how much moves.")
    yield Button("preferences", language, current_language().upper(), corner.preferences, help)
    help = _("Press this (or F1), then tap anything to learn what it does. Press it again to go on playing.")
    yield Button(HELP_BUTTON, question, "?", corner.toggle_help, help, selected=corner.helping, size=18)
