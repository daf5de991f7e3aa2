"""One filter at one place: its sum as on paper, and what pooling keeps of it."""

from collections.abc import Hashable
from functools import partial, reduce
from operator import add

import numpy as np

from game.common.model.printed import Printed, activated, rounded
from game.rooms.doodles.model.preprocessing import SIDE
from game.rooms.doodles.view.inside.selection import FilterSelection, GridView, Place
from game.rooms.doodles.view.pictures import cell_of, draw_pixels, draw_weights
from game.text.language import _
from game.text.numbers import times_sign
from game.ui.controls import Button, between_arrows
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row, Space
from game.ui.painter import Painter
from game.ui.theme import Ink, Theme, paper
from game.ui.widget import Drawing, Label, Widget
from nn.arrays import Floats

_STEPS_A_PLACE = 3


def _frame(paint: Painter, cell: Box) -> None:
    paint.rounded(cell.inset(-2), Theme.load()["accent"], 2, stroke=3)


def _filter_chooser(selection: FilterSelection) -> Node:
    label = Label(
        lambda: _("Filter {number}").format(number=selection.filter() + 1), 16, bold=True, align="centre"
    )
    helps = _("The filter before."), _("The next filter.")
    return between_arrows(
        "filter", label, lambda step: selection.choose(selection.filter() + step), helps
    ).tall(FINGER)


def _write(paint: Painter, box: Box, numbers: Floats, inks: list[Ink]) -> None:
    for cell, number, ink in zip(
        box.grid(len(numbers), len(numbers), 0), numbers.ravel().tolist(), inks, strict=True
    ):
        paint.label(rounded(number).text if number else "0", cell.centre, min(cell.w * 0.3, 20), ink)


class _Sum(Widget):
    """Its numbers are written out once the filter stands still."""

    def __init__(self, selection: FilterSelection) -> None:
        super().__init__(
            "sum",
            _("Each pixel is multiplied by its weight. The products and the bias are added up."),
        )
        self._selection, self._steps = selection, 0

    def mount(self, paint: Painter) -> None:
        self._selection.is_sliding &= not paint.calm

    def tick(self) -> None:
        selection, self._steps = self._selection, self._steps + 1
        if selection.is_sliding and not self._steps % _STEPS_A_PLACE:
            side = selection.layer().after.columns
            selection.place = divmod((selection.place[0] * side + selection.place[1] + 1) % side**2, side)

    def look(self) -> Hashable:
        return (
            self._selection.version,
            self._selection.place,
            self._selection.filter(),
            self._selection.is_sliding,
        )

    def draw(self, paint: Painter) -> None:
        selection, (row, column), layer = self._selection, self._selection.place, self._selection.layer()
        patch, weights = (
            selection.pixels[row : row + layer.size, column : column + layer.size],
            layer.filters[selection.filter(), 0],
        )
        side = min(self.box.h - 22, (self.box.w - 290) / 3)
        boxes = [Box(self.box.x + k * (side + 34), self.box.y + 22, side, side) for k in range(3)]
        for box, title, sign in zip(
            boxes, (_("Pixels"), _("Weights"), _("Products")), (times_sign(), "≈", ""), strict=True
        ):
            paint.text(title, Box(box.x, box.y - 22, side, 19), 14, "quiet", align="centre")
            paint.label(sign, (box.right + 17, box.centre[1]), 24)
        products, largest, white = patch * weights, float(np.abs(weights).max()), Theme.load()["text"]
        draw_pixels(paint, boxes[0], patch)
        draw_weights(paint, boxes[1], weights, 1.5 * largest)
        draw_weights(paint, boxes[2], products, 1.5 * largest)
        if not selection.is_sliding:
            _write(paint, boxes[0], patch, [white if ink > 0.5 else paper()["text"] for ink in patch.ravel()])
            for box, numbers in zip(boxes[1:], (weights, products), strict=True):
                _write(paint, box, numbers, ["text"] * numbers.size)
        self._draw_total(
            paint,
            Box(boxes[2].right + 20, boxes[2].y, min(self.box.right - boxes[2].right - 20, 220), side),
            products,
        )

    def _draw_total(self, paint: Painter, box: Box, products: Floats) -> None:
        selection = self._selection
        added, bias = (
            reduce(add, map(rounded, products.ravel())),
            rounded(selection.layer().biases[selection.filter()]),
        )
        together, total = (
            rounded(products.sum()),
            rounded(selection.sums()[selection.filter()][selection.place]),
        )
        lines: list[tuple[str, str, Printed]] = [
            (_("products"), added.sign_for(together), together),
            (_("bias"), "+", bias),
            (_("sum"), (together + bias).sign_for(total), total),
        ]
        for line, (name, sign, number) in zip(
            Box.around(box.centre, box.w, 108).rows(3, 0), lines, strict=True
        ):
            value, words = line.cut_right(88, 4)
            paint.text(name, words, 16, "quiet")
            paint.text(sign, value, 18)
            paint.text(number.text, value, 20, "accent" if number is total else "text", True, "right")
            if number is total:
                paint.fill(line.cut_top(1)[0], "quiet")


