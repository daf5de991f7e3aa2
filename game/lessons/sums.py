"""Each operation as a line of arithmetic that survives a pencil."""

from collections.abc import Sequence

from game.lessons.lesson import BIAS
from game.lessons.working import Op, Working
from game.numbers import MINUS, bracketed, equals_sign, fixed


def tidy(value: float, signed: bool = False) -> str:
    """At most two decimals, and no trailing zeros."""
    decimals = next((count for count in (0, 1) if round(value, count) == round(value, 2)), 2)
    return fixed(value, decimals, signed)


def signed(value: float) -> str:
    return tidy(value, signed=True)


def _equation(left: str, by_pencil: float, result: float, sign: bool) -> str:
    return f"{left} {equals_sign(by_pencil, result)} {tidy(result, sign)}"


def multiplication(working: Working, op: Op) -> str:
    """A product without its result."""
    return f"{tidy(working.factor(op), op.kind == 'send')} × {bracketed(tidy(working.weight(op.link)))}"


def update_step(working: Working, op: Op) -> str:
    """An update without its result."""
    weight, blame = tidy(working.weight(op.link)), bracketed(tidy(working.blame(op.link)))
    return f"{weight} {MINUS} {rate_text(working.rate or 0)} × {blame}"


def parts(working: Working, total: Op) -> list[Op]:
    """The products that a node adds up."""
    if total.kind == "value":
        return [Op("carry", *link) for link in working.lesson.links_into(total.spot)]
    return [Op("send", *link) for link in working.lesson.links_out_of(total.spot)]


def _addition(terms: Sequence[float], total: float, sign: bool) -> str:
    if len(terms) == 1:
        return tidy(total, sign)
    rest = "".join(f" {MINUS if round(term, 2) < 0 else '+'} {tidy(abs(term))}" for term in terms[1:])
    return _equation(tidy(terms[0], sign) + rest, sum(round(term, 2) for term in terms), total, sign)


def written(working: Working, op: Op) -> str:
    """What is written where the operation happens."""
    spot, link = op.spot, op.link
    if op.travels:
        by_pencil = round(working.factor(op), 2) * round(working.weight(link), 2)
        return _equation(multiplication(working, op), by_pencil, working.product(op), op.kind == "send")
    if op.kind in ("value", "gather"):
        terms = [working.product(part) for part in parts(working, op)]
        backward = op.kind == "gather"
        return _addition(terms, working.arriving(spot) if backward else working.sum(spot), backward)
    if op.kind == "error":
        output, target = round(working.value(spot), 2), round(working.target(spot), 2)
        left = f"{tidy(output)} {MINUS} {bracketed(tidy(target))}"
        return _equation(left, output - target, working.arriving(spot), True)
    if op.kind == "blame":
        value, error = round(working.input(link), 2), round(working.kept(spot), 2)
        return _equation(
            f"{tidy(value)} × {bracketed(signed(error))}", value * error, working.blame(link), True
        )
    if op.kind == "update":
        weight, blame, rate = round(working.weight(link), 2), round(working.blame(link), 2), working.rate or 0
        return _equation(update_step(working, op), weight - rate * blame, working.after.weight(link), False)
    return f"{signed(working.arriving(spot))} → 0"


def rate_text(rate: float) -> str:
    return fixed(rate, next((count for count in range(9) if round(rate, count) == rate), 9))


def in_full(working: Working, op: Op) -> str:
    """A node's sum together with its multiplications."""
    if op.kind not in ("value", "gather"):
        return written(working, op)
    products = parts(working, op)
    if len(products) == 1:
        return written(working, products[0])
    terms = (
        bracketed(tidy(working.weight(part.link)))
        if part.source == BIAS
        else f"({multiplication(working, part)})"
        for part in products
    )
    by_pencil = sum(round(working.factor(part), 2) * round(working.weight(part.link), 2) for part in products)
    total = working.sum(op.spot) if op.kind == "value" else working.arriving(op.spot)
    # No-break spaces keep each product on one line.
    return _equation(
        " + ".join(term.replace(" ", "\u00a0") for term in terms), by_pencil, total, op.kind == "gather"
    )
