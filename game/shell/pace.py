"""Waiting for the next frame. pygame's clock counts whole milliseconds, which makes 62.5 frames of 60."""

import time
from collections.abc import Callable

from game.scheduler import STEP

# While nothing happens, a frame comes after this many steps. Waking costs more than such a frame does, so
# once the user has gone, it looks for a tap only at every second step.
_DOZE, _DEEP = 8, 2


class Pace:
    def __init__(self) -> None:
        self._last = self.due = time.perf_counter()

    def wait(self, steps: int = 1) -> float:
        """Returns the seconds since the last frame."""
        now = time.perf_counter()
        # Sleeping too long shortens the next wait, but a slow frame is not made up for with a burst.
        self.due = max(self.due + steps * STEP, now)
        time.sleep(self.due - now)
        before, self._last = self._last, time.perf_counter()
        return self._last - before

    def doze(self, is_wanted: Callable[[], object], is_alone: bool) -> float:
        """Let several frames go by, unless one `is_wanted` sooner."""
        seconds, steps = 0.0, _DEEP if is_alone else 1
        for _look in range(_DOZE // steps):
            seconds += (last := self.wait(steps))
            if is_wanted():
                # The time before a tap must not count towards what the tap sets going.
                return last / steps
        return seconds
