"""A tiny network as the workbench sees it: named neurons, and wires between them that can be cut."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nn import BIAS, Network, Pass

INPUTS, HIDDEN, OUTPUT = ("x1", "x2"), ("h1", "h2", "h3", "h4"), "p"
BIAS_SOURCE = "bias"
_SUBSCRIPTS = str.maketrans("1234", "₁₂₃₄")


def written(neuron: str) -> str:
    return neuron.translate(_SUBSCRIPTS)


class Connection(NamedTuple):
    """One number of the network: the weight of a wire or, from `BIAS_SOURCE`, a neuron's bias."""

    source: str
    target: str

    @property
    def is_wire(self) -> bool:
        return self.source != BIAS_SOURCE


class Circuit:
    """Every neuron is a sigmoid. A wire that is not among `values` is cut: its weight is 0, and so is its
    place in `connected`, which keeps training away from it."""

    def __init__(self, hidden: int, values: Mapping[Connection, float]) -> None:
        self.hidden = HIDDEN[:hidden]
        self.columns = [column for column in (INPUTS, self.hidden, (OUTPUT,)) if column]
        self.network = Network([len(column) for column in self.columns], "sigmoid", dtype=np.float64)
        self.links: dict[Connection, int] = {}
        for index, (layer, neuron, source) in enumerate(self.network.addresses().tolist()):
            start = BIAS_SOURCE if source == BIAS else self.columns[layer][source]
            self.links[Connection(start, self.columns[layer + 1][neuron])] = index
        self.wires = [link for link in self.links if link.is_wire]
        self.places = {name: (c, k) for c, column in enumerate(self.columns) for k, name in enumerate(column)}
        self.network.parameters[:] = [values.get(link, 0) for link in self.links]
        self.connected = np.array([link in values or not link.is_wire for link in self.links], float)

    def __getitem__(self, link: Connection) -> float:
        return float(self.network.parameters[self.links[link]])

    def has(self, link: Connection) -> bool:
        return link in self.links and bool(self.connected[self.links[link]])

    def values(self) -> dict[Connection, float]:
        return {link: self[link] for link in self.links if self.has(link)}

    def cut_wires(self) -> list[Connection]:
        return [wire for wire in self.wires if not self.has(wire)]

    def sources(self, neuron: str) -> list[str]:
        return [wire.source for wire in self.wires if wire.target == neuron and self.has(wire)]

    def unheard_inputs(self) -> list[str]:
        """The inputs from which no wires lead all the way to the output."""
        heard = self.sources(OUTPUT)
        heard += [source for neuron in heard for source in self.sources(neuron)]
        return [name for name in INPUTS if name not in heard]

    def trace(self, points: ArrayLike) -> Pass:
        """The forward pass for these pairs of inputs, with every value on the way."""
        run = Pass(self.network, len(np.asarray(points)))
        run.forward(points)
        return run

    def value_in(self, run: Pass, neuron: str) -> float:
        column, index = self.places[neuron]
        return float(run.values[column][index, 0])

    def sum_in(self, run: Pass, neuron: str) -> float:
        column, index = self.places[neuron]
        return float(run.sums[column - 1][index, 0])
