"""A dialog of cards: ready-made kinds, or challenges with their stars."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from game.common.view.stars import draw_stars
from game.rooms.doodles.model.sets import DoodleSet
from game.rooms.doodles.view.pictures import draw_thumbnail
from game.text.language import _
from game.ui.controls import Action, Button, Pager
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Grid, Node
from game.ui.painter import Painter
from game.ui.screen import Host

_ACROSS, _MOST_COVERS = 3, 3


class MenuItem(NamedTuple):
    """Without a `level` it is a fresh start. `stars` are for a challenge."""

    name: str
    level: DoodleSet | None
    choose: Action
    stars: int | None = None


class _Card(Button):
    explains_on_hover = False

    def __init__(self, item: MenuItem, action: Action) -> None:
        level = item.level
        title = _(level.title) if level else _("My own")
        help = (
            _(level.challenge.goal)
            if level and level.challenge
            else _("Starts with these kinds. Undo brings yours back.")
        )
        super().__init__(f"set.{item.name}", title, action, help)
        self._title, self._stars = title, item.stars
        self._covers = [kind.cover() for kind in level.kinds[:_MOST_COVERS]] if level else []

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        rest = self.box.inset(12)
        if self._stars is not None:
            stars, rest = rest.cut_bottom(36, 6)
            draw_stars(paint, stars, self._stars, 3)
        title, rest = rest.cut_bottom(46, 4)
        paint.paragraph(self._title, title, 18, bold=True, align="centre", middle=True)
        count, side = len(self._covers), min(rest.h, (rest.w - 12) / _MOST_COVERS)
        if not count:
            paint.icon("brush", rest.centre, "accent", 56)
        for cell, cover in zip(
            Box.around(rest.centre, count * (side + 6) - 6, side).columns(count, 6), self._covers, strict=True
        ):
            draw_thumbnail(paint, cell, cover, "control")


class Menu(Dialog):
    def __init__(self, host: Host, title: str, items: Sequence[MenuItem]) -> None:
        self._down = 1 if len(items) <= _ACROSS else 2
        super().__init__(host, title, (860, 320 if self._down == 1 else 480))
        self._items, self._pager = items, Pager(_ACROSS * self._down)

    def structure(self) -> Hashable:
        return self._pager.page

    def _choose(self, item: MenuItem) -> None:
        self.close()
        item.choose()

    def contents(self) -> Node:
        shown = (self._items[k] for k in self._pager.shown(len(self._items)))
        cards = Grid([_Card(item, partial(self._choose, item)) for item in shown], _ACROSS, 10, self._down)
        turn = self._pager.button("page.on", "{page} / {pages}", _("The next page."), "right")
        return Column(cards, turn and turn.tall(FINGER))
