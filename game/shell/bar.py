"""The bar: the way home, the rooms, Look inside, sound, language and help.

It runs along the top or, on an upright screen, along the bottom, where a child can reach it.
"""

import textwrap
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.shell import kit
from game.shell.rooms import RoomInfo
from game.storage.pictures import read_picture
from game.text.language import _, current_language
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Row, Space
from game.ui.painter import Painter
from game.ui.stage import HELP_BUTTON
from game.ui.widget import now

if TYPE_CHECKING:
    from game.shell.app import App

HOME, LEARN = "home", "learn"
HEIGHT, UPRIGHT_HEIGHT = 64, 136
_TAB_WIDTH, _FULL_RIGHT = 114, 448


@lru_cache(maxsize=4)
def _own_logo(file: str, width: int, height: int) -> pygame.Surface:
    picture = read_picture(Path(file), height)
    logo = pygame.image.frombytes(picture.tobytes(), picture.size, "RGBA")
    return pygame.transform.smoothscale(logo, logo.get_rect().fit((0, 0, width, height)).size)


def draw_logo(paint: Painter, box: Box, file: str | None = None) -> float:
    """At the left of the box. Returns the width that it took."""
    if file:
        logo = _own_logo(file, *paint.rect(box).size)
        paint.stamp(logo, (box.x + logo.width / paint.scale / 2, box.centre[1]))
        return logo.width / paint.scale
    box = box._replace(w=box.h)
    paint.circle(box.at(0.23, 0.5), box.h * 0.23, paint.theme.classes[0])
    paint.circle(box.at(0.83, 0.23), box.h * 0.17, paint.theme.classes[1])
    paint.circle(box.at(0.83, 0.77), box.h * 0.17, "positive")
    return box.w


def draw_title(
    paint: Painter, box: Box, title: str, logo: str | None, size: float, centred: bool = False
) -> None:
    """The logo, and the title beside it."""
    height = min(box.h, size * (2 if logo else 1.58))
    width = min(box.w * 0.35, height * 3) if logo else height
    if centred:
        drawn = _own_logo(logo, paint.px(width), paint.px(height)).width / paint.scale if logo else width
        box = Box.around(
            box.centre, min(box.w, drawn + size * 0.6 + paint.text_width(title, size, True) + 2), box.h
        )
    taken = draw_logo(paint, Box(box.x, box.centre[1] - height / 2, width, height), logo)
    room = box.cut_left(taken, size * 0.58)[1]
    fitting = size * min(1, (room.w - 4) / paint.text_width(title, size, True))
    if fitting >= size * 0.7:
        paint.text(title, room, fitting, bold=True)
    else:
        # Two lines, of which the second may be cut short.
        lines = textwrap.wrap(title, len(title) // 2 + 8, max_lines=2, placeholder="…") or [title]
        for line, row in zip(
            lines, Box.around(room.centre, room.w, size * 1.8).rows(len(lines), 0), strict=True
        ):
            paint.clipped_text(line, row, max(min(size * 0.75, fitting * 1.6), size * 0.6), bold=True)


class _HomeButton(Button):
    logo: str | None = None

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        draw_title(paint, self.box.inset(9, 0), now(self.label), self.logo, self.size)


def gathered(offered: Sequence[RoomInfo]) -> list[RoomInfo]:
    """The rooms under Learn. There is no Learn where it would hold one room, or all."""
    rooms = [info for info in offered if not info.is_for_play]
    return rooms if 1 < len(rooms) < len(offered) else []


def _tabs(app: "App", size: float) -> list[Button]:
    def tab(name: str, label: str, help: str, lit: bool) -> Button:
        return Button(
            f"room.{name}", label, partial(app.go, name), help, style="tab", selected=lit, size=size
        )

    learning, tabs = gathered(app.offered), []
    for info in app.offered:
        if info not in learning:
            tabs.append(
                tab(info.name, _(info.tab), _(info.blurb).replace("\n", " "), info.name == app.current)
            )
        elif info is learning[0]:
            is_in = app.current in (LEARN, *(each.name for each in learning))
            tabs.append(tab(LEARN, _("Learn"), ", ".join(_(each.tab) for each in learning), is_in))
    return tabs


def room_bar(app: "App", extra: Node | None, zoom: float = 0) -> Node:
    """`extra` stands before the language button. With a `zoom`, it is the upright bar at that size."""
    unit, size = (1.2 * zoom, 18 * zoom) if zoom else (1, 15)
    home = _HomeButton(
        "room.home", app.title, partial(app.go, HOME), _("Back to the start."), style="tab", size=size + 4
    )
    home.logo = app.config.logo
    depth = mute = None
    if app.room.has_play():
        label, icon = (_("Back to play"), "play") if app.inside else (_("Look inside"), "eye")
        help = _("Switches between playing and the full controls. Nothing is lost either way.")
        depth = Button("depth", label, app.toggle_depth, help, icon=icon, size=size).wide(146 * unit)
    if app.room.has_play() and not app.inside and app.speaker.loudest:
        icon = "mute" if app.speaker.muted else "sound"
        mute = Button(
            "mute", "", app.toggle_sound, _("Switches the sound off and on (M)."), icon=icon, size=size
        )
    help = _("Changes the language, the colours and how much moves.")
    language = Button("preferences", current_language().upper(), app.show_preferences, help, size=size)
    help = _("Press this (or F1), then tap anything to learn what it does. Press it again to go on playing.")
    question = Button(
        HELP_BUTTON, "?", app.toggle_help, help, selected=lambda: app.stage.helping, size=size + 3
    )
    small = mute and mute.wide(FINGER * unit), language.wide(52 * unit), question.wide(FINGER * unit)
    if zoom:
        rooms = Row(home.share(1.9), *_tabs(app, size), gap=6 * zoom)
        return Column(
            rooms, Row(extra, depth, *kit.buttons(app, unit), Space(), *small, gap=8 * zoom), gap=8 * zoom
        ).inset(16 * zoom, 8 * zoom)
    tools = kit.buttons(app, unit)

    def left(box: Box) -> Node:
        width = min(70 + 10.5 * len(app.title) + 80 * bool(home.logo), box.w - (FINGER + 6) * len(tools))
        return Row(home.wide(width), *tools, Space(), gap=6)

    right = Row(Space().then(0), depth, extra, *small, gap=6)
    # Even where its buttons are hidden, each side keeps its share, so that the tabs stay in the middle.
    tabs = Row(*(tab.wide(_TAB_WIDTH) for tab in _tabs(app, 16)), gap=6)
    corner = Fitted(lambda _box: right)
    row = Row(
        Fitted(left), tabs, corner.wide(_FULL_RIGHT) if extra and len(tabs.cells) > 3 else corner, gap=4
    )
    return row.fitted(lambda box: Box(box.x + 16, box.y + 8, box.w - 32, FINGER))
