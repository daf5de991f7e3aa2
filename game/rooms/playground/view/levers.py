"""The large controls that a challenge's Play screen may offer."""

from functools import partial
from typing import Any

import numpy as np

from game.common.model.plane.settings import EXTRA_HELP
from game.common.model.settings import Choice
from game.common.view.controls import bare_slider, lit_button
from game.common.view.play import TILE, Tile
from game.rooms.playground.model.challenges import Challenge
from game.rooms.playground.model.playground import Playground
from game.rooms.playground.model.settings import playground_settings
from game.text.language import _
from game.text.numbers import fixed
from game.ui.controls import SLIDER, Slider
from game.ui.geometry import Box, Point
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import card
from nn import BIAS, Network, predict

_MOST_SLIDERS = 3
_WEIGHTS = tuple(step / 2 for step in range(-16, 17))


class Levers:
    """A network of one neuron has a slider for each of its `weights`."""

    def __init__(self, host: Host, model: Playground, challenge: Challenge) -> None:
        self._host, self._model, self._challenge = host, model, challenge
        self.weights: list[Slider[float]] = []
        self._sliders: dict[str, Slider[Any]] = {}

    def _has_sliders(self) -> bool:
        controls = self._challenge.controls
        is_fixed = "weights" in controls and not controls & {"layers", "neurons"}
        return is_fixed and len(self._model.learner.network.parameters) <= _MOST_SLIDERS

    def needs_graph(self) -> bool:
        """Whether something is changed in the picture of the network."""
        return bool(self._challenge.controls & {"layers", "neurons", "weights"}) and not self._has_sliders()

    def better_weight(self) -> Point | None:
        """A place on the slider that is furthest from the solution, halfway there."""
        present, wanted = self._model.learner.network.parameters, self._challenge.solution.parameters
        if not self.weights or len(wanted) != len(present):
            return None
        index = int(np.abs(present - wanted).argmax())
        return self.weights[index].way_to(wanted[index])

    def better_setting(self) -> Point | str | None:
        """The control, or the place on a slider, that brings the settings nearer to the solution's."""
        solution, shape = self._challenge.solution, self._model.shape
        for name, control in self._sliders.items():
            if (stop := getattr(solution, name)) is not None and (place := control.way_to(stop)):
                return place
        wanted = solution.applied_to(shape)
        if wanted.activation != shape.activation:
            return f"activation.{wanted.activation}"
        if extras := set(wanted.extras) ^ set(shape.extras):
            return f"input.{min(extras)}"
        if len(wanted.hidden) != len(shape.hidden):
            return "layers.more" if len(wanted.hidden) > len(shape.hidden) else "layers.fewer"
        for layer, (size, wanted_size) in enumerate(zip(shape.hidden, wanted.hidden, strict=True)):
            if size != wanted_size:
                button = f"neurons.{layer}.{'more' if wanted_size > size else 'fewer'}"
                return button if self._host.box_of(button) else f"layer.{layer}"
        return None

    def _weight(self, index: int, layer: int, neuron: int, source: int) -> Slider[float]:
        model = self._model
        label = (
            _("Bias")
            if source == BIAS
            else _("Weight from {name}").format(name=model.shape.input_names[source])
        )
        return Slider(
            f"weight.{index}",
            label,
            _WEIGHTS,
            lambda: float(model.learner.network.parameters[index]),
            partial(model.set_parameter, layer, neuron, source),
            partial(fixed, decimals=1),
            _("Drag to change this number by hand, and watch the big picture change with it."),
        )

    def _activations(self, setting: Choice) -> Node:
        def tile(name: str, label: str, help: str) -> Node:
            picture, choose = partial(_draw_activation, name), partial(setting.set, name)
            return Tile(
                self._host,
                f"activation.{name}",
                picture,
                _(label),
                choose,
                _(help),
                selected=lambda: setting.get() == name,
                framed=True,
            )

        return Row(*(tile(name, *words) for name, words in setting.options.items()), gap=6).tall(88)

    def layout(self) -> list[Node]:
        settings, controls = playground_settings(self._model), self._challenge.controls
        addresses = self._model.learner.network.addresses().tolist() if self._has_sliders() else []
        self.weights = [self._weight(index, *address) for index, address in enumerate(addresses)]
        names = (name for name in ("rate", "batch", "strength") if name in controls)
        self._sliders = {name: bare_slider(settings[name]) for name in names}
        sliders = (*self.weights, *self._sliders.values())
        levers = [card(Column(each.tall(SLIDER)), 16, 10, radius=16) for each in sliders]
        if "activation" in controls and isinstance(activation := settings["activation"], Choice):
            levers.append(self._activations(activation))
        if "extras" in controls:
            levers.append(
                Row(*(lit_button(settings[f"input.{name}"], size=19) for name in EXTRA_HELP), gap=6).tall(
                    TILE
                )
            )
        return levers


def _draw_activation(name: str, paint: Painter, box: Box) -> None:
    neuron, sums = Network([1, 1, 1], name, "linear"), np.linspace(-3, 3, 25)
    neuron.parameters[:] = neuron.addresses()[:, 2] != BIAS
    values = predict(neuron, sums[:, None])[:, 0] / (3 if name in ("relu", "linear") else 1.2)
    (x, y), reach = box.centre, box.w * 0.45
    paint.line((x - reach, y), (x + reach, y), "rule", 1)
    paint.curve(np.column_stack([x + sums / 3 * reach, y - values * reach]), "accent", 3)
