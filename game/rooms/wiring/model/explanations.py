"""The room's words that come from its numbers: a neuron's sum in full, and what is happening."""

import math
from functools import reduce

from game.common.model.printed import Printed, rounded
from game.common.model.report import Report
from game.rooms.wiring.model.circuit import BIAS_SOURCE, OUTPUT, Connection, written
from game.rooms.wiring.model.exercises import is_stuck
from game.rooms.wiring.model.run import one_line_splits
from game.rooms.wiring.model.wiring import Wiring
from game.text.language import _, ngettext
from game.text.numbers import fixed, times_sign

_MOST_DECIMALS = 5


def sum_in_full(model: Wiring, neuron: str) -> tuple[str, str]:
    """`p = σ(0.60×1.00 + 0.90×0.00 − 0.40)` and `= σ(0.20) = 0.550`, read from the point's pass.

    A step has ≈ if a calculator, given the printed numbers, would not get the printed result. Near zero
    the numbers get as many decimals as a calculator needs to land on the same side of 0.5.
    """
    circuit, run = model.circuit, model.probe
    exact, output = circuit.sum_in(run, neuron), rounded(circuit.value_in(run, neuron), 3)
    side = 2 * output.value - 1
    for decimals in range(2, _MOST_DECIMALS + 1):
        terms, total = _terms(model, neuron, decimals), rounded(exact, decimals)
        if not side or all(round(number.value, decimals) * side > 0 for number in (terms, total)):
            break
    by_calculator = rounded(0.5 + 0.5 * math.tanh(total.value / 2), 3)
    steps = [f"{terms.sign_for(total)} σ({total})", f"{by_calculator.sign_for(output)} {output}"]
    # Without wires there is only the bias, and nothing to add up.
    shown = steps if circuit.sources(neuron) else steps[1:]
    return f"{written(neuron)} = σ({terms.text.replace(f' {times_sign()} ', times_sign())})", " ".join(shown)


def _terms(model: Wiring, neuron: str, decimals: int) -> Printed:
    def printed(number: float) -> Printed:
        return rounded(number, 2 if round(number, decimals) == round(number, 2) else decimals)

    circuit = model.circuit
    products = [
        printed(circuit[Connection(source, neuron)]) * printed(circuit.value_in(model.probe, source))
        for source in circuit.sources(neuron)
    ]
    return reduce(Printed.plus, [*products, printed(circuit[Connection(BIAS_SOURCE, neuron)])])


def report(model: Wiring) -> Report:
    return _loose_ends(model) or _result(model) or _progress(model)


def _loose_ends(model: Wiring) -> Report | None:
    circuit = model.circuit
    if model.run.epoch or all(model.run.right):
        return None
    for neuron in circuit.hidden:
        if not circuit.sources(neuron) or neuron not in circuit.sources(OUTPUT):
            words = _("{neuron} needs a wire in and a wire out. Drag from one neuron to another, or tap a +.")
            return Report("loose", words.format(neuron=written(neuron)))
    if unheard := circuit.unheard_inputs():
        words = _("No wire carries {input} to the output, so the answer cannot depend on it.")
        return Report("unheard", words.format(input=written(unheard[0])))
    return None


def _result(model: Wiring) -> Report | None:
    run = model.run
    if run.outcome == "learned":
        words = ngettext(
            "It has learned it! After {count} epoch, all four corners are right and it is sure of them.",
            "It has learned it! After {count} epochs, all four corners are right and it is sure of them.",
            run.epoch,
        )
        return Report("learned", words.format(count=fixed(run.epoch, 0)), "good", True)
    if run.outcome != "settled":
        return None
    if is_stuck(model):
        words = _("Stuck! An answer exists, but from here the slope is almost flat. Try New weights.")
    elif model.circuit.cut_wires():
        words = _("It gets no further with these wires. Training never mends a cut wire, but you can.")
    elif model.hidden:
        words = _("One hidden neuron still draws only one straight line. Add another.")
    else:
        words = _(
            "No straight line parts these corners, so it says 0.5 to all four. The loss settles at "
            "ln 2 ≈ 0.693."
        )
    return Report("settled", words, "trouble", True)


def _progress(model: Wiring) -> Report:
    run = model.run
    if run.overshooting:
        words = _("The loss is jumping up and down: the nudges overshoot. Try a smaller learning rate.")
        return Report("overshooting", words, "trouble")
    if all(run.right):
        words = _("All four corners are right! Training makes the answers surer, and so the loss smaller.")
        return Report("right", words, "good")
    if model.running:
        return Report("training", _("It is learning. Each epoch nudges the numbers, and the lines move."))
    if model.hidden < 2 and not one_line_splits(model.targets):
        words = _("These colours lie crosswise. Can one straight line part them? Try it, or press Train.")
        return Report("crosswise", words)
    if not model.hidden and len(set(model.targets)) > 1 and _all_one_colour(run.outputs):
        words = _("All four corners lie in one colour. Drag the bias to bring the white line between them.")
        return Report("one colour", words)
    wrong = run.right.count(False)
    words = ngettext(
        "{count} corner is wrong. Drag the numbers to move the white line, or press Train.",
        "{count} corners are wrong. Drag the numbers to move the white line, or press Train.",
        wrong,
    )
    return Report("wrong", words.format(count=wrong))


def _all_one_colour(outputs: list[float]) -> bool:
    """And they differ, so that some bias would part them."""
    low, high = round(min(outputs), 3), round(max(outputs), 3)
    return low < high and (high < 0.5 or low > 0.5)
