"""The Network tab: the graph, lit by one row, and one neuron's sum for that row."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from game.lab.model import Lab
from game.lab.run import Run
from game.lab.views.plotting import cut_text
from game.lab.views.view import View, picture, short
from game.lab.working import neuron_name
from game.language import _
from game.numbers import fixed
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box, Column
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, Panel, Widget
from game.views.arithmetic import NeuronSum, neuron_sum
from game.views.graph_layout import Spot
from game.views.network_graph import GraphScene, NetworkGraph
from game.views.sum_table import SumTable
from nn import Network, Pass

_LISTED, _MOST_NAMED, _MOST_DRAWN, _NAMES_WIDTH = 9, 26, 100, 104
_CROWDED, _STRONGEST = 300, 100


class NetworkView(View):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self._spot, self._page = Spot(1, 0), 0
        self._lit: Hashable = None

    def structure(self) -> Hashable:
        return self._spot, self._page

    def _pin(self, spot: Spot | None) -> None:
        if spot:
            self._spot, self._page = spot, (spot.source or 0) // _LISTED

    def _trace(self, run: Run) -> Pass:
        return run.brain.trace(run.split.inputs[self.lab.row % run.split.trained][None])

    def show(self, box: Box, run: Run) -> Iterator[Widget]:
        sizes, spot = run.network.sizes, self._spot
        if not spot.is_in(sizes) or spot.neuron >= _MOST_DRAWN:
            spot = Spot(1, 0)

        drawn = [min(size, _MOST_DRAWN) for size in sizes]
        signal = Pass(Network(drawn, run.network.hidden.name, run.network.output.name), 1)

        def scene() -> GraphScene:
            if self._lit != (version := (run.version, self.lab.row, signal)):
                self._lit = version
                _copy_corner(self._trace(run), signal)
            return GraphScene(signal.network, version, signal=signal, pinned=spot)

        side, rest = box.cut_right(300, 10)
        if max(sizes) > _MOST_DRAWN:
            note, rest = rest.cut_bottom(20)
            words = _("Of each layer, the first {count} neurons are drawn.").format(count=_MOST_DRAWN)
            yield Label(note, words, 13, "quiet", align="centre")
        before, rest = rest.cut_left(_NAMES_WIDTH if sizes[0] <= _MOST_NAMED else 0)
        after, middle = rest.cut_right(_NAMES_WIDTH * 0.8 if sizes[-1] <= _MOST_NAMED else 0)
        help = _(
            "Solid green lines are positive weights and dashed red ones negative. Tap a "
            "neuron to see its sum."
        )
        graph = NetworkGraph("graph", scene, help, self._pin, 34).at(middle)
        yield graph
        outputs = [
            name.removeprefix(f"{run.brain.outputs[0].name}: " * (run.network.output.name == "softmax"))
            for name in run.brain.output_names
        ]
        for area, column, names in ((before, 0, run.brain.input_names), (after, -1, outputs)):
            if area.w:
                yield picture("", area, lambda: None, partial(_draw_names, graph, column, names), "")
        yield Panel(side, "background", 12)
        yield from self._inspector(side.inset(8), run, spot)

    def _inspector(self, box: Box, run: Run, spot: Spot) -> Iterator[Widget]:
        column, brain = Column(box, 6), run.brain
        yield from self.row_chooser(column.take(FINGER), run)
        yield Label(
            column.take(26).inset(5, 0),
            short(neuron_name(brain, spot.column, spot.neuron), 26),
            16,
            bold=True,
        )
        if not spot.column:

            def words() -> str:
                value = fixed(float(self._trace(run).inputs[spot.neuron, 0]))
                return _("An input has no weights. It passes on this row's value, scaled: {value}").format(
                    value=value
                )

            yield Label(column.take(90).inset(5, 0), words, 15, "quiet", wrap=True)
            return
        count = run.network.sizes[spot.column - 1]
        pages = math.ceil(count / _LISTED)
        page = self._page % pages
        chosen = count if spot.source == min(count, _MOST_DRAWN) else spot.source
        names = [short(neuron_name(brain, spot.column - 1, source), 13) for source in range(count)]

        def working() -> NeuronSum:
            shown = range(page * _LISTED, min(count, (page + 1) * _LISTED))
            return neuron_sum(self._trace(run), spot.column, spot.neuron, names, shown)

        pager, table = column.rest.cut_bottom(FINGER, 2)
        help = _("Each weight times what comes in, plus the bias, and then the activation.")
        yield SumTable("network.sum", table, working, help, lambda: chosen)
        if pages > 1:
            label = _("Next inputs ({page} of {pages})").format(page=page + 1, pages=pages)
            yield Button(
                "network.page",
                pager,
                label,
                partial(setattr, self, "_page", page + 1),
                _("Lists the next weights."),
            )


def _copy_corner(whole: Pass, part: Pass) -> None:
    """Fill a smaller network and its pass with the weights and values of each layer's first neurons."""
    for source, layer in zip(whole.network.layers, part.network.layers, strict=True):
        neurons, inputs = layer.weights.shape
        layer.weights[:], layer.biases[:] = source.weights[:neurons, :inputs], source.biases[:neurons]
        if layer.weights.size > _CROWDED:
            # Among so many long lines, the weak ones only make a haze, and are slow to draw.
            sizes = np.abs(layer.weights)
            layer.weights[sizes < np.partition(sizes, -_STRONGEST, axis=None)[-_STRONGEST]] = 0
    for found, values in zip(whole.values, part.values, strict=True):
        values[:] = np.nan_to_num(found[: len(values)], posinf=1, neginf=-1)


def _draw_names(graph: NetworkGraph, column: int, names: list[str], paint: Painter, box: Box) -> None:
    for name, y in zip(names, graph.layout.columns[column].centres[:, 1].tolist(), strict=True):
        cut_text(
            paint,
            name,
            Box(box.x + 2, y - 9, box.w - 4, 18),
            12,
            "quiet",
            align="left" if column else "right",
        )
