"""A dialog that offers a list, a page at a time."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from game.language import _
from game.ui.controls import Action, Button
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Widget

_ROWS = 7


class Entry(NamedTuple):
    """With `remove`, the row has a bin beside it."""

    title: str
    note: str
    choose: Action
    remove: Action | None = None


class _Row(Button):
    explains_on_hover = False

    def __init__(self, name: str, box: Box, entry: Entry, action: Action) -> None:
        super().__init__(name, box, entry.title, action, _("Opens this."))
        self._entry = entry

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        row = self.box.inset(14, 0)
        note, title = row.cut_right(min(paint.text_width(self._entry.note, 14) + 2, row.w / 2), 12)
        paint.text(self._entry.title, title, 16)
        paint.text(self._entry.note, note, 14, "quiet", align="right")


class ListDialog(Dialog):
    """Choosing an entry closes the dialog. `footer` says where they come from, or why there are none."""

    def __init__(self, host: Host, title: str, entries: Sequence[Entry], footer: str = "") -> None:
        super().__init__(host, title, (620, 540))
        self._entries, self._footer, self._page = entries, footer, 0
        self._pages = max(1, -(-len(entries) // _ROWS))

    def structure(self) -> Hashable:
        return self._page

    def _choose(self, entry: Entry) -> None:
        self.close()
        entry.choose()

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % self._pages

    def contents(self, box: Box) -> Iterator[Widget]:
        bottom, rows = box.cut_bottom(60, 10)
        first = self._page * _ROWS
        for index, (row, entry) in enumerate(
            zip(rows.rows(_ROWS, 6), self._entries[first:], strict=False), first
        ):
            corner, rest = row.cut_right(row.h, 6)
            yield _Row(f"entry.{index}", rest if entry.remove else row, entry, partial(self._choose, entry))
            if entry.remove:
                yield Button(
                    f"entry.{index}.remove", corner, "", entry.remove, _("Deletes this."), icon="bin"
                )
        if self._pages > 1:
            pager, bottom = bottom.cut_right(170, 10)
            back, count, on = pager.cut_bottom(FINGER)[0].columns([1, 1.4, 1], 4)
            yield Button("page.back", back, "", partial(self._turn, -1), _("The page before."), icon="left")
            yield Label(count, f"{self._page + 1} / {self._pages}", ink="quiet", align="centre")
            yield Button("page.on", on, "", partial(self._turn, 1), _("The next page."), icon="right")
        yield Label(bottom, self._footer, 14, "quiet", wrap=True)
