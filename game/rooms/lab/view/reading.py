"""The page "How I read this": each guess about the table, beside the controls that correct it."""

from collections.abc import Callable, Hashable
from functools import partial

from game.common.view.controls import choice
from game.rooms.lab.model import description, editing
from game.rooms.lab.model.description import ColumnDescription
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.questions import ColumnQuestion
from game.rooms.lab.view.column import KIND, ROLE, ColumnDialog
from game.rooms.lab.view.tab import message
from game.tables.origin import Hints
from game.tables.table import ColumnRole, TableColumn
from game.text.language import _, ngettext, short
from game.text.numbers import whole
from game.ui.controls import Button, Pager, between_arrows
from game.ui.dialogs import Entry, ListDialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Grid, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Role
from game.ui.widget import Label, card

_ROW, _GAP = 46, 5
_INKS: dict[str, Role] = {"input": "slider", "output": "accent", "ignored": "quiet"}


class _Summary(Button):
    """A column's name above what was found in it."""

    explains_on_hover = False

    def __init__(
        self, name: str, column: TableColumn, found: ColumnDescription, action: Callable[[], object]
    ) -> None:
        super().__init__(name, column.name, action, short(found.words, 240), style="sunken")
        self._column, self._found = column, found

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "control" if self.state() != "normal" else "background", self.radius)
        ink = _INKS[self._found.role]
        paint.rounded(self.box.inset(7, 9).cut_left(4)[0], ink, 2)
        top, below = self.box.inset(8, 4).cut_left(10)[1].rows([1.1, 1], 0)
        name, cells = top.cut_left(min(paint.text_width(self._column.name, 15, True) + 4, top.w * 0.6), 12)
        paint.clipped_text(self._column.name, name, 15, "quiet" if ink == "quiet" else "text", True)
        paint.clipped_text(self._found.examples, cells, 13, "quiet" if ink == "quiet" else ink)
        paint.clipped_text(self._found.words, below, 13, "quiet")


