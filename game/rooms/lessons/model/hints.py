"""Which slip leads to a wrong answer, and what to say about it."""

from collections.abc import Iterator

from game.rooms.lessons.model.narration import rule
from game.rooms.lessons.model.sums import parts, signed, tidy
from game.rooms.lessons.model.working import Op, Working
from game.text.language import _
from nn import BIAS

# The answer that a slip gives, and the hint for it.
Slips = Iterator[tuple[float, str]]


def is_same(typed: float, number: float) -> bool:
    return abs(typed - number) < 1e-6


def hint(working: Working, op: Op, typed: float) -> str:
    """For a wrong answer. One that no known slip explains gets the rule."""
    return next((words for number, words in slips(working, op) if is_same(typed, number)), rule(working, op))


def slips(working: Working, op: Op) -> Slips:
    """The most telling first, since two slips can give the same number."""
    name = working.lesson.name(op.place)
    if op.kind in ("error", "gather") and working.is_held(op.place):
        words = _("Look at “{node}”: it is held at zero. What does such a node do with its error?")
        yield working.arriving(op.place), words.format(node=name)
        return
    if op.kind == "error":
        yield -working.answer(op), _("The sign is flipped. It is output minus target, in that order.")
    if op.kind == "gather":
        yield from _across_a_negative_weight(working, op)
    if op.kind != "update":
        yield -working.answer(op), _("The size is right, but the sign is flipped. Check each plus and minus.")
    yield from _BY_KIND[op.kind](working, op)
    if op.kind in ("error", "gather") and working.lesson.has_relu(op.place):
        yield 0, _("“{node}” is awake in this round, so it keeps its error.").format(node=name)


def _across_a_negative_weight(working: Working, op: Op) -> Slips:
    words = _("The weight {weight} is negative, so it flips the sign of the error that crosses it.")
    for part in parts(working, op):
        if (weight := working.weight(part.link)) < 0:
            yield working.answer(op) - 2 * working.product(part), words.format(weight=tidy(weight))


def _error(working: Working, op: Op) -> Slips:
    output, target = working.value(op.place), working.target(op.place)
    yield output + target, _("You added them. Take the target away from the output.")
    yield output, _("That is the output. How far is it from the target?")
    yield target, _("That is the target. How far is the output from it?")


def _sum(working: Working, op: Op) -> Slips:
    lesson, products, total = working.lesson, parts(working, op), working.answer(op)
    if op.kind == "value" and working.is_held(op.place):
        yield working.sum(op.place), _("That is the sum. But ReLU turns a sum below zero into 0.")
        return
    if op.kind == "gather" and (held := [part for part in products if working.is_held(part.place)]):
        words = _("“{node}” is held at zero, so it sends no error back.")
        for overlooked in (*([part] for part in held), held):
            extra = sum(working.arriving(part.place) * working.weight(part.link) for part in overlooked)
            yield total + extra, words.format(node=lesson.name(overlooked[0].place))
    for part in products if len(products) > 1 else ():
        if part.source == BIAS:
            words = _("You left out the bias. Add it too.")
        else:
            other = lesson.name(part.place if part.kind == "send" else part.link.start)
            words = _("You missed a branch: the one from “{node}”. Add it too.").format(node=other)
        yield total - working.product(part), words
    edges = [part for part in products if part.source != BIAS]
    forgotten = _("You forgot a weight. Whatever crosses an edge is multiplied by its weight.")
    yield total + sum(working.factor(part) - working.product(part) for part in edges), forgotten
    if op.kind == "gather":
        yield from _divided(working, op)
    for part in edges:
        factor, weight, rest = working.factor(part), working.weight(part.link), total - working.product(part)
        yield rest + factor, forgotten
        yield rest - factor * weight, _("One sign is flipped. Check the plus or minus on each branch.")
        yield rest + factor + weight, _("Multiply by the weight: do not add it.")
    if op.kind == "gather":
        yield working.value(op.place), _("That is the node's value. Its error comes back from the right.")


def _divided(working: Working, op: Op) -> Slips:
    """Dividing is what one would do to find the node's right value, so it deserves a reason."""
    lesson = working.lesson
    sent = [part for part in parts(working, op) if working.weight(part.link) not in (0, 1, -1)]
    sent = [part for part in sent if working.factor(part)]
    words = _(
        "You divided, but this error is a slope, not a distance. 1 more at “{node}” moves “{next}” by "
        "{weight}, so the error there counts {weight} times: multiply."
    )
    for divided in [sent, *([part] for part in sent)] if sent else ():
        quotients = sum(working.factor(part) / working.weight(part.link) for part in divided)
        number = working.answer(op) - sum(map(working.product, divided)) + quotients
        weight, following = tidy(working.weight(divided[0].link)), lesson.name(divided[0].place)
        for typed in (number, round(number, 2), round(number, 1), int(number * 100) / 100):
            yield typed, words.format(node=lesson.name(op.place), next=following, weight=weight)


def _blame(working: Working, op: Op) -> Slips:
    lesson, name = working.lesson, working.lesson.name(op.place)
    value, error, weight = working.input(op.link), working.kept(op.place), working.weight(op.link)
    if working.is_held(op.place):
        words = _("“{node}” is held at zero, so it keeps no error to blame on its weights.")
        yield value * working.arriving(op.place), words.format(node=name)
    if op.source == BIAS:
        yield weight * error, _("The size of the bias plays no part. Its input is always 1.")
    else:
        yield error, _("That is just the error. Multiply it by the input of this weight.")
    if op.place.column < lesson.last:
        words = _("You used the error of the output. This weight ends at “{node}”, whose error is {error}.")
        for output in working.errors:
            yield value * output, words.format(node=name, error=signed(error))
    if op.source != BIAS:
        yield weight * error, _("You used the weight. For blame, multiply the error by the weight's input.")
        words = _("You used the value of “{node}”. The input of this weight is the value of “{start}”.")
        yield working.value(op.place) * error, words.format(node=name, start=lesson.name(op.link.start))
    yield value + error, _("Multiply the input and the error: do not add them.")


def _update(working: Working, op: Op) -> Slips:
    weight, blame, new = working.weight(op.link), working.blame(op.link), working.answer(op)
    if blame < 0:
        words = _("You stepped the wrong way. Take the step away: minus a minus makes a plus.")
    else:
        words = _("You stepped the wrong way. The blame is positive, so the number must get smaller.")
    yield 2 * weight - new, words
    yield weight - blame, _("You forgot the learning rate. Multiply the blame by it first.")
    if not blame:
        yield 0, _("The blame is 0, so the step is 0, and the old number stays.")
        return
    for step in (weight - new, new - weight):
        yield step, _("That is only the step. Where does it take the old number?")
    yield (weight - (working.rate or 0)) * blame, _("Multiply first, and then take the result away.")
    yield weight, _("That is the old number. Take the step away from it.")
    yield -new, _("The size is right, but the sign is flipped. Check each plus and minus.")


_BY_KIND = {"value": _sum, "error": _error, "gather": _sum, "blame": _blame, "update": _update}
