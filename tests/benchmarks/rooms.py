"""Frames in every room and view, and the slowest tap, in the real window. Arguments: some rooms only."""

import subprocess
import sys
import time

import numpy as np
import pygame

from game.common.model.plane.experiments import shipped_experiments
from game.rooms.guide.model.pages import shipped_pages
from game.rooms.lab.view.room import TABS
from game.shell.rooms import ROOMS, load_rooms
from game.ui.controls import Button, RunButton
from tests.benchmarks.frames import display, frame_times, opened, report

BUDGETS = {(1920, 1080): 8, (3840, 2160): 16.7}
FRAMES, SETTLING = 300, 20


def mouse(window, kind, name, dx=0, dy=0):
    stage = window.app.stage
    pos = stage.paint.point(stage.find(name).box.moved(dx, dy).centre)
    pygame.event.post(pygame.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))


def tap(window, name):
    """The milliseconds of the slowest of the frames that answer it."""
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        mouse(window, kind, name)
    pygame.event.post(pygame.Event(pygame.WINDOWLEAVE))
    return frame_times(window, 3).max()


def running(window, frame):
    """Whatever has finished is started again."""
    stage = window.app.stage
    if isinstance(train := stage.find("train"), RunButton) and not train.running():
        if frame and (again := stage.find("new_weights") or stage.find("restart")):
            again.action()
        window.app.room.start()


def pointing(name):
    def circle(window, frame):
        running(window, frame)
        mouse(window, pygame.MOUSEMOTION, name, 70 * np.cos(frame / 20), 70 * np.sin(frame / 20))

    return circle


def dragging_a_weight(window, frame):
    mouse(
        window, pygame.MOUSEMOTION if frame else pygame.MOUSEBUTTONDOWN, "x1.h2", dy=150 * np.sin(frame / 30)
    )


def inspecting(window, frame):
    if not frame:
        window.app.room.free.dashboard.network.pin(window.app.stage.find("graph").layout.pick((843, 250)))
    running(window, frame)


def learning_a_lesson(window, frame):
    attempt = window.app.room.page.player.attempt
    if attempt.reveal.moving or attempt.done or getattr(attempt, "running", False):
        return
    if attempt.question:
        attempt.answer(str(attempt.working.answer(attempt.question)))
    else:
        attempt.go_on()


def scenes():
    """The room, what it opens, the buttons to tap first, and what happens before each frame."""
    yield "home", None, (), running
    for pattern, act in (
        ("spiral", running),
        ("target", running),
        ("spiral", pointing("canvas")),
        ("spiral", inspecting),
    ):
        yield "playground", pattern, (), act
    yield from (("playground", name, (), running) for name in ("deep-board", *shipped_experiments().levels))
    for method in ("evolution", "reward", "imitation"):
        yield from (("dino", method, taps, running) for taps in ((), ("view.map",)))
    for taps, act in (
        ((), running),
        (("view.True",), running),
        ((), dragging_a_weight),
        ((), pointing("plane")),
    ):
        yield "wiring", "hidden_succeed", taps, act
    yield from (("lessons", key, (), learning_a_lesson) for key in ("3.1", "5.3", "5.5", "6.5"))
    yield from (
        ("lab", preset, (f"tab.{tab}",), running) for preset in ("spiral", "penguins") for tab in TABS
    )
    yield from (("guide", page, (), running) for page in shipped_pages().levels)


def frames(rooms):
    for size, budget in BUDGETS.items():
        results = {}
        for room, preset, taps, act in scenes():
            if room in rooms:
                with opened(room, preset, size) as window:
                    for name in taps:
                        tap(window, name)
                    times = frame_times(window, SETTLING + FRAMES, lambda frame, w=window, a=act: a(w, frame))
                name = " ".join([preset or "", *taps, "" if act is running else act.__name__])
                results.setdefault(room, []).append(
                    (np.percentile(times[SETTLING:], 99), name, times[SETTLING:])
                )
        for room, found in results.items():
            found.sort(key=lambda result: -result[0])
            for high, name, times in found:
                if high > budget or name == found[0][1]:
                    report(f"{size[1]}p {room}, of {len(found)} scenes: {name}", times, budget)


def taps(width, height, *rooms):
    """Every button in sight in each room, every Lab preset and every language, each for the first time."""
    times = {}
    with display(), opened("home", size=(int(width), int(height))) as window:
        load_rooms()
        app = window.app
        for room in rooms:
            if not app.stage.find(f"room.{room}"):
                tap(window, "room.learn")
            door = f"room.{room}" if app.stage.find(f"room.{room}") else f"enter.{room}"
            times[door] = tap(window, door)
            for name in [
                widget.name
                for widget in app.stage.widgets
                if isinstance(widget, Button) and widget.box.y > 60
            ]:
                if app.stage.find(name) and app.current == room and not name.startswith("enter."):
                    times[f"{room} {name}"] = tap(window, name)
                app.show_dialog(None)
                app.go(room)
                window.frame(0)
            for number in range(15 if room == "lab" else 0):
                for name in ("step.data", "presets", *["page.on"] * (number // 7)):
                    tap(window, name)
                times[f"lab preset {number + 1}"] = tap(window, f"entry.{number}")
        times["preferences"] = tap(window, "preferences")
        for name in (*(f"language.{code}" for code in app.languages), "theme"):
            time.sleep(0.5)
            times[name] = tap(window, name)
    for rank, name in enumerate(sorted(times, key=times.get, reverse=True)):
        if rank < 2 or times[name] > 100:
            label = f"{height}p tap, of {len(times)}: {name}"
            print(f"{label:<52} {times[name]:5.0f} ms = {times[name] / 100:4.2f} of 100 ms", flush=True)


def main(*rooms):
    rooms = rooms or ("home", *(info.name for info in ROOMS))
    with display():
        frames(rooms)
    sys.stdout.flush()
    for size in BUDGETS:
        # A process of its own, in which nothing has been drawn yet.
        subprocess.run(
            [sys.executable, "-c", f"from {__spec__.name} import taps; taps(*{(*size, *rooms)})"], check=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
