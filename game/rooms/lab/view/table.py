"""The Table tab: the grid with its tools, or the page on how the table was read."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.common.model.settings import Setting, Toggle
from game.common.view.controls import choice
from game.errors import UserError
from game.rooms.lab.model import editing
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.view.column import ColumnDialog
from game.rooms.lab.view.grid import CellGrid
from game.rooms.lab.view.reading import ReadingPage
from game.rooms.lab.view.tab import Tab, with_tools
from game.tables.origin import Hints
from game.tables.reader import parse_table
from game.tables.table import ColumnRole, Table
from game.text.language import N_, _
from game.ui.controls import Button
from game.ui.geometry import FINGER
from game.ui.layout import Node, Pages, Row
from game.ui.screen import Host

_QUICK_TEXT = 250_000
_READING = Toggle(
    "table.account", N_("How I read this"), N_("What was guessed about each column, to check and correct.")
)


class TableTab(Tab):
    def __init__(self, host: Host, lab: Lab, read_again: Callable[[Hints], object]) -> None:
        super().__init__(host, lab)
        self.grid = CellGrid(host, lab, lambda index: host.show_dialog(ColumnDialog(host, lab, index)))
        self.reading, self.shows_reading = ReadingPage(host, lab, read_again), False

    @property
    def setting(self) -> Setting:
        return _READING.on(self, "shows_reading")

    def structure(self) -> Hashable:
        return self.shows_reading and self.reading.structure()

    def _turn(self) -> None:
        self.grid.commit()
        self.shows_reading = not self.shows_reading

    def paste(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeDecodeError):
            text = ""
        self.grid.commit()
        if editing.is_whole_table(text):
            is_long = len(text) > _QUICK_TEXT
            self.lab.worker.do(_("Getting the table ready…"), partial(parse_table, text), self._open, is_long)
        else:
            (row, column), self.shows_reading = self.grid.cursor, False
            self.lab.edit(editing.with_pasted(self.lab.table, max(row, 0), column, text))

    def _open(self, table: Table) -> None:
        self.lab.open(Experiment(_("Pasted table"), table, self.host.seed), unsaved=True)
        self.shows_reading = True
        self.host.notify(_("The pasted table is open. Undo brings back the one before."))

    def _add_column(self, is_output: bool) -> None:
        before = set(self.lab.table.columns)
        self.lab.edit(editing.with_new_column(self.lab.table, is_output))
        columns = enumerate(self.lab.table.columns)
        self.grid.select(0, next(place for place, column in columns if column not in before))

    def _delete_row(self) -> None:
        if not 0 <= (row := self.grid.cursor[0]) < len(self.lab.table):
            raise UserError(_("Tap a cell of the row first."))
        self.lab.edit(self.lab.table.without_row(row))

    def layout(self) -> Node:
        return Pages(
            "account" if self.shows_reading else "cells", {"cells": self._cells, "account": self._reading}
        )

    def _reading(self) -> Node:
        back = Button(
            "table.cells",
            _("Show the cells"),
            self._turn,
            _("The rows that it learns from. You can change them."),
            icon="grid",
        )
        return with_tools(
            self.reading.layout(), back.wide(190), *self.reading.tools(choice(self.lab.controls()["gaps"]))
        )

    def _cells(self) -> Node:
        def turn(side: str, pages: int, help: str) -> Node:
            action, dim = partial(self.grid.turn, pages), partial(self._at_end, pages)
            return Button(f"table.{side}", "", action, help, icon=side, dim=dim).wide(FINGER)

        def add(role: ColumnRole, label: str, help: str) -> Node:
            return Button(
                f"table.{role}", label, partial(self._add_column, role == "output"), help, icon="plus"
            )

        help = _("Opens letter keys for the chosen cell.")
        words = Button("table.words", _("Type a word"), partial(self.grid.ask, True), help)
        help = _("Pastes cells from a spreadsheet (Ctrl+V). With names on top, they become a new table.")
        edits = Row(
            Button(_READING.name, _READING.title, self._turn, _(_READING.help)).share(1.35),
            words.share(1.15),
            add("input", _("Input"), _("Adds a column that the network is told.")),
            add("output", _("Output"), _("Adds a column that the network has to predict.")),
            Button("table.delete", _("Row"), self._delete_row, _("Removes the chosen row."), icon="bin"),
            Button("files.paste", _("Paste"), self.paste, help),
            gap=6,
        )
        arrows = turn("left", -1, _("Earlier columns.")), turn("right", 1, _("Later columns."))
        return with_tools(self.grid.then(6), edits.then(16), *arrows, gap=4)

    def _at_end(self, side: int) -> bool:
        return (0 if side < 0 else len(self.lab.table.columns) - 1) in self.grid.columns
