"""Operations, questions and rules in words."""

from collections.abc import Sequence

from game.rooms.lessons.model.lesson import Lesson, Link
from game.rooms.lessons.model.sums import in_full, parts, rate_text, signed, tidy
from game.rooms.lessons.model.working import EPSILON, Op, Working
from game.text.language import N_, _
from nn import BIAS

_SAID = {
    "carry": N_("The value of “{start}” goes forward to “{node}”, multiplied by the weight: {sum}."),
    "value": N_("“{node}” takes what arrives as its value: {sum}."),
    "value of several": N_("“{node}” adds up what arrives: {sum}."),
    "value with bias": N_("“{node}” adds its bias to what arrives: {sum}."),
    "value held": N_("“{node}” works out {sum}. That is not above zero, so ReLU holds the node at 0."),
    "error": N_("The error of “{node}” is output − target: {sum}. The guess was just right."),
    "error high": N_("The error of “{node}” is output − target: {sum}. Plus means the guess was too high."),
    "error low": N_("The error of “{node}” is output − target: {sum}. Minus means the guess was too low."),
    "send": N_("The error of “{node}” goes back to “{start}”, multiplied by the same weight: {sum}."),
    "gather": N_("The error that comes back to “{node}” is {sum}."),
    "gather of several": N_("“{node}” adds up the errors that come back to it: {sum}."),
    "hold": N_("“{node}” is held at zero, so a small nudge would change nothing. Its error is lost: {sum}."),
    "stop": N_(
        "The error stops here. Inputs are facts: the network cannot change them, so they get no error."
    ),
    "blame": N_("The blame of the weight from “{start}” is its input × the error at its end: {sum}."),
    "blame bias": N_("A bias is like a weight whose input is always 1. Its blame is 1 × the error: {sum}."),
    "update": N_("The new weight from “{start}” is weight − learning rate × blame: {sum}."),
    "update bias": N_("The new bias of “{node}” is bias − learning rate × blame: {sum}."),
}
_ASKED = {
    "value": N_("What value does “{node}” get?"),
    "error": N_("What is the error of “{node}”?"),
    "gather": N_("What error reaches “{node}”?"),
    "kept": N_("What error does “{node}” keep?"),
    "blame": N_("What is the blame of the weight from “{start}” to “{node}”?"),
    "blame bias": N_("What is the blame of the bias of “{node}”?"),
    "update": N_("What is the new weight from “{start}” to “{node}”?"),
    "update bias": N_("What is the new bias of “{node}”?"),
}
_RULES = {
    "value": N_(
        "Multiply each value that comes in by its weight. Add them up, with the bias if there is one."
    ),
    "error": N_("The error is the output minus the target."),
    "gather": N_("An error goes back along an edge, multiplied by that edge's weight."),
    "gather of several": N_("Multiply each error on the right by the weight of its edge, then add them up."),
    "blame": N_("A weight's blame is its input times the error at its end."),
    "blame bias": N_("A bias is like a weight whose input is always 1. Blame is input times error."),
    "update": N_("New weight = weight − learning rate × blame. The rate is {rate} and the blame is {blame}."),
    "update bias": N_(
        "New bias = bias − learning rate × blame. The rate is {rate} and the blame is {blame}."
    ),
}
_OVERVIEWS = {
    "value": N_("Every node in this layer has its value now."),
    "error": N_("Every output has its error now."),
    "gather": N_("The errors have come back to every node in this layer."),
}


def _case(working: Working, op: Op) -> str:
    if op.kind in ("blame", "update") and op.source == BIAS:
        return f"{op.kind} bias"
    if op.kind == "value" and working.is_held(op.place):
        return "value held"
    if op.kind == "value" and working.lesson.has_bias(op.place):
        return "value with bias"
    if op.kind in ("value", "gather") and len(parts(working, op)) > 1:
        return f"{op.kind} of several"
    if op.kind == "error" and round(error := working.arriving(op.place), 2):
        return "error high" if error > 0 else "error low"
    return op.kind


def _filled(words: str, working: Working, op: Op) -> str:
    lesson, has_start = working.lesson, op.place.column and op.source != BIAS
    return _(words).format(
        node=lesson.name(op.place),
        start=lesson.name(op.link.start) if has_start else "",
        sum=in_full(working, op) if op.place.column else "",
        blame=signed(working.blame(op.link)) if op.kind == "update" else "",
        rate=rate_text(working.rate or 0),
    )


def said(working: Working, op: Op) -> str:
    if op.kind == "again":
        return _outcome(working.before or working)
    words = _filled(_SAID[_case(working, op)], working, op)
    # A long sum leaves no room for more.
    if op.kind == "gather" and not working.is_held(op.place) and len(parts(working, op)) <= 3:
        return f"{words} {_meaning(working, op)}"
    return words


def _meaning(working: Working, op: Op) -> str:
    """A middle node's error is easily taken for how far off the node is."""
    slope = round(working.kept(op.place), 2)
    if not slope:
        return _("It is a slope: a small nudge here would not change the loss.")
    if slope > 0:
        return _("It is a slope: nudge this node up, and the loss rises by {size} times the nudge.").format(
            size=tidy(slope)
        )
    return _("It is a slope: nudge this node up, and the loss falls by {size} times the nudge.").format(
        size=tidy(-slope)
    )


def overview(op: Op) -> str:
    """What goes before the last operation of a step that showed many."""
    return _(_OVERVIEWS.get(op.kind, ""))


def asked(working: Working, op: Op) -> str:
    gated = op.kind in ("error", "gather") and working.lesson.has_relu(op.place)
    return _filled(_ASKED["kept"] if gated else _ASKED.get(_case(working, op), _ASKED[op.kind]), working, op)


def rule(working: Working, op: Op) -> str:
    words = _filled(_RULES.get(_case(working, op), _RULES[op.kind]), working, op)
    if op.kind == "gather" and any(working.is_held(part.place) for part in parts(working, op)):
        return words + " " + _("A node that is held at zero keeps no error.")
    if not working.lesson.has_relu(op.place) or op.kind in ("blame", "update"):
        return words
    if op.kind == "value":
        return words + " " + _("ReLU turns a sum below zero into 0.")
    return words + " " + _("A node that is held at zero keeps no error.")


def worked_answer(working: Working, op: Op) -> str:
    lost = op.kind in ("error", "gather") and working.is_held(op.place)
    return said(working, Op("hold", op.place) if lost else op)


def opening(working: Working) -> str:
    lesson = working.lesson
    facts = (f"{lesson.name(place)} = {tidy(working.value(place))}" for place in lesson.column(0))
    return _("This round's inputs are ready to go forward. {inputs}").format(inputs="  ·  ".join(facts))


def link_name(lesson: Lesson, link: Link) -> str:
    if link.source == BIAS:
        return _("bias of “{node}”").format(node=lesson.name(link.end))
    return f"{lesson.name(link.start)} → {lesson.name(link.end)}"


def listed(errors: Sequence[float]) -> str:
    return "   ".join(map(signed, errors))


def _outcome(working: Working) -> str:
    before, after = working.errors, working.after.errors
    size, new_size = (sum(error**2 for error in errors) for errors in (before, after))
    crossed = sum(old * new for old, new in zip(before, after, strict=True)) < -EPSILON
    if abs(new_size - size) < EPSILON and not crossed:
        words = _("The same round again: the error was {before} and is {after}. The step did not help.")
    elif new_size < size - EPSILON:
        words = _("The same round again, after the step: the error shrinks from {before} to {after}.")
    else:
        words = _("The same round again: the step overshot! The error goes from {before} to {after}.")
    return words.format(before=listed(before), after=listed(after))
