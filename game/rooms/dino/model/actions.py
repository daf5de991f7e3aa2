"""What a dino can do, and how a brain's outputs choose among it."""

from typing import NamedTuple

import numpy as np

from game.text.language import N_
from nn.arrays import Flags, Ints

# How tall the dino is, upright and ducked.
UPRIGHT, DUCKED = 66, 36


class Action(NamedTuple):
    """`press` is for how many steps the jump button is down. `effort` counts against needless use."""

    title: str
    press: int
    body: int
    effort: float


ACTIONS = (
    Action(N_("wait"), 0, UPRIGHT, 0),
    Action(N_("jump"), 8, UPRIGHT, 0.5),
    Action(N_("hold"), 28, UPRIGHT, 1.3),
    Action(N_("duck"), 0, DUCKED, 0.25),
)
RUNNING, SHORT_JUMP, HIGH_JUMP, DUCKING = range(len(ACTIONS))


class Output(NamedTuple):
    title: str
    help: str


OUTPUTS = (
    Output(N_("Jump"), N_("Above 0.5, a dino on the ground jumps.")),
    Output(N_("Hold"), N_("Above 0.5 at take-off, the jump is the high one.")),
    Output(N_("Duck"), N_("Above 0.5, a dino on the ground ducks, unless it jumps.")),
)
JUMP, HOLD, DUCK = range(len(OUTPUTS))


def chosen(says: Flags) -> Ints:
    """The action for each column. `says` has a row for each output that the brain has: is it above 0.5?"""
    jumps, holds = says[JUMP].view(np.uint8), says[HOLD].view(np.uint8)
    actions: Ints = jumps + (jumps & holds)
    if len(says) > DUCK:
        actions += (says[DUCK] > says[JUMP]).view(np.uint8) * np.uint8(DUCKING)
    return actions
