"""One neuron up close: its picture, its sum in current numbers, and controls for each weight and its bias."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.common.model.activation_point import ActivationPoint
from game.common.model.neuron_sum import NeuronSum, neuron_sum
from game.common.view.activation_plot import activation_plot
from game.common.view.graph_layout import Spot
from game.common.view.heatmap import to_plane, to_screen
from game.common.view.markers import CLASS_NAMES
from game.common.view.neuron_pictures import NeuronPictures
from game.common.view.plane.picture import live_cells
from game.common.view.sum_table import SumTable
from game.errors import UserError
from game.rooms.playground.view.canvas import Canvas
from game.text.language import _
from game.text.numbers import fixed
from game.text.parsing import parse_number
from game.ui.controls import SLIDER, Button, Slider
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, Label, Pointer, Widget, pressed
from nn import BIAS

_LISTED = 4
_WEIGHTS = tuple(step / 10 for step in range(-80, 81))


class _Closeup(Widget):
    """The neuron's picture. A tap on it chooses the place for the sum, without placing a dot."""

    interactive = True
    explains_on_hover = False

    def __init__(self, canvas: Canvas, spot: Spot) -> None:
        help = _("What this neuron sends out at each place. Tap a place to see the sum there.")
        super().__init__("inspector.picture", help)
        self._canvas, self._spot, self._learner = canvas, spot, canvas.model.learner
        self._pictures = NeuronPictures(self._learner.network, self._learner.shape.inputs)

    def look(self) -> Hashable:
        return self._learner.version, self._canvas.last_pointed

    def draw(self, paint: Painter) -> None:
        rect = paint.rect(self.box)
        self._pictures.update(self._learner.version, live_cells(self._learner) * 3 // 4)
        paint.surface.blit(
            self._pictures.column(self._spot.column, rect.w, paint.theme, self._spot.neuron), rect
        )
        paint.circle(to_screen(self.box, self._canvas.last_pointed), 6, "text", stroke=2)

    def press(self, pointer: Pointer) -> None:
        self._canvas.point(to_plane(self.box, pointer.pos), briefly=True)

    drag = press

    def key(self, event: pygame.Event) -> bool:
        return pressed(event, *ARROWS) and self._canvas.key(event)


class Inspector:
    """It lives for one layout, in which the pinned spot and the network stay the same."""

    def __init__(
        self, host: Host, canvas: Canvas, spot: Spot, pin: Callable[[Spot | None], object], editable: bool
    ) -> None:
        self._editable = editable
        self._host, self._canvas, self._model, self._spot, self._pin = host, canvas, canvas.model, spot, pin
        self._learner = learner = canvas.model.learner
        self._sources = learner.network.sizes[spot.column - 1]
        self._source = BIAS if spot.source is None else spot.source

    def layout(self) -> Node:
        close = Button(
            "inspector.close",
            "",
            partial(self._pin, None),
            _("Closes this view of the neuron."),
            icon="close",
        )
        top = Row(Label(self._title(), 16, bold=True).inset(3, 0), close.wide(FINGER), gap=6)
        editor = self._editor() if self._spot.column else Space()
        return Column(top.tall(FINGER, 6), Fitted(self._picture_and_sum), editor.tall(FINGER + 52), gap=4)

    def _picture_and_sum(self, box: Box) -> Node:
        closeup, place = _Closeup(self._canvas, self._spot), Label(self._place, 13, "quiet", wrap=True)
        if not self._spot.column:
            words = _("An input has no weights of its own. It passes this number on to the next layer.")
            top = Row(closeup.fitted(Box.square).wide(132), place, gap=10)
            return Column(top.tall(132), Label(words, 15, "quiet", wrap=True), gap=12)
        rows = min(self._sources, _LISTED + 1) + 3
        height = min(box.h - rows * 21 - 6, 170)
        side = max(min(height - 58, box.w * 0.39), FINGER)
        left = Column(closeup.fitted(Box.square).tall(side), place, gap=4)
        top = Row(left.wide(side), activation_plot("inspector.activation", self._on_its_curve), gap=8)
        help = _(
            "Each weight times what comes in, plus the bias, then the activation. Tap a row to change it."
        )
        table = SumTable("inspector.sum", self._sum, help, lambda: self._source, self._choose)
        return Column(top.tall(height), table, gap=6)

    def _title(self) -> str:
        spot, learner = self._spot, self._learner
        if not spot.column:
            return _("Input {name}").format(name=learner.shape.input_names[spot.neuron])
        if spot.column == len(learner.network.layers):
            colour = CLASS_NAMES[spot.neuron if learner.classes > 2 else 1]
            return _("Output: is it {colour}?").format(colour=_(colour))
        return _("Layer {layer}, neuron {neuron}").format(layer=spot.column, neuron=spot.neuron + 1)

    def _place(self) -> str:
        """Read from the pass, as the sum below is, so that both round the very same numbers."""
        values = self._learner.probe(self._canvas.last_pointed).values
        (x, y), value = values[0][:2, 0].tolist(), float(values[self._spot.column][self._spot.neuron, 0])
        return _("x = {x}\ny = {y}\nsends {value}").format(x=fixed(x), y=fixed(y), value=fixed(value))

    def _on_its_curve(self) -> ActivationPoint:
        run = self._learner.probe(self._canvas.last_pointed)
        return ActivationPoint.of(run, self._spot.column, self._spot.neuron)

    def _names(self) -> list[str]:
        if self._spot.column == 1:
            return list(self._learner.shape.input_names)
        return [_("n{number}").format(number=index + 1) for index in range(self._sources)]

    def _sum(self) -> NeuronSum:
        shown = None
        if self._sources > _LISTED + 1:
            first = min(max(self._source, 0) // _LISTED * _LISTED, self._sources - _LISTED)
            shown = range(first, first + _LISTED)
        run = self._learner.probe(self._canvas.last_pointed)
        return neuron_sum(run, self._spot.column, self._spot.neuron, self._names(), shown)

    def _choose(self, source: int) -> None:
        self._pin(self._spot._replace(source=source))

    def _choose_next(self, by: int) -> None:
        rows = [*range(self._sources), BIAS]
        self._choose(rows[(rows.index(self._source) + by) % len(rows)])

    def _value(self) -> float:
        return self._learner.network.layers[self._spot.column - 1][self._spot.neuron, self._source]

    def _set(self, value: float) -> None:
        if not self._editable:
            raise UserError(_("In this challenge, only training may change the weights."))
        # A drag can outlive its network: Ctrl+Z works with the mouse held down.
        if self._learner is self._model.learner:
            self._model.set_parameter(self._spot.column - 1, self._spot.neuron, self._source, value)

    def _editor(self) -> Node:
        is_bias = self._source == BIAS
        label = _("Bias") if is_bias else _("Weight from {name}").format(name=self._names()[self._source])

        def ask() -> None:
            Prompt(self._host, label, fixed(self._value()), lambda text: self._set(parse_number(text))).ask()

        help = _("Drag to change this number by hand, and watch the big picture change with it.")
        buttons = Row(
            Button(
                "inspector.before", "", partial(self._choose_next, -1), _("Chooses the row above."), icon="up"
            ),
            Button(
                "inspector.after", "", partial(self._choose_next, 1), _("Chooses the row below."), icon="down"
            ),
            Button("inspector.zero", "0", partial(self._set, 0.0), _("Sets this number to zero.")),
            Button("inspector.type", _("Type…"), ask, _("Lets you type an exact number.")).share(1.6),
            gap=4,
        )
        value = Slider("inspector.value", label, _WEIGHTS, self._value, self._set, fixed, help)
        return Column(value.inset(3, 0).tall(SLIDER), buttons, gap=4)
