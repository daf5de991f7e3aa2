"""Stars: a row of them, and the event that winning all of them is."""

import math
from collections.abc import Hashable

from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.geometry import GAP, Box, ease
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import paper
from game.ui.widget import Label, Widget, card

_STEPS_A_STAR = 16


def draw_stars(paint: Painter, box: Box, earned: int, total: int) -> None:
    """In the middle of the box, as large as fits."""
    size = min(box.h, box.w / total / 1.1)
    for index in range(total):
        centre = box.centre[0] + (index - (total - 1) / 2) * size * 1.1, box.centre[1]
        paint.icon("star", centre, paper()["accent"] if index < earned else "rule", size)


class StarBurst(Widget):
    """Stars that jump in one after the other, each with a sound. Make one for each success."""

    def __init__(self, host: Host, count: int) -> None:
        super().__init__("stars")
        self._host, self._count, self._steps = host, count, 0

    def tick(self) -> None:
        star, within = divmod(self._steps, _STEPS_A_STAR)
        if star <= self._count:
            self._steps += 1
            if not within:
                self._host.speaker.play("point" if star < self._count else "fanfare")

    def look(self) -> Hashable:
        return self._steps

    def draw(self, paint: Painter) -> None:
        size = min(self.box.h * 0.72, self.box.w / 3.5)
        for index in range(self._count):
            age = 1 if paint.calm else min(max(self._steps / _STEPS_A_STAR - index, 0), 1)
            offset = index - (self._count - 1) / 2
            centre = (
                self.box.centre[0] + offset * size * 1.1,
                self.box.centre[1] + size * (0.16 * abs(offset) - 0.08),
            )
            paint.icon("star", centre, "rule", size)
            if age:
                grown = ease(age) + 0.25 * math.sin(math.pi * age)
                paint.icon("star", centre, paper()["accent"], size * round(grown * 8) / 8)


def celebration(burst: StarBurst, words: Node, onward: Action, help: str, *others: Node) -> Node:
    """The stars, what they were for, and a large Next with any `others` beside it."""
    next_button = Button("next", _("Next"), onward, help, icon="right", style="main", size=34)
    top = card(
        Column(burst, Label(_("Well done!"), 34, bold=True, align="centre").tall(48), words), 16, radius=16
    )
    return Column(top, Row(*others, next_button, gap=GAP).tall(108), gap=GAP)
