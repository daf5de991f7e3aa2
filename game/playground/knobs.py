"""The panel of patterns and settings: a first page for everyone, and three more behind "More"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from game.files.patterns import Pattern, shipped_patterns
from game.language import _
from game.numbers import percent, plain, whole
from game.playground import settings
from game.playground.canvas import Canvas
from game.playground.pattern_button import PatternButton
from game.scheduler import FLAT_OUT
from game.ui.controls import Button, Slider, Switch, choice
from game.ui.geometry import FINGER, Box, Column
from game.ui.widget import Label, Widget
from game.views.arithmetic import ACTIVATION_NAMES

_SLIDER = 48


class Knobs:
    def __init__(self, canvas: Canvas, choose_pattern: Callable[[Pattern], object]) -> None:
        self._canvas, self._model, self._choose_pattern = canvas, canvas.model, choose_pattern
        self.page: str | None = None
        self._last_page = "learning"

    def turn_to(self, page: str | None) -> None:
        self.page, self._last_page = page, page or self._last_page

    def build(self, box: Box) -> Iterator[Widget]:
        button, rest = box.cut_bottom(FINGER, 8)
        if self.page is None:
            yield from self._first_page(rest)
            help = _("Opens more settings: how it learns, the dots, and extra inputs.")
            yield Button("more", button, _("More"), lambda: self.turn_to(self._last_page), help, icon="knobs")
            return
        column = Column(rest)
        pages = {
            "learning": (_("Learning"), _("How the weights are changed.")),
            "dots": (_("Dots"), _("Noise, how many dots, test dots, and how the colours look.")),
            "inputs": (_("Inputs"), _("What the network is told about each dot.")),
        }
        tabs = column.take(FINGER, 14).columns([1.2, 1, 1], 4)
        yield from choice("page", tabs, pages, lambda: self.page or "", self.turn_to)
        yield from {"learning": self._learning, "dots": self._dots, "inputs": self._inputs}[self.page](column)
        help = _("Back to the patterns. Your settings stay.")
        yield Button("more", button, _("Back"), partial(self.turn_to, None), help, icon="left")

    def _tune(self, field: str, value: Any) -> None:
        self._model.tune(replace(self._model.tuning, **{field: value}))

    def _tuning_slider(self, field: str, box: Box, label: str, stops: tuple[Any, ...], help: str) -> Widget:
        def show(value: float | None) -> str:
            return _("all dots") if value is None else plain(value)

        change = partial(self._tune, field)
        return Slider(
            field, box, label, stops, lambda: getattr(self._model.tuning, field), change, show, help
        )

    def _first_page(self, box: Box) -> Iterator[Widget]:
        model = self._model
        below, above = box.cut_bottom(2 * _SLIDER + FINGER + 12, 8)
        title, grid = above.cut_top(24, 4)
        yield Label(title.inset(3, 0), _("Pick a pattern"), 16, bold=True)
        yield from self._patterns(grid)
        column = Column(below, 6)
        help = _("How far the weights move in each step. Too small crawls; too large jumps over the answer.")
        yield self._tuning_slider(
            "rate", column.take(_SLIDER).inset(3, 0), _("Learning rate"), settings.RATES, help
        )
        yield Slider(
            "speed",
            column.take(_SLIDER).inset(3, 0),
            _("Speed"),
            settings.SPEEDS,
            lambda: model.speed,
            partial(setattr, model, "speed"),
            lambda speed: _("Max") if speed == FLAT_OUT else _("{count} a second").format(count=whole(speed)),
            _("How many steps it takes each second. It learns just the same at any speed."),
        )
        helps = {
            "tanh": _("Activation: each neuron makes a soft step from −1 to 1, so the line curves smoothly."),
            "relu": _(
                "Activation: each neuron is silent below zero, so the line is made of straight pieces."
            ),
            "sigmoid": _("Activation: a soft step from 0 to 1. It learns slowly in deep networks."),
            "linear": _("No activation at all. However many layers there are, the line stays straight."),
        }
        yield from choice(
            "activation",
            column.rest.columns([1, 1, 1.35, 1.05], 4),
            {name: (_(ACTIVATION_NAMES[name]), help) for name, help in helps.items()},
            lambda: model.shape.activation,
            lambda name: model.reshape(replace(model.shape, activation=name)),
        )

    def _patterns(self, box: Box) -> Iterator[Widget]:
        def is_chosen(pattern: Pattern) -> bool:
            return self._model.pattern == pattern

        patterns = shipped_patterns().levels
        across = 3 if len(patterns) <= 9 else 4
        down = max(1, -(-len(patterns) // across))
        cells = box.cut_top(min(box.h, box.w / across * down))[0].grid(across, down, 2)
        for cell, (name, pattern) in zip(cells, patterns.items(), strict=False):
            help, choose = f"{_(pattern.title)}\n{_(pattern.help)}", partial(self._choose_pattern, pattern)
            yield PatternButton(
                f"pattern.{name}", cell, "", choose, help, selected=partial(is_chosen, pattern)
            )

    def _learning(self, column: Column) -> Iterator[Widget]:
        model = self._model
        yield Label(column.take(20, 4), _("Optimiser"), ink="quiet")
        optimizers = {
            "sgd": (_("SGD"), _("Plain steps downhill. It is slow here unless the learning rate is large.")),
            "momentum": (_("Momentum"), _("Steps that gather speed, like a ball rolling downhill.")),
            "adam": (_("Adam"), _("Gives each weight a step size of its own. It is usually the quickest.")),
        }
        cells = column.take(FINGER, 16).columns([1, 1.6, 1], 4)
        yield from choice(
            "optimizer", cells, optimizers, lambda: model.tuning.optimizer, partial(self._tune, "optimizer")
        )
        help = _("How many dots it looks at for each step. Few dots make quick, shaky steps.")
        yield self._tuning_slider("batch", column.take(_SLIDER, 14), _("Batch size"), settings.BATCHES, help)
        yield Label(column.take(20, 4), _("Regularisation"), ink="quiet")
        penalties = {
            "none": (_("None"), _("Weights may grow as large as they like.")),
            "l1": (_("L1"), _("A price on every weight. It pushes the weak ones towards zero.")),
            "l2": (
                _("L2"),
                _("A price on large weights. It makes the line smoother, which fights overfitting."),
            ),
        }
        cells = column.take(FINGER, 16).columns(3, 4)
        yield from choice(
            "penalty", cells, penalties, lambda: model.tuning.penalty, partial(self._tune, "penalty")
        )
        if model.tuning.penalty != "none":
            help = _("How hard the weights are held back. Too much, and it can learn nothing.")
            yield self._tuning_slider(
                "strength", column.take(_SLIDER), _("Strength"), settings.STRENGTHS, help
            )

    def _dots(self, column: Column) -> Iterator[Widget]:
        model, canvas = self._model, self._canvas

        def slider(
            field: str, label: str, stops: tuple[Any, ...], show: Callable[[Any], str], help: str
        ) -> Widget:
            def change(value: Any) -> None:
                model.resprinkle(replace(model.sprinkle, **{field: value}))

            box = column.take(_SLIDER, 16)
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
        model = self._model

        def switch(name: str, help: str) -> Widget:
            box = column.take(FINGER, 6)
            return Switch(
                f"input.{name}",
                box,
                name,
                lambda: name in model.shape.extras,
                lambda on: model.toggle_input(name),
                help,
            )

        words = _("It always gets x (across) and y (up). Good extra inputs let a smaller network do the job.")
        yield Label(column.take(62), words, 14, "quiet", wrap=True)
        yield switch("x²", _("x times itself. With y², one neuron can draw a circle."))
        yield switch("y²", _("y times itself. With x², one neuron can draw a circle."))
        yield switch("xy", _("x times y. With it, one neuron can solve XOR."))
        yield switch("sin x", _("One whole wave from left to right: sin(πx)."))
        yield switch("sin y", _("One whole wave from bottom to top: sin(πy)."))
