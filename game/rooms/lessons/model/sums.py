"""Each operation as a line of arithmetic that survives a pencil."""

from functools import reduce
from operator import add

from game.common.model.printed import Printed, trimmed
from game.rooms.lessons.model.working import Op, Working
from game.text.numbers import times_sign
from nn import BIAS


def tidy(value: float, signed: bool = False) -> str:
    return trimmed(value, signed=signed).text


def signed(value: float) -> str:
    return tidy(value, signed=True)


def multiplication(working: Working, op: Op) -> Printed:
    return trimmed(working.factor(op), signed=op.kind == "send") * trimmed(working.weight(op.link))


def update_step(working: Working, op: Op) -> Printed:
    return trimmed(working.weight(op.link)) - trimmed(working.rate or 0, 9) * trimmed(working.blame(op.link))


def parts(working: Working, total: Op) -> list[Op]:
    """The products that a node adds up."""
    if total.kind == "value":
        return [Op("carry", *link) for link in working.lesson.links_into(total.place)]
    return [Op("send", *link) for link in working.lesson.links_out_of(total.place)]


def written(working: Working, op: Op) -> str:
    """What is written where the operation happens."""
    place, link = op.place, op.link
    if op.travels:
        return multiplication(working, op).gives(trimmed(working.product(op), signed=op.kind == "send"))
    if op.kind in ("value", "gather"):
        first, *others = map(working.product, parts(working, op))
        added = reduce(Printed.plus, map(trimmed, others), trimmed(first, signed=op.kind == "gather"))
        return added.gives(_total(working, op)) if others else _total(working, op).text
    if op.kind == "error":
        return (trimmed(working.value(place)) - trimmed(working.target(place))).gives(_total(working, op))
    if op.kind == "blame":
        product = trimmed(working.input(link)) * trimmed(working.kept(place), signed=True)
        return product.gives(trimmed(working.blame(link), signed=True))
    if op.kind == "update":
        return update_step(working, op).gives(trimmed(working.after.weight(link)))
    return f"{signed(working.arriving(place))} → 0"


def rate_text(rate: float) -> str:
    return trimmed(rate, 9).text


def _total(working: Working, op: Op) -> Printed:
    if op.kind == "value":
        return trimmed(working.sum(op.place))
    return trimmed(working.arriving(op.place), signed=True)


def in_full(working: Working, op: Op) -> str:
    """A node's sum together with its multiplications."""
    products = parts(working, op) if op.kind in ("value", "gather") else [op]
    if len(products) == 1:
        return written(working, products[0])
    terms = (
        trimmed(working.weight(part.link)) if part.source == BIAS else multiplication(working, part).grouped
        for part in products
    )
    # No-break spaces keep each product on one line.
    return (
        reduce(add, terms)
        .gives(_total(working, op))
        .replace(f" {times_sign()} ", f"\u00a0{times_sign()}\u00a0")
    )