class ReadingPage:
    """`read_again` takes what the user says about where the table is in its file."""

    def __init__(self, host: Host, lab: Lab, read_again: Callable[[Hints], object]) -> None:
        self._host, self._lab, self._read_again = host, lab, read_again
        self._pager, self._opened = Pager(6), -1
        self._first_outputs: list[int] = []

    def structure(self) -> Hashable:
        return self._lab.state, self._pager.page

    def _offer(self, title: str, entries: list[Entry], footer: str = "") -> None:
        self._host.show_dialog(ListDialog(self._host, title, entries, footer, 760))

    # The file

    def _choose_sheet(self) -> None:
        origin = self._lab.table.origin
        entries = [
            Entry(name, "", partial(self._read_again, Hints(name)), icon="check" * (name == origin.sheet))
            for name in origin.sheets
        ]
        self._offer(_("Which sheet?"), entries, _("Hidden sheets are not listed."))

    def _choose_header(self) -> None:
        origin = self._lab.table.origin

        def entry(line: int, text: str) -> Entry:
            note = _("Row {number}").format(number=line) if line else ""
            choose = partial(self._read_again, origin.hints._replace(header=line))
            return Entry(text, note, choose, icon="check" * (line == origin.header))

        rows = [(0, _("No row names the columns.")), *origin.top]
        self._offer(_("Which row names the columns?"), [entry(*row) for row in rows])

    def _show_skipped(self) -> None:
        origin, entries = self._lab.table.origin, []
        if origin.source and any(line.why in ("header", "total", "footer") for line in origin.skipped):
            keep = partial(self._read_again, origin.hints._replace(header=origin.header, keeps_footer=True))
            entries.append(Entry(_("Use the rows below the names after all"), "", keep, icon="undo"))
        for line in origin.skipped[:200]:
            note = f"{_('Row {number}').format(number=line.line)}: {_(description.SKIPS[line.why])}"
            entries.append(Entry(line.text, note, lambda: None, stays=True))
        self._offer(_("Skipped rows"), entries)

    def _file_buttons(self) -> list[Node]:
        origin, buttons = self._lab.table.origin, []

        def add(name: str, label: str, action: Callable[[], object], help: str) -> None:
            buttons.append(Button(f"account.{name}", label, action, help, icon="down", size=14))

        if origin.sheet:
            label = _("Sheet: {name}").format(name=short(origin.sheet, 10))
            add("sheet", label, self._choose_sheet, _("Reads another sheet of the workbook."))
        if origin.source:
            label = _("Names: row {row}").format(row=origin.header) if origin.header else _("No names")
            add("header", label, self._choose_header, _("Chooses the row that names the columns."))
        if count := len(origin.skipped):
            label = ngettext("{count} row skipped", "{count} rows skipped", count).format(count=whole(count))
            add(
                "skipped",
                label,
                self._show_skipped,
                _("Shows the lines of the file that are no rows of the table."),
            )
        return list(buttons)

    def _answer(self, index: int, column: TableColumn) -> None:
        self._lab.edit(self._lab.table.with_column(index, column))

    def _question(self) -> Node | None:
        if not isinstance(problem := self._lab.state.problem, ColumnQuestion):
            return None
        help = _("Reads the column in this way.")
        buttons = [
            Button(f"account.answer.{k}", _(label), partial(self._answer, problem.cell[1], column), help)
            for k, (label, column, _option) in enumerate(problem.answers)
        ]
        question = Label(str(problem), 16, "accent", wrap=True, middle=True, name="account.question")
        return card(Column(question, Row(*buttons).tall(FINGER), gap=4), 12, 8, "background", 12).tall(104)

    def _top(self) -> Node:
        table = self._lab.table
        size = _("Rows: {rows}.").format(rows=whole(len(table)))
        words = Label(
            f"{size} {description.target_words(table)}", 14, "quiet", wrap=True, name="account.words"
        )
        heading = Column(Label(_("How I read this"), 17, bold=True).tall(22), words, gap=0).inset(6, 0)
        buttons = (button.at_most(156, FINGER).wide(156) for button in self._file_buttons())
        return Row(heading, *buttons, gap=6).tall(58)

    # The columns

    def _set_role(self, column: TableColumn, role: ColumnRole) -> None:
        """With one target, tapping another swaps them."""
        table = self._lab.table
        swaps = role == "output" and len(table.outputs) == 1
        self._lab.edit(table.with_outputs([column.name]) if swaps else table.with_role(column.name, role))

    def _choose_kind(self, column: TableColumn) -> None:
        def choose(kind: str) -> None:
            self._lab.edit(editing.with_kind(self._lab.table, column.name, kind))

        entries = [
            Entry(_(label), "", partial(choose, kind), icon="check" * (kind == column.meaning.kind))
            for kind, (label, _help) in KIND.options.items()
        ]
        self._host.show_dialog(ListDialog(self._host, short(column.name, 30), entries))

    def _row(self, index: int) -> Node:
        lab, name = self._lab, f"account.{index}"
        column = lab.table.columns[index]
        found = description.describe_column(column, lab.state.left_out, lab.run.split if lab.run else None)
        summary = _Summary(
            name, column, found, lambda: self._host.show_dialog(ColumnDialog(self._host, lab, index))
        )
        help = _("What the column holds. Tap to read it in another way.")
        kind = Button(
            f"{name}.kind",
            _(description.KINDS[found.kind]),
            partial(self._choose_kind, column),
            help,
            icon="down",
            size=13,
        )
        role = ROLE.bound(lambda: found.role, partial(self._set_role, column), name=f"{name}.role")
        return Row(summary, kind.wide(116), choice(role, [1, 1, 1.15], 2, 13).wide(236), gap=6)

    def _rows(self, box: Box) -> Node:
        self._pager.size = max(1, int((box.h + _GAP) // (_ROW + _GAP)))
        order = list(range(len(self._lab.table.columns)))
        if len(order) > self._pager.size:
            # The target is what to check first, and it would be on the last page.
            order.sort(key=lambda index: index not in self._first_outputs)
        rows = (self._row(order[place]) for place in self._pager.shown(len(order)))
        return Grid(rows, 1, _GAP, down=self._pager.size)

    def layout(self) -> Node:
        lab = self._lab
        if self._opened != lab.opened:
            self._opened, self._pager.page, self._first_outputs = lab.opened, 0, lab.table.outputs
        return (
            message(lab.state.why_no_run)
            if lab.state.pending
            else Column(self._top(), self._question(), Fitted(self._rows), gap=6)
        )

    def tools(self, gaps: Node) -> list[Node]:
        pager = self._pager
        count = Label(lambda: f"{pager.page % pager.pages + 1} / {pager.pages}", ink="quiet", align="centre")
        arrows = between_arrows(
            "account.page", count, pager.turn, (_("Earlier columns."), _("Later columns."))
        )
        # How many pages there are is known once the rows have their place.
        return [
            gaps.wide(330),
            Space(),
            Fitted(lambda _box: arrows if pager.pages > 1 else Space()).wide(170),
        ]
