"""Keeps the exhibit's program running: restarts it when it crashes or stops drawing frames.

The program writes to its standard output once a second: a dot if it has drawn since, or else a space. That
fails once the supervisor has died, however it died. Nothing waits on standard input, because on Windows
such a wait hangs the loading of numpy.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from game.storage.logs import log

STAFF_LEFT, CANNOT_START, INTERRUPTED, RESTART = 0, 2, 75, 76
_PR_SET_PDEATHSIG = 1
_DRAWN, _NOT_DRAWN = b".", b" "


@dataclass(frozen=True)
class Timeouts:
    """Seconds. The pause before a restart doubles with each failure, until a run lasts `steady`."""

    hung: float = 12
    starting: float = 60
    first_pause: float = 0.25
    longest_pause: float = 60
    steady: float = 60
    to_quit: float = 3


class Supervisor:
    def __init__(self, command: Sequence[str], timeouts: Timeouts) -> None:
        self._command, self._timeouts = command, timeouts
        self._stopping = False
        self._last_beat: float | None = None

    def stop(self, *_signal: object) -> None:
        self._stopping = True

    def run(self) -> int:
        timeouts, has_run = self._timeouts, False
        pause = timeouts.first_pause
        while not self._stopping:
            started = time.monotonic()
            status = self._run_once()
            has_run = has_run or self._last_beat is not None
            # A mistake that stops the very first start, such as having no display, will not heal.
            if self._stopping or status == STAFF_LEFT or (status == CANNOT_START and not has_run):
                return STAFF_LEFT if self._stopping else status
            if status == RESTART:
                continue
            if time.monotonic() - started > timeouts.steady:
                pause = timeouts.first_pause
            log.warning("The exhibit ended with status %s. It starts again in %g s.", status, pause)
            resume = time.monotonic() + pause
            while not self._stopping and time.monotonic() < resume:
                time.sleep(0.05)
            pause = min(pause * 2, timeouts.longest_pause)
        return STAFF_LEFT

    def _run_once(self) -> int:
        timeouts, started, self._last_beat = self._timeouts, time.monotonic(), None
        with subprocess.Popen(
            self._command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, bufsize=0
        ) as child:
            listener = threading.Thread(target=self._listen, args=(child,), daemon=True)
            listener.start()
            log.info("The exhibit starts as process %d.", child.pid)
            while child.poll() is None and not self._stopping:
                due = (
                    started + timeouts.starting
                    if self._last_beat is None
                    else self._last_beat + timeouts.hung
                )
                if time.monotonic() > due:
                    log.warning("The exhibit has stopped drawing.")
                    child.kill()
                    child.wait()
                time.sleep(0.05)
            child.terminate()
            try:
                child.wait(timeouts.to_quit)
            except subprocess.TimeoutExpired:
                child.kill()
            listener.join(1)
        return child.returncode

    def _listen(self, child: "subprocess.Popen[bytes]") -> None:
        while child.stdout and (sign := child.stdout.read(1)):
            if sign == _DRAWN:
                self._last_beat = time.monotonic()


class Heartbeat:
    """The program's side. Making one ties the program's life to the supervisor's."""

    def __init__(self) -> None:
        self._has_drawn = threading.Event()
        threading.Thread(target=self._report, daemon=True).start()
        if sys.platform == "linux":
            # A frozen program cannot watch its pipe, so there the kernel sees to it.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def beat(self) -> None:
        self._has_drawn.set()

    def _report(self) -> None:
        with suppress(OSError):
            while True:
                has_drawn = self._has_drawn.wait(1)
                self._has_drawn.clear()
                os.write(1, _DRAWN if has_drawn else _NOT_DRAWN)
                time.sleep(1 if has_drawn else 0)
        os._exit(INTERRUPTED)
