"""The bar across the top: the way home, a tab for each room, language and help."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.shell.rooms import RoomInfo
from game.text.language import _, current_language
from game.ui.controls import Action, Button
from game.ui.geometry import FINGER, Box, Point
from game.ui.layout import Fitted, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.stage import HELP_BUTTON
from game.ui.widget import now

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


def room_bar(host: Host, title: str, offered: Sequence[RoomInfo], current: str, corner: Corner) -> Node:
    def tab(info: RoomInfo) -> Node:
        go, help = partial(host.go, info.name), _(info.blurb).replace("\n", " ")
        return Button(
            f"room.{info.name}", _(info.tab), go, help, style="tab", selected=info.name == current, size=16
        ).wide(_TAB_WIDTH)

    home = _HomeButton(HOME_BUTTON, title, partial(host.go, HOME), _("Back to the start."), style="tab")
    help = _("Changes the language, the colours and how much moves.")
    language = Button("preferences", current_language().upper(), corner.preferences, help)
    help = _("Press this (or F1), then tap anything to learn what it does. Press it again to go on playing.")
    question = Button(HELP_BUTTON, "?", corner.toggle_help, help, selected=corner.helping, size=18)
    left = home.fitted(lambda box: box._replace(w=min(70 + 10.5 * len(title), box.w)))
    right = Row(Space(), language.wide(52), question.wide(FINGER))
    # Even where its buttons are hidden, each side keeps its share, so that the tabs stay in the middle.
    row = Row(Fitted(lambda _box: left), Row(*map(tab, offered), gap=6), Fitted(lambda _box: right))
    return row.fitted(lambda box: Box(box.x + 16, box.y + 8, box.w - 32, FINGER))
