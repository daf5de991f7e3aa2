"""The drawing as pixels, every filter's answer to it, and the pieces that a chosen filter answers to most."""

import math
from collections.abc import Hashable
from functools import partial

import numpy as np
import pygame

from game.rooms.doodles.model.drawing import rows_of
from game.rooms.doodles.model.preprocessing import SIDE
from game.rooms.doodles.view.inside.selection import FilterSelection, GridView
from game.rooms.doodles.view.pictures import draw_answers, draw_pixels, draw_weights
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.widget import ARROWS, Drawing, Pointer, Widget, pressed

_PIECES, _DEPTHS = 5, 3


def _reach(selection: FilterSelection) -> tuple[int, int]:
    """How many pixels a side a filter of this layer sees, and how far apart its places are."""
    size = selection.layer().size
    for depth in range(1, selection.depth + 1):
        # Pooling widens the view by one step, and doubles the steps that the next filter takes.
        size += 2 ** (depth - 1) + (selection.layer(depth).size - 1) * 2**depth
    return size, 2**selection.depth


class _Filters(Widget):
    interactive = True
    explains_on_hover = False

    def __init__(self, selection: FilterSelection) -> None:
        help = _("Each filter's answer at every place. Green weights want ink, and red ones want paper.")
        super().__init__("filters", help)
        self._selection = selection

    def _cells(self) -> list[Box]:
        count, shape = (
            self._selection.layer(self._selection.depth).after.channels,
            1 if self._selection.depth else 1.42,
        )

        def side(across: int) -> float:
            return min(self.box.w / across / shape, self.box.h / math.ceil(count / across))

        across = max(range(1, count + 1), key=side)
        return self.box.grid(across, math.ceil(count / across), 0)[:count]

    def look(self) -> Hashable:
        return self._selection.version, self._selection.depth, self._selection.filter(self._selection.depth)

    def draw(self, paint: Painter) -> None:
        selection, depth = self._selection, self._selection.depth
        sums, filters = selection.sums(depth), selection.layer(depth).filters
        brightest = float(sums.max())
        for index, cell in enumerate(self._cells()):
            place = cell.inset(3)
            if index == selection.filter(depth):
                paint.rounded(cell, "rule", 6)
                paint.rounded(cell, "text", 6, stroke=1.5)
            if not depth:
                side = min(place.h, place.w / 1.42)
                weights, place = Box.around(place.centre, side * 1.42, side).cut_left(
                    side * 0.38, side * 0.04
                )
                draw_weights(paint, weights.square(), filters[index, 0])
            draw_answers(paint, place.square(), sums[index], brightest)

    def press(self, pointer: Pointer) -> None:
        cells = self._cells()
        self._selection.choose(min(range(len(cells)), key=lambda k: math.dist(cells[k].centre, pointer.pos)))

    def key(self, event: pygame.Event) -> bool:
        if is_used := pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            self._selection.choose(self._selection.filter(self._selection.depth) + ARROWS[event.key][0])
        return is_used


def _draw_best_pieces(selection: FilterSelection, paint: Painter, box: Box, _state: Hashable) -> None:
    evaluation, depth, filter = selection.model.evaluation, selection.depth, selection.filter(selection.depth)
    title, row = box.cut_top(36, 2)
    words = (
        _("Filter {number} answers most to these pieces:")
        if evaluation
        else _("Add examples, and see what filter {number} finds in them.")
    )
    paint.paragraph(words.format(number=filter + 1), title, 14, "quiet", middle=True)
    if evaluation:
        (size, stride), peaks = _reach(selection), evaluation.peaks[depth][filter]
        best = [k for k in np.argsort(-peaks)[:_PIECES].tolist() if peaks[k] > 0]
        for cell, k in zip(row.columns(_PIECES, 5), best, strict=False):
            top, left = (
                stride * at
                for at in divmod(
                    int(evaluation.spots[depth][filter, k]), selection.layer(depth).after.columns
                )
            )
            picture = rows_of([evaluation.examples.drawings[k]]).reshape(SIDE, SIDE)
            draw_pixels(paint, cell.square(), picture[top : top + size, left : left + size])


def _draw_code(selection: FilterSelection, paint: Painter, box: Box, _state: Hashable) -> None:
    code = selection.run.values[-2]
    title, strip = box.cut_top(18, 3)
    words = _("From the third layer comes a code of {count} numbers, and from that the answer.")
    paint.text(words.format(count=len(code)), title, 14, "quiet")
    draw_weights(paint, strip, code.T)


def filters_page(selection: FilterSelection) -> Node:
    def layer_button(depth: int) -> Node:
        help = _("Each layer's filters look at the answers of the layer before, and so see larger pieces.")
        label, choose = (
            _("Layer {number}").format(number=depth + 1),
            partial(setattr, selection, "depth", depth),
        )
        return Button(
            f"layer.{depth + 1}", label, choose, help, selected=lambda: selection.depth == depth, size=14
        )

    help = _(
        "What the network is given: the drawing in the middle, at one size, as 1,024 numbers from 0 to 1."
    )
    pixels = GridView(
        "pixels",
        lambda: _("Pixels") if selection.model.pad else _("Pixels of an example"),
        lambda: selection.version,
        lambda paint, box: draw_pixels(paint, box, selection.pixels),
        help,
    )
    favourites = Drawing(
        lambda: (selection.model.evaluation, selection.depth, selection.filter(selection.depth)),
        partial(_draw_best_pieces, selection),
        "favourites",
        _("The pieces of the examples at which this filter's sum is largest."),
    )
    code = Drawing(
        lambda: selection.version,
        partial(_draw_code, selection),
        "code",
        _("Drawings that look alike to it get similar codes."),
    )
    left = Column(pixels, Row(*map(layer_button, range(_DEPTHS)), gap=4).tall(FINGER), favourites.tall(88))
    return Row(left.wide(264), Column(_Filters(selection), code.tall(40)), gap=16)
