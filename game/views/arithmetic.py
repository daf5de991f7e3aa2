"""One neuron's sum as on paper, read from a pass and rounded so that a pencil agrees. No pygame here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game.language import N_, _
from game.numbers import bracketed, equals_sign, fixed
from nn import Pass

ACTIVATION_NAMES = {
    "tanh": N_("tanh"),
    "relu": N_("ReLU"),
    "sigmoid": N_("sigmoid"),
    "linear": N_("linear"),
    "softmax": N_("softmax"),
}


@dataclass(frozen=True, slots=True)
class Term:
    """A row of the sum. `source` is None for a row that stands for several; `working` ends in its sign."""

    source: int | None
    name: str
    working: str
    result: str


@dataclass(frozen=True, slots=True)
class NeuronSum:
    terms: tuple[Term, ...]
    total: Term
    activation: Term


def _printed(value: float) -> float:
    return round(float(value), 2)


def neuron_sum(
    run: Pass,
    column: int,
    neuron: int,
    names: Sequence[str],
    shown: Sequence[int] | None = None,
    sample: int = 0,
) -> NeuronSum:
    """The sum of a neuron in `column` (1 is the first after the inputs). `names` are those of the column
    before. Inputs that are not among `shown` are gathered in one row."""
    layer = run.network.layers[column - 1]
    weights, values = layer.weights[neuron].tolist(), run.values[column - 1][:, sample].tolist()
    products = [weight * value for weight, value in zip(weights, values, strict=True)]
    listed = range(len(weights)) if shown is None else shown
    terms, amounts = [], []
    for source in listed:
        weight, value, product = weights[source], values[source], products[source]
        sign = equals_sign(_printed(weight) * _printed(value), product)
        working = f"{fixed(weight)} × {bracketed(fixed(value))} {sign}"
        terms.append(Term(source, names[source], working, fixed(product)))
        amounts.append(product)
    if rest := sorted(set(range(len(weights))) - set(listed)):
        amounts.append(math.fsum(products[source] for source in rest))
        terms.append(Term(None, _("{count} more").format(count=len(rest)), "", fixed(amounts[-1])))
    amounts.append(float(layer.biases[neuron]))
    terms.append(Term(len(weights), _("bias"), "", fixed(amounts[-1])))

    total, output = float(run.sums[column - 1][neuron, sample]), float(run.values[column][neuron, sample])
    kind = layer.activation.name
    applied = f"{_(ACTIVATION_NAMES[kind])}({fixed(total)}{', …' if kind == 'softmax' else ''})"
    return NeuronSum(
        tuple(terms),
        Term(None, _("sum"), equals_sign(sum(map(_printed, amounts)), total), fixed(total)),
        Term(None, "", f"{applied} {'=' if kind in ('linear', 'relu') else '≈'}", fixed(output)),
    )
