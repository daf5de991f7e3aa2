"""The rows, or the pictures, behind one cell of the confusion matrix."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np

from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.pictures import picture_shape
from game.rooms.lab.model.run import Run
from game.rooms.lab.view.pad import draw_pixels, fitted_to
from game.text.language import _, short
from game.text.numbers import whole
from game.ui.controls import Button, Pager, between_arrows
from game.ui.dialogs import Dialog
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Grid, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label
from nn.arrays import Ints

_ACROSS, _DOWN, _LISTED, _COLUMNS = 7, 3, 7, 7
# How much of a large table is gone through.
_WORK, _FEWEST_SEARCHED = 100_000_000, 300


def _draw_cells(paint: Painter, box: Box, cells: Sequence[str], is_bold: bool = False) -> None:
    places = box.inset(12, 0).columns([0.55, *[1] * (len(cells) - 1)], 10)
    for index, (cell, place) in enumerate(zip(cells, places, strict=True)):
        paint.clipped_text(cell, place, 14, "quiet" if is_bold or not index else "text", is_bold)


class _Example(Button):
    explains_on_hover = False

    def __init__(self, dialog: "ExamplesDialog", number: int, row: int) -> None:
        super().__init__(
            f"example.{number}", "", partial(dialog.choose, row), _("Asks the network about this row.")
        )
        self._dialog, self._row = dialog, row

    def draw(self, paint: Painter) -> None:
        self.draw_face(paint)
        run, cells = self._dialog.run, self._dialog.cells(self._row)
        if shape := picture_shape(run.pipeline.inputs):
            caption, face = self.box.inset(6).cut_bottom(16, 2)
            shares = run.split.given[self._row] / (run.split.bounds.max() or 1)
            draw_pixels(paint, fitted_to(shape, face), shape, shares, gap=0)
            paint.clipped_text(cells[0], caption, 12, "quiet", align="centre")
        else:
            _draw_cells(paint, self.box, cells)


class ExamplesDialog(Dialog):
    """`part` is the training or the test rows. A tap on one hands it to `ask`."""

    def __init__(
        self,
        host: Host,
        lab: Lab,
        part: slice,
        output: int,
        cell: tuple[int, int],
        count: int,
        ask: Callable[[], object],
    ) -> None:
        self.run, self._lab, self._table, self._ask, self._count = lab.ready(), lab, lab.table, ask, count
        self._names = [short(self.run.pipeline.outputs[output].categories[label], 18) for label in cell]
        super().__init__(host, self._title, (900, 560))
        self.rows = _rows_of(self.run, part, output, cell)
        self._is_pictures = picture_shape(self.run.pipeline.inputs) is not None
        self._pager = Pager(_ACROSS * _DOWN if self._is_pictures else _LISTED)
        inputs = [self._table.column(field.name) for field in self.run.pipeline.inputs]
        # A name or an id says best which row it is.
        labels = [
            c
            for c in self._table.columns
            if c.name in self.run.split.data.left_out and c.meaning.kind == "text"
        ]
        self._columns = [*labels[:1], *inputs][:_COLUMNS]

    def _title(self) -> str:
        return _("It really is “{0}”, and the network says “{1}”").format(*self._names)

    def structure(self) -> Hashable:
        return self._pager.page

    def cells(self, row: int) -> list[str]:
        place = self.run.split.data.rows[self.run.split.order[row]]
        return [str(self._table.lines[place]), *(column.cells[place] for column in self._columns)]

    def choose(self, row: int) -> None:
        self.close()
        if self._lab.run is self.run:
            self._lab.query = self.run.split.given[row].copy()
            self._ask()

    def contents(self) -> Node:
        pager, head = self._pager, None
        examples = [_Example(self, k, int(self.rows[k])) for k in pager.shown(len(self.rows))]
        if not self._is_pictures:
            names = (_("Row"), *(column.name for column in self._columns))
            head = Drawing(lambda: names, partial(_draw_cells, is_bold=True)).tall(24)
        grid = (
            Grid(examples, _ACROSS, 8, down=_DOWN)
            if self._is_pictures
            else Grid(examples, 1, 5, down=_LISTED)
        )
        words = _("{shown} of {total} rows are shown.").format(
            shown=whole(len(self.rows)), total=whole(self._count)
        )
        note = Label(
            words if len(self.rows) < self._count else _("Tap one to see it under Predict."), 14, "quiet"
        )
        page = Label(f"{pager.page + 1} / {pager.pages}", ink="quiet", align="centre")
        arrows = between_arrows("page", page, pager.turn, (_("The page before."), _("The next page.")))
        return Column(head, grid, Row(note, arrows.wide(190) if pager.pages > 1 else None).tall(FINGER))


def _rows_of(run: Run, part: slice, output: int, cell: tuple[int, int]) -> Ints:
    """Places in the split, in the table's order."""
    split, pipeline = run.split, run.pipeline
    rows = part.start + np.flatnonzero(split.wanted[part, output] == cell[0])
    rows = rows[: max(_WORK // len(run.network.parameters), _FEWEST_SEARCHED)]
    rows = rows[pipeline.answers(pipeline.ask(split.inputs[rows]))[:, output] == cell[1]]
    found: Ints = rows[np.argsort(split.order[rows])]
    return found
