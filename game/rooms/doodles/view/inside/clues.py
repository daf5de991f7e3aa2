"""Where in the drawing the answer comes from, and a cover with which to check that."""

from collections.abc import Hashable
from functools import partial

import pygame

from game.common.model.memo import Memo
from game.rooms.doodles.model.guess import COVER, Guess, Guesser, covered
from game.rooms.doodles.model.preprocessing import SIDE
from game.rooms.doodles.view.inside.selection import FilterSelection, GridView, Place, cover_around
from game.rooms.doodles.view.pictures import cell_of, chance_text, colour_of, draw_pixels, glow_of
from game.text.language import _
from game.ui.geometry import Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.widget import Drawing
from nn.arrays import Floats

_LISTED = 3


def clues_page(selection: FilterSelection) -> Node:
    model, guessers, guesses = selection.model, Memo[Guesser](), Memo[Guess]()

    def state() -> Hashable:
        return model.version, model.kinds, model.clues is None

    def with_cover() -> Floats:
        return covered(selection.pixels, *selection.cover)

    def guess(is_covered: bool) -> Guess:
        guesser = guessers.get(model.classifier, lambda: Guesser(model.classifier))
        row = with_cover() if is_covered else selection.pixels
        return guesses.get(
            (state(), is_covered and selection.cover), lambda: guesser.read(row.reshape(1, -1))
        )

    def lit(paint: Painter, box: Box) -> None:
        draw_pixels(paint, box, selection.pixels)
        if (clues := model.clues) is not None:
            rect = paint.rect(box)
            paint.surface.blit(glow_of(clues, min(rect.size)), rect, special_flags=pygame.BLEND_RGB_MULT)

    def cover(paint: Painter, box: Box) -> None:
        draw_pixels(paint, box, with_cover())
        paint.rounded(cell_of(box, SIDE, *selection.cover, COVER), "slider", 4, stroke=4)

    def move(place: Place) -> None:
        selection.moved_cover = cover_around(place)

    def bars(is_covered: bool, paint: Painter, box: Box, _state: Hashable) -> None:
        box = Box.around(box.centre, min(box.w, 330), box.h)
        if not model.classifier.has_answers:
            return paint.paragraph(_("Train it first."), box, 16, "quiet", align="centre", middle=True)
        kinds, chances = guess(False).ranked[:_LISTED], guess(is_covered).chances
        for row, kind in zip(box.rows(_LISTED, 0), kinds, strict=False):
            name, rest = row.cut_left(96, 6)
            number, bar = rest.cut_right(54, 6)
            paint.clipped_text(kind.label, name, 15)
            paint.bar(Box.around(bar.centre, bar.w, 14), chances[kind.number], colour_of(kind.number), 14)
            paint.text(chance_text(chances[kind.number]), number, 15, bold=True, align="right")
        return None

    def covered_state() -> Hashable:
        return state(), selection.cover

    help = _("The more violet, the more its answer depends on that part.")
    point = SIDE, lambda: (selection.cover[0] + COVER // 2, selection.cover[1] + COVER // 2), move
    left = GridView("clues", lambda: _("Where the answer comes from"), state, lit, help)
    right = GridView(
        "cover",
        lambda: _("With one part covered"),
        covered_state,
        cover,
        _("Drag the cover, and watch the answer."),
        point,
    )
    return Row(
        Column(left, Drawing(state, partial(bars, False)).tall(78)),
        Column(right, Drawing(covered_state, partial(bars, True)).tall(78)),
        gap=16,
    )
