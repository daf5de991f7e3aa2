"""Timing frames of the real window, on a virtual display."""

import os
import time
from contextlib import contextmanager
from functools import cache

import numpy as np
import pygame

from game.scheduler import STEP
from game.shell.app import App
from game.shell.config import Config
from game.shell.window import Window, load_ahead
from tests.virtual_display import virtual_display

# As a window does in its first second.
_load_once = cache(load_ahead)


@contextmanager
def display(size=(3840, 2160)):
    with virtual_display(*size) as environment:
        os.environ["DISPLAY"] = environment["DISPLAY"]
        try:
            yield
        finally:
            pygame.display.quit()


@contextmanager
def opened(room, preset=None, size=(1920, 1080), seed=7, inside=True, config=None):
    """A shown window. Use it inside `display()`."""
    config = config or Config(controls="full" if inside else "simple")
    window = Window(size, False, config, lambda surface: App(surface, seed, config))
    _load_once(window.app.languages)
    window.app.go(room)
    if preset:
        window.app.room.open(preset)
    window.show()
    for _ in range(5):
        window.frame(0)
    try:
        yield window
    finally:
        window.destroy()


def frame_times(window, frames=600, before_each=lambda frame: None, clock=time.perf_counter):
    """Milliseconds of work in each frame: events, steps, drawing, and handing the pixels to the display."""
    times = []
    for frame in range(frames):
        before_each(frame)
        start = clock()
        window.frame(STEP)
        times.append((clock() - start) * 1000)
    return np.array(times)


def both_clocks():
    return np.array([time.perf_counter(), time.thread_time()])


def report(name, times, budget):
    """Where the `times` are by `both_clocks`, processor time follows in brackets."""
    medians, highs = np.percentile(times.reshape(len(times), -1), (50, 99), axis=0)
    line = f"median {medians[0]:5.1f} ms   p99 {highs[0]:5.1f} ms   = {highs[0] / budget:4.2f} of {budget} ms"
    print(f"{name:<52} {line}", f"  ({medians[1]:.1f}, {highs[1]:.1f})" if len(highs) > 1 else "", flush=True)


def run_for(window, seconds):
    """The window's own loop. Returns the share of a core that it took."""
    start, used = time.perf_counter(), time.process_time()
    window.wait()
    while time.perf_counter() < start + seconds:
        window.frame(window.wait())
    return (time.process_time() - used) / seconds
