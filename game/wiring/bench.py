"""The workbench: its tools, the circuit, and one neuron's sum in full."""

from collections.abc import Iterator

from game.language import _
from game.numbers import whole
from game.ui.controls import Button
from game.ui.geometry import FINGER, Box
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Panel, Widget
from game.wiring.attention import Attention
from game.wiring.bench_layout import BenchLayout
from game.wiring.circuit import BIAS, HIDDEN, OUTPUT, Link
from game.wiring.explanations import sum_in_full
from game.wiring.model import Wiring
from game.wiring.neuron import Neuron
from game.wiring.pill import Pill
from game.wiring.wires import LooseWire, Wires


def bench(box: Box, model: Wiring, attention: Attention, host: Host) -> Iterator[Widget]:
    tools, rest = box.inset(10).cut_top(FINGER, 8)
    card, floor = rest.cut_bottom(92, 2)
    yield Panel(box)
    yield from _tools(tools, model, attention)
    yield from _circuit(floor, model, attention, host)
    yield from _forward_pass(card, model, attention)


def _tools(box: Box, model: Wiring, attention: Attention) -> Iterator[Widget]:
    fewer, rest = box.cut_left(FINGER, 4)
    count, rest = rest.cut_left(152, 4)
    more, rest = rest.cut_left(FINGER, 16)
    connect, cut, undo = rest.cut_right(min(rest.w, 400))[0].columns([1.25, 1, 1.1])

    def take_scissors() -> None:
        attention.cutting = not attention.cutting

    help = _("Takes away the last hidden neuron.")
    yield Button("hidden.remove", fewer, "", model.remove_neuron, help, icon="minus", dim=not model.hidden)
    yield Label(count, _("Hidden neurons: {count}").format(count=whole(model.hidden)), align="centre")
    help = _("Adds a neuron between the inputs and the output, up to four. Then wire it up.")
    yield Button("hidden.add", more, "", model.add_neuron, help, icon="plus", dim=model.hidden == len(HIDDEN))
    help = _("Connects every missing wire, each with a random weight.")
    yield Button(
        "connect_all",
        connect,
        _("Connect all"),
        model.join_all,
        help,
        dim=lambda: not model.circuit.cut_wires(),
    )
    help = _("Takes up the scissors: tap a wire or swipe across it. A cut wire stays cut in training.")
    yield Button(
        "cut",
        cut,
        _("Cut"),
        take_scissors,
        help,
        icon="scissors",
        selected=lambda: attention.cutting,
    )
    help = _("Takes back your last change, or the training since then (Ctrl+Z).")
    yield Button("undo", undo, _("Undo"), model.undo, help, icon="undo", dim=lambda: not model.can_undo)


def _circuit(box: Box, model: Wiring, attention: Attention, host: Host) -> Iterator[Widget]:
    layout, loose = BenchLayout(box, model.circuit), LooseWire(box)
    yield Wires(box, layout, model, attention)
    bias = layout.pills[Link(BIAS, OUTPUT)]
    yield Label(Box(bias.x, bias.bottom - 4, bias.w, 20), _("bias"), 14, "quiet", align="centre")
    if not model.hidden:
        for wire in model.circuit.wires:
            pill = layout.pills[wire]
            yield Label(Box(pill.x, pill.bottom - 4, pill.w, 20), _("weight"), 14, "quiet", align="centre")
    # Tab goes through the inputs, and then through each neuron with the numbers of its sum.
    for name in layout.neurons:
        yield Neuron(name, layout, loose, model, attention)
        for link in model.circuit.links:
            if link.target == name:
                yield Pill(layout.pills[link], link, model, attention, host)
    yield loose


def _forward_pass(box: Box, model: Wiring, attention: Attention) -> Iterator[Widget]:
    words, working = box.inset(13, 7).cut_top(36)
    title, words = words.cut_left(112, 6)
    yield Panel(box, "control", 12)
    yield Label(title, _("Forward pass"), 14, "accent", bold=True, wrap=True)
    explanation = _(
        "Multiply each incoming value by its weight, and add the bias. Then σ squeezes that sum into a "
        "value between 0 and 1."
    )
    yield Label(words, explanation, 13, "quiet", wrap=True)
    yield Drawing(
        working,
        lambda: sum_in_full(model, attention.picked),
        _draw_sum,
        "sum",
        _("The sum of the lit neuron, for the white dot on the plane. σ(s) is 1 / (1 + e^−s), the sigmoid."),
    )


def _draw_sum(paint: Painter, box: Box, halves: tuple[str, str]) -> None:
    """A sum of three or four wires always takes two lines, so that it holds still in training."""
    line = " ".join(halves)
    if line.count("×") < 3 and paint.text_width(line, 16, True) <= box.w:
        paint.text(line, box, 20, bold=True, align="centre")
        return
    first, second = halves
    if paint.text_width(first, 14, True) > box.w:
        # Extra decimals push the last wire and the bias down to the second line.
        words = first.split(" ")
        first, second = " ".join(words[:-4]), " ".join([*words[-4:], second])
    for half, row in zip((first, second), box.rows(2, 0), strict=True):
        paint.text(half, row, 16, bold=True, align="centre")
