"""Twelve simulated hours of visitors and the attract loop: does memory grow, or do frames slow down?

Every step of the twelve hours is made, and one frame in thirty is drawn. At each full hour, the same
600 frames of the attract loop are timed. The argument is the number of hours.
"""

import logging
import sys
import time
from pathlib import Path

import numpy as np
import pygame

from game.exhibit.app import ATTRACT, ExhibitApp
from game.scheduler import STEP, STEPS_PER_SECOND
from game.shell.config import Config
from game.shell.window import start_unseen
from tests.benchmarks.monkey import Loud
from tests.monkey import Monkey

DRAW_EVERY = 30


class Day:
    def __init__(self):
        self.app = ExhibitApp(pygame.Surface((1280, 720)), 1, Config(pin="73915286"))
        self.rng, self.steps, self.visitors = np.random.default_rng(1), 0, 0

    def wait(self, seconds):
        for _ in range(round(seconds * STEPS_PER_SECOND)):
            self.steps += 1
            self.app.advance(STEP) if self.steps % DRAW_EVERY else self.app.frame(pygame.event.get(), STEP)

    def visit(self):
        """Two rooms, with random taps between pauses; then the idle reset, and a while with nobody there."""
        self.visitors += 1
        for info in self.rng.choice(len(self.app.offered), 2):
            self.app.go(self.app.offered[info].name)
            if self.app.current == "playground" and self.visitors % 2:
                self.app.room.open("paint")
            self.app.prefer(inside=self.visitors % 3 == 0)
            monkey = Monkey(self.app, self.visitors, resizes=False)
            for _ in range(15):
                monkey.run(8)
                self.wait(2)
        while self.app.current != ATTRACT or self.app.dialog:
            self.wait(1)
        self.wait(self.rng.uniform(60, 400))

    def measure(self):
        self.app.begin()
        times = []
        for _ in range(600):
            start = time.thread_time()
            self.app.frame([], STEP)
            times.append(time.thread_time() - start)
        kilobytes = int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])
        return kilobytes / 1000, np.mean(times) * 1000


def main(hours=12):
    start_unseen()
    logging.getLogger().addHandler(Loud())
    day, rows = Day(), []
    for hour in range(1, int(hours) + 1):
        while day.steps * STEP < hour * 3600:
            day.visit()
        rows.append(day.measure())
        print(
            f"{hour:2} h: {day.visitors:3} visits, {rows[-1][0]:.1f} MB, {rows[-1][1]:.3f} ms",
            flush=True,
        )
    (first_memory, first_time), (last_memory, last_time) = rows[0], rows[-1]
    growth, slowing = last_memory - first_memory, last_time / first_time - 1
    print(f"After the first hour: {growth:+.1f} MB, frames {slowing:+.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
