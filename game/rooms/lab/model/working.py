"""A calculation written out line by line. Lines are made when they are read, since there may be many."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from game.common.model.printed import Printed, activated, significant
from game.rooms.lab.model import fields
from game.rooms.lab.model.pipeline import Pipeline
from game.text.language import _, short
from nn import Pass
from nn.arrays import Floats
from nn.scaling import Scaling

_TERMS_A_LINE = 3


class WorkedLine(NamedTuple):
    label: str
    text: str = ""
    kind: Literal["heading", "rule", "sum", "result"] = "sum"


class Passage(NamedTuple):
    length: int
    line: Callable[[int], WorkedLine]


def lines(*given: WorkedLine) -> Passage:
    return Passage(len(given), given.__getitem__)


def heading(title: str, *rules: str) -> Passage:
    return lines(WorkedLine(title, kind="heading"), *(WorkedLine("", rule, "rule") for rule in rules))


def blocks(
    count: int,
    steps: int,
    name: Callable[[int], str],
    step: Callable[[int, int], str],
    result: Callable[[int], str],
) -> Passage:
    """For each of `count` neurons or weights: so many `steps` of working beside its name, then its result."""

    def line(number: int) -> WorkedLine:
        index, at = divmod(number, steps + 1)
        label = "" if at else name(index)
        return (
            WorkedLine(label, step(index, at)) if at < steps else WorkedLine(label, result(index), "result")
        )

    return Passage(count * (steps + 1), line)


class Calculation:
    def __init__(self, parts: Sequence[Passage]) -> None:
        self._parts, self._starts = parts, np.cumsum([0, *(part.length for part in parts)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, index: int) -> WorkedLine:
        part = int(np.searchsorted(self._starts, index, "right")) - 1
        return self._parts[part].line(index - int(self._starts[part]))

    def headings(self) -> list[int]:
        firsts = (int(start) for start, part in zip(self._starts, self._parts, strict=False) if part.length)
        return [index for index in firsts if self[index].kind == "heading"]


def neuron_name(pipeline: Pipeline, column: int, neuron: int) -> str:
    if 0 < column < len(pipeline.network.layers):
        return _("neuron {layer}.{number}").format(layer=column, number=neuron + 1)
    return (pipeline.output_names if column else pipeline.input_names)[neuron]


def short_name(pipeline: Pipeline, column: int, neuron: int, most: int) -> str:
    if column:
        return short(neuron_name(pipeline, column, neuron), most)
    field, neurons = next((field, at) for field, at in fields.spans(pipeline.inputs) if neuron < at.stop)
    return field.short_names(most)[neuron - int(neurons.start)]


def sum_length(terms: int) -> int:
    """The last line keeps room for the bias and the total."""
    return terms // _TERMS_A_LINE + 1


def sum_line(left: Floats, right: Floats, index: int, total: float, bias: float | None = None) -> str:
    """One line of a long sum of products. The last has the bias and the total."""
    is_last, first = index == sum_length(len(left)) - 1, index * _TERMS_A_LINE
    # Only the last line needs the whole sum.
    needed = slice(0, None) if is_last else slice(first, first + _TERMS_A_LINE)
    pairs = zip(left[needed], right[needed], strict=True)
    terms = [significant(a).bracketed * significant(b) for a, b in pairs]
    if is_last and bias is not None:
        terms.append(significant(bias).bracketed)
    line = " + ".join([""] * (index > 0) + [term.text for term in terms[first if is_last else 0 :]])
    by_pencil = Printed(line, sum((term.value for term in terms), Decimal(0)))
    return (by_pencil.gives(significant(total)) if is_last else line).strip()


def scaling_lines(names: Sequence[str], scaling: Scaling, values: Floats) -> Passage:
    scaled = scaling.apply(values)

    def line(index: int) -> WorkedLine:
        value, origin, unit = (significant(row[index]) for row in (values, scaling.origin, scaling.unit))
        if (scaling.origin[index], scaling.unit[index]) == (0, 1) or not unit.value:
            return WorkedLine(names[index], significant(scaled[index]).text)
        return WorkedLine(names[index], ((value - origin).grouped / unit).gives(significant(scaled[index])))

    return Passage(len(names), line)


def _activation(trace: Pass, layer: int, neuron: int) -> str:
    kind, sums = trace.network.layers[layer].activation.name, trace.sums[layer][:, 0]
    total = significant(sums[neuron])
    formula = activated(kind, total)
    if kind == "softmax":
        shares = np.exp(sums.astype(float) - sums.max())
        formula = Printed(f"exp({total - significant(sums.max())}) / {significant(shares.sum())}")
    return formula.gives(significant(trace.values[layer + 1][neuron, 0]))


def _layer_lines(pipeline: Pipeline, trace: Pass, index: int) -> Passage:
    layer, name = trace.network.layers[index], partial(neuron_name, pipeline, index + 1)

    def step(neuron: int, at: int) -> str:
        values, total = trace.values[index][:, 0], trace.sums[index][neuron, 0]
        return sum_line(layer.weights[neuron], values, at, total, layer.biases[neuron])

    return blocks(layer.neurons, sum_length(layer.input_size), name, step, partial(_activation, trace, index))


def layer_name(pipeline: Pipeline, index: int) -> str:
    is_last = index == len(pipeline.network.layers) - 1
    return _("output layer") if is_last else _("hidden layer {number}").format(number=index + 1)


def forward_parts(pipeline: Pipeline, given: Floats, trace: Pass) -> Iterator[Passage]:
    rule = _("(value − origin) / unit. A category counts 1 if it applies, and else 0.")
    yield heading(_("Scaling the inputs"), rule)
    yield scaling_lines(
        pipeline.input_names, pipeline.scale_in, fields.encode(pipeline.inputs, given[None])[0]
    )
    for index, layer in enumerate(trace.network.layers):
        rules = [_("weight × value for each input, plus the bias. Then the activation.")]
        if layer.activation.name == "softmax":
            rules.append(_("softmax: exp(sum − the largest sum) / the total of those for all outputs"))
        yield heading(_("Forward: {layer}").format(layer=layer_name(pipeline, index)), *rules)
        yield _layer_lines(pipeline, trace, index)
    if not pipeline.classifies:
        outputs, scaling = trace.outputs[:, 0], pipeline.scale_out
        answers = scaling.undo(outputs)

        def line(index: int) -> WorkedLine:
            value, unit, origin = (significant(row[index]) for row in (outputs, scaling.unit, scaling.origin))
            text = (value * unit + origin).gives(significant(answers[index]))
            return WorkedLine(pipeline.output_names[index], text, "result")

        yield heading(_("Scaling the answer back"), _("output × unit + origin"))
        yield Passage(len(outputs), line)


def prediction_working(pipeline: Pipeline, given: Floats) -> Calculation:
    return Calculation(list(forward_parts(pipeline, given, pipeline.trace(pipeline.scaled(given[None])))))
