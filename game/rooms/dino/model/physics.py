"""How a dino flies, and when it crashes. Lengths are design units, and times are steps of 1/60 s.

Every jump starts the same way. Letting go of the button brakes the climb, so a tap makes the short jump
and holding on makes the high one. A brain taps or holds, as its Hold output says at take-off.
"""

from functools import cache, cached_property
from typing import Any

import numpy as np

from game.rooms.dino.model.actions import ACTIONS, DUCKING, HIGH_JUMP, RUNNING, SHORT_JUMP
from nn.arrays import Ints

_TAKE_OFF_SPEED = 12.5
_GRAVITY_HELD, _GRAVITY_LET_GO, _GRAVITY_FALLING = 0.45, 2.4, 0.6
_LONG_PRESS = 15
# Only this much of the dino's length can hit anything: snout and tail may brush it.
FEET = 20
_FRUIT_REACH = 24
# A herd is moved by so many steps at a time.
STRIDE = 4


def clearance(altitude: Any, body: Any, bottom: Any, top: Any) -> Any:
    """The room between a dino and what it passes over or under. Below 0, they touch.

    This is the one rule for crashes and for catching fruit. It takes numbers or arrays.
    """
    over, under = altitude - top, bottom - altitude - body
    return (over if over > under else under) if type(over) is float else np.maximum(over, under)


def catches(altitude: Any, body: Any, fruit: Any) -> Any:
    """Whether a dino touches the fruit at the altitude `fruit`, which is 0 where there is none."""
    return (fruit > 0) & (clearance(altitude, body, fruit, fruit + _FRUIT_REACH) < 0)


class Physics:
    """Under less gravity, a jump goes as high and takes `stretch` times as long.

    A dino's whole state is its phase: running, each step of the short jump, each of the high one, ducking.
    `altitudes`, `bodies` and `actions` describe each phase, and `moves` gives the next for each action.
    """

    def __init__(self, stretch: float = 1) -> None:
        self.stretch = stretch
        self.presses = [round(action.press * stretch) for action in ACTIONS]
        # Anything quicker than a tap counts as one. A player who keeps it down for long means the high jump.
        self.tap, self.long_press = self.presses[SHORT_JUMP], round(_LONG_PRESS * stretch)
        self.arc, self.leads = cache(self._arc), cache(self._leads)
        self.flights = [self.arc(press) if press else (0.0, 0.0) for press in self.presses]
        stages = [flight[1:-1] or (0.0,) for flight in self.flights]
        self.altitudes = np.concatenate(stages)
        self.actions = np.arange(len(ACTIONS)).repeat(list(map(len, stages)))
        self.bodies = np.array([action.body for action in ACTIONS])[self.actions]
        firsts = np.searchsorted(self.actions, range(len(ACTIONS)))
        following = np.arange(1, len(self.actions) + 1)
        following[[firsts[HIGH_JUMP] - 1, firsts[DUCKING] - 1]] = 0
        self.moves = np.tile(following, (len(ACTIONS), 1))
        # A choice counts only on the ground.
        self.moves[:, firsts[[RUNNING, DUCKING]]] = firsts[:, None]
        # For each whole altitude, the fewest steps in which a dino that is so high gets to the ground.
        self.falls = np.full(int(self.altitudes.max()) + 1, len(self.actions))
        for flight in self.flights:
            for left, altitude in enumerate(reversed(flight)):
                reached = self.falls[: int(altitude) + 1]
                reached.clip(max=left, out=reached)

    @cached_property
    def _strides(self) -> Ints:
        """A row for each step of a stride, and a column for each series of actions and phase before it."""
        *actions, phases = np.indices((len(ACTIONS),) * STRIDE + (len(self.actions),)).reshape(STRIDE + 1, -1)
        return np.array([phases := self.moves[action, phases] for action in actions], np.uint16)

    @cached_property
    def _stride_ends(self) -> Ints:
        return np.asarray(self._strides[-1], np.intp)

    def follow(self, phases: Ints, actions: Ints) -> Ints:
        """The phases after each row of `actions`, which has whole strides, and a column for each dino."""
        steps = actions.reshape(-1, STRIDE, len(phases))
        series = steps[:, 0]
        for step in range(1, STRIDE):
            series = series * np.uint8(len(ACTIONS)) + steps[:, step]
        columns, after = series.astype(np.intp) * len(self.actions), self._stride_ends
        for column in columns:
            column += phases
            phases = after[column]
        followed: Ints = self._strides.take(columns, 1).swapaxes(0, 1).reshape(actions.shape)
        return followed

    def _arc(self, press: int) -> tuple[float, ...]:
        """The altitude at each step from take-off to landing, with the button down for `press` steps."""
        altitudes, speed = [0.0], _TAKE_OFF_SPEED / self.stretch
        while len(altitudes) == 1 or altitudes[-1] > 0:
            rising = _GRAVITY_HELD if len(altitudes) <= max(press, self.tap) else _GRAVITY_LET_GO
            speed -= (rising if speed > 0 else _GRAVITY_FALLING) / self.stretch**2
            altitudes.append(max(altitudes[-1] + speed, 0.0))
        return tuple(altitudes)

    def _leads(self, jump: int, height: int, crossing: int) -> range:
        """How many steps before an obstacle a jump may start, to be `height` up for `crossing` more steps.

        This lays out courses. No way of learning may ask it.
        """
        above = [age for age, altitude in enumerate(self.flights[jump]) if altitude >= height]
        return range(above[0], above[-1] - crossing + 1) if above else range(0)


EARTH, MOON = Physics(), Physics(1.35)
