"""A learning step told twice: in plain words, and in full. Both only read what the step kept."""

import math
from collections.abc import Iterator

import numpy as np

from game.lab.brain import Brain
from game.lab.learning_step import LearningStep
from game.lab.working import (
    Figure,
    Line,
    Part,
    Working,
    forward_parts,
    gives,
    heading,
    layer_name,
    lines,
    neuron_name,
    scaling_lines,
    sum_length,
    sum_line,
)
from game.language import N_, _
from game.numbers import bracketed, percent, plain, whole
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


def parameter_name(brain: Brain, index: int) -> str:
    layer, neuron, source = brain.parameter_place(index)
    end = neuron_name(brain, layer + 1, neuron)[:22]
    if source == brain.network.sizes[layer]:
        return _("bias of {neuron}").format(neuron=end)
    return f"{neuron_name(brain, layer, source)[:22]} → {end}"


def plain_words(step: LearningStep) -> list[tuple[str, str]]:
    """Titles and paragraphs, about the first output."""
    brain, field, wanted = step.brain, step.brain.outputs[0], float(step.wanted[0])
    if brain.classifies:
        before, after = (
            percent(np.nan_to_num(brain.chances(p, 0)[int(wanted), 0])) for p in step.predictions
        )
        asked = _("This row is “{wanted}”. The network gave that a chance of {before}.")
        aim = _("That chance should go up.")
        result = _("Asked again, it gives “{wanted}” a chance of {after}.")
    else:
        answers = [float(brain.answers(prediction)[0, 0]) for prediction in step.predictions]
        before, after = (plain(answer, 5) for answer in answers)
        asked = _("For this row, {name} is {wanted}. The network answered {before}.")
        aim = _("The answer should go down.") if answers[0] > wanted else _("The answer should go up.")
        result = _("Asked again, it answers {after}.")
    facts = {"name": field.name[:30], "wanted": field.show(wanted)[:30], "before": before, "after": after}
    largest = int(np.abs(step.change).argmax())
    moved = _(
        "{up} weights and biases went up, and {down} went down. The largest move: {name}, {old} to {new}."
    ).format(
        up=whole(int((step.change > 0).sum())),
        down=whole(int((step.change < 0).sum())),
        name=parameter_name(brain, largest),
        old=Figure(step.before[largest]),
        new=Figure(step.after[largest]),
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
    verdict = verdict.format(old=Figure(step.losses[0]), new=Figure(step.losses[1]))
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


def _loss_parts(step: LearningStep) -> Iterator[Part]:
    brain, trace = step.brain, step.trace
    outputs, targets = ([Figure(value) for value in row] for row in (trace.outputs[:, 0], step.targets))
    if not brain.classifies:
        yield heading(_("Scaling the target"), _("(value − origin) / unit"))
        yield scaling_lines(brain.output_names, brain.scale_out, step.wanted)
    yield heading(_("The error"), _("error = output − target"))
    errors = trace.errors[-1][:, 0]
    yield lines(
        *(
            Line(name, f"{output} − {target:b} {gives(output - target, error)}")
            for name, output, target, error in zip(brain.output_names, outputs, targets, errors, strict=True)
        )
    )
    if trace.network.loss.name == "squared":
        rule = _("loss = ½ error², added over the outputs")
        terms = [f"0.5 × {Figure(error):b}²" for error in errors]
    else:
        rule = _("loss = −ln(the chance that it gave to the right answer)")
        is_softmax = trace.network.output.name == "softmax"
        pairs = [
            (output, target)
            for output, target in zip(outputs, targets, strict=True)
            if target or not is_softmax
        ]
        terms = [f"−ln({output})" if target else f"−ln(1 − {output})" for output, target in pairs]
        if not is_softmax and any(not 0.001 < output < 0.999 or target % 1 for output, target in pairs):
            # A chance so near to 0 or 1 has lost the digits that its logarithm needs.
            sums = map(Figure, trace.sums[-1][:, 0])
            terms = [f"ln(1 + exp({z})) − {target} × {z:b}" for z, target in zip(sums, targets, strict=True)]
    rows = ["+ " * (start > 0) + " + ".join(terms[start : start + 3]) for start in range(0, len(terms), 3)]
    last = Line(_("loss"), f"{rows.pop()} ≈ {Figure(step.losses[0])}", "result")
    yield lines(Line("", rule, "rule"), *(Line("", row) for row in rows), last)


def _delta(step: LearningStep, index: int, neuron: int) -> str:
    trace = step.trace
    kind, delta = trace.network.layers[index].activation.name, trace.deltas[index][neuron, 0]
    error, value = Figure(trace.errors[index][neuron, 0]), Figure(trace.values[index + 1][neuron, 0])
    if index == len(trace.deltas) - 1 and trace.network.loss.cancels:
        return f"{Figure(delta)}"
    if kind == "softmax":
        mean = Figure((trace.errors[index] * trace.values[index + 1]).sum())
        return f"{value} × ({error} − {mean:b}) {gives(value * (error - mean), delta)}"
    # Near 1, the slope lies in digits that are usually left off.
    digits = 9 if abs(value) > 0.9 else 5
    close = float(f"{trace.values[index + 1][neuron, 0]:.{digits}g}") if value else 0.0
    shown = plain(close, digits)
    text, slope = {
        "tanh": (f"(1 − {bracketed(shown)}²)", 1 - close * close),
        "sigmoid": (f"{shown} × (1 − {shown})", close * (1 - close)),
        "relu": (f"{int(value > 0)}", float(value > 0)),
        "linear": ("1", 1.0),
    }[kind]
    return f"{error} × {text} {gives(error * slope, delta)}"


def _backward_parts(step: LearningStep, index: int) -> Iterator[Part]:
    brain, trace, layers = step.brain, step.trace, step.trace.network.layers
    is_last = index == len(layers) - 1
    each = 1 if is_last else sum_length(len(layers[index + 1].matrix)) + 1
    rules = [] if is_last else [_("error = weight × delta, added over the neurons that this one feeds")]
    cancelled = is_last and trace.network.loss.cancels
    rules.append(
        _("delta = error: the slopes of loss and output cancel")
        if cancelled
        else _(_SLOPES[layers[index].activation.name])
    )

    def line(number: int) -> Line:
        neuron, at = divmod(number, each)
        label = "" if at else neuron_name(brain, index + 1, neuron)
        if at == each - 1:
            return Line(label, _delta(step, index, neuron), "result")
        weights, deltas = layers[index + 1].weights[:, neuron], trace.deltas[index + 1][:, 0]
        return Line(label, sum_line(weights, deltas, at, trace.errors[index][neuron, 0]))

    yield heading(_("Backward: {layer}").format(layer=layer_name(brain, index)), *rules)
    yield Part(each * len(layers[index].matrix), line)


def _gradient(step: LearningStep, index: int) -> Line:
    layer, neuron, source = step.brain.parameter_place(index)
    is_bias = source == step.brain.network.sizes[layer]
    delta = Figure(step.trace.deltas[layer][neuron, 0])
    value = Figure(1 if is_bias else step.trace.values[layer][source, 0])
    text, pencil = f"{delta} × {value:b}", delta * value
    if step.settings.l2 and not is_bias:
        l2, weight = Figure(step.settings.l2), Figure(step.before[index])
        text, pencil = f"{text} + {l2} × {weight:b}", pencil + l2 * weight
    return Line(parameter_name(step.brain, index), f"{text} {gives(pencil, step.gradient[index])}")


def _change(step: LearningStep, index: int) -> list[str]:
    rate, gradient, change = Figure(step.settings.rate), Figure(step.gradient[index]), step.change[index]
    if step.settings.optimizer == "momentum":
        kept, last = Figure(Momentum.momentum), Figure(step.memory[0, index])
        return [f"{kept} × {last:b} − {rate} × {gradient:b} {gives(kept * last - rate * gradient, change)}"]
    if not step.adam:
        return [f"−{rate} × {gradient:b} {gives(-rate * gradient, change)}"]
    rows = []
    for power, name, share, old, new in zip(
        (1, 2), "mv", step.adam.shares, step.old_averages, step.adam.averages, strict=True
    ):
        kept, fresh, last = Figure(1 - share), Figure(share), Figure(old[index])
        result = gives(kept * last + fresh * gradient**power, new[index])
        rows.append(f"{name}: {kept} × {last:b} + {fresh} × {gradient:b}{'²' * (power - 1)} {result}")
    m, v, floor = (Figure(value) for value in (*(row[index] for row in step.adam.averages), step.adam.floor))
    return [*rows, f"−{rate} × {m:b} / (√{v} + {floor}) {gives(-rate * m / (math.sqrt(v) + floor), change)}"]


def step_working(step: LearningStep) -> Working:
    each, count = len(_change(step, 0)) + 1, len(step.before)

    def update(number: int) -> Line:
        index, at = divmod(number, each)
        if at < each - 1:
            return Line("" if at else parameter_name(step.brain, index), _change(step, index)[at])
        old, change, new = Figure(step.before[index]), Figure(step.change[index]), step.after[index]
        return Line("", f"{old} → {old} + {change:b} {gives(old + change, new)}", "result")

    rule = _("gradient = the neuron's delta × the value that the weight carries (1 for a bias)")
    return Working(
        [
            *forward_parts(step.brain, step.given, step.trace),
            *_loss_parts(step),
            *(
                part
                for index in reversed(range(len(step.trace.sums)))
                for part in _backward_parts(step, index)
            ),
            heading(
                _("Each gradient, by the chain rule"),
                rule,
                *[_("L2 adds its strength × the weight.")] * bool(step.settings.l2),
            ),
            Part(count, lambda index: _gradient(step, index)),
            heading(_("Each weight, old → new"), *map(_, _UPDATES[step.settings.optimizer])),
            Part(count * each, update),
        ]
    )
