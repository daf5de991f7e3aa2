"""Frames in every room and view with full controls, and the slowest tap, in the real window."""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import product, zip_longest
from pathlib import Path

import numpy as np
import pygame

from game.common.model.plane.experiments import shipped_experiments
from game.rooms.guide.model.pages import shipped_pages
from game.rooms.lab.view.room import TABS
from game.shell.rooms import ROOMS
from game.ui.controls import Button, RunButton
from tests.benchmarks.frames import display, frame_times, opened

HERE = Path(__file__).parents[2]
TAP_BUDGET = 50


def mouse(window, kind, name, dx=0, dy=0):
    stage = window.app.stage
    pos = stage.paint.point(stage.find(name).box.moved(dx, dy).centre)
    pygame.event.post(pygame.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))


def tap(window, name, clock=time.perf_counter):
    """The milliseconds of the slowest of the frames that answer it."""
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        mouse(window, kind, name)
    pygame.event.post(pygame.Event(pygame.WINDOWLEAVE))
    return frame_times(window, 3, clock=clock).max()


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


class Checkout:
    """A process that times the scenes of one checkout, with that checkout's own code."""

    def __init__(self, folder, stack):
        command = [sys.executable, "-P", Path(__file__).with_name("scene_timer.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        environment = {**os.environ, "PYTHONPATH": str(folder.resolve())}
        self._process = stack.enter_context(subprocess.Popen(command, cwd=folder, env=environment, **pipes))
        self.scenes = json.loads(self._process.stdout.readline())

    def timings(self, room, size, frames):
        """For each of the room's scenes: its name, and the frames' times by the wall and the processor."""
        for number, (its_room, name) in enumerate(self.scenes):
            if its_room == room:
                print(json.dumps([number, size, frames]), file=self._process.stdin, flush=True)
                yield name, np.array(json.loads(self._process.stdout.readline()))


def summary(timings):
    """The 99th percentile of all frames and of the slowest scene, by both clocks, and that scene's name."""
    highs = {name: np.percentile(times, 99, axis=0) for name, times in timings}
    pooled = np.percentile(np.concatenate([times for _name, times in timings]), 99, axis=0)
    return np.array([pooled, np.max(list(highs.values()), axis=0)]), max(
        highs, key=lambda name: highs[name][1]
    )


def frames(rooms, heights, count, beside):
    """Checkouts take turns scene by scene, so that both meet the same load."""
    print("99th percentile in ms, by the wall clock (and in processor time)")
    with ExitStack() as stack:
        checkouts = [Checkout(folder, stack) for folder in filter(None, (HERE, beside))]
        for height, room in product(heights, rooms):
            runs = (checkout.timings(room, (height * 16 // 9, height), count) for checkout in checkouts)
            found = [list(filter(None, timings)) for timings in zip(*zip_longest(*runs), strict=True)]
            if not (found and found[0]):
                continue
            ours, slowest = summary(found[0])
            line = "{:<28} all frames {:5.2f} ({:5.2f})   slowest scene {:5.2f} ({:5.2f})   {}".format
            print(line(f"{height}p {room}, {len(found[0])} scenes", *ours.flat, slowest), flush=True)
            if beside and found[1]:
                theirs, slowest = summary(found[1])
                print(line(f"  {beside}, {len(found[1])} scenes", *theirs.flat, slowest))
                print(line("  ratio", *(ours / theirs).flat, ""), flush=True)


def taps(height, rooms, by_processor):
    """Every button in sight in each room, every Lab preset and every language, each for the first time."""
    times, clock = {}, time.thread_time if by_processor else time.perf_counter
    with display(), opened("home", size=(height * 16 // 9, height)) as window:
        app = window.app
        for room in rooms:
            if not app.stage.find(f"room.{room}"):
                tap(window, "room.learn")
            door = f"room.{room}" if app.stage.find(f"room.{room}") else f"enter.{room}"
            times[door] = tap(window, door, clock)
            for name in [
                widget.name
                for widget in app.stage.widgets
                if isinstance(widget, Button) and widget.box.y > 60
            ]:
                if app.stage.find(name) and app.current == room and not name.startswith("enter."):
                    times[f"{room} {name}"] = tap(window, name, clock)
                app.show_dialog(None)
                app.go(room)
                window.frame(0)
            for number in range(15 if room == "lab" else 0):
                for name in ("step.data", "presets", *["page.on"] * (number // 7)):
                    tap(window, name)
                times[f"lab preset {number + 1}"] = tap(window, f"entry.{number}", clock)
        times["preferences"] = tap(window, "preferences", clock)
        for name in (*(f"language.{code}" for code in app.languages), "theme"):
            time.sleep(0.5)
            times[name] = tap(window, name, clock)
    for rank, name in enumerate(sorted(times, key=times.get, reverse=True)):
        if rank < 2 or times[name] > TAP_BUDGET or name.startswith("language."):
            label = f"{height}p tap, of {len(times)}: {name}"
            print(
                f"{label:<52} {times[name]:5.0f} ms = {times[name] / TAP_BUDGET:4.2f} of {TAP_BUDGET} ms",
                flush=True,
            )


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", nargs="*", default=["home", *(info.name for info in ROOMS)])
    parser.add_argument("--beside", type=Path, help="another checkout, whose frames are timed too")
    parser.add_argument("--frames", type=int, default=300, help="in each scene; 0 leaves the frames out")
    parser.add_argument("--heights", type=int, nargs="+", default=[1080, 2160])
    parser.add_argument("--taps", choices=["wall", "processor", "none"], default="wall", help="their clock")
    options = parser.parse_args(arguments)
    if options.frames:
        frames(options.rooms, options.heights, options.frames, options.beside)
    for height in options.heights if options.taps != "none" else ():
        # A process of its own, in which nothing has been drawn yet.
        call = f"taps{height, options.rooms, options.taps == 'processor'}"
        subprocess.run([sys.executable, "-c", f"from {__spec__.name} import taps; {call}"], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
