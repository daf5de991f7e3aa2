"""Judging a try from what the dino lived through: its own altitudes, and the obstacle it met."""

from typing import Literal, NamedTuple

from game.rooms.dino.model.actions import UPRIGHT
from game.rooms.dino.model.obstacles import Obstacle
from game.rooms.dino.model.physics import clearance
from game.rooms.dino.model.runner import Jump, Runner
from game.text.language import N_

Advice = Literal["earlier", "later", "higher", "lower", "duck", "stay", "stand"]
Grade = Literal["crash", "wasted", "missed", "tight", "safe"]

_TIGHT_MARGIN, _WASTED_MARGIN = 16, 85
_TIGHT_ROOM, _WASTED_STEPS = 7, 30

WORDS: dict[tuple[Grade, Advice], str] = {
    ("crash", "earlier"): N_("ouch: earlier"),
    ("crash", "later"): N_("ouch: later"),
    ("crash", "higher"): N_("ouch: higher"),
    ("crash", "lower"): N_("ouch: lower"),
    ("crash", "duck"): N_("ouch: duck"),
    ("crash", "stay"): N_("ouch: stay down"),
    ("missed", "earlier"): N_("missed: jump"),
    ("missed", "higher"): N_("missed: higher"),
    ("wasted", "stay"): N_("no need to jump"),
    ("wasted", "stand"): N_("no need to duck"),
    ("safe", "duck"): N_("safe"),
    ("safe", "stand"): N_("safe"),
    ("wasted", "later"): N_("too soon: later"),
    ("wasted", "lower"): N_("too high: lower"),
    ("tight", "earlier"): N_("tight: earlier"),
    ("tight", "later"): N_("tight: later"),
    ("safe", "earlier"): N_("safe"),
    ("safe", "later"): N_("safe"),
}


class Feedback(NamedTuple):
    """`step` is the moment that the advice is about: the take-off, or the one that was missed."""

    grade: Grade
    advice: Advice
    step: int


def judge_crash(runner: Runner) -> Feedback:
    course, jump, now = runner.course, runner.jump, runner.time
    obstacle = course.obstacles[runner.cleared]
    if jump is None or jump.landing < obstacle.first:
        return Feedback("crash", "duck" if obstacle.is_overhead else "earlier", now)
    if course.passed[jump.take_off] < runner.cleared:
        # It was still in the air from the obstacle before.
        return Feedback("crash", "lower" if jump.held else "earlier", jump.take_off)
    if obstacle.is_overhead:
        return Feedback("crash", "stay", now)
    if runner.altitudes[-1] > runner.altitudes[-2]:
        return Feedback("crash", "earlier", jump.take_off)
    if obstacle.is_crevasse:
        too_low = _spare_steps(jump, obstacle) < _TIGHT_ROOM
    else:
        too_low = max(runner.altitudes[jump.take_off :]) < obstacle.top
    return Feedback("crash", "higher" if too_low and not jump.held else "later", jump.take_off)


def judge_staying(runner: Runner) -> Feedback:
    """For an obstacle that it has just passed on the ground."""
    obstacle = runner.course.obstacles[runner.cleared - 1]
    if not obstacle.is_overhead:
        return Feedback("missed", "earlier", obstacle.first)
    if not runner.ducks[obstacle.first]:
        return Feedback("safe", "stand", obstacle.first)
    if clearance(0, UPRIGHT, obstacle.bottom, obstacle.top) >= 0:
        return Feedback("wasted", "stand", obstacle.first)
    return Feedback("safe", "duck", obstacle.first)


def judge_landing(runner: Runner) -> Feedback:
    """Even a safe pass has a thinner side, so the dino goes on improving without crashing."""
    course, jump = runner.course, runner.jump
    assert jump is not None
    index = course.passed[jump.take_off]
    if index < len(course.obstacles) and course.obstacles[index].is_overhead:
        return Feedback("wasted", "stay", jump.take_off)
    if index == runner.cleared:
        return Feedback("wasted", "later", jump.take_off)
    obstacle = course.obstacles[index]
    # How high its feet had to be, for the fruit too.
    height, peak = max(obstacle.top, obstacle.fruit - UPRIGHT), max(runner.altitudes[jump.take_off :])
    margin_in, margin_out = (runner.altitudes[step] - height for step in (obstacle.first, obstacle.last))
    if peak < height:
        return Feedback("missed", "higher", jump.take_off)
    if obstacle.is_crevasse:
        is_too_high = _spare_steps(jump, obstacle) > _WASTED_STEPS * course.physics.stretch
    else:
        is_too_high = peak - height > _WASTED_MARGIN
    if is_too_high and jump.held:
        return Feedback("wasted", "lower", jump.take_off)
    following = course.obstacles[index + 1 : index + 2]
    if following and following[0].first - runner.time < _TIGHT_ROOM:
        return Feedback("tight", "earlier", jump.take_off)
    grade: Grade = "tight" if min(margin_in, margin_out) < _TIGHT_MARGIN else "safe"
    if obstacle.is_crevasse:
        margin_in, margin_out = obstacle.first - jump.take_off, jump.landing - obstacle.last
    return Feedback(grade, "earlier" if margin_in < margin_out else "later", jump.take_off)


def _spare_steps(jump: Jump, crevasse: Obstacle) -> int:
    """How much longer the jump was than the crevasse."""
    return jump.landing - jump.take_off - (crevasse.last - crevasse.first)
