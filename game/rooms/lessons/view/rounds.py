"""The rounds of a task at a glance: dots for a walk through them, and live errors while weights change."""

import math
from collections.abc import Hashable
from functools import partial

from game.rooms.lessons.model.sums import signed
from game.rooms.lessons.model.tuning import Editing, Training
from game.rooms.lessons.model.walkthrough import Walkthrough
from game.rooms.lessons.model.working import Op
from game.text.language import _
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.layout import Node, Row
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import Drawing, Widget


def round_dots(walk: Walkthrough) -> Widget:
    count = len(walk.workings)

    def picture(paint: Painter, box: Box, state: tuple[int, bool]) -> None:
        index, over = state
        pitch = min(30, box.w / count)
        for dot in range(count):
            centre = (box.right - (count - dot - 0.5) * pitch, box.centre[1])
            paint.circle(centre, pitch * 0.33, "positive" if dot < index + over else "control")
            if dot == index:
                paint.circle(centre, pitch * 0.38, "text", stroke=2)

    help = _("One dot for each round. The ring is the round that you are in.")
    return Drawing(lambda: (walk.index, walk.round_is_over), picture, "rounds", help)


def errors_so_far(walk: Walkthrough) -> Widget:
    """A table that fills up as the rounds go by."""
    lesson = walk.lesson

    def known() -> tuple[int, int]:
        return walk.index, walk.index + (Op("error", lesson.column(lesson.last)[-1]) in walk.reveal.shown)

    def picture(paint: Painter, box: Box, state: tuple[int, int]) -> None:
        heading, body = box.cut_top(20, 4)
        paint.text(_("Errors so far"), heading, 13, "quiet")
        pitch = min(body.h / len(walk.workings), 44)
        for index, working in enumerate(walk.workings):
            row = Box(body.x, body.y + index * pitch, body.w, pitch - 4)
            paint.rounded(row, "panel", 9)
            name, cells = row.inset(12, 0).cut_left(78)
            words = _("Round {number}").format(number=index + 1)
            paint.text(words, name, 14, "text" if index == state[0] else "quiet")
            for cell, error in zip(cells.columns(len(working.errors), 2), working.errors, strict=True):
                size = 17 if len(working.errors) < 4 else 13
                paint.text(signed(error) if index < state[1] else "", cell, size, "error", True, "right")

    return Drawing(known, picture, "errors", _("The error of each output: output − target."))


class _RoundCard(Button):
    explains_on_hover = False

    def __init__(self, live: Editing | Training, index: int) -> None:
        help = _("This round's errors, with a tick if they are small enough. Tap to see it in the network.")
        super().__init__(f"round.{index + 1}", "", partial(live.show, index), help)
        self._live, self._index = live, index

    def look(self) -> Hashable:
        return self.state(), self._live.workings[self._index], self._live.index == self._index

    def draw(self, paint: Painter) -> None:
        working = self._live.workings[self._index]
        close = working.is_within(self._live.task.within)
        ink: Ink = "positive" if close else "error"
        self.draw_face(paint)
        if self._live.index == self._index:
            paint.rounded(self.box, "text", 11, stroke=2)
        top, numbers = self.box.inset(11, 7).cut_top(17)
        tick, name = top.cut_right(16)
        paint.text(_("Round {number}").format(number=self._index + 1), name, 13, "quiet")
        if close:
            paint.icon("check", tick.centre, ink, 16)
        count = len(working.errors)
        cells = numbers.columns(count, 2) if count < 3 else numbers.grid(math.ceil(count / 2), 2, 0)
        for cell, error in zip(cells, working.errors, strict=False):
            paint.text(signed(error), cell, 21 if count < 3 else 12, ink, True)


def round_cards(live: Editing | Training) -> Node:
    return Row(*(_RoundCard(live, index) for index in range(len(live.workings))))
