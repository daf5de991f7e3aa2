"""Cards that stand in front of a room until they are answered."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.errors import UserError
from game.text.language import _
from game.ui.controls import Action, Button, Pager, between_arrows
from game.ui.geometry import FINGER, Box
from game.ui.keypad import LETTER_KEYS, NUMBER_KEYS, TextField, keypad
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host, Screen
from game.ui.widget import Label, Live, Panel, Widget, card, pressed


class _Veil(Widget):
    modal = True

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, "background", 0.72)


class Dialog(Screen):
    """A titled card of a given size. Subclasses fill it in `contents`. Escape closes it."""

    def __init__(self, host: Host, title: Live[str], size: tuple[float, float]) -> None:
        self.host, self._size = host, size
        self.title: Live[str] = title

    def contents(self) -> Node:
        raise NotImplementedError

    def close(self) -> None:
        self.host.show_dialog(None)

    def layout(self, area: Box) -> Node:
        close = Button("dialog.close", "", self.close, _("Closes this and changes nothing."), icon="close")
        top = Row(Label(self.title, 20, bold=True), close.wide(FINGER))
        face = card(Column(top.tall(FINGER), self.contents().first()), 20, 16, radius=16)
        # On an upright screen it stands low, where a child can reach it.
        width, height = min(self._size[0], area.w - 24), self._size[1]
        centre = area.at(0.5, 0.64 if area.is_upright else 0.5)
        return Overlay(
            _Veil(),
            Overlay(Panel("rule", 17).inset(-1.5), face).fitted(
                lambda _box: Box.around(centre, width, height)
            ),
        )

    def key(self, event: pygame.Event) -> bool:
        if pressed(event, pygame.K_ESCAPE):
            self.close()
            return True
        return False


class Prompt(Dialog):
    """Asks for a number or, with `letters`, for words. `accept` may refuse them with a `UserError`."""

    def __init__(
        self,
        host: Host,
        title: str,
        text: str,
        accept: Callable[[str], object],
        letters: bool = False,
        longest: int = 80,
        beside: Node | None = None,
    ) -> None:
        super().__init__(host, title, (680, 520) if letters else (400, 470))
        self._accept, self._keys, self._beside = accept, LETTER_KEYS if letters else NUMBER_KEYS, beside
        self._field = TextField(
            "dialog.text", _("Type here, or use the keys below."), self._submit, text, longest
        )
        self.problem = ""

    @property
    def text(self) -> str:
        return self._field.text

    def ask(self) -> None:
        self.host.show_dialog(self)
        self.host.focus(self._field.name)

    def _submit(self) -> None:
        # Closing first lets `accept` put up a dialog of its own.
        self.close()
        try:
            self._accept(self._field.text)
        except UserError as error:
            self.problem = str(error)
            self.ask()

    def contents(self) -> Node:
        return Column(
            Row(self._field, self._beside).tall(52),
            Label(lambda: self.problem, 14, "negative", wrap=True, name="dialog.problem").tall(38),
            keypad(self._field, self._keys).then(10),
            Button("dialog.ok", _("OK"), self._submit, _("Uses what you typed."), style="main", size=20).tall(
                52
            ),
            gap=4,
        )


class Question(Dialog):
    """Asks before something that cannot be undone."""

    def __init__(self, host: Host, title: str, words: str, yes: str, action: Action) -> None:
        super().__init__(host, title, (480, 250))
        self._words, self._yes, self._action = words, yes, action

    def _agree(self) -> None:
        self.close()
        self._action()

    def contents(self) -> Node:
        no = Button("dialog.no", _("Cancel"), self.close, _("Closes this and changes nothing."))
        yes = Button("dialog.yes", self._yes, self._agree, self._words, style="main", size=17)
        return Column(Label(self._words, 16, "quiet", wrap=True), Row(no, yes).tall(52), gap=10)


_ROWS, _ROW_PITCH = 7, 56


class Entry(NamedTuple):
    """With `remove`, the row has a bin beside it. One that `stays` leaves the dialog open.
    `completed` adds what is too slow to work out for rows that are not in sight."""

    title: str
    note: str
    choose: Action
    remove: Action | None = None
    picture: Callable[[Painter, Box], object] | None = None
    icon: str = ""
    stays: bool = False
    completed: "Callable[[Entry], Entry] | None" = None


class _Row(Button):
    explains_on_hover = False

    def __init__(self, name: str, entry: Entry, action: Action) -> None:
        super().__init__(name, entry.title, action, _("Opens this."))
        self._entry = entry

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        row = self.box.inset(14, 0)
        if self._entry.picture:
            picture, row = row.cut_left(row.h, 8)
            self._entry.picture(paint, picture)
        if self._entry.icon:
            place, row = row.cut_left(22, 10)
            paint.icon(self._entry.icon, place.centre, "accent", 22)
        note, title = row.cut_right(min(paint.text_width(self._entry.note, 14) + 2, row.w / 2), 12)
        paint.clipped_text(self._entry.title, title, 16)
        paint.text(self._entry.note, note, 14, "quiet", align="right")


class ListDialog(Dialog):
    """Choosing an entry closes the dialog. `footer` says where they come from, or why there are none."""

    def __init__(
        self, host: Host, title: str, entries: Sequence[Entry], footer: str = "", width: float = 620
    ) -> None:
        # A list that starts empty may be filled later.
        rows = min(len(entries), _ROWS) or _ROWS
        super().__init__(host, title, (width, 540 - (_ROWS - rows) * _ROW_PITCH))
        self._entries, self._footer, self._pager = entries, footer, Pager(rows)

    def structure(self) -> Hashable:
        return self._pager.page

    def _choose(self, entry: Entry) -> None:
        if not entry.stays:
            self.close()
        entry.choose()

    def _row(self, index: int) -> Node:
        entry, name = self._entries[index], f"entry.{index}"
        entry = entry.completed(entry) if entry.completed else entry
        remove = entry.remove and Button(
            f"{name}.remove", "", entry.remove, _("Deletes this."), icon="bin"
        ).wide(50)
        return Row(_Row(name, entry, partial(self._choose, entry)), remove, gap=6)

    def contents(self) -> Node:
        pager = self._pager
        rows = Grid(map(self._row, pager.shown(len(self._entries))), 1, 6, down=pager.size)
        count = Label(f"{pager.page + 1} / {pager.pages}", ink="quiet", align="centre")
        arrows = between_arrows("page", count, pager.turn, (_("The page before."), _("The next page.")), 47.6)
        corner = arrows.fitted(lambda box: box.cut_bottom(FINGER)[0]).wide(170) if pager.pages > 1 else None
        return Column(rows, Row(Label(self._footer, 14, "quiet", wrap=True), corner, gap=10).tall(60), gap=10)