def sliding_page(selection: FilterSelection) -> Node:
    size, side = selection.layer().size, selection.layer().after.rows

    def state() -> Hashable:
        return selection.version, selection.place, selection.filter(), selection.is_sliding

    def picture(paint: Painter, box: Box) -> None:
        draw_pixels(paint, box, selection.pixels)
        _frame(paint, cell_of(box, SIDE, *selection.place, size))

    def sums(paint: Painter, box: Box) -> None:
        values, (row, column) = selection.sums()[selection.filter()], selection.place
        is_done = np.arange(side * side).reshape(side, side) <= row * side + column
        draw_weights(
            paint, box, np.where(is_done | (not selection.is_sliding), values, 0), float(np.abs(values).max())
        )
        _frame(paint, cell_of(box, side, *selection.place))

    def middle() -> Place:
        return selection.place[0] + size // 2, selection.place[1] + size // 2

    def stop_around(place: Place) -> None:
        selection.stop_at((place[0] - size // 2, place[1] - size // 2))

    def slide() -> None:
        selection.is_sliding = not selection.is_sliding

    help = _("Tap a place to stop the filter there.")
    button = Button(
        "slide",
        _("Slide"),
        slide,
        _("Lets the filter slide over the picture."),
        icon="play",
        selected=lambda: selection.is_sliding,
    )
    top = Row(
        GridView(
            "picture",
            lambda: _("The filter slides over the pixels"),
            state,
            picture,
            help,
            (SIDE, middle, stop_around),
        ),
        GridView(
            "sums",
            lambda: _("Its sums: green above zero, red below"),
            state,
            sums,
            help,
            (side, lambda: selection.place, selection.stop_at),
        ),
        Column(Space(), _filter_chooser(selection), button.tall(FINGER), Space()).wide(220),
        gap=14,
    )
    return Column(top.share(1.15), _Sum(selection))


def _draw_winner(selection: FilterSelection, paint: Painter, box: Box, _state: Hashable) -> None:
    row, column = selection.pooled_place
    four = selection.sums()[selection.filter(), 2 * row : 2 * row + 2, 2 * column : 2 * column + 2]
    square, rest = box.cut_top(side := min(box.w, 150), 12)
    cells = Box.around(square.centre, side).grid(2, 2, 4)
    for index, (cell, number) in enumerate(zip(cells, four.ravel().tolist(), strict=True)):
        wins = index == four.argmax()
        paint.rounded(cell, "accent" if wins else "control", 8)
        paint.label(rounded(number).text, cell.centre, 19, "background" if wins else "text", wins)
    line = activated("relu", rounded(four.max())).gives(rounded(selection.pooled[row, column]))
    paint.text(line, rest.cut_top(28)[0], 17, bold=True, align="centre")
    paint.paragraph(
        _("ReLU then turns anything below zero into zero."), rest.cut_top(32)[1], 14, "quiet", align="centre"
    )


def pooling_page(selection: FilterSelection) -> Node:
    side = selection.layer().after.rows // 2

    def place() -> Place:
        return selection.pooled_place

    def state() -> Hashable:
        return selection.version, place(), selection.filter()

    def picture(is_pooled: bool, paint: Painter, box: Box) -> None:
        sums = selection.sums()[selection.filter()]
        draw_weights(paint, box, selection.pooled if is_pooled else sums, float(np.abs(sums).max()))
        _frame(paint, cell_of(box, side, *place()))

    point, help = (
        (side, place, lambda at: selection.stop_at((2 * at[0], 2 * at[1]))),
        _("Tap a place to see its four sums."),
    )
    before, after = (
        _("Before: {side} × {side}").format(side=2 * side),
        _("After: {side} × {side}").format(side=side),
    )
    winner = Drawing(
        state,
        partial(_draw_winner, selection),
        "winner",
        _("The four sums at the chosen place. The largest goes on."),
    )
    return Row(
        GridView("before", lambda: before, state, partial(picture, False), help, point),
        Column(_filter_chooser(selection), winner, gap=16).wide(210),
        GridView("after", lambda: after, state, partial(picture, True), help, point),
        gap=16,
    ).fitted(lambda box: Box.around(box.centre, box.w, min(box.h, (box.w - 242) / 2 + 22)))
