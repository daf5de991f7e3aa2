"""The Playground in the real window: its heaviest frames, solving at Max, and start-up."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pygame

from game.common.model.plane.settings import Architecture, Sampling
from game.scheduler import FLAT_OUT, STEPS_PER_SECOND
from tests.benchmarks.frames import both_clocks, display, frame_times, opened, report
from tests.real_window import desktop


def largest(model):
    model.reshape(Architecture((32,) * 6))
    model.resample(Sampling(5000))


def heavy_frames():
    cases = {
        "spiral at Max": lambda model: setattr(model, "speed", FLAT_OUT),
        "6 layers of 32, 5,000 dots": largest,
    }
    for name, set_up in cases.items():
        with opened("playground", "spiral") as window:
            set_up(window.app.room.free.model)
            window.frame(0)
            window.app.room.start()
            report(f"1080p {name}", frame_times(window, clock=both_clocks), 16.7)


def solving_at_max():
    seconds = []
    for seed in range(300, 320):
        with opened("playground", "spiral", seed=seed) as window:
            model, clock, start = window.app.room.free.model, pygame.Clock(), time.perf_counter()
            model.speed = FLAT_OUT
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
            while (
                model.learner.score().right < 0.99 * model.learner.score().total
                and time.perf_counter() < start + 5
            ):
                window.frame(clock.tick(STEPS_PER_SECOND) / 1000)
            seconds.append(time.perf_counter() - start)
    print(f"Spiral at Max: median {np.median(seconds):.3f} s, slowest {max(seconds):.3f} s")


def starting():
    for arguments in ((), ("playground", "spiral")):
        seconds = []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as folder, desktop(Path(folder), (1920, 1080)) as screen:
                start = time.perf_counter()
                with screen.running(*arguments, "--size", "1920x1080") as process:
                    while screen.colour_at((5, 5)) == (0, 0, 0):
                        time.sleep(0.01)
                    seconds.append(time.perf_counter() - start)
                    time.sleep(1)
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1000
        print(*arguments or ["home"], f"first frame after {np.median(seconds):.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    starting()
    with display():
        heavy_frames()
        solving_at_max()
