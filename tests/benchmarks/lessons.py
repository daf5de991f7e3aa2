"""Frame times in the Lessons room: `python -m tests.benchmarks.lessons`."""

import sys
import time

from game.cli import prepare_environment

prepare_environment()

from tests.benchmarks.frames import display, frame_times, opened, report  # noqa: E402

BUDGETS = {(1920, 1080): 8, (3840, 2160): 16.7}
CLOCK = time.thread_time if "--cpu" in sys.argv else time.perf_counter


def animating(window):
    """Takes the next step as soon as the last one has played, and passes over the questions."""

    def before_each(frame):
        player = window.app.room.page.player
        attempt = player.attempt
        if attempt.reveal.moving or attempt.done or getattr(attempt, "running", False):
            return
        if attempt.question:
            attempt.answer(str(attempt.working.answer(attempt.question)))
        else:
            attempt.go_on()

    return before_each


def slowest_tap(window):
    room, times = window.app.room, []
    for key in room.course.keys:
        for action in (lambda: setattr(room, "on_map", True), lambda key=key: room.open(key)):
            start = CLOCK()
            action()
            window.frame(0)
            times.append((CLOCK() - start) * 1000)
    return max(times)


def main():
    with display():
        for size, budget in BUDGETS.items():
            for key in ("3.1", "5.3", "5.5", "6.5"):
                with opened("lessons", key, size) as window:
                    times = frame_times(window, 400, animating(window), CLOCK)
                    report(f"lesson {key}, {size[0]}x{size[1]}", times, budget)
            with opened("lessons", None, size) as window:
                slowest = slowest_tap(window)
                print(f"slowest tap (map or lesson): {slowest:.0f} ms = {slowest / 100:.2f} of 100 ms")


if __name__ == "__main__":
    main()
