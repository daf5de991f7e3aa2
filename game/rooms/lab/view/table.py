"""The Table tab: the grid, its tools, and the dialog for one column."""

from dataclasses import replace
from functools import partial

import pygame

from game.common.model.settings import Toggle, one_of
from game.common.view.controls import choice, switch
from game.errors import UserError
from game.rooms.lab.model import editing
from game.rooms.lab.model.experiment import Experiment
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.view.grid import CellGrid
from game.rooms.lab.view.tab import Tab, with_tools
from game.tables.reader import parse_table
from game.tables.table import ColumnRole, Table, TableColumn
from game.text.language import N_, _, short
from game.ui.controls import Button
from game.ui.dialogs import Dialog, Prompt
from game.ui.geometry import FINGER
from game.ui.layout import Column, Node, Row
from game.ui.screen import Host

_QUICK_TEXT = 250_000


_ROLE = one_of(
    "column.role",
    input=(N_("Input"), N_("The network is told this.")),
    output=(N_("Output"), N_("The network has to predict this, as well as any other outputs.")),
    ignored=(N_("Left out"), N_("The column stays in the table, and the network never sees it.")),
)
_CATEGORIES = Toggle(
    "column.categories",
    N_("Read its numbers as categories"),
    N_("For codes such as 1, 2 and 3+, which name a kind and not an amount."),
)


class ColumnDialog(Dialog):
    def __init__(self, host: Host, lab: Lab, index: int) -> None:
        super().__init__(host, short(lab.table.columns[index].name, 30), (520, 300))
        self._lab, self._index = lab, index

    @property
    def _column(self) -> TableColumn:
        return self._lab.table.columns[self._index]

    def _role(self) -> ColumnRole:
        run, role = self._lab.run, self._column.role
        left_out = run and self._column.name in run.split.data.left_out
        return "ignored" if left_out else "input" if role == "auto" else role

    def _set_role(self, role: ColumnRole) -> None:
        self._lab.edit(self._lab.table.with_role(self._column.name, role))

    def _only_output(self) -> None:
        self.close()
        self._lab.edit(self._lab.table.with_outputs([self._column.name]))

    def _set_categories(self, on: bool) -> None:
        column = replace(self._column, categories=() if on else None)
        self._lab.edit(self._lab.table.with_column(self._index, column))

    def _rename(self) -> None:
        def accept(name: str) -> None:
            self._lab.edit(editing.renamed(self._lab.table, self._index, name))

        Prompt(self.host, _("The column's name"), self._column.name, accept, letters=True).ask()

    def _delete(self) -> None:
        self.close()
        self._lab.edit(editing.without_column(self._lab.table, self._index))

    def contents(self) -> Node:
        role = _ROLE.bound(self._role, self._set_role)
        help = _("Makes this the only output. The present outputs become inputs.")
        target = Button("column.target", _("Predict only this column"), self._only_output, help)
        categories = _CATEGORIES.bound(lambda: self._column.categories is not None, self._set_categories)
        rename = Button("column.rename", _("Rename"), self._rename, _("Gives the column another name."))
        help = _("Removes the column. Undo brings it back.")
        edits = Row(rename, Button("column.delete", _("Delete"), self._delete, help, icon="bin"))
        return Column(choice(role, gap=8, size=15).share(), target, switch(categories).share(), edits)


class TableTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.grid = CellGrid(host, lab, lambda index: host.show_dialog(ColumnDialog(host, lab, index)))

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
            row, column = self.grid.cursor
            self.lab.edit(editing.with_pasted(self.lab.table, max(row, 0), column, text))

    def _open(self, table: Table) -> None:
        self.lab.open(Experiment(_("Pasted table"), table, self.host.seed), unsaved=True)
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
            words,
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
