"""The dialog for one column: its role, how it is read, and its name."""

from collections.abc import Callable, Hashable
from functools import partial

from game.common.model.settings import Toggle, one_of
from game.common.view.controls import choice, switch
from game.rooms.lab.model import editing
from game.rooms.lab.model.description import describe_column
from game.rooms.lab.model.lab import Lab
from game.tables.cells import says_missing, visible
from game.tables.table import ColumnRole, Table, TableColumn
from game.text.language import N_, _, short
from game.ui.controls import Button
from game.ui.dialogs import Dialog, Prompt
from game.ui.geometry import FINGER
from game.ui.layout import Column, Grid, Node, Row, Space
from game.ui.screen import Host
from game.ui.widget import Label

ROLE = one_of(
    "column.role",
    input=(N_("Input"), N_("The network is told this.")),
    output=(N_("Output"), N_("The network has to predict this, as well as any other outputs.")),
    ignored=(N_("Left out"), N_("The column stays in the table, and the network never sees it.")),
)
KIND = one_of(
    "column.kind",
    number=(N_("Numbers"), N_("Amounts, with or without a unit.")),
    category=(N_("Categories"), N_("For codes such as 1, 2 and 3+, which name a kind and not an amount.")),
    date=(N_("Dates"), N_("The network is told the time, and the hour, weekday and month.")),
    text=(N_("Text"), N_("Names or ids, which are left out.")),
)
_MERGES = Toggle(
    "column.merges", N_("Letter case makes no difference"), N_("Off, AA and Aa are two categories.")
)
_COMMA = Toggle("column.comma", N_("A comma begins the decimals"), N_("Off, 1,234 is over a thousand."))
_DAY_FIRST = Toggle("column.day_first", N_("The day comes first"), N_("Off, 01/02/2024 is in January."))
_GAPS_OFFERED = 4


class ColumnDialog(Dialog):
    def __init__(self, host: Host, lab: Lab, index: int) -> None:
        super().__init__(host, short(lab.table.columns[index].name, 30), (600, 500))
        self._lab, self._index = lab, index
        # A word stays on offer after it was switched off.
        self._gap_words: dict[str, None] = {}

    @property
    def _column(self) -> TableColumn:
        return self._lab.table.columns[self._index]

    def structure(self) -> Hashable:
        return self._lab.state

    def _edit(self, table: Table) -> None:
        """A large table is only prepared while no dialog is open."""
        self._lab.edit(table)
        if self._lab.state.pending:
            self.close()

    def _set_role(self, role: ColumnRole) -> None:
        self._edit(self._lab.table.with_role(self._column.name, role))

    def _read_as(self, **changes: object) -> None:
        self._edit(self._lab.table.with_reading(self._column.name, **changes))

    def _set_gap(self, word: str, is_gap: bool) -> None:
        self._edit(editing.with_gap(self._lab.table, self._column.name, word.strip(), is_gap))

    def _only_output(self) -> None:
        self.close()
        self._edit(self._lab.table.with_outputs([self._column.name]))

    def _rename(self) -> None:
        def accept(name: str) -> None:
            self._edit(editing.renamed(self._lab.table, self._index, name))

        Prompt(self.host, _("The column's name"), self._column.name, accept, letters=True).ask()

    def _delete(self) -> None:
        self.close()
        self._edit(editing.without_column(self._lab.table, self._index))

    def _detail(self) -> Node:
        """The one choice that columns of this kind have."""
        meaning, read_as = self._column.meaning, self._read_as

        def toggle(setting: Toggle, is_on: bool, turn: Callable[[bool], object]) -> Node:
            return switch(setting.bound(lambda: is_on, turn))

        if meaning.kind == "category":
            return toggle(_MERGES, meaning.merges, lambda on: read_as(merges=on))
        if meaning.kind == "number":
            return toggle(_COMMA, meaning.mark == ",", lambda on: read_as(mark="," if on else "."))
        if meaning.day_first is not None:
            return toggle(_DAY_FIRST, meaning.day_first, lambda on: read_as(day_first=on))
        return Space()

    def _gaps(self) -> Node:
        meaning = self._column.meaning
        self._gap_words |= dict.fromkeys(
            filter(visible, [*meaning.gaps, *filter(says_missing, meaning.spellings)])
        )

        def chip(number: int, word: str) -> Node:
            help, is_gap = _("Lit, this word is a gap. Otherwise it is a value."), word in meaning.gaps
            turn = partial(self._set_gap, word, not is_gap)
            return Button(f"column.gap.{number}", short(word, 8), turn, help, selected=is_gap)

        def ask() -> None:
            Prompt(
                self.host, _("A word that means a gap"), "", partial(self._set_gap, is_gap=True), True
            ).ask()

        chips = [chip(*each) for each in enumerate(list(self._gap_words)[-_GAPS_OFFERED:])]
        more = Button(
            "column.gap.add", "", ask, _("Names another word or number that means a gap."), icon="plus"
        )
        return Row(
            Label(_("Gaps"), 15, "quiet").inset(6, 0).wide(90),
            Grid([*chips, more], _GAPS_OFFERED + 1, 6, down=1),
        )

    def contents(self) -> Node:
        state, column = self._lab.state, self._column
        if state.pending:
            return Label(state.why_no_run, 16, "quiet", align="centre")
        found = describe_column(column, state.left_out, state.run.split if state.run else None)
        role = ROLE.bound(lambda: found.role, self._set_role)
        kind = KIND.bound(
            lambda: column.meaning.kind,
            lambda kind: self._edit(editing.with_kind(self._lab.table, column.name, kind)),
        )
        help = _("Makes this the only output. The present outputs become inputs.")
        target = Button("column.target", _("Predict only this column"), self._only_output, help)
        rename = Button("column.rename", _("Rename"), self._rename, _("Gives the column another name."))
        help = _("Removes the column. Undo brings it back.")
        edits = Row(rename, Button("column.delete", _("Delete"), self._delete, help, icon="bin"))
        return Column(
            Label(short(found.words, 220), 14, "quiet", wrap=True, name="column.words").inset(6, 0).tall(56),
            choice(role, gap=8, size=15),
            target.tall(FINGER, 24),
            choice(kind, gap=8, size=15),
            self._detail().tall(FINGER),
            self._gaps().tall(FINGER),
            Space(),
            edits.tall(FINGER),
        )
