"""Where the neurons, wires and numbers stand on the workbench."""

import numpy as np

from game.common.model.paths import evenly
from game.rooms.wiring.model.circuit import BIAS_SOURCE, INPUTS, OUTPUT, Circuit, Connection
from game.ui.geometry import FINGER, Box, Point
from nn.arrays import Floats

_PILL_WIDTH = 88
_CURVE_POINTS = 28


def s_curve(start: Point, end: Point) -> Floats:
    """From `start` to `end`, level at both."""
    along = np.linspace(0, 1, _CURVE_POINTS)
    shares = np.column_stack([along, along * along * (3 - 2 * along)])
    curve: Floats = np.add(start, shares * np.subtract(end, start))
    return curve


class CircuitLayout:
    """Each wire runs level through its own pill, so that no pill lies on another wire."""

    def __init__(self, box: Box, circuit: Circuit) -> None:
        self.neurons: dict[str, Box] = {}
        self.pills: dict[Connection, Box] = {}
        # With few neurons there is room for larger numbers.
        self.zoom = 1.25 if not circuit.hidden else 1.0
        self._box = box
        if circuit.hidden:
            self._lay_out_layers(circuit.hidden)
        else:
            self._lay_out_one_neuron()
        for name, neuron in self.neurons.items():
            if name not in INPUTS:
                below = neuron.centre[0], neuron.bottom + FINGER * self.zoom / 2
                self._pill(Connection(BIAS_SOURCE, name), below)
        self.paths = {wire: self._path(wire) for wire in circuit.wires}

    def _pill(self, link: Connection, centre: Point) -> None:
        self.pills[link] = Box.around(centre, _PILL_WIDTH * self.zoom, FINGER * self.zoom)

    def _lay_out_one_neuron(self) -> None:
        box = self._box
        for name, down in zip(INPUTS, (0.18, 0.64), strict=True):
            self.neurons[name] = Box.around(box.at(0.13, down), 92)
            self._pill(Connection(name, OUTPUT), box.at(0.39, down))
        self.neurons[OUTPUT] = Box.around(box.at(0.76, 0.36), 124)

    def _lay_out_layers(self, hidden: tuple[str, ...]) -> None:
        box = self._box.cut_top(12)[1]
        pitch = min(box.h / len(hidden), 190)
        size = min(pitch - FINGER, 84)
        middle = box.centre[1] - FINGER / 2 + min((pitch - size - FINGER) / 2, 14)
        for name, side in zip(INPUTS, (-1, 1), strict=True):
            self.neurons[name] = Box.around((box.x + 38, middle + side * box.h * 0.22), 68)
        for index, name in enumerate(hidden):
            x, y = box.x + box.w * 0.51, middle + (index - (len(hidden) - 1) / 2) * pitch
            self.neurons[name] = Box.around((x, y), size)
            reach, spread = size / 2 + _PILL_WIDTH / 2, max(size * 0.37, FINGER / 2)
            for source, side in zip(INPUTS, (-1, 1), strict=True):
                self._pill(Connection(source, name), (x - reach - 26, y + side * spread))
            self._pill(Connection(name, OUTPUT), (x + reach + 10, y))
        self.neurons[OUTPUT] = Box.around((box.right - 46, min(middle, box.y + box.h * 0.43)), 84)

    def _path(self, wire: Connection) -> Floats:
        source, pill, target = self.neurons[wire.source], self.pills[wire], self.neurons[wire.target]
        level = pill.centre[1]
        leaves = min(source.right - 8, pill.x), source.centre[1]
        # Wires arrive side by side, in the order of their pills.
        aside = np.clip((level - target.centre[1]) * 0.4, -target.h, target.h) * 0.22
        arrives = target.x + 8, target.centre[1] + float(aside)
        return np.vstack([s_curve(leaves, (pill.x + 8, level)), s_curve((pill.right - 8, level), arrives)])

    def neuron_at(self, pos: Point) -> str | None:
        return next((name for name, box in self.neurons.items() if box.inset(-14).holds(pos)), None)

    def wires_crossed(self, start: Point, end: Point, reach: float) -> list[Connection]:
        """The wires that pass within `reach` of a stroke, nearest first."""
        stroke = np.subtract(end, start)
        gaps = {}
        for wire, path in self.paths.items():
            offsets = evenly(path, 2) - start
            along = np.clip(offsets @ stroke / max(stroke @ stroke, 1e-9), 0, 1)
            gaps[wire] = np.hypot(*(offsets - along[:, None] * stroke).T).min()
        return sorted((wire for wire, gap in gaps.items() if gap <= reach), key=gaps.__getitem__)
