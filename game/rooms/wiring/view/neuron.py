"""A neuron on the workbench: it shows its value, and wires are dragged out of it."""

import pygame

from game.rooms.wiring.model.circuit import INPUTS, OUTPUT, written
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.circuit_layout import CircuitLayout
from game.rooms.wiring.view.handle import Handle
from game.rooms.wiring.view.wires import LooseWire
from game.text.language import _
from game.text.numbers import fixed
from game.ui.geometry import Point
from game.ui.painter import Painter


class Neuron(Handle):
    def __init__(
        self, name: str, layout: CircuitLayout, loose: LooseWire, model: Wiring, selection: Selection
    ) -> None:
        if name in INPUTS:
            help = _("An input. Tap to switch it between 0 and 1, or drag a wire from it to a neuron.")
        else:
            help = _("A neuron and its value. Point at it to see its sum below, or drag a wire from it.")
        super().__init__(f"neuron.{name}", help, self._use)
        self._name, self._layout, self._loose = name, layout, loose
        self._model, self._selection = model, selection

    def attend(self) -> None:
        if self._name not in INPUTS:
            self._selection.picked = self._name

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
            return value, any({source, name} == set(wire) for wire in circuit.cut_wires())
        return value, name == self._selection.picked

    def draw(self, paint: Painter) -> None:
        (value, lit), theme, size = self.look(), paint.theme, self.box.w
        (x, y), strength = self.box.centre, min(round(abs(value - 0.5) * 16) / 8, 1)
        paint.circle((x, y), size / 2 - 1, theme.mix("control", theme.fields[value > 0.5], strength))
        paint.circle((x, y), size / 2 - 1, "text" if lit else "quiet", stroke=3.5 if lit else 1.5)
        paint.label(written(self._name), (x, y - size * 0.2), 7 + size * 0.11)
        digits = fixed(value, 3 if self._name == OUTPUT else 2)
        paint.label(digits, (x, y + size * 0.1), 4 + size * 0.2, bold=True)
