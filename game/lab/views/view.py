"""What the Lab's views have in common."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial

from game.errors import UserError
from game.lab.model import Lab
from game.lab.run import Run
from game.language import _
from game.numbers import parse_number, whole
from game.scheduler import Job
from game.ui.controls import Button
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box
from game.ui.list_dialog import Entry, ListDialog
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Live, Widget, now


def short(words: str, most: int = 22) -> str:
    """Users' names can be any length."""
    return words if len(words) <= most else words[: most - 1] + "…"


def message(box: Box, words: str) -> Label:
    return Label(
        Box.around(box.centre, min(box.w, 520), 110),
        words,
        18,
        "quiet",
        align="centre",
        wrap=True,
        name="view.message",
    )


def footnote(box: Box, words: Live[str]) -> Widget:
    """A line or two beside a view's buttons."""
    return Drawing(
        box,
        lambda: now(words),
        lambda paint, area, text: paint.paragraph(text, area, 14, "quiet", middle=True),
    )


def picture(
    name: str, box: Box, state: Callable[[], Hashable], draw: Callable[[Painter, Box], None], help: str
) -> Widget:
    drawing = Drawing(box, state, lambda paint, area, _state: draw(paint, area), name, help)
    drawing.explains_on_hover = False
    return drawing


class View:
    """One tab. It keeps its own choices, and is laid out again for each new run."""

    def __init__(self, host: Host, lab: Lab) -> None:
        self.host, self.lab = host, lab

    def structure(self) -> Hashable:
        return None

    def jobs(self) -> Sequence[Job]:
        return ()

    def build(self, box: Box) -> Iterator[Widget]:
        if run := self.lab.run:
            yield from self.show(box, run)
        else:
            yield message(box, self.lab.state.hindrance[:200])

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        raise NotImplementedError

    def picker(
        self,
        name: str,
        box: Box,
        label: str,
        options: Sequence[str],
        choose: Callable[[int], object],
        help: str,
    ) -> Button:
        """A button that offers a list."""

        def offer() -> None:
            entries = [Entry(short(option, 50), "", partial(choose, k)) for k, option in enumerate(options)]
            self.host.show_dialog(ListDialog(self.host, _("Choose"), entries))

        return Button(name, box, label, offer, help, icon="down", size=14)

    def row_chooser(self, box: Box, run: Run) -> Iterator[Widget]:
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

        back, rest = box.cut_left(FINGER, 4)
        on, middle = rest.cut_right(FINGER, 4)
        yield Button("row.back", back, "", partial(turn, -1), _("The training row before."), icon="left")
        yield Button("row.type", middle, label, ask, _("The row that is worked out. Tap to type another."))
        yield Button("row.on", on, "", partial(turn, 1), _("The next training row."), icon="right")
