"""How a dino flies. Lengths are design units, and times are steps of 1/60 s.

Every jump starts the same way. Letting go of the button brakes the climb, so a tap makes the short jump
and holding on makes the high one. A brain taps or holds, as its Hold output says at take-off.
"""

from functools import cache
from typing import TypeVar

from nn.arrays import Floats

_TAKE_OFF_SPEED = 12.5
_GRAVITY_HELD, _GRAVITY_LET_GO, _GRAVITY_FALLING = 0.45, 2.4, 0.6

# How many steps the button stays down. Anything quicker than a tap counts as one.
TAP, HOLD = 8, 28
# A player who keeps it down this long means the high jump.
LONG_PRESS = 15
# Only the feet can hit a cactus: snout and tail may brush it.
FEET = 20
Height = TypeVar("Height", float, Floats)


@cache
def arc(press: int) -> tuple[float, ...]:
    """The altitude at each step from take-off to landing, with the button down for `press` steps."""
    altitudes, speed = [0.0], _TAKE_OFF_SPEED
    while len(altitudes) == 1 or altitudes[-1] > 0:
        rising = _GRAVITY_HELD if len(altitudes) <= max(press, TAP) else _GRAVITY_LET_GO
        speed -= rising if speed > 0 else _GRAVITY_FALLING
        altitudes.append(max(altitudes[-1] + speed, 0.0))
    return tuple(altitudes)


SHORT, HIGH = arc(TAP), arc(HOLD)


@cache
def leads(held: bool, height: int, crossing: int) -> range:
    """How many steps before a cactus a jump may start, if the dino is over it for `crossing` more steps.

    This lays out courses. No way of learning may ask it.
    """
    above = [age for age, altitude in enumerate(HIGH if held else SHORT) if altitude >= height]
    return range(above[0], above[-1] - crossing + 1) if above else range(0)


def clearance(altitude: Height, top: Height) -> Height:
    """The room between the feet and the top of what is under them. Below 0, the dino has crashed."""
    return altitude - top
