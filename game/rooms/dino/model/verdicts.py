"""Judging a try from what the dino lived through: its own altitudes, and the cactus it met."""

from typing import Literal, NamedTuple

from game.rooms.dino.model.physics import clearance
from game.rooms.dino.model.runner import Runner
from game.text.language import N_

Advice = Literal["earlier", "later", "higher", "lower"]
Grade = Literal["crash", "wasted", "tight", "safe"]

_TIGHT_AIR, _WASTED_AIR = 16, 85
_TIGHT_ROOM = 7

WORDS: dict[tuple[Grade, Advice], str] = {
    ("crash", "earlier"): N_("ouch: earlier"),
    ("crash", "later"): N_("ouch: later"),
    ("crash", "higher"): N_("ouch: higher"),
    ("crash", "lower"): N_("ouch: lower"),
    ("wasted", "later"): N_("too soon: later"),
    ("wasted", "lower"): N_("too high: lower"),
    ("tight", "earlier"): N_("tight: earlier"),
    ("tight", "later"): N_("tight: later"),
    ("safe", "earlier"): N_("safe"),
    ("safe", "later"): N_("safe"),
}


class Verdict(NamedTuple):
    """`step` is the moment that the advice is about: the take-off, or the one that was missed."""

    grade: Grade
    advice: Advice
    step: int


def judge_crash(runner: Runner) -> Verdict:
    course, jump, now = runner.course, runner.jump, runner.time
    if jump is None or jump.landing < course.cacti[runner.cleared].first:
        return Verdict("crash", "earlier", now)
    if course.passed[jump.take_off] < runner.cleared:
        # It was still in the air from the cactus before.
        return Verdict("crash", "lower" if jump.held else "earlier", jump.take_off)
    if runner.altitudes[-1] > runner.altitudes[-2]:
        return Verdict("crash", "earlier", jump.take_off)
    too_low = clearance(max(runner.altitudes[jump.take_off :]), course.walls[now]) < 0 and not jump.held
    return Verdict("crash", "higher" if too_low else "later", jump.take_off)


def judge_landing(runner: Runner) -> Verdict:
    """Even a safe pass has a thinner side, so the dino goes on improving without crashing."""
    course, jump = runner.course, runner.jump
    assert jump is not None
    index = course.passed[jump.take_off]
    if index == runner.cleared:
        return Verdict("wasted", "later", jump.take_off)
    cactus = course.cacti[index]
    air_in, air_out = (
        clearance(runner.altitudes[step], cactus.height) for step in (cactus.first, cactus.last)
    )
    if clearance(max(runner.altitudes[jump.take_off :]), cactus.height) > _WASTED_AIR and jump.held:
        return Verdict("wasted", "lower", jump.take_off)
    following = course.cacti[index + 1 : index + 2]
    if following and following[0].first - runner.time < _TIGHT_ROOM:
        return Verdict("tight", "earlier", jump.take_off)
    grade: Grade = "tight" if min(air_in, air_out) < _TIGHT_AIR else "safe"
    return Verdict(grade, "earlier" if air_in < air_out else "later", jump.take_off)
