"""Waiting for the next frame. pygame's clock counts whole milliseconds, which makes 62.5 frames of 60."""

import time
from collections.abc import Callable

from game.scheduler import STEP

# While nothing happens, a frame comes after this many steps.
_DOZE = 8


class Pace:
    def __init__(self) -> None:
        self._last = self.due = time.perf_counter()

    def wait(self) -> float:
        """Returns the seconds since the last frame."""
        now = time.perf_counter()
        # Sleeping too long shortens the next wait, but a slow frame is not made up for with a burst.
        self.due = max(self.due + STEP, now)
        time.sleep(self.due - now)
        before, self._last = self._last, time.perf_counter()
        return self._last - before

    def doze(self, is_wanted: Callable[[], object]) -> float:
        """Let several frames go by, unless one `is_wanted` sooner."""
        seconds = 0.0
        for _frame in range(_DOZE):
            seconds += (last := self.wait())
            if is_wanted():
                # The time before a tap must not count towards what the tap sets going.
                return last
        return seconds
