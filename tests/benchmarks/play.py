"""The Play screens: children who cannot read, how soon Paint is sharp, and frames in the real window.

Arguments: some of `hand`, `paint` and `frames`.
"""

import sys
import time

import numpy as np
import pygame

from game.common.view.heatmap import to_screen
from game.scheduler import STEPS_PER_SECOND
from game.shell.config import Config
from game.shell.window import start_unseen
from tests.benchmarks.frames import display, frame_times, opened, report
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


def run_for(window, seconds):
    clock, start = pygame.Clock(), time.perf_counter()
    while time.perf_counter() < start + seconds:
        window.frame(clock.tick(STEPS_PER_SECOND) / 1000)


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


def frames():
    scenes = {
        "a face learning": ("face", lambda window, frame: None),
        "spraying while it learns": ("heart", scribbling("canvas")),
        "Paint learning": ("cat", lambda window, frame: None),
        "painting while it learns": ("house", scribbling("easel")),
    }
    with display():
        for size, budget in (((1920, 1080), 8), ((1080, 1920), 8), ((3840, 2160), 16.7)):
            for name, (preset, act) in scenes.items():
                with opened("playground", preset, size, inside=False) as window:
                    tap(window, "train")
                    times = frame_times(window, 420, lambda frame, w=window, a=act: a(w, frame))
                report(f"{size[0]}x{size[1]} {name}", times[20:], budget)
        for preset in ("heart", "cat"):
            with opened("playground", preset, inside=False) as window:
                tap(window, "train")
                frame_times(window, 1200)
                used = time.process_time()
                run_for(window, 10)
                print(f"{preset}, learned and untouched: {(time.process_time() - used) / 10:.1%} of a core")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("hand", "paint", "frames"):
        {"hand": hand, "paint": paint, "frames": frames}[part]()
