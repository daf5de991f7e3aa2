"""The Network tab: the graph, lit by one row, and one neuron's sum for that row."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.model.activation_point import ActivationPoint
from game.common.model.memo import Memo
from game.common.model.neuron_sum import NeuronSum, neuron_sum
from game.common.view.activation_plot import activation_plot
from game.common.view.graph_layout import Spot
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.printing import as_one_picture
from game.common.view.sum_table import SumTable
from game.rooms.lab.model.fields import spans
from game.rooms.lab.model.lab import Lab
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.working import neuron_name, short_name
from game.rooms.lab.view.tab import Tab, picture
from game.text.language import _, short
from game.text.numbers import fixed
from game.ui.controls import Pager
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Label, card
from nn import Network, Pass

_LISTED, _MOST_NAMED, _MOST_DRAWN, _NAMES_WIDTH = 5, 26, 100, 104
_CROWDED, _STRONGEST = 300, 100


class NetworkTab(Tab):
    def __init__(self, host: Host, lab: Lab) -> None:
        super().__init__(host, lab)
        self._spot, self._pager = Spot(1, 0), Pager(_LISTED)
        self._pass: Memo[Pass] = Memo()
        self._lit: Hashable = None
        self._traced: Hashable = None

    def structure(self) -> Hashable:
        return self._spot, self._pager.page

    def _pin(self, spot: Spot | None) -> None:
        if spot:
            self._spot, self._pager.page = spot, max(spot.source or 0, 0) // _LISTED

    def _trace(self, run: Run) -> Pass:
        """The graph, the sum and the plot share one pass."""
        row = self.lab.row % run.split.trained
        trace = self._pass.get((run, row), lambda: run.pipeline.trace(run.split.inputs[row][None]))
        if self._traced != (version := (run.version, trace)):
            self._traced = version
            with np.errstate(all="ignore"):
                trace.forward()
        return trace

    def show(self, run: Run) -> Node:
        sizes, spot = run.network.sizes, self._spot
        if not spot.is_in(sizes) or spot.neuron >= _MOST_DRAWN:
            spot = Spot(1, 0)

        drawn = [min(size, _MOST_DRAWN) for size in sizes]
        signal = Pass(Network(drawn, run.settings.activation, run.network.output.name), 1)

        def scene() -> GraphScene:
            if self._lit != (version := (run.version, self.lab.row, signal)):
                self._lit = version
                _copy_corner(self._trace(run), signal)
            return GraphScene(signal.network, version, signal=signal, pinned=spot)

        def names(column: int, words: list[str], width: float) -> Node | None:
            draw = partial(_draw_names, graph, column, words)
            if sizes[column] > _MOST_NAMED:
                if column or len(run.pipeline.inputs) == sizes[0]:
                    return None
                draw = partial(_draw_groups, graph, run)
            return picture("", lambda: None, draw, "").wide(width)

        help = _(
            "Solid green lines are positive weights and dashed red ones negative. "
            "Tap a neuron to see its sum."
        )
        graph = NetworkGraph("graph", scene, help, self._pin, 34)
        prefix = f"{run.pipeline.outputs[0].name}: " * (run.network.output.name == "softmax")
        outputs = [name.removeprefix(prefix) for name in run.pipeline.output_names]
        left, right = names(0, _input_names(run, 15), _NAMES_WIDTH), names(-1, outputs, _NAMES_WIDTH * 0.8)
        words = _("Of each layer, the first {count} neurons are drawn.").format(count=_MOST_DRAWN)
        note = Label(words, 13, "quiet", align="centre").tall(20) if max(sizes) > _MOST_DRAWN else None
        main = Column(as_one_picture(Row(left, graph.first(), right, gap=0)), note, gap=0)
        title = Label(short_name(run.pipeline, spot.column, spot.neuron, 26), 16, bold=True).inset(5, 0)
        side = Column(self.row_chooser(run).tall(FINGER), title.tall(26), self._inspector(run, spot), gap=6)
        return Row(main, card(side, 8, 8, "background", 12).wide(300), gap=10)

    def _inspector(self, run: Run, spot: Spot) -> Node:
        def passed_on() -> str:
            words = _("An input has no weights. It passes on this row's value, scaled: {value}")
            return words.format(value=fixed(float(self._trace(run).inputs[spot.neuron, 0])))

        if not spot.column:
            return Label(passed_on, 15, "quiet", wrap=True).inset(5, 0)
        count = run.network.sizes[spot.column - 1]
        names = [short(neuron_name(run.pipeline, spot.column - 1, source), 13) for source in range(count)]
        names = _input_names(run, 13) if spot.column == 1 else names
        shown = self._pager.shown(count)

        def working() -> NeuronSum:
            return neuron_sum(self._trace(run), spot.column, spot.neuron, names, shown)

        help = _("Each weight times what comes in, plus the bias, and then the activation.")
        table = SumTable("network.sum", working, help, lambda: spot.source)
        label = _("Next inputs ({page} of {pages})")
        pager = self._pager.button("network.page", label, _("Lists the next weights."))
        plot = activation_plot(
            "network.activation", lambda: ActivationPoint.of(self._trace(run), spot.column, spot.neuron)
        )
        return Column(table.share(2.1), plot.inset(6, 2), pager and pager.tall(FINGER), gap=4)


def _input_names(run: Run, most: int) -> list[str]:
    return [name for field in run.pipeline.inputs for name in field.short_names(most)]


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


def _draw_groups(graph: NetworkGraph, run: Run, paint: Painter, box: Box) -> None:
    """Too many inputs to name: a bracket holds each column's neurons together."""
    ys, free = graph.layout.columns[0].centres[:, 1].tolist(), box.y
    for field, neurons in spans(run.pipeline.inputs):
        if own := ys[neurons]:
            paint.fill(Box(box.right - 4, own[0] - 1, 2, own[-1] - own[0] + 2), "quiet")
            row = Box(box.x + 2, (own[0] + own[-1]) / 2 - 7, box.w - 10, 14)
            if row.y >= free - 3 and row.bottom <= box.bottom:
                paint.clipped_text(field.name, row, 11, "quiet", align="right")
                free = row.bottom


def _draw_names(graph: NetworkGraph, column: int, names: list[str], paint: Painter, box: Box) -> None:
    for name, y in zip(names, graph.layout.columns[column].centres[:, 1].tolist(), strict=True):
        row = Box(box.x + 2, y - 9, box.w - 4, 18)
        paint.clipped_text(name, row, 12, "quiet", align="left" if column else "right")
