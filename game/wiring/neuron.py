"""A neuron on the workbench: it shows its value, and wires are dragged out of it."""

import pygame

from game.language import _
from game.numbers import fixed
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.wiring.attention import Attention
from game.wiring.bench_layout import BenchLayout
from game.wiring.circuit import INPUTS, OUTPUT, Link, written
from game.wiring.handle import Handle
from game.wiring.model import Wiring
from game.wiring.wires import LooseWire


class Neuron(Handle):
    def __init__(
        self, name: str, layout: BenchLayout, loose: LooseWire, model: Wiring, attention: Attention
    ) -> None:
        if name in INPUTS:
            help = _("An input. Tap to switch it between 0 and 1, or drag a wire from it to a neuron.")
        else:
            help = _("A neuron and its value. Point at it to see its sum below, or drag a wire from it.")
        super().__init__(layout.neurons[name], f"neuron.{name}", help, self._use)
        self._name, self._layout, self._loose = name, layout, loose
        self._model, self._attention = model, attention

    def attend(self) -> None:
        if self._name not in INPUTS:
            self._attention.picked = self._name

    def _use(self) -> None:
        if self._name in INPUTS:
            self._model.flip_input(self._name)

    def dragged(self, pos: Point) -> None:
        centre = pygame.Vector2(self.box.centre)
        rim = centre.move_towards(pos, self.box.w / 2)
        self._loose.stretch(self._name, (rim.x, rim.y), pos)

    def dropped(self, pos: Point) -> None:
        other = self._layout.neuron_at(pos)
        if other == self._name:
            self._use()
        elif other:
            self._model.join(self._name, other)

    def cancel(self) -> None:
        super().cancel()
        self._loose.let_go()

    def look(self) -> tuple[float, bool]:
        """Its value as printed, and whether it is lit: picked or, during a drag, ready for the wire."""
        circuit, name, source = self._model.circuit, self._name, self._loose.source
        value = round(circuit.value_in(self._model.probe, name), 3 if name == OUTPUT else 2)
        if source:
            return value, not {Link(source, name), Link(name, source)}.isdisjoint(circuit.cut_wires())
        return value, name == self._attention.picked

    def draw(self, paint: Painter) -> None:
        (value, lit), theme, size = self.look(), paint.theme, self.box.w
        (x, y), strength = self.box.centre, min(round(abs(value - 0.5) * 16) / 8, 1)
        paint.circle((x, y), size / 2 - 1, theme.mix("control", theme.fields[value > 0.5], strength))
        paint.circle((x, y), size / 2 - 1, "text" if lit else "quiet", stroke=3.5 if lit else 1.5)
        paint.label(written(self._name), (x, y - size * 0.2), 7 + size * 0.11)
        digits = fixed(value, 3 if self._name == OUTPUT else 2)
        paint.label(digits, (x, y + size * 0.1), 4 + size * 0.2, bold=True)
