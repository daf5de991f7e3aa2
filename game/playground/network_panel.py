"""The network graph, with the buttons that add and remove layers and neurons."""

from collections.abc import Container, Hashable, Iterator
from functools import partial

from game.language import _, ngettext
from game.plane.names import parameter_count
from game.plane.picture import LearnerNeurons
from game.plane.settings import MOST_LAYERS, MOST_NEURONS
from game.playground.canvas import Canvas
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.widget import Label, Panel, Widget
from game.views.graph_layout import Spot
from game.views.network_graph import GraphScene, NetworkGraph

_PAIR = 2 * FINGER + 4


class NetworkPanel:
    def __init__(self, canvas: Canvas, controls: Container[str]) -> None:
        self._controls = controls
        self._canvas, self._model = canvas, canvas.model
        self._pinned: Spot | None = None
        self._layer = 0
        self._neurons = LearnerNeurons()
        help = _(
            "Each square shows what one neuron responds to. Solid green lines are positive weights and "
            "dashed red ones negative; bolder is larger. Tap a neuron, a line or a bias tab to look inside."
        )
        self.graph = NetworkGraph("graph", self._scene, help, self.pin)

    @property
    def pinned(self) -> Spot | None:
        """The part being inspected, as long as the network still has it."""
        spot, sizes = self._pinned, self._model.learner.network.sizes
        return spot if spot and spot.is_in(sizes) else None

    def pin(self, spot: Spot | None) -> None:
        self._pinned = spot

    def _scene(self) -> GraphScene:
        learner, place = self._model.learner, self._canvas.pointed
        signal = learner.probe(place) if place else None
        pictures, names = self._neurons.of(learner), learner.shape.input_names
        return GraphScene(learner.network, learner.version, pictures, signal, True, place, self.pinned, names)

    def structure(self) -> Hashable:
        return self._model.learner.network.sizes, self._layer

    def build(self, box: Box) -> Iterator[Widget]:
        network = self._model.learner.network
        yield Panel(box)
        top, rest = box.inset(8, 6).cut_top(FINGER)
        bottom, middle = rest.cut_bottom(FINGER)
        buttons, top = top.cut_right(_PAIR, 8)
        caption, heading = top.cut_right(top.w * 0.48)
        title, subtitle = heading.inset(8, 2).cut_top(22)
        yield Label(title, _("The network"), 16, bold=True)
        help = _("All the weights and biases: the numbers that training changes.")
        yield Label(subtitle, parameter_count(network), 13, "quiet", name="parameters", help=help)

        if "layers" in self._controls:
            yield from self._layer_buttons(caption, buttons)
        yield self.graph.at((middle if "neurons" in self._controls else rest).inset(4, 0))
        if "neurons" in self._controls:
            yield from self._neuron_buttons(bottom)

    def _layer_buttons(self, caption: Box, buttons: Box) -> Iterator[Widget]:
        model = self._model
        layers = len(model.shape.hidden)
        words = ngettext("{count} hidden layer", "{count} hidden layers", layers).format(count=layers)
        yield Label(caption, words, 13, "quiet", align="right")
        fewer, more = buttons.columns(2, 4)
        help = _(
            "Removes the last hidden layer and starts again. With none, it can only draw straight lines."
        )
        yield Button(
            "layers.fewer", fewer, "", partial(model.change_layers, -1), help, icon="minus", dim=not layers
        )
        help = _("Adds a hidden layer and starts again. Layers build on each other.")
        full = layers == MOST_LAYERS
        yield Button("layers.more", more, "", partial(model.change_layers, 1), help, icon="plus", dim=full)

    def _neuron_buttons(self, row: Box) -> Iterator[Widget]:
        """A pair under each layer or, where those do not fit, one pair and a choice of layer."""
        hidden, columns = self._model.shape.hidden, self.graph.layout.columns
        middles = [(column.left + column.right) / 2 for column in columns]
        if middles[1] - middles[0] >= _PAIR + 10:
            for layer, x in enumerate(middles[1:-1]):
                yield from self._pair(layer, *Box.around((x, row.centre[1]), _PAIR, FINGER).columns(2, 4))
            return
        chosen = min(self._layer, len(hidden) - 1)
        fewer, *cells, more = row.columns(len(hidden) + 2, 3)
        for layer, cell in enumerate(cells):
            help = _("How many neurons this layer has. Choose it, then press − or +.")
            choose = partial(setattr, self, "_layer", layer)
            yield Button(f"layer.{layer}", cell, str(hidden[layer]), choose, help, selected=layer == chosen)
        yield from self._pair(chosen, fewer, more)

    def _pair(self, layer: int, fewer: Box, more: Box) -> Iterator[Widget]:
        count, change = self._model.shape.hidden[layer], partial(self._model.change_neurons, layer)
        help = _("Removes one of this layer's {count} neurons, and starts again.").format(count=count)
        yield Button(
            f"neurons.{layer}.fewer", fewer, "", partial(change, -1), help, icon="minus", dim=count == 1
        )
        help, full = _("Adds a neuron to this layer, and starts again."), count == MOST_NEURONS
        yield Button(f"neurons.{layer}.more", more, "", partial(change, 1), help, icon="plus", dim=full)
