"""Handing in one's progress, and reading a class's."""

from collections.abc import Hashable
from functools import partial
from pathlib import Path

from game.common.view.browser import FolderChooser
from game.common.view.save_as import SaveAs, announce, export, export_path
from game.errors import UserError
from game.shell.classroom import PUPILS, TOPICS, Classroom, Pupil
from game.storage.folders import data_folder
from game.storage.places import last_folder, remember_folder
from game.tables.export import csv_file
from game.text.language import _, ngettext, readable, short
from game.ui.controls import Button, Pager, between_arrows
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.text import wrapped
from game.ui.theme import Ink
from game.ui.widget import Drawing, Label

_ROWS, _ROW, _NAME_WIDTH = 16, 27, 210


class ClassMenu(Dialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host, lambda: _("In class"), (640, 260))

    def _hand_in(self) -> None:
        def write(name: str, path: Path) -> None:
            PUPILS.write(path, Pupil.here(name))
            announce(self.host, path)

        path = partial(export_path, PUPILS.name, ".json")
        SaveAs(self.host, path, write, _("What is your name?")).ask("", last_folder())

    def _choose_class(self) -> None:
        self.host.show_dialog(_ClassFolder(self.host, last_folder(), partial(show_class, self.host)))

    def contents(self) -> Node:
        def offer(button: Button) -> Node:
            return Column(button.tall(64), Label(button.help, 15, "quiet", wrap=True, align="centre"), gap=12)

        help = _(
            "For pupils: saves your stars and ticks in one small file under your name, for your teacher."
        )
        hand_in = Button(
            "class.hand_in", _("Hand in my progress"), self._hand_in, help, icon="save", style="main", size=17
        )
        help = _("For teachers: shows a folder of such files as a table, which can be saved as CSV.")
        read = Button(
            "class.read", _("Read a class's progress"), self._choose_class, help, icon="open", size=17
        )
        return Row(offer(hand_in), offer(read), gap=16).inset(0, 8)


class _ClassFolder(FolderChooser):
    def close(self) -> None:
        self.host.show_dialog(None)

    def use_label(self) -> str:
        return _("Read this folder")


def show_class(host: Host, folder: Path | None) -> None:
    """Without a folder, what was handed in to My saves."""
    if not folder and not (data_folder() / "exports").exists():
        raise UserError(_("There are no pupils' progress files in “{name}”.").format(name=_("My saves")))
    host.show_dialog(ClassTable(host, folder or data_folder() / "exports"))
    remember_folder(folder)


class ClassTable(Dialog):
    """A summary, and for each topic a grid of pupils against items."""

    def __init__(self, host: Host, folder: Path) -> None:
        self._class, self._topic, self._pager = Classroom.read(folder), "", Pager(_ROWS)
        count, name = len(self._class.pupils), short(readable(folder.name), 40)
        super().__init__(
            host,
            lambda: ngettext("{name}: {count} pupil", "{name}: {count} pupils", count).format(
                name=name, count=count
            ),
            (1240, 700),
        )
        self._across = Pager(1)

    def structure(self) -> Hashable:
        return self._topic, self._pager.page, self._across.page

    def _show(self, topic: str) -> None:
        self._topic, self._across = topic, Pager(15 if topic == "lessons" else 7)

    def _cells(self) -> tuple[list[str], list[list[str]]]:
        """The headings and rows that are in sight."""
        shown, topic = self._pager.shown(len(self._class.pupils)), self._topic
        if not topic:
            heading, *rows = self._class.summary()
            return list(map(str, heading)), [list(map(str, rows[index])) for index in shown]
        titles = self._class.items(topic)
        every = list(titles)
        items, mark = (
            [every[index] for index in self._across.shown(len(every))],
            "★" if TOPICS[topic].has_stars else "✓",
        )
        pupils = [self._class.pupils[index] for index in shown]
        marks = [
            [pupil.shown_name, *(mark * min(pupil.score(topic, item), 3) for item in items)]
            for pupil in pupils
        ]
        return [_("Pupil"), *(titles[item] for item in items)], marks

    def _draw(self, paint: Painter, box: Box, cells: tuple[tuple[str, ...], ...]) -> None:
        heading, body = box.cut_top(36, 2)
        pitch = min(body.h / _ROWS, _ROW + 3)
        for index, texts in enumerate(cells):
            row = Box(body.x, body.y + (index - 1) * pitch, body.w, pitch) if index else heading
            if index % 2:
                paint.rounded(row, "control", 6)
            name, rest = row.inset(8, 0).cut_left(min(_NAME_WIDTH, row.w * 0.2), 6)
            paint.clipped_text(texts[0], name, 15 if index else 13, "text" if index else "quiet", index > 0)
            shares = [1.0] * self._across.size if self._topic else [1.4, *[1.0] * (len(texts) - 2)]
            for words, cell in zip(texts[1:], rest.columns(shares, 2), strict=False):
                if index:
                    ink: Ink = "accent" if self._topic else "text"
                    paint.clipped_text(words, cell, 14 if self._topic else 15, ink, align="centre")
                    continue
                room = paint.px(13), False, paint.px(cell.w - 4)
                first, *others = wrapped(words, *room) if self._topic else words.split(": ", 1)
                lines = [first, " ".join(others)] if others else [first]
                for line, place in zip(lines, cell.rows(len(lines), 0), strict=True):
                    paint.clipped_text(line, place, 13, "quiet", align="centre")

    def contents(self) -> Node:
        def tab(topic: str, label: str) -> Node:
            help = _("Shows what each pupil has done there.")
            show = partial(self._show, topic)
            return Button(f"class.{topic or 'summary'}", label, show, help, selected=topic == self._topic)

        classroom, (heading, rows) = self._class, self._cells()
        cells = tuple(map(tuple, [heading, *rows]))
        tabs = [tab("", _("Summary")), *(tab(topic, _(TOPICS[topic].title)) for topic in classroom.topics)]
        more = self._across.button(
            "class.more", _("Columns {page} / {pages}"), _("Shows the next columns."), "right"
        )
        save = partial(export, self.host, "class", ".csv", lambda: csv_file(classroom.in_full()))
        help = _("Saves the table for a spreadsheet, with a column for each lesson, challenge and mission.")
        pager = self._pager
        count = Label(f"{pager.page + 1} / {pager.pages}", ink="quiet", align="centre")
        arrows = between_arrows("page", count, pager.turn, (_("The page before."), _("The next page.")))
        return Column(
            Row(*tabs, Space().share(max(6 - len(tabs), 0.01)), (more or Space()).wide(170), gap=6).tall(
                FINGER
            ),
            Drawing(lambda: cells, self._draw, "class.table"),
            Row(
                Button("dialog.ok", _("Save as CSV"), save, help, icon="save", style="main", size=17).wide(
                    220
                ),
                self._left_out(),
                arrows.wide(170) if pager.pages > 1 else None,
                gap=16,
            ).tall(FINGER + 4),
        )

    def _left_out(self) -> Node:
        if not (problems := self._class.problems):
            return Space()
        words = ngettext("{count} file could not be read", "{count} files could not be read", len(problems))
        show = partial(self.host.notify, "\n".join(short(readable(problem), 160) for problem in problems[:5]))
        label, help = words.format(count=len(problems)), _("Says which, and why.")
        return Button("class.problems", label, show, help, icon="question").fitted(
            lambda box: box.cut_left(min(box.w, 360))[0]
        )
