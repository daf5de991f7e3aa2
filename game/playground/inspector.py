"""One neuron up close: its picture, its sum in current numbers, and controls for each weight and its bias."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

import pygame

from game.errors import UserError
from game.language import _
from game.numbers import fixed, parse_number
from game.plane.picture import live_cells
from game.playground.canvas import Canvas
from game.ui.controls import Button, Slider
from game.ui.dialogs import Prompt
from game.ui.geometry import FINGER, Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import ARROWS, Label, Pointer, Widget, pressed
from game.views.arithmetic import NeuronSum, neuron_sum
from game.views.graph_layout import Spot
from game.views.heatmap import to_plane, to_screen
from game.views.markers import CLASS_NAMES
from game.views.neuron_pictures import NeuronPictures
from game.views.sum_table import SumTable

_LISTED = 4
_WEIGHTS = tuple(step / 10 for step in range(-80, 81))


class _Closeup(Widget):
    """The neuron's picture. A tap on it chooses the place for the sum, without placing a dot."""

    interactive = True
    explains_on_hover = False

    def __init__(self, box: Box, canvas: Canvas, spot: Spot) -> None:
        help = _("What this neuron sends out at each place. Tap a place to see the sum there.")
        super().__init__(box, "inspector.picture", help)
        self._canvas, self._spot, self._learner = canvas, spot, canvas.model.learner
        self._pictures = NeuronPictures(self._learner.network, self._learner.shape.inputs)

    def look(self) -> Hashable:
        return self._learner.version, self._canvas.last_pointed

    def draw(self, paint: Painter) -> None:
        rect = paint.rect(self.box)
        self._pictures.update(self._learner.version, live_cells(self._learner) // 2)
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
        self._source = self._sources if spot.source is None else spot.source

    def build(self, box: Box) -> Iterator[Widget]:
        spot, column = self._spot, Column(box, 6)
        close, title = column.take(FINGER).cut_right(FINGER, 6)
        yield Label(title.inset(3, 0), self._title(), 16, bold=True)
        yield Button(
            "inspector.close",
            close,
            "",
            partial(self._pin, None),
            _("Closes this view of the neuron."),
            icon="close",
        )
        editor, rest = column.rest.cut_bottom(FINGER + 52, 4)
        rows = min(self._sources, _LISTED + 1) + 3 if spot.column else 2
        table, rest = rest.cut_bottom(rows * 21, 6)
        side = min(rest.h, rest.w - 72)
        picture, place = rest.cut_top(side)[0].cut_left(side, 10)
        yield _Closeup(picture, self._canvas, spot)
        yield Label(place, self._place, 14, "quiet", wrap=True)
        if not spot.column:
            words = _("An input has no weights of its own. It passes this number on to the next layer.")
            yield Label(table._replace(y=picture.bottom + 12, h=80), words, 15, "quiet", wrap=True)
            return
        help = _(
            "Each weight times what comes in, plus the bias, then the activation. Tap a row to change it."
        )
        table = table._replace(y=picture.bottom + 6, h=table.bottom - picture.bottom - 6)
        yield SumTable("inspector.sum", table, self._sum, help, lambda: self._source, self._choose)
        yield from self._editor(editor)

    def _title(self) -> str:
        spot, learner = self._spot, self._learner
        if not spot.column:
            return _("Input {name}").format(name=learner.shape.input_names[spot.neuron])
        if spot.column == len(learner.network.layers):
            colour = CLASS_NAMES[spot.neuron if learner.classes > 2 else 1]
            return _("Output: is it {colour}?").format(colour=_(colour))
        return _("Layer {layer}, neuron {neuron}").format(layer=spot.column, neuron=spot.neuron + 1)

    def _place(self) -> str:
        x, y = self._canvas.last_pointed
        value = self._learner.probe((x, y)).values[self._spot.column][self._spot.neuron, 0]
        words = _("At\nx {x}\ny {y}\nit sends\n{value}")
        return words.format(x=fixed(x), y=fixed(y), value=fixed(float(value)))

    def _names(self) -> list[str]:
        if self._spot.column == 1:
            return list(self._learner.shape.input_names)
        return [_("n{number}").format(number=index + 1) for index in range(self._sources)]

    def _sum(self) -> NeuronSum:
        shown = None
        if self._sources > _LISTED + 1:
            first = min(self._source % self._sources // _LISTED * _LISTED, self._sources - _LISTED)
            shown = range(first, first + _LISTED)
        run = self._learner.probe(self._canvas.last_pointed)
        return neuron_sum(run, self._spot.column, self._spot.neuron, self._names(), shown)

    def _choose(self, source: int) -> None:
        self._pin(self._spot._replace(source=source % (self._sources + 1)))

    def _value(self) -> float:
        return float(
            self._learner.network.layers[self._spot.column - 1].matrix[self._spot.neuron, self._source]
        )

    def _set(self, value: float) -> None:
        if not self._editable:
            raise UserError(_("In this challenge, only training may change the weights."))
        # A drag can outlive its network: Ctrl+Z works with the mouse held down.
        if self._learner is self._model.learner:
            self._model.set_parameter(self._spot.column - 1, self._spot.neuron, self._source, value)

    def _editor(self, box: Box) -> Iterator[Widget]:
        is_bias = self._source == self._sources
        label = _("Bias") if is_bias else _("Weight from {name}").format(name=self._names()[self._source])

        def ask() -> None:
            Prompt(self._host, label, fixed(self._value()), lambda text: self._set(parse_number(text))).ask()

        slider, row = box.cut_top(48, 4)
        help = _("Drag to change this number by hand, and watch the big picture change with it.")
        yield Slider(
            "inspector.value", slider.inset(3, 0), label, _WEIGHTS, self._value, self._set, fixed, help
        )
        before, after, zero, typed = row.columns([1, 1, 1, 1.6], 4)
        earlier, later = partial(self._choose, self._source - 1), partial(self._choose, self._source + 1)
        yield Button("inspector.before", before, "", earlier, _("Chooses the row above."), icon="up")
        yield Button("inspector.after", after, "", later, _("Chooses the row below."), icon="down")
        yield Button("inspector.zero", zero, "0", partial(self._set, 0.0), _("Sets this number to zero."))
        yield Button("inspector.type", typed, _("Type…"), ask, _("Lets you type an exact number."))
