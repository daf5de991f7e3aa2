"""The workbench: its tools, the circuit, and one neuron's sum in full."""

from functools import partial

from game.common.model.activation_point import ActivationPoint
from game.common.model.settings import Toggle
from game.common.view.activation_plot import activation_plot
from game.common.view.controls import lit_button
from game.common.view.run_bar import undo_button
from game.rooms.wiring.model.circuit import HIDDEN, OUTPUT, Connection
from game.rooms.wiring.model.explanations import sum_in_full
from game.rooms.wiring.model.selection import Selection
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.circuit_layout import CircuitLayout
from game.rooms.wiring.view.neuron import Neuron
from game.rooms.wiring.view.pill import Pill
from game.rooms.wiring.view.wires import LooseWire, Wires
from game.text.language import N_, _
from game.text.numbers import times_sign, whole
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Fitted, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

CUT = Toggle(
    "cut",
    N_("Cut"),
    N_("Takes up the scissors: tap a wire or swipe across it. A cut wire stays cut in training."),
)


def workbench(model: Wiring, selection: Selection, host: Host, files: list[Node]) -> Node:
    tools, circuit = _tools(model, selection), Fitted(partial(_circuit, model, selection, host))
    corner = Row(*files).fitted(lambda box: Box(box.right - 2 * FINGER - 8, box.y, 2 * FINGER + 8, FINGER))
    bench = Overlay(circuit, corner, _sigmoid(model, selection))
    return card(Column(tools.tall(FINGER, 8), bench, _forward_pass(model, selection).tall(92), gap=2))


def _sigmoid(model: Wiring, selection: Selection) -> Node:
    """The lit neuron on its curve, just above the σ in its sum."""

    def point() -> ActivationPoint:
        return ActivationPoint.of(model.probe, *model.circuit.places[selection.picked])

    def corner(box: Box) -> Box:
        height = box.h * (0.235 if model.hidden else 0.27)
        return Box(box.right - height * 1.35, box.bottom - height - 4, height * 1.35, height)

    return activation_plot("activation", point).fitted(corner)


def _tools(model: Wiring, selection: Selection) -> Node:
    help = _("Takes away the last hidden neuron.")
    fewer = Button("hidden.remove", "", model.remove_neuron, help, icon="minus", dim=not model.hidden)
    count = Label(_("Hidden neurons: {count}").format(count=whole(model.hidden)), align="centre")
    help = _("Adds a neuron between the inputs and the output, up to four. Then wire it up.")
    more = Button("hidden.add", "", model.add_neuron, help, icon="plus", dim=model.hidden == len(HIDDEN))
    help = _("Connects every missing wire, each with a random weight.")
    connect = Button(
        "connect_all", _("Connect all"), model.join_all, help, dim=lambda: not model.circuit.cut_wires()
    )
    help = _("Takes back your last change, or the training since then (Ctrl+Z).")
    undo = undo_button(model.undo, lambda: model.can_undo, help)
    cut = lit_button(CUT.on(selection, "cutting"), icon="scissors")
    edits = Row(connect.share(1.25), cut, undo.share(1.1))
    neurons = Row(fewer.wide(FINGER), count.wide(152), more.wide(FINGER), gap=4)
    return Row(neurons, edits.fitted(lambda box: box.cut_right(min(box.w, 400))[0]), gap=16)


def _circuit(model: Wiring, selection: Selection, host: Host, box: Box) -> Node:
    layout, loose = CircuitLayout(box, model.circuit), LooseWire(box)

    def at(node: Node, place: Box) -> Node:
        return node.fitted(lambda _box: place)

    def pill(link: Connection) -> Node:
        """The first neuron's numbers say what they are."""
        place, words = layout.pills[link], _("weight") if link.is_wire else _("bias")
        is_named = link.target == OUTPUT and not (link.is_wire and model.hidden)
        caption = at(Label(words, 14, "quiet", align="centre"), Box(place.x, place.bottom - 4, place.w, 20))
        return Overlay(caption if is_named else None, at(Pill(link, model, selection, host), place))

    # Tab goes through the inputs, and then through each neuron with the numbers of its sum.
    parts: list[Node] = [Wires(layout, model, selection)]
    for name, place in layout.neurons.items():
        parts.append(at(Neuron(name, layout, loose, model, selection), place))
        parts += [pill(link) for link in model.circuit.links if link.target == name]
    return Overlay(*parts, at(loose, Box()))


def _forward_pass(model: Wiring, selection: Selection) -> Node:
    explanation = _(
        "Multiply each incoming value by its weight, and add the bias. Then σ squeezes that sum into a "
        "value between 0 and 1."
    )
    title = Label(_("Forward pass"), 14, "accent", bold=True, wrap=True)
    words = Row(title.wide(112), Label(explanation, 13, "quiet", wrap=True), gap=6)
    help = _(
        "The sum of the lit neuron, for the white dot on the plane. σ(s) is 1 / (1 + e^−s), the sigmoid."
    )
    working = Drawing(lambda: sum_in_full(model, selection.picked), _draw_sum, "sum", help)
    return card(Column(words.tall(36), working, gap=0), 13, 7, "control", 12)


def _draw_sum(paint: Painter, box: Box, halves: tuple[str, str]) -> None:
    """A sum of three or four wires always takes two lines, so that it holds still in training."""
    line = " ".join(halves)
    if line.count(times_sign()) < 3 and paint.text_width(line, 16, True) <= box.w:
        paint.text(line, box, 20, bold=True, align="centre")
        return
    first, second = halves
    if paint.text_width(first, 14, True) > box.w:
        # Extra decimals push the last wire and the bias down to the second line.
        words = first.split(" ")
        first, second = " ".join(words[:-4]), " ".join([*words[-4:], second])
    for half, row in zip((first, second), box.rows(2, 0), strict=True):
        paint.text(half, row, 16, bold=True, align="centre")
