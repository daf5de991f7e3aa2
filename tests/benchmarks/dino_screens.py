"""The frames, taps and rest of the dino's screens and of the attract loop, for `tests.benchmarks.dino`."""

import os
import tempfile
from contextlib import contextmanager
from functools import partial
from unittest import mock

import numpy as np
import pygame

from game.exhibit.app import ExhibitApp
from game.rooms.dino.model.journey.mission_dino import master_of
from game.rooms.dino.model.saving import SavedDino
from game.rooms.dino.model.settings import DinoSettings
from game.scheduler import FLAT_OUT, STEPS_PER_SECOND
from game.shell.config import Config
from game.shell.window import Window
from tests.benchmarks import frames
from tests.benchmarks.rooms import tap
from tests.driver import Driver

FULL_HD, UPRIGHT, UHD = (1920, 1080), (1080, 1920), (3840, 2160)
# What is opened, and the taps that follow. Games are played by a master of the moon.
SCREENS = [
    *((mission, "train") for mission in ("first-jump", "teacher", "forgetting", "step-size", "easy-steps")),
    *((world, "train") for world in ("desert", "jungle")),
    ("journey", ""),
    ("journey", "my_dino"),
    ("build", "kind.cactus"),
    ("journey", "races scene"),
    ("journey", "races endless"),
]
# The settings, tempo, middle panel and budget of free training under Look inside.
INSIDE = {
    "200 dinos": ({"dinos": 200}, 1, "progress", 6),
    "200 dinos, decision map": ({"dinos": 200}, 1, "map", 6),
    "reward, decision map": ({"method": "reward"}, 1, "map", 6),
    "1,000 dinos": ({"dinos": 1000}, 1, "progress", 16.7),
    "50 dinos at Max": ({}, FLAT_OUT, "progress", 16.7),
}
TOUR = (
    "train journey my_dino colour.blue dialog.close build kind.cactus world world.moon kind.snowball try "
    "train_on_it journey races two_people endless play end_game world world.glacier method.reward train "
    "depth view.map more depth journey mission.selection hint train journey mission.thumbs journey free"
)


@contextmanager
def new_player():
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, NEURON_PARK_DATA=folder):
        yield


@contextmanager
def screen(preset, taps, size=FULL_HD):
    with new_player(), frames.opened("dino", preset, size, inside=False) as window:
        if "races" in taps:
            window.app.room.model.load(SavedDino.of(master_of("moon")))
        for name in taps.split():
            # A player looks for a second before each tap.
            frames.frame_times(window, STEPS_PER_SECOND)
            tap(window, name)
        yield window


def keep_playing(window, _frame):
    model = window.app.room.model
    if model.activity.waiting:
        model.start()


def play_frames(clock):
    for preset, taps in SCREENS:
        with screen(preset, taps) as window:
            times = frames.frame_times(window, 900, partial(keep_playing, window), clock)
            frames.report(f"1920×1080, {preset} {taps}", times, 6)
    with screen("build", "") as window:
        driver = Driver.of(window.app)
        driver.press("kind.cactus")

        def drag(frame):
            pos = driver.pixel((200 + frame % 800, 300))
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pos, touch=False))

        frames.report("1920×1080, dragging an obstacle", frames.frame_times(window, 900, drag, clock), 6)
    with frames.opened("guide", "three-ways", inside=False) as window:
        frames.report("1920×1080, three ways to learn", frames.frame_times(window, 900, clock=clock), 6)


def inside_frames(clock):
    for size, names in ((FULL_HD, INSIDE), (UHD, list(INSIDE)[:3])):
        for name in names:
            settings, tempo, view, budget = INSIDE[name]
            with new_player(), frames.opened("dino", size=size) as window:
                room = window.app.room
                model = room.model
                model.load(SavedDino(DinoSettings(**settings)))
                model.tempo, room.free.progress.view = tempo, view
                frames.frame_times(window, STEPS_PER_SECOND)
                model.start()
                before = model.method.steps
                times = frames.frame_times(window, 900 if tempo == 1 else 300, clock=clock)
                frames.report(f"{size[0]}×{size[1]}, {name}", times, budget if size == FULL_HD else 16.7)
                if tempo == FLAT_OUT:
                    print(f"Max is {(model.method.steps - before) / len(times):.0f}× real time")


@contextmanager
def exhibit(size):
    config = Config()
    with new_player():
        window = Window(size, False, config, lambda surface: ExhibitApp(surface, 7, config))
        window.show()
        window.frame(0)
        try:
            yield window
        finally:
            window.destroy()


def attract_frames(clock):
    """Each show from its first frame to its last."""
    for size in (FULL_HD, UPRIGHT):
        with exhibit(size) as window:
            attract, seen = window.app.attract, []
            while (show := attract.show) not in seen:
                seen.append(show)
                times = []
                while attract.show is show:
                    times.append(frames.frame_times(window, 1, clock=clock))
                name = f"{size[0]}×{size[1]}, attract loop, {show.opens or show.room}"
                frames.report(name, np.concatenate(times), 6)


def taps(clock):
    """A tour of every screen, from the first mission on."""
    for size in (FULL_HD, UHD):
        with new_player(), frames.opened("home", size=size, config=Config()) as window:
            times = []
            for name in ("room.dino", *TOUR.split()):
                frames.frame_times(window, STEPS_PER_SECOND)
                times.append((tap(window, name, clock), name))
            slowest = ", ".join(f"{name} {ms:.0f} ms" for ms, name in sorted(times, reverse=True)[:6])
            print(f"{size[0]}×{size[1]}, the slowest of {len(times)} taps: {slowest}", flush=True)


def rest():
    """Over one round of the hand's tapping, after its eager first ones."""
    for preset, taps in (
        ("journey", ""),
        ("first-jump", ""),
        ("thumbs", "train"),
        ("journey", "races scene"),
    ):
        with screen(preset, taps) as window:
            Driver.of(window.app).wait(60)
            print(f"at rest, {preset} {taps}: {frames.run_for(window, 18):.1%} of a core", flush=True)
