"""Unfair data: the reader finds the group that a good score hides, and adds examples of it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

import numpy as np

from game.common.view.heatmap import HeatmapStyle, to_screen
from game.common.view.live import LiveExperiment
from game.common.view.markers import draw_marker
from game.common.view.plane.picture import LearnerPicture
from game.rooms.guide.model.fruit_sorter import APPLE, GOOD_ENOUGH, HANDFUL, PEAR, FruitSorter, labels_of
from game.rooms.guide.view.fruit import draw_fruit
from game.rooms.guide.view.tap_map import TapMap
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import percent, whole
from game.ui.controls import Button, Style
from game.ui.geometry import Box, Point
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import Role
from game.ui.widget import Drawing, Label

_MARGIN, _HEAD, _FOOT = 54, 26, 28
_COLOURS = np.linspace(-0.85, 0.85, 8).tolist()


class _Examples(TapMap):
    """The sorter's answers under its examples. Beside them stands the truth for each kind and colour."""

    def __init__(self, sorter: FruitSorter, add: Callable[[Point], object]) -> None:
        help = _("The dots are its examples, and the colours behind them its answers. Tap to add a fruit.")
        super().__init__("examples", help, add)
        self._sorter, self._picture = sorter, LearnerPicture()

    @property
    def area(self) -> Box:
        return Box(
            self.box.x + _MARGIN, self.box.y + _HEAD, self.box.w - 2 * _MARGIN, self.box.h - _HEAD - _FOOT
        )

    def look(self) -> Hashable:
        return self._sorter.learner.version, super().look()

    def draw(self, paint: Painter) -> None:
        plane, (apples, pears) = self.area, map(whole, self._sorter.counts)
        style = HeatmapStyle(80, asked=40 if self._sorter.is_learning else None)
        self._picture.draw(paint, plane, self._sorter.learner, style, zoom=0.85)
        paint.round_off(plane, "panel", 10)
        paint.fill(Box.around(plane.centre, 2, plane.h), "panel")
        titles = _("Apples seen: {count}").format(count=apples), _("Pears seen: {count}").format(count=pears)
        for title, cell in zip(titles, plane._replace(y=self.box.y, h=_HEAD - 4).columns(2), strict=True):
            paint.text(title, cell, 16, bold=True, align="centre")
        for kind, edge, way in ((APPLE, plane.x, -1), (PEAR, plane.right, 1)):
            labels = labels_of(np.array([(way, colour) for colour in _COLOURS])).tolist()
            for colour, label in zip(_COLOURS, labels, strict=True):
                y = to_screen(plane, (0, colour))[1]
                draw_fruit(paint, (edge + way * 38, y), kind, colour, 30)
                draw_marker(paint, (edge + way * 12, y), label, 5.5)
        key = plane._replace(y=plane.bottom + 6, h=_FOOT - 6).columns(2)
        for label, (words, cell) in enumerate(zip((_("good to eat"), _("not good")), key, strict=True)):
            marker, rest = Box.around(
                cell.centre, min(paint.text_width(words) + 26, cell.w), cell.h
            ).cut_left(18, 6)
            draw_marker(paint, marker.centre, label, 7)
            paint.text(words, rest, 15, "quiet")
        self.draw_cursor(paint)


class UnfairData(LiveExperiment):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._runs = -1
        self._restart()

    def _restart(self) -> None:
        self._runs += 1
        self.sorter = FruitSorter(self.host.seed + self._runs)
        self._examples = _Examples(self.sorter, self._add_one)

    def _add_one(self, place: Point) -> None:
        self.sorter.add(np.array([place]))
        self.host.speaker.play("pop0")

    def _add_handful(self, kind: int) -> None:
        self.sorter.add_handful(kind)
        self.host.speaker.play(f"pop{kind}")

    def jobs(self) -> Sequence[Job]:
        return (self.sorter.job,)

    def structure(self) -> Hashable:
        return self.sorter

    def outcome(self) -> str:
        return self.sorter.outcome()

    def has_come_out(self) -> bool:
        return not self.sorter.is_learning

    def actions(self) -> Node:
        def button(name: str, kind: int, words: str, style: Style) -> Node:
            help, add = _("Adds examples, and lets it learn again."), partial(self._add_handful, kind)
            icon = partial(draw_fruit, kind=kind, colour=-0.15 if kind == PEAR else 1, size=26)
            return Button(name, words.format(count=HANDFUL), add, help, icon=icon, style=style, size=18)

        return Row(
            button("add.pears", PEAR, _("+{count} pears"), "main"),
            button("add.apples", APPLE, _("+{count} apples"), "plain"),
        )

    def layout(self, area: Box) -> Node:
        sorter, help = (
            self.sorter,
            _("The share of new fruit that it sorts well. One test fruit in fifty is a pear."),
        )

        def score(name: str, title: str, share: Callable[[], float], kind: int | None) -> Node:
            return Drawing(share, partial(_draw_score, title=title, kind=kind), f"score.{name}", help)

        scores = Column(
            Label(_("Tested on new fruit"), 16, bold=True).tall(_HEAD - 4, 4),
            score("all", _("All fruit"), lambda: sorter.overall, None).share(0.75),
            score("apples", _("Apples"), lambda: sorter.right[APPLE], APPLE),
            score("pears", _("Pears"), lambda: sorter.right[PEAR], PEAR),
            Button(
                "again",
                _("Start again"),
                self._restart,
                _("Starts again with a new, lopsided basket."),
                icon="restart",
            ).tall(48),
        )
        return Row(self._examples, scores.wide(250), gap=16)


def _draw_score(paint: Painter, box: Box, share: float, title: str, kind: int | None) -> None:
    """For one kind, twenty fruits stand for the test, with its share of mistakes crossed out."""
    paint.rounded(box, "background", 12)
    head, rest = box.inset(14, 12).cut_top(36, 8)
    number, words = head.cut_right(96)
    ink: Role = "positive" if share >= GOOD_ENOUGH else "negative"
    paint.text(title, words, 18)
    paint.text(percent(share), number, 30, ink, bold=True, align="right")
    if kind is None:
        return paint.bar(Box.around(rest.centre, rest.w, 16), share, ink, 16)
    for index, cell in enumerate(Box.around(rest.centre, rest.w, min(rest.h, 64)).grid(10, 2, 0)):
        if index < round(share * 20):
            draw_fruit(paint, cell.centre, kind, -0.15 if kind == PEAR else 1, 23)
        else:
            paint.icon("close", cell.centre, "negative", 18)
    return None
