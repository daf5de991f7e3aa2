"""The controls for a network's settings. Free play, challenges and comparisons each lay out their own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

from game.language import _
from game.numbers import plain, whole
from game.plane import settings
from game.plane.settings import Shape, Tuning
from game.scheduler import FLAT_OUT
from game.ui.controls import Button, Slider, choice
from game.ui.geometry import Box
from game.ui.widget import Widget
from game.views.arithmetic import ACTIVATION_NAMES

SLIDER = 48


class Tunable(Protocol):
    @property
    def shape(self) -> Shape: ...

    @property
    def tuning(self) -> Tuning: ...

    def reshape(self, shape: Shape) -> None: ...

    def tune(self, tuning: Tuning) -> None: ...


class Paced(Protocol):
    speed: float


def speed_slider(box: Box, paced: Paced) -> Widget:
    return Slider(
        "speed",
        box,
        _("Speed"),
        settings.SPEEDS,
        lambda: paced.speed,
        partial(setattr, paced, "speed"),
        lambda speed: _("Max") if speed == FLAT_OUT else _("{count} a second").format(count=whole(speed)),
        _("How many steps it takes each second. It learns just the same at any speed."),
    )


class Dials:
    def __init__(self, model: Tunable) -> None:
        self._model = model

    def _tune(self, field: str, value: Any) -> None:
        self._model.tune(replace(self._model.tuning, **{field: value}))

    def _setting(self, field: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return lambda: getattr(self._model.tuning, field), partial(self._tune, field)

    def rate(self, box: Box) -> Iterator[Widget]:
        help = _("How far the weights move in each step. Too small crawls; too large jumps over the answer.")
        yield Slider("rate", box, _("Learning rate"), settings.RATES, *self._setting("rate"), plain, help)

    def batch(self, box: Box) -> Iterator[Widget]:
        def show(size: int | None) -> str:
            return _("all dots") if size is None else whole(size)

        help = _("How many dots it looks at for each step. Few dots make quick, shaky steps.")
        yield Slider("batch", box, _("Batch size"), settings.BATCHES, *self._setting("batch"), show, help)

    def strength(self, box: Box) -> Iterator[Widget]:
        """From off upward. It turns L2 on where no penalty is chosen."""
        model = self._model

        def change(strength: float) -> None:
            tuning = model.tuning
            penalty = "l2" if tuning.penalty == "none" else tuning.penalty
            model.tune(
                replace(tuning, penalty=penalty, strength=strength)
                if strength
                else replace(tuning, penalty="none")
            )

        yield Slider(
            "strength",
            box,
            lambda: _("{penalty} strength").format(penalty="L1" if model.tuning.penalty == "l1" else "L2"),
            (0.0, *settings.STRENGTHS),
            lambda: 0.0 if model.tuning.penalty == "none" else model.tuning.strength,
            change,
            lambda strength: plain(strength) if strength else _("off"),
            _("How hard the weights are held back. A little smooths the line; too much stops learning."),
        )

    def penalty(self, box: Box) -> Iterator[Widget]:
        penalties = {
            "none": (_("None"), _("Weights may grow as large as they like.")),
            "l1": (_("L1"), _("A price on every weight. It pushes the weak ones towards zero.")),
            "l2": (
                _("L2"),
                _("A price on large weights. It makes the line smoother, which fights overfitting."),
            ),
        }
        return choice("penalty", box.columns(3, 4), penalties, *self._setting("penalty"))

    def optimizer(self, box: Box) -> Iterator[Widget]:
        optimizers = {
            "sgd": (_("SGD"), _("Plain steps downhill. It is slow here unless the learning rate is large.")),
            "momentum": (_("Momentum"), _("Steps that gather speed, like a ball rolling downhill.")),
            "adam": (_("Adam"), _("Gives each weight a step size of its own. It is usually the quickest.")),
        }
        return choice("optimizer", box.columns([1, 1.6, 1], 4), optimizers, *self._setting("optimizer"))

    def activation(self, box: Box) -> Iterator[Widget]:
        model = self._model
        helps: dict[settings.ActivationName, str] = {
            "tanh": _("Activation: each neuron makes a soft step from −1 to 1, so the line curves smoothly."),
            "relu": _(
                "Activation: each neuron is silent below zero, so the line is made of straight pieces."
            ),
            "sigmoid": _("Activation: a soft step from 0 to 1. It learns slowly in deep networks."),
            "linear": _("No activation at all. However many layers there are, the line stays straight."),
        }
        return choice(
            "activation",
            box.columns([1, 1, 1.35, 1.05], 4),
            {name: (_(ACTIVATION_NAMES[name]), help) for name, help in helps.items()},
            lambda: model.shape.activation,
            lambda name: model.reshape(replace(model.shape, activation=name)),
        )

    def extras(self, box: Box) -> Iterator[Widget]:
        """Two rows of buttons."""
        model = self._model
        helps: dict[settings.Extra, str] = {
            "x²": _("x times itself. With y², one neuron can draw a circle."),
            "y²": _("y times itself. With x², one neuron can draw a circle."),
            "xy": _("x times y. With it, one neuron can solve XOR."),
            "sin x": _("One whole wave from left to right: sin(πx)."),
            "sin y": _("One whole wave from bottom to top: sin(πy)."),
        }

        def is_on(name: settings.Extra) -> bool:
            return name in model.shape.extras

        def toggle(name: settings.Extra) -> None:
            model.reshape(model.shape.with_extra_toggled(name))

        top, bottom = box.rows(2, 4)
        for cell, (name, help) in zip(
            (*top.columns(3, 4), *bottom.columns(2, 4)), helps.items(), strict=True
        ):
            yield Button(
                f"input.{name}",
                cell,
                name,
                partial(toggle, name),
                help,
                selected=partial(is_on, name),
                size=17,
            )
