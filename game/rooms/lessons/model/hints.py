"""Which slip leads to a wrong answer, and what to say about it."""

from collections.abc import Iterator

from game.rooms.lessons.model.narration import rule
from game.rooms.lessons.model.sums import parts
from game.rooms.lessons.model.working import Op, Working
from game.text.language import _
from nn import BIAS

# The answer that a slip gives, and the hint for it.
Slips = Iterator[tuple[float, str]]


def is_same(typed: float, number: float) -> bool:
    return abs(typed - number) < 1e-6


def hint(working: Working, op: Op, typed: float) -> str:
    """For a wrong answer. One that no known slip explains gets the rule."""
    return next((words for number, words in _slips(working, op) if is_same(typed, number)), rule(working, op))


def _slips(working: Working, op: Op) -> Slips:
    name = working.lesson.name(op.place)
    if op.kind in ("error", "gather") and working.is_held(op.place):
        words = _("Look at “{node}”: it is held at zero. What does such a node do with its error?")
        yield working.arriving(op.place), words.format(node=name)
        return
    if op.kind == "error":
        yield -working.answer(op), _("The sign is flipped. It is output minus target, in that order.")
    yield -working.answer(op), _("The size is right, but the sign is flipped. Check each plus and minus.")
    yield from _BY_KIND[op.kind](working, op)
    if op.kind in ("error", "gather") and working.lesson.has_relu(op.place):
        yield 0, _("“{node}” is awake in this round, so it keeps its error.").format(node=name)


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
    forgotten = _("You forgot a weight. Whatever crosses an edge is multiplied by its weight.")
    yield sum(map(working.factor, products)), forgotten
    for part in products:
        factor, weight, rest = working.factor(part), working.weight(part.link), total - working.product(part)
        yield rest + factor, forgotten
        yield rest - factor * weight, _("One sign is flipped. Check the plus or minus on each branch.")
        yield rest + factor + weight, _("Multiply by the weight: do not add it.")
    if op.kind == "gather":
        yield working.value(op.place), _("That is the node's value. Its error comes back from the right.")


def _blame(working: Working, op: Op) -> Slips:
    value, error, weight = working.input(op.link), working.kept(op.place), working.weight(op.link)
    if working.is_held(op.place):
        words = _("“{node}” is held at zero, so it keeps no error to blame on its weights.")
        yield value * working.arriving(op.place), words.format(node=working.lesson.name(op.place))
    yield error, _("That is just the error. Multiply it by the input of this weight.")
    if op.source == BIAS:
        yield weight * error, _("The size of the bias plays no part. Its input is always 1.")
    yield weight * error, _("You used the weight. For blame, multiply the error by the weight's input.")
    yield value + error, _("Multiply the input and the error: do not add them.")


def _update(working: Working, op: Op) -> Slips:
    weight, blame, new = working.weight(op.link), working.blame(op.link), working.answer(op)
    yield 2 * weight - new, _("You stepped the wrong way. Take the step away: minus a minus makes a plus.")
    yield weight - blame, _("You forgot the learning rate. Multiply the blame by it first.")
    for step in (weight - new, new - weight):
        yield step, _("That is only the step. Where does it take the old number?")


_BY_KIND = {"value": _sum, "error": _error, "gather": _sum, "blame": _blame, "update": _update}
