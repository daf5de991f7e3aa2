"""A learning step told twice: in plain words, and in full. Both only read what the step kept."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from game.common.model.printed import ONE, Printed, significant
from game.rooms.lab.model.learning_step import LearningStep
from game.rooms.lab.model.pipeline import Pipeline
from game.rooms.lab.model.working import (
    Calculation,
    Passage,
    WorkedLine,
    blocks,
    forward_parts,
    heading,
    layer_name,
    lines,
    neuron_name,
    scaling_lines,
    short_name,
    sum_length,
    sum_line,
)
from game.text.language import N_, _
from game.text.numbers import percent, whole
from nn import BIAS
from nn.optimizers import Momentum

_SLOPES = {
    "tanh": N_("delta = error × slope, and the slope of tanh is 1 − value²"),
    "sigmoid": N_("delta = error × slope, and the slope of sigmoid is value × (1 − value)"),
    "relu": N_("delta = error × slope, and the slope of ReLU is 1 above zero and else 0"),
    "linear": N_("delta = error × slope, and a linear neuron's slope is 1"),
    "softmax": N_("delta = value × (error − the total of value × error over all outputs)"),
}
_UPDATES = {
    "sgd": [N_("change = −rate × gradient")],
    "momentum": [N_("change = 0.9 × the last change − rate × gradient")],
    "adam": [
        N_("Adam mixes the gradient into its average m, and its square into the average v."),
        N_("In the first steps the new gradient gets a larger share, since the averages are still empty."),
        N_("change = −rate × m / (√v + a tiny floor)"),
    ],
}


def parameter_name(pipeline: Pipeline, index: int) -> str:
    layer, neuron, source = pipeline.addresses[index].tolist()
    end = neuron_name(pipeline, layer + 1, neuron)[:22]
    if source == BIAS:
        return _("bias of {neuron}").format(neuron=end)
    return f"{short_name(pipeline, layer, source, 22)} → {end}"


def plain_words(step: LearningStep) -> list[tuple[str, str]]:
    """Titles and paragraphs, about the first output."""
    pipeline, field, wanted = step.pipeline, step.pipeline.outputs[0], float(step.wanted[0])
    if pipeline.classifies:
        probabilities = (
            pipeline.probabilities(prediction, 0)[int(wanted), 0] for prediction in step.predictions
        )
        before, after = (percent(np.nan_to_num(chance)) for chance in probabilities)
        asked = _("This row is “{wanted}”. The network gave that a chance of {before}.")
        aim = _("That chance should go up.")
        result = _("Asked again, it gives “{wanted}” a chance of {after}.")
    else:
        answers = [float(pipeline.answers(prediction)[0, 0]) for prediction in step.predictions]
        before, after = (field.show(answer, 5) for answer in answers)
        asked = _("For this row, {name} is {wanted}. The network answered {before}.")
        aim = _("The answer should go down.") if answers[0] > wanted else _("The answer should go up.")
        result = _("Asked again, it answers {after}.")
    facts = {"name": field.name[:30], "wanted": field.show(wanted, 5)[:30], "before": before, "after": after}
    largest = int(np.abs(step.change).argmax())
    moved = _(
        "{up} weights and biases went up, and {down} went down. The largest move: {name}, {old} to {new}."
    ).format(
        up=whole(int((step.change > 0).sum())),
        down=whole(int((step.change < 0).sum())),
        name=parameter_name(pipeline, largest),
        old=significant(step.before[largest]),
        new=significant(step.after[largest]),
    )
    if step.losses[1] < step.losses[0]:
        verdict = _("The loss on this row fell from {old} to {new}.")
    elif step.losses[1] == step.losses[0]:
        verdict = _("The loss on this row stayed at {old}.")
    else:
        verdict = _(
            "The loss on this row rose from {old} to {new}: the step overshot, or L2 or "
            "earlier steps pulled harder."
        )
    verdict = verdict.format(old=significant(step.losses[0]), new=significant(step.losses[1]))
    blame = _(
        "The error travels back through the network, and tells each weight which way "
        "would help, and how much."
    )
    return [
        (_("1. It answers"), asked.format(**facts)),
        (_("2. The blame is shared out"), f"{aim} {blame}"),
        (_("3. The weights move"), moved),
        (_("4. Did it help?"), f"{result.format(**facts)} {verdict}"),
    ]


def _loss_parts(step: LearningStep) -> Iterator[Passage]:
    pipeline, trace = step.pipeline, step.trace
    outputs, targets = ([significant(value) for value in row] for row in (trace.outputs[:, 0], step.targets))
    if not pipeline.classifies:
        yield heading(_("Scaling the target"), _("(value − origin) / unit"))
        yield scaling_lines(pipeline.output_names, pipeline.scale_out, step.wanted)
    yield heading(_("The error"), _("error = output − target"))
    errors = trace.errors[-1][:, 0]
    each = zip(pipeline.output_names, outputs, targets, map(significant, errors), strict=True)
    yield lines(*(WorkedLine(name, (output - target).gives(error)) for name, output, target, error in each))
    if trace.network.loss.name == "squared":
        rule = _("loss = ½ error², added over the outputs")
        terms = [f"{significant(0.5) * significant(error).squared}" for error in errors]
    else:
        rule = _("loss = −ln(the chance that it gave to the right answer)")
        is_softmax = trace.network.output.name == "softmax"
        pairs = [
            (output, target)
            for output, target in zip(outputs, targets, strict=True)
            if target.value or not is_softmax
        ]
        terms = [f"−ln({output})" if target.value else f"−ln(1 − {output})" for output, target in pairs]
        if not is_softmax and any(
            not 0.001 < float(output.value) < 0.999 or target.value % 1 for output, target in pairs
        ):
            # A chance so near to 0 or 1 has lost the digits that its logarithm needs.
            sums = map(significant, trace.sums[-1][:, 0])
            terms = [f"ln(1 + exp({z})) − {target * z}" for z, target in zip(sums, targets, strict=True)]
    rows = ["+ " * (start > 0) + " + ".join(terms[start : start + 3]) for start in range(0, len(terms), 3)]
    last = WorkedLine(_("loss"), f"{rows.pop()} ≈ {significant(step.losses[0])}", "result")
    yield lines(WorkedLine("", rule, "rule"), *(WorkedLine("", row) for row in rows), last)


def delta_line(step: LearningStep, index: int, neuron: int) -> str:
    trace = step.trace
    kind, delta = trace.network.layers[index].activation.name, significant(trace.deltas[index][neuron, 0])
    error, value = significant(trace.errors[index][neuron, 0]), float(trace.values[index + 1][neuron, 0])
    if index == len(trace.deltas) - 1 and trace.network.loss.cancels:
        return delta.text
    if kind == "softmax":
        mean = significant((trace.errors[index] * trace.values[index + 1]).sum())
        return (significant(value) * (error - mean).grouped).gives(delta)
    # Near 1, the slope lies in digits that are usually left off.
    close = significant(value, 9 if abs(value) > 0.9 else 5)
    slopes = {
        "tanh": (ONE - close.squared).grouped,
        "sigmoid": close * (ONE - close).grouped,
        "relu": significant(value > 0),
        "linear": ONE,
    }
    return (error * slopes[kind]).gives(delta)


def _backward_parts(step: LearningStep, index: int) -> Iterator[Passage]:
    pipeline, trace, layers = step.pipeline, step.trace, step.trace.network.layers
    is_last = index == len(layers) - 1
    steps = 0 if is_last else sum_length(layers[index + 1].neurons)
    rules = [] if is_last else [_("error = weight × delta, added over the neurons that this one feeds")]
    if is_last and trace.network.loss.cancels:
        rules.append(_("delta = error: the slopes of loss and output cancel"))
    else:
        rules.append(_(_SLOPES[layers[index].activation.name]))

    def error(neuron: int, at: int) -> str:
        weights, deltas = layers[index + 1].weights[:, neuron], trace.deltas[index + 1][:, 0]
        return sum_line(weights, deltas, at, trace.errors[index][neuron, 0])

    yield heading(_("Backward: {layer}").format(layer=layer_name(pipeline, index)), *rules)
    name = partial(neuron_name, pipeline, index + 1)
    yield blocks(layers[index].neurons, steps, name, error, partial(delta_line, step, index))


def gradient_line(step: LearningStep, index: int) -> WorkedLine:
    layer, neuron, source = step.pipeline.addresses[index].tolist()
    value = ONE if source == BIAS else significant(step.trace.values[layer][source, 0])
    gradient = significant(step.trace.deltas[layer][neuron, 0]) * value
    if step.settings.l2 and source != BIAS:
        gradient += significant(step.settings.l2) * significant(step.before[index])
    return WorkedLine(parameter_name(step.pipeline, index), gradient.gives(significant(step.gradient[index])))


def _change(step: LearningStep, index: int) -> list[str]:
    rate, gradient, change = map(significant, (step.settings.rate, step.gradient[index], step.change[index]))
    if step.settings.optimizer == "momentum":
        kept = significant(Momentum.momentum) * significant(step.memory[0, index])
        return [(kept - rate * gradient).gives(change)]
    if not step.adam:
        return [(-rate * gradient).gives(change)]
    m, v = averages = [significant(row[index]) for row in step.adam.averages]
    mixes = zip(
        "mv", (gradient, gradient.squared), step.adam.shares, step.old_averages, averages, strict=True
    )
    rows = []
    for name, fresh, share, old, new in mixes:
        mixed = significant(1 - share) * significant(old[index]) + significant(share) * fresh
        rows.append(f"{name}: {mixed.gives(new)}")
    below = Printed(f"√{v}", v.value.sqrt()) + significant(step.adam.floor)
    return [*rows, (-rate * m / below.grouped).gives(change)]


def _update_parts(step: LearningStep) -> Iterator[Passage]:
    def result(index: int) -> str:
        old, change, new = (significant(row[index]) for row in (step.before, step.change, step.after))
        return f"{old} → {(old + change).gives(new)}"

    count, name = len(step.before), partial(parameter_name, step.pipeline)
    rules = [_("gradient = the neuron's delta × the value that the weight carries (1 for a bias)")]
    if step.settings.l2:
        rules.append(_("L2 adds its strength × the weight."))
    yield heading(_("Each gradient, by the chain rule"), *rules)
    yield Passage(count, partial(gradient_line, step))
    yield heading(_("Each weight, old → new"), *map(_, _UPDATES[step.settings.optimizer]))
    yield blocks(count, len(_change(step, 0)), name, lambda index, at: _change(step, index)[at], result)


def step_working(step: LearningStep) -> Calculation:
    parts = [*forward_parts(step.pipeline, step.given, step.trace), *_loss_parts(step)]
    for index in reversed(range(len(step.trace.sums))):
        parts += _backward_parts(step, index)
    return Calculation([*parts, *_update_parts(step)])
