"""The room's words that come from its numbers: a neuron's sum in full, and what is happening."""

import math

from game.language import _, ngettext
from game.numbers import MINUS, bracketed, equals_sign, fixed
from game.report import Report
from game.wiring.attempt import one_line_splits
from game.wiring.circuit import BIAS, OUTPUT, Link, written
from game.wiring.model import Wiring
from game.wiring.things import is_stuck

_MOST_DECIMALS = 5


def sum_in_full(model: Wiring, neuron: str) -> tuple[str, str]:
    """`p = σ(0.60×1.00 + 0.90×0.00 − 0.40)` and `= σ(0.20) = 0.550`, read from the point's pass.

    A step has ≈ if a calculator, given the printed numbers, would not get the printed result. Near zero
    the numbers get as many decimals as a calculator needs to land on the same side of 0.5.
    """
    circuit, run = model.circuit, model.probe
    total, output = circuit.sum_in(run, neuron), circuit.value_in(run, neuron)
    side = round(output, 3) - 0.5
    for decimals in range(2, _MOST_DECIMALS + 1):
        terms, by_pencil = _terms(model, neuron, decimals)
        if not side or all(round(number, decimals) * side > 0 for number in (by_pencil, total)):
            break
    by_calculator = round(0.5 + 0.5 * math.tanh(round(total, decimals) / 2), 3)
    steps = [
        f"{equals_sign(by_pencil, total, decimals)} σ({fixed(total, decimals)})",
        f"{equals_sign(by_calculator, output, 3)} {fixed(output, 3)}",
    ]
    # Without wires there is only the bias, and nothing to add up.
    return f"{written(neuron)} = σ({terms})", " ".join(steps if circuit.sources(neuron) else steps[1:])


def _terms(model: Wiring, neuron: str, decimals: int) -> tuple[str, float]:
    """A neuron's sum as it is printed, and what the printed numbers add up to."""

    def printed(number: float) -> str:
        return fixed(number, 2 if number == round(number, 2) else decimals)

    circuit, terms, by_pencil = model.circuit, "", 0.0
    for source in (*circuit.sources(neuron), BIAS):
        weight = round(circuit[Link(source, neuron)], decimals)
        value = 1.0 if source == BIAS else round(circuit.value_in(model.probe, source), decimals)
        sign = (f" {MINUS} " if terms else MINUS) if weight < 0 else " + " if terms else ""
        terms += sign + printed(abs(weight)) + ("" if source == BIAS else f"×{bracketed(printed(value))}")
        by_pencil += weight * value
    return terms, by_pencil


def report(model: Wiring) -> Report:
    return _loose_ends(model) or _result(model) or _progress(model)


def _loose_ends(model: Wiring) -> Report | None:
    circuit = model.circuit
    if model.attempt.epoch or all(model.attempt.right):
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
    attempt = model.attempt
    if attempt.outcome == "learned":
        words = ngettext(
            "It has learned it! After {count} epoch, all four corners are right and it is sure of them.",
            "It has learned it! After {count} epochs, all four corners are right and it is sure of them.",
            attempt.epoch,
        )
        return Report("learned", words.format(count=fixed(attempt.epoch, 0)), "good", True)
    if attempt.outcome != "settled":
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
    attempt = model.attempt
    if attempt.overshooting:
        words = _("The loss is jumping up and down: the nudges overshoot. Try a smaller learning rate.")
        return Report("overshooting", words, "trouble")
    if all(attempt.right):
        words = _("All four corners are right! Training makes the answers surer, and so the loss smaller.")
        return Report("right", words, "good")
    if model.running:
        return Report("training", _("It is learning. Each epoch nudges the numbers, and the lines move."))
    if model.hidden < 2 and not one_line_splits(model.targets):
        words = _("These colours lie crosswise. Can one straight line part them? Try it, or press Train.")
        return Report("crosswise", words)
    if not model.hidden and len(set(model.targets)) > 1 and _all_one_colour(attempt.outputs):
        words = _("All four corners lie in one colour. Drag the bias to bring the white line between them.")
        return Report("one colour", words)
    wrong = attempt.right.count(False)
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
