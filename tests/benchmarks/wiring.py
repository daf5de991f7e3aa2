"""The Wiring room's frames and taps in the real window, and how its things to try fare over many seeds.

Run it with `python -m tests.benchmarks.wiring`. Add `--cpu` on a busy machine to count processor time.
"""

import os
import sys
import tempfile
import time

from game.cli import prepare_environment

prepare_environment()

import numpy as np  # noqa: E402
import pygame  # noqa: E402

from game.scheduler import STEP, Scheduler  # noqa: E402
from game.wiring.model import Wiring  # noqa: E402
from game.wiring.things import THINGS  # noqa: E402
from tests.benchmarks.frames import display, frame_times, opened, report  # noqa: E402

CLOCK = time.thread_time if "--cpu" in sys.argv else time.perf_counter
BUDGETS = {(1920, 1080): 8, (3840, 2160): 16.7}
SEEDS = range(1000, 1200)


def mouse(window, kind, name, dx=0, dy=0):
    stage = window.app.stage
    pos = stage.paint.point(stage.find(name).box.moved(dx, dy).centre)
    pygame.event.post(pygame.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))


def training(window, frame):
    model = window.app.room.model
    if not model.running:
        model.new_weights()
        model.start()


def training_in_hidden_space(window, frame):
    window.app.room.attention.hidden_space = True
    training(window, frame)


def dragging_a_weight(window, frame):
    kind = pygame.MOUSEMOTION if frame else pygame.MOUSEBUTTONDOWN
    mouse(window, kind, "x1.h2", dy=150 * np.sin(frame / 30))


def pointing_at_the_plane(window, frame):
    mouse(window, pygame.MOUSEMOTION, "plane", 70 * np.cos(frame / 20), 70 * np.sin(frame / 20))


def frames(size, budget):
    for scene in (training, training_in_hidden_space, dragging_a_weight, pointing_at_the_plane):
        with opened("wiring", "hidden_succeed", size) as window:
            scene(window, 0)
            window.frame(0)
            times = frame_times(window, 400, lambda frame, w=window, s=scene: s(w, frame + 1), CLOCK)
        report(f"{size[0]}×{size[1]} {scene.__name__.replace('_', ' ')}", times, budget)


def taps(size):
    names = [*["hidden.add"] * 4, "connect_all", "view.True", *(f"try.{thing}" for thing in THINGS), "x1.h1"]
    with opened("home", size=size) as window:
        times = {}
        for name in ["enter.wiring", *names]:
            mouse(window, pygame.MOUSEBUTTONDOWN, name)
            mouse(window, pygame.MOUSEBUTTONUP, name)
            times[name] = max(times.get(name, 0), *frame_times(window, 2, clock=CLOCK))
    for name in sorted(times, key=times.get)[-2:]:
        label = f"{size[0]}×{size[1]} slow tap: {name}"
        print(f"{label:<52} {times[name]:5.1f} ms = {times[name] / 100:.2f} of 100 ms")


def things():
    for name in ("learn_or", "one_fails", "hidden_succeed", "stuck"):
        seconds = []
        for seed in SEEDS:
            model, elapsed = Wiring(seed), 0
            THINGS[name].set_up(model)
            model.start()
            while model.running and elapsed < (10 if name == "stuck" else 5):
                Scheduler().advance([model.job], STEP, 0, patient=True)
                elapsed += STEP
            seconds += [elapsed] * THINGS[name].happened(model)
        print(
            f"{name:<16} {len(seconds)} of {len(SEEDS)} starts, median {np.median(seconds):.1f} s on screen"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, display():
        os.environ["NEURON_PARK_DATA"] = folder
        for size, budget in BUDGETS.items():
            frames(size, budget)
            taps(size)
    things()
