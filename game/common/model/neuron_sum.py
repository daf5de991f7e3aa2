"""One neuron's sum as on paper, read from a pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

from game.common.model.printed import Printed, activated, rounded
from game.text.language import _
from nn import BIAS, Pass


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


def neuron_sum(
    run: Pass, column: int, neuron: int, names: Sequence[str], shown: Sequence[int] | None = None
) -> NeuronSum:
    """The sum of a neuron in `column` (1 is the first after the inputs), for the pass's first sample.
    `names` are those of the column before. Inputs that are not among `shown` are gathered in one row."""
    layer = run.network.layers[column - 1]
    weights, values = layer.weights[neuron].tolist(), run.values[column - 1][:, 0].tolist()
    products = [weight * value for weight, value in zip(weights, values, strict=True)]
    listed = range(len(weights)) if shown is None else shown
    terms, amounts = [], []
    for source in listed:
        amounts.append(rounded(products[source]))
        product = rounded(weights[source]) * rounded(values[source])
        terms.append(_row(source, names[source], product, amounts[-1]))
    if rest := sorted(set(range(len(weights))) - set(listed)):
        amounts.append(rounded(math.fsum(products[source] for source in rest)))
        terms.append(Term(None, _("{count} more").format(count=len(rest)), "", amounts[-1].text))
    amounts.append(rounded(layer[neuron, BIAS]))
    terms.append(Term(BIAS, _("bias"), "", amounts[-1].text))

    total, output = rounded(run.sums[column - 1][neuron, 0]), rounded(run.values[column][neuron, 0])
    added = Term(None, _("sum"), reduce(add, amounts).sign_for(total), total.text)
    return NeuronSum(tuple(terms), added, _row(None, "", activated(layer.activation.name, total), output))


def _row(source: int | None, name: str, working: Printed, result: Printed) -> Term:
    return Term(source, name, f"{working} {working.sign_for(result)}", result.text)
