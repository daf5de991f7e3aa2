"""The Table tab: the grid, its tools, and the dialog for one column."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pygame

from game.errors import UserError
from game.files.table import Column, Role, Table
from game.files.table_reader import parse_table
from game.lab import editing
from game.lab.experiment import Experiment
from game.lab.model import Lab
from game.lab.views.grid import Grid
from game.lab.views.view import View, short
from game.language import _
from game.ui.controls import Button, Switch, choice
from game.ui.dialogs import Dialog, Prompt
from game.ui.geometry import FINGER, Box
from game.ui.screen import Host
from game.ui.widget import Widget

_QUICK_TEXT = 250_000


class ColumnDialog(Dialog):
    def __init__(self, host: Host, lab: Lab, index: int) -> None:
        super().__init__(host, short(lab.table.columns[index].name, 30), (520, 300))
        self._lab, self._index = lab, index

    @property
    def _column(self) -> Column:
        return self._lab.table.columns[self._index]

    def _role(self) -> Role:
        run, role = self._lab.run, self._column.role
        left_out = run and self._column.name in run.split.data.left_out
        return "ignored" if left_out else "input" if role == "auto" else role

    def _set_role(self, role: Role) -> None:
        self._lab.edit(self._lab.table.with_role(self._column.name, role))

    def _only_output(self) -> None:
        self.close()
        self._lab.edit(self._lab.table.with_outputs([self._column.name]))

    def _set_categories(self, on: bool) -> None:
        self._lab.edit(
            self._lab.table.with_column(self._index, replace(self._column, categories=() if on else None))
        )

    def _rename(self) -> None:
        def accept(name: str) -> None:
            self._lab.edit(editing.renamed(self._lab.table, self._index, name))

        Prompt(self.host, _("The column's name"), self._column.name, accept, letters=True).ask()

    def _delete(self) -> None:
        self.close()
        self._lab.edit(editing.without_column(self._lab.table, self._index))

    def contents(self, box: Box) -> Iterator[Widget]:
        roles, only, kind, edits = box.rows(4)
        options: dict[Role, tuple[str, str]] = {
            "input": (_("Input"), _("The network is told this.")),
            "output": (_("Output"), _("The network has to predict this, as well as any other outputs.")),
            "ignored": (_("Left out"), _("The column stays in the table, and the network never sees it.")),
        }
        yield from choice("column.role", roles.columns(3), options, self._role, self._set_role, 15)
        help = _("Makes this the only output. The present outputs become inputs.")
        yield Button("column.target", only, _("Predict only this column"), self._only_output, help)
        help = _("For codes such as 1, 2 and 3+, which name a kind and not an amount.")
        label = _("Read its numbers as categories")
        yield Switch(
            "column.categories",
            kind,
            label,
            lambda: self._column.categories is not None,
            self._set_categories,
            help,
        )
        rename, delete = edits.columns(2)
        yield Button("column.rename", rename, _("Rename"), self._rename, _("Gives the column another name."))
        yield Button(
            "column.delete",
            delete,
            _("Delete"),
            self._delete,
            _("Removes the column. Undo brings it back."),
            icon="bin",
        )


class TableView(View):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self.grid = Grid(host, lab, lambda index: host.show_dialog(ColumnDialog(host, lab, index)))

    def paste(self) -> None:
        try:
            text = pygame.scrap.get_text()
        except (pygame.error, UnicodeDecodeError):
            text = ""
        self.grid.commit()
        if editing.is_whole_table(text):
            is_long = len(text) > _QUICK_TEXT
            self.lab.chores.do(_("Getting the table ready…"), partial(parse_table, text), self._open, is_long)
        else:
            row, column = self.grid.cursor
            self.lab.edit(editing.with_pasted(self.lab.table, max(row, 0), column, text))

    def _open(self, table: Table) -> None:
        self.lab.open(Experiment(_("Pasted table"), table, self.host.seed), unsaved=True)
        self.host.notify(_("The pasted table is open. Undo brings back the one before."))

    def _add_column(self, is_output: bool) -> None:
        before = set(self.lab.table.columns)
        self.lab.edit(editing.with_new_column(self.lab.table, is_output))
        self.grid.select(
            0, next(k for k, column in enumerate(self.lab.table.columns) if column not in before)
        )

    def _delete_row(self) -> None:
        if not 0 <= (row := self.grid.cursor[0]) < len(self.lab.table):
            raise UserError(_("Tap a cell of the row first."))
        self.lab.edit(self.lab.table.without_row(row))

    def build(self, box: Box) -> Iterator[Widget]:
        tools, rest = box.cut_bottom(FINGER, 6)
        yield self.grid.at(rest)
        pager, tools = tools.cut_right(2 * FINGER + 4, 16)
        words, add_in, add_out, delete, paste = tools.columns(5, 6)
        help = _("Opens letter keys for the chosen cell.")
        yield Button("table.words", words, _("Type a word"), partial(self.grid.ask, True), help)
        help = _("Adds a column that the network is told.")
        yield Button("table.input", add_in, _("Input"), partial(self._add_column, False), help, icon="plus")
        help = _("Adds a column that the network has to predict.")
        yield Button("table.output", add_out, _("Output"), partial(self._add_column, True), help, icon="plus")
        yield Button(
            "table.delete", delete, _("Row"), self._delete_row, _("Removes the chosen row."), icon="bin"
        )
        help = _("Pastes cells from a spreadsheet (Ctrl+V). With names on top, they become a new table.")
        yield Button("files.paste", paste, _("Paste"), self.paste, help)
        for cell, side, pages, help in zip(
            pager.columns(2, 4),
            ("left", "right"),
            (-1, 1),
            (_("Earlier columns."), _("Later columns.")),
            strict=True,
        ):
            yield Button(
                f"table.{side}",
                cell,
                "",
                partial(self.grid.turn, pages),
                help,
                icon=side,
                dim=partial(self._at_end, pages),
            )

    def _at_end(self, side: int) -> bool:
        return (0 if side < 0 else len(self.lab.table.columns) - 1) in self.grid.columns
