"""Free play's side panel: patterns and the main settings first, and four pages behind "More"."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from game.files.patterns import Pattern, shipped_patterns
from game.language import _
from game.numbers import percent, whole
from game.plane import settings
from game.playground.bench import Bench
from game.playground.dials import SLIDER, Dials, speed_slider
from game.playground.pattern_button import PatternButton
from game.ui.controls import Action, Button, Slider, Switch, choice
from game.ui.geometry import FINGER, Box, Column
from game.ui.widget import Label, Widget

_MOST_PATTERNS = 16


class Knobs:
    """`share` lays out the page for saving and comparing."""

    def __init__(self, bench: Bench, challenges: Action, share: Callable[[Column], Iterator[Widget]]) -> None:
        self._bench, self._model, self._dials = bench, bench.model, Dials(bench.model)
        self._challenges, self._share = challenges, share
        self.page: str | None = None
        self._last_page = "learning"

    def turn_to(self, page: str | None) -> None:
        self.page, self._last_page = page, page or self._last_page

    def build(self, box: Box) -> Iterator[Widget]:
        row, rest = box.cut_bottom(FINGER, 8)
        if self.page is None:
            yield from self._first_page(rest)
            challenges, more = row.columns([1.45, 1], 4)
            help = _("Small puzzles with stars to win. Your own dots wait here for you.")
            yield Button(
                "challenges", challenges, _("Challenges"), self._challenges, help, icon="star", size=14
            )
            help = _("Opens more settings: how it learns, the dots, extra inputs, and saving.")
            yield Button(
                "more", more, _("More"), lambda: self.turn_to(self._last_page), help, icon="knobs", size=14
            )
            return
        column = Column(rest)
        pages = {
            "learning": (_("Learning"), _("How the weights are changed.")),
            "dots": (_("Dots"), _("Noise, how many dots, test dots, and how the colours look.")),
            "inputs": (_("Inputs"), _("What the network is told about each dot.")),
            "share": (_("Take it further"), _("Compare two networks, go to the Lab, save and open.")),
        }
        tabs = column.take(2 * FINGER + 4, 14).grid(2, 2, 4)
        yield from choice("page", tabs, pages, lambda: self.page or "", self.turn_to)
        builders = {
            "learning": self._learning,
            "dots": self._dots,
            "inputs": self._inputs,
            "share": self._share,
        }
        yield from builders[self.page](column)
        help = _("Back to the patterns. Your settings stay.")
        yield Button("more", row, _("Back"), partial(self.turn_to, None), help, icon="left")

    def _first_page(self, box: Box) -> Iterator[Widget]:
        below, above = box.cut_bottom(2 * SLIDER + FINGER + 12, 8)
        title, grid = above.cut_top(24, 4)
        yield Label(title.inset(3, 0), _("Pick a pattern"), 16, bold=True)
        yield from self._patterns(grid)
        column = Column(below, 6)
        yield from self._dials.rate(column.take(SLIDER).inset(3, 0))
        yield speed_slider(column.take(SLIDER).inset(3, 0), self._model)
        yield from self._dials.activation(column.rest)

    def _patterns(self, box: Box) -> Iterator[Widget]:
        def is_chosen(pattern: Pattern) -> bool:
            return self._model.pattern == pattern

        patterns = dict(islice(shipped_patterns().levels.items(), _MOST_PATTERNS))
        across = 3 if len(patterns) <= 9 else 4
        down = max(1, math.ceil(len(patterns) / across))
        cells = box.cut_top(min(box.h, box.w / across * down))[0].grid(across, down, 2)
        for cell, (name, pattern) in zip(cells, patterns.items(), strict=False):
            help = f"{_(pattern.title)}\n{_(pattern.help)}"
            choose = partial(self._bench.choose_pattern, pattern)
            yield PatternButton(
                f"pattern.{name}", cell, "", choose, help, selected=partial(is_chosen, pattern)
            )

    def _learning(self, column: Column) -> Iterator[Widget]:
        yield Label(column.take(20, 4), _("Optimiser"), ink="quiet")
        yield from self._dials.optimizer(column.take(FINGER, 14))
        yield from self._dials.batch(column.take(SLIDER, 12))
        yield Label(column.take(20, 4), _("Regularisation"), ink="quiet")
        yield from self._dials.penalty(column.take(FINGER, 14))
        yield from self._dials.strength(column.take(SLIDER))

    def _dots(self, column: Column) -> Iterator[Widget]:
        model, canvas = self._model, self._bench.canvas

        def slider(
            field: str, label: str, stops: tuple[Any, ...], show: Callable[[Any], str], help: str
        ) -> Widget:
            def change(value: Any) -> None:
                model.resprinkle(replace(model.sprinkle, **{field: value}))

            box = column.take(SLIDER, 16)
            return Slider(
                field, box, label, stops, lambda: getattr(model.sprinkle, field), change, show, help
            )

        help = _("Shakes the pattern's dots, so that the colours get mixed up a little.")
        yield slider("noise", _("Noise"), settings.NOISES, percent, help)
        help = _("How many dots a pattern has. With few, the network has to guess what lies between.")
        yield slider("count", _("Number of dots"), settings.COUNTS, whole, help)
        help = _(
            "This share of the dots turns hollow and is kept back, to test the network on dots it never saw."
        )
        yield slider("test_share", _("Test dots"), settings.SHARES, percent, help)
        help = _("Shows only which colour wins at each place, not how sure the network is.")
        turn = partial(setattr, canvas, "hard")
        yield Switch("hard", column.take(FINGER), _("Hard colours"), lambda: canvas.hard, turn, help)

    def _inputs(self, column: Column) -> Iterator[Widget]:
        words = _("It always gets x (across) and y (up). Good extra inputs let a smaller network do the job.")
        yield Label(column.take(84), words, 15, "quiet", wrap=True)
        yield from self._dials.extras(column.take(2 * 52 + 4))
