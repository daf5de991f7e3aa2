"""The Play screens: children who cannot read, how soon Paint is sharp, and frames in the real window.

Arguments: some of `hand`, `paint`, `frames`, `sizes`, `busy` and `rest`.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from PIL import Image

from game.common.view.heatmap import to_screen
from game.scheduler import STEP
from game.shell.config import Config
from game.shell.pace import Pace
from game.shell.window import start_unseen
from tests.benchmarks.frames import both_clocks, display, frame_times, opened, report, run_for
from tests.benchmarks.rooms import mouse, tap
from tests.children import decibels_on_screen, follow_the_hand, paint_a_drawing, shows_its_own_dots
from tests.driver import Driver

SEEDS = range(9000, 9020)


def with_one_colour(seed):
    """It has placed a few gold dots anywhere, and pressed Train."""
    park, rng = Driver(inside=False, seed=seed, remembers=False), np.random.default_rng(seed)
    park.touch("enter.playground")
    for place in rng.uniform(-0.85, 0.85, (rng.integers(1, 9), 2)).tolist():
        park.touch(to_screen(park.widget("canvas").box, place))
    park.touch("train")
    return park


def hand():
    start_unseen()
    starts = {
        "from the home screen": lambda seed: Driver(inside=False, seed=seed, remembers=False),
        "from one colour": with_one_colour,
    }
    for name, start in starts.items():
        parks = map(start, SEEDS)
        seconds = [follow_the_hand(park, lambda p=park: shows_its_own_dots(p), 120) for park in parks]
        print(f"{name}: {sum(s < 30 for s in seconds)} of 20 within 30 s, slowest {max(seconds):.1f} s")


def paint():
    """By the wall clock, so that a slow machine scores worse."""
    rows = []
    with display():
        for seed in SEEDS[:10]:
            config = Config(reduced_motion=True)
            with opened("playground", "paint", seed=seed, inside=False, config=config) as window:
                park = Driver.of(window.app)
                paint_a_drawing(park, seed)
                park.touch("train")
                rows.append([])
                for seconds in (1, 1, 3):
                    run_for(window, seconds)
                    park.touch((2, 400))
                    park.wait(0.02)
                    rows[-1].append(decibels_on_screen(park))
                rows[-1].append(park.room.paint.model.copier.decibels)
    names = ("on screen at 1 s", "at 2 s", "at 5 s", "at 5 s, against the 128 pixels that it learns")
    for name, column in zip(names, np.transpose(rows), strict=True):
        print(f"{name}: {column.min():.1f} to {column.max():.1f} dB, median {np.median(column):.1f}")


def scribbling(name):
    def move(window, frame):
        kind = pygame.MOUSEMOTION if frame else pygame.MOUSEBUTTONDOWN
        mouse(window, kind, name, 190 * np.cos(frame / 31), 190 * np.sin(frame / 23))

    return move


def watching(window, frame):
    pass


# What the Playground opens, and what happens before each frame.
SCENES = {
    "a face learning": ("face", watching),
    "spraying while it learns": ("heart", scribbling("canvas")),
    "Paint learning": ("cat", watching),
    "painting while it learns": ("house", scribbling("easel")),
}


def scenes(size):
    """Each scene's name, window and act, after a third of a second of training."""
    for name, (preset, act) in SCENES.items():
        with opened("playground", preset, size, inside=False) as window:
            tap(window, "train")
            frame_times(window, 20, partial(act, window))
            yield name, window, lambda frame, w=window, a=act: a(w, frame + 20)


def frames():
    with display():
        for size, budget in (((1920, 1080), 6), ((1080, 1920), 6), ((3840, 2160), 16.7)):
            for name, window, act in scenes(size):
                report(f"{size[0]}x{size[1]} {name}", frame_times(window, 400, act, both_clocks), budget)


def sizes():
    """The usual size, and ten times that."""
    with display((1920, 1080)), TemporaryDirectory() as folder:
        for count in (250, 2500):
            with opened("playground", "face", inside=False) as window:
                model = window.app.room.free.model
                model.resample(replace(model.sampling, count=count))
                tap(window, "train")
                report(f"a face of {count} dots learning", frame_times(window, 400, clock=both_clocks), 6)
        for size in ((1280, 960), (4032, 3024)):
            Image.effect_noise((320, 240), 60).convert("RGB").resize(size).save(
                photo := f"{folder}/photo.jpg"
            )
            with opened("playground", "paint", inside=False) as window:
                pygame.event.post(pygame.Event(pygame.DROPFILE, file=photo))
                print(
                    f"a photo of {size[0]}x{size[1]} dropped on Paint: {frame_times(window, 3).max():.0f} ms"
                )


@contextmanager
def sharing_a_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy_loop:
        try:
            yield
        finally:
            busy_loop.kill()
            os.sched_setaffinity(0, cores)


def share_on_time(window, act, frames=400):
    """A frame is on time if it is on the screen before the next is due."""
    pace, on_time = Pace(), 0
    for frame in range(frames):
        seconds = pace.wait()
        act(frame)
        window.frame(seconds)
        on_time += time.perf_counter() < pace.due + STEP
    return on_time / frames


def busy():
    size = 1366, 768
    with display(size), sharing_a_core():
        for name, window, act in scenes(size):
            print(f"beside a busy loop, {name}: {share_on_time(window, act):.1%} of frames on time")
        with opened("dino", "evolution", size, inside=False) as window:
            window.app.room.start()
            print(f"beside a busy loop, the dino: {share_on_time(window, lambda frame: None):.1%} on time")


def rest():
    """Over one round of the hand's tapping, after its eager first ones."""
    with display((1920, 1080)):
        for preset, inside, trains in (("heart", False, True), ("cat", False, True), ("spiral", True, False)):
            with opened("playground", preset, inside=inside) as window:
                if trains:
                    tap(window, "train")
                Driver.of(window.app).wait(60)
                state = "learned" if trains else "paused, with full controls"
                print(f"{preset}, {state}: {run_for(window, 18):.1%} of a core")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (hand, paint, frames, sizes, busy, rest)}
    for name in sys.argv[1:] or parts:
        parts[name]()
