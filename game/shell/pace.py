"""Waiting for the next frame. pygame's clock counts whole milliseconds, which makes 62.5 frames of 60."""

import time

from game.scheduler import STEP


class Pace:
    def __init__(self) -> None:
        self._last = self._due = time.perf_counter()

    def wait(self) -> float:
        """Returns the seconds since the last frame."""
        now = time.perf_counter()
        # Sleeping too long shortens the next wait, but a slow frame is not made up for with a burst.
        self._due = max(self._due + STEP, now)
        time.sleep(self._due - now)
        before, self._last = self._last, time.perf_counter()
        return self._last - before
