"""What the Lab's views have in common."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from game.common.model.settings import Setting
from game.common.view.chart import Curves, Plot
from game.errors import UserError
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.run import Run
from game.scheduler import Job
from game.text.language import _, short
from game.text.numbers import whole
from game.text.parsing import parse_number
from game.ui.controls import Button, between_arrows
from game.ui.dialogs import Entry, ListDialog, Prompt
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Live, Widget


def message(words: str) -> Node:
    return Label(words, 18, "quiet", align="centre", wrap=True, name="view.message").at_most(520, 110)


def footnote(words: Live[str]) -> Node:
    """A line or two beside a tab's buttons."""
    return Label(words, 14, "quiet", wrap=True, middle=True)


def with_tools(main: Node, *tools: Node | None, gap: float = 12) -> Node:
    return Column(main, Row(*tools, gap=gap).tall(FINGER))


def picture(
    name: str,
    state: Callable[[], Hashable],
    draw: Callable[[Painter, Box], None],
    help: str,
    curves: Callable[[], Plot] | None = None,
) -> Widget:
    def drawn(paint: Painter, area: Box, _state: Hashable) -> None:
        draw(paint, area)

    drawing = Curves(state, drawn, curves, name, help) if curves else Drawing(state, drawn, name, help)
    drawing.explains_on_hover = False
    return drawing


class Tab:
    """One tab. It keeps its own choices, and is laid out again for each new run."""

    def __init__(self, host: Host, lab: Lab) -> None:
        self.host, self.lab = host, lab

    @property
    def setting(self) -> Setting | None:
        """The choice on this tab that a config can preset."""
        return None

    def structure(self) -> Hashable:
        return None

    def jobs(self) -> Sequence[Job]:
        return ()

    def layout(self) -> Node:
        run = self.lab.run
        return self.show(run) if run else message(self.lab.state.why_no_run[:200])

    def show(self, run: Run) -> Node:
        raise NotImplementedError

    def picker(
        self, name: str, label: Live[str], options: Sequence[str], choose: Callable[[int], object], help: str
    ) -> Button:
        """A button that offers a list."""

        def offer() -> None:
            entries = [Entry(short(option, 50), "", partial(choose, k)) for k, option in enumerate(options)]
            self.host.show_dialog(ListDialog(self.host, _("Choose"), entries))

        return Button(name, label, offer, help, icon="down", size=14)

    def row_chooser(self, run: Run) -> Node:
        """Walks through the training rows in the table's order."""
        lab, split = self.lab, run.split
        lines = lab.table.lines[split.data.rows[split.order[: split.trained]]]

        def turn(direction: int) -> None:
            ahead = (lines - lines[lab.row % len(lines)]) * direction - 1
            # Unsigned, the rows behind count as far ahead, so that the walk goes round.
            lab.row = int(ahead.astype("uint32").argmin())

        def go_to(text: str) -> None:
            found = lines == parse_number(text)
            if not found.any():
                raise UserError(_("That is not one of the training rows."))
            lab.row = int(found.argmax())

        def label() -> str:
            return _("Row {number}").format(number=whole(lines[lab.row % len(lines)]))

        def ask() -> None:
            Prompt(self.host, _("Row"), "", go_to).ask()

        middle = Button("row.type", label, ask, _("The row that is worked out. Tap to type another."))
        helps = _("The training row before."), _("The next training row.")
        return between_arrows("row", middle, turn, helps)
