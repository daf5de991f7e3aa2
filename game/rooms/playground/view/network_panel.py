"""The network graph, with the buttons that add and remove layers and neurons."""

from collections.abc import Container, Hashable, Iterator
from functools import partial

from game.common.model.plane.comparison import parameter_count
from game.common.model.plane.settings import MOST_LAYERS, MOST_NEURONS
from game.common.view.graph_layout import Spot
from game.common.view.network_graph import GraphScene, NetworkGraph
from game.common.view.plane.picture import LearnerNeurons
from game.rooms.playground.view.canvas import Canvas
from game.text.language import _, ngettext
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row, Space
from game.ui.theme import paper
from game.ui.widget import Label, Widget, card

_PAIR = 2 * FINGER + 4


class NetworkPanel:
    def __init__(self, canvas: Canvas, controls: Container[str]) -> None:
        self._controls = controls
        self._canvas, self._model = canvas, canvas.model
        self._pinned: Spot | None = None
        self._layer = 0
        self._neurons, self._is_bright = {False: LearnerNeurons(), True: LearnerNeurons(paper())}, False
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
        pictures, names = self._neurons[self._is_bright].of(learner), learner.shape.input_names
        return GraphScene(learner.network, learner.version, pictures, signal, True, place, self.pinned, names)

    def structure(self) -> Hashable:
        return self._model.learner.network.sizes, self._layer

    def layout(self, bright: bool = False) -> Node:
        self._is_bright = bright
        help = _("All the weights and biases: the numbers that training changes.")
        count = Label(parameter_count(self._model.learner.network), 13, "quiet", name="parameters", help=help)
        title = Label(_("The network"), 16, bold=True).fitted(lambda box: box.cut_top(22)[0])
        heading = Overlay(title, Fitted(lambda box: [count.at(box.cut_top(22)[1])])).inset(8, 2)
        layers = self._layer_buttons() if "layers" in self._controls else None
        neurons = None
        if "neurons" in self._controls:
            in_a_row = Fitted(lambda _box: self._neuron_row(), "neurons").inset(0, 6).tall(FINGER + 12)
            neurons = (
                Fitted(self._under_the_layers, "neurons")
                .tall(FINGER)
                .only_with(self.graph, otherwise=in_a_row)
            )

        column = Column(Row(heading, layers, gap=0).tall(FINGER), self.graph.inset(4, 0), neurons, gap=0)
        return card(column, 8, 6).only_with(*filter(None, (self.graph, layers, neurons)))

    def _layer_buttons(self) -> Node:
        change, layers = self._model.change_layers, len(self._model.shape.hidden)
        words = ngettext("{count} hidden layer", "{count} hidden layers", layers).format(count=layers)
        help = _(
            "Removes the last hidden layer and starts again. With none, it can only draw straight lines."
        )
        fewer = Button("layers.fewer", "", partial(change, -1), help, icon="minus", dim=not layers)
        help = _("Adds a hidden layer and starts again. Layers build on each other.")
        more = Button("layers.more", "", partial(change, 1), help, icon="plus", dim=layers == MOST_LAYERS)
        return Row(Label(words, 13, "quiet", align="right").wide(136), Row(fewer, more, gap=4).wide(_PAIR))

    def _under_the_layers(self, row: Box) -> Node:
        """A pair of buttons under each layer, if those fit."""
        middles = [(column.left + column.right) / 2 for column in self.graph.layout.columns]
        if middles[1] - middles[0] < _PAIR + 10:
            return self._neuron_row()

        def pair(layer: int, x: float) -> Node:
            return Row(*self._pair(layer), gap=4).fitted(
                lambda box: Box.around((x, box.centre[1]), _PAIR, FINGER)
            )

        return Overlay(*(pair(layer, x) for layer, x in enumerate(middles[1:-1])))

    def _neuron_row(self) -> Node:
        """One pair, and a choice of layer."""
        if not (hidden := self._model.shape.hidden):
            return Space()
        chosen, help = (
            min(self._layer, len(hidden) - 1),
            _("How many neurons this layer has. Choose it, then press − or +."),
        )
        sizes = (
            Button(
                f"layer.{k}", str(size), partial(setattr, self, "_layer", k), help, selected=k == chosen
            ).first()
            for k, size in enumerate(hidden)
        )
        fewer, more = self._pair(chosen)
        return Row(fewer, *sizes, more, gap=3)

    def _pair(self, layer: int) -> Iterator[Widget]:
        count, change = self._model.shape.hidden[layer], partial(self._model.change_neurons, layer)
        help = _("Removes one of this layer's {count} neurons, and starts again.").format(count=count)
        yield Button(f"neurons.{layer}.fewer", "", partial(change, -1), help, icon="minus", dim=count == 1)
        help, full = _("Adds a neuron to this layer, and starts again."), count == MOST_NEURONS
        yield Button(f"neurons.{layer}.more", "", partial(change, 1), help, icon="plus", dim=full)
