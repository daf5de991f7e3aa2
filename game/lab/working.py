"""A calculation written out line by line. Lines are made when they are read, since there may be many."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from game.lab import fields
from game.lab.brain import Brain
from game.language import _
from game.numbers import bracketed, plain
from game.views.arithmetic import ACTIVATION_NAMES
from nn import Pass
from nn.arrays import Floats
from nn.scaling import Scaling

_DIGITS, _TERMS_A_LINE = 5, 3
_SMALLEST = 1e-20


class Line(NamedTuple):
    label: str
    text: str = ""
    kind: Literal["heading", "rule", "sum", "result"] = "sum"


class Part(NamedTuple):
    length: int
    line: Callable[[int], Line]


def lines(*given: Line) -> Part:
    return Part(len(given), given.__getitem__)


def heading(title: str, *rules: str) -> Part:
    return lines(Line(title, kind="heading"), *(Line("", rule, "rule") for rule in rules))


class Working:
    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts, self._starts = parts, np.cumsum([0, *(part.length for part in parts)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, index: int) -> Line:
        part = int(np.searchsorted(self._starts, index, "right")) - 1
        return self._parts[part].line(index - int(self._starts[part]))

    def headings(self) -> list[int]:
        firsts = (int(start) for start, part in zip(self._starts, self._parts, strict=False) if part.length)
        return [index for index in firsts if self[index].kind == "heading"]


class Figure(float):
    """A number rounded as it is printed, so that arithmetic on figures is what a pencil would do.
    In a format, `:b` brackets it if it is negative."""

    def __new__(cls, value: float | np.floating) -> "Figure":
        exact = 0.0 if abs(float(value)) < _SMALLEST else float(value)
        return super().__new__(
            cls, round(exact, 0) if abs(exact) >= 10 ** (_DIGITS - 1) else f"{exact:.{_DIGITS}g}"
        )

    def __format__(self, style: str) -> str:
        written = plain(self, _DIGITS)
        return bracketed(written) if style == "b" else written


def gives(by_pencil: float, value: float | np.floating) -> str:
    """The end of a line: = or ≈, and the result."""
    return f"{'=' if math.isclose(by_pencil, Figure(value), rel_tol=1e-9) else '≈'} {Figure(value)}"


def neuron_name(brain: Brain, column: int, neuron: int) -> str:
    if 0 < column < len(brain.network.layers):
        return _("neuron {layer}.{number}").format(layer=column, number=neuron + 1)
    return (brain.output_names if column else brain.input_names)[neuron]


def sum_length(terms: int) -> int:
    """The last line keeps room for the bias and the total."""
    return terms // _TERMS_A_LINE + 1


def sum_line(
    left: Floats, right: Floats, index: int, total: np.floating, bias: np.floating | None = None
) -> str:
    """One line of a long sum of products. The last has the bias and the total."""
    chosen = slice(index * _TERMS_A_LINE, (index + 1) * _TERMS_A_LINE)
    terms = [f"{Figure(a):b} × {Figure(b):b}" for a, b in zip(left[chosen], right[chosen], strict=True)]
    lead = [""] * (index > 0)
    if index < sum_length(len(left)) - 1:
        return " + ".join(lead + terms).strip()
    pencil = sum(Figure(a) * Figure(b) for a, b in zip(left.tolist(), right.tolist(), strict=True))
    if bias is not None:
        terms, pencil = [*terms, f"{Figure(bias):b}"], pencil + Figure(bias)
    return f"{' + '.join(lead + terms)} {gives(pencil, total)}".strip()


def scaling_lines(names: Sequence[str], scaling: Scaling, values: Floats) -> Part:
    scaled = scaling.apply(values)

    def line(index: int) -> Line:
        value, origin, unit = (Figure(row[index]) for row in (values, scaling.origin, scaling.unit))
        if (scaling.origin[index], scaling.unit[index]) == (0, 1) or not unit:
            return Line(names[index], f"{Figure(scaled[index])}")
        return Line(
            names[index], f"({value} − {origin:b}) / {unit} {gives((value - origin) / unit, scaled[index])}"
        )

    return Part(len(names), line)


def _activation(trace: Pass, layer: int, neuron: int) -> str:
    kind, sums = trace.network.layers[layer].activation.name, trace.sums[layer][:, 0]
    total, value = Figure(sums[neuron]), trace.values[layer + 1][neuron, 0]
    if kind == "softmax":
        top = Figure(sums.max())
        whole = Figure(np.exp(sums.astype(float) - sums.max()).sum())
        return f"exp({total} − {top:b}) / {whole} ≈ {Figure(value)}"
    return (
        f"{_(ACTIVATION_NAMES[kind])}({total}) {'=' if kind in ('linear', 'relu') else '≈'} {Figure(value)}"
    )


def _layer_lines(brain: Brain, trace: Pass, index: int) -> Part:
    layer = trace.network.layers[index]
    each = sum_length(layer.weights.shape[1]) + 1

    def line(number: int) -> Line:
        neuron, at = divmod(number, each)
        label = "" if at else neuron_name(brain, index + 1, neuron)
        if at == each - 1:
            return Line(label, _activation(trace, index, neuron), "result")
        values, total = trace.values[index][:, 0], trace.sums[index][neuron, 0]
        return Line(label, sum_line(layer.weights[neuron], values, at, total, layer.biases[neuron]))

    return Part(each * len(layer.matrix), line)


def layer_name(brain: Brain, index: int) -> str:
    is_last = index == len(brain.network.layers) - 1
    return _("output layer") if is_last else _("hidden layer {number}").format(number=index + 1)


def forward_parts(brain: Brain, given: Floats, trace: Pass) -> Iterator[Part]:
    yield heading(
        _("Scaling the inputs"), _("(value − origin) / unit. A category counts 1 if it applies, and else 0.")
    )
    yield scaling_lines(brain.input_names, brain.scale_in, fields.encode(brain.inputs, given[None])[0])
    for index, layer in enumerate(trace.network.layers):
        rules = [_("weight × value for each input, plus the bias. Then the activation.")]
        if layer.activation.name == "softmax":
            rules.append(_("softmax: exp(sum − the largest sum) / the total of those for all outputs"))
        yield heading(_("Forward: {layer}").format(layer=layer_name(brain, index)), *rules)
        yield _layer_lines(brain, trace, index)
    if not brain.classifies:
        outputs = trace.outputs[:, 0]
        answers = brain.scale_out.undo(outputs)

        def line(index: int) -> Line:
            value, unit, origin = (
                Figure(row[index]) for row in (outputs, brain.scale_out.unit, brain.scale_out.origin)
            )
            text = f"{value} × {unit} + {origin:b} {gives(value * unit + origin, answers[index])}"
            return Line(brain.output_names[index], text, "result")

        yield heading(_("Scaling the answer back"), _("output × unit + origin"))
        yield Part(len(outputs), line)


def prediction_working(brain: Brain, given: Floats) -> Working:
    return Working(list(forward_parts(brain, given, brain.trace(brain.scaled(given[None])))))
