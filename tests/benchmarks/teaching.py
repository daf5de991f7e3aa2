"""Processor time of frames, taps and commands in the lessons, the chatbot page and the teacher's kit, at
1080p. Classes, worksheets and lists of words are timed at their usual size and at ten times that."""

import shutil
import time
from datetime import datetime
from functools import partial
from string import ascii_lowercase

import numpy as np

from game.common.view.printing import pictures
from game.resources import LEVELS
from game.rooms.guide.model.words import LONGEST_WORD
from game.rooms.lessons.model.syllabus import Syllabus
from game.shell.classroom import PUPILS, Pupil
from game.storage.folders import data_folder
from game.storage.progress import Progress
from tests.benchmarks.doodles import command
from tests.benchmarks.frames import display, frame_times, opened, report, run_for
from tests.driver import Driver


def timed(name, work, budget=50):
    start = time.thread_time()
    work()
    spent = (time.thread_time() - start) * 1000
    print(f"{name:<52} {spent:6.0f} ms = {spent / budget:4.2f} of {budget} ms")


def nudging():
    with opened("lessons", "2.2") as window:
        driver = Driver.of(window.app)
        timed("Open the nudge", lambda: driver.tap("nudge"))
        nudging = driver.room.page.player.attempt

        def drag(frame):
            nudging.move_to(nudging.stops[frame % len(nudging.stops)])

        report("Dragging a nudge", frame_times(window, 300, drag, time.thread_time), 6)
        timed("Open the map", lambda: driver.tap("map"))
        report("The map, at rest", frame_times(window, 300, clock=time.thread_time), 6)


def camera():
    with opened("playground", "spiral") as window:
        driver = Driver.of(window.app)
        for name in ("chart", "canvas"):
            timed("Open the camera", lambda: driver.tap("files.picture"))
            index = [picture.name for picture in pictures(window.app.in_room)].index(name)
            timed(f"Preview the {name}", lambda index=index: driver.tap(f"picture.{index}"))
            times = frame_times(window, 60, lambda frame: window.wait(), time.thread_time)
            print(f"{f'The slowest frame while the {name} is made':<52} {times.max():6.0f} ms")
            driver.tap("dialog.ok")
            timed(f"Save the {name} for print", lambda: driver.tap("dialog.ok"))


def classes():
    course = Syllabus(Progress("lessons", on_disk=False))
    with opened("lessons") as window:
        for count in (30, 300):
            folder = data_folder() / str(count)
            for name in map(str, range(count)):
                pupil = Pupil(name, datetime.now(), {"lessons": dict.fromkeys(course.keys, 3)})
                PUPILS.write(PUPILS.path_for(name, folder), pupil)
            timed(f"Show a class of {count}", lambda folder=folder: Driver.of(window.app).drop(folder))
            timed(f"`class --csv` for {count}", partial(command, "class", folder, "--csv"), 1000)


def worksheets():
    """Each is a copy of the largest lesson in a file of its own."""
    timed("`worksheets`, the whole course", partial(command, "worksheets", "--to", data_folder()), 1000)
    for count in (40, 400):
        (folder := data_folder() / f"lessons {count}").mkdir()
        files = [shutil.copy(LEVELS / "lessons" / "7.5.toml", folder / f"{k}.toml") for k in range(count)]
        timed(f"`worksheets`, {count} files", partial(command, "worksheets", *files, "--to", folder), 10_000)


def word_lists():
    """Of the longest words that it takes."""
    rng = np.random.default_rng(0)
    with opened("guide", "chatbot") as window:
        driver = Driver.of(window.app)
        for count in (100, 1000):
            words = map("".join, rng.choice(list(ascii_lowercase), (count, LONGEST_WORD)))
            (file := data_folder() / f"{count}.txt").write_text(" ".join(words))
            driver.room.experiment._own.words = ()
            timed(f"Add {count} words", partial(driver.drop, file))
            timed(f"Learn {count} words", partial(driver.tap, "dialog.ok"))
            report(f"Learning {count} words", frame_times(window, 400, clock=time.thread_time), 6)


def at_rest():
    for room, preset, seconds in (("lessons", "2.3", 3), ("guide", "unfair", 4), ("guide", "chatbot", 12)):
        with opened(room, preset) as window:
            run_for(window, seconds)
            print(f"{f'{room} {preset}, at rest':<52} {run_for(window, 5):6.1%} of a core")


if __name__ == "__main__":
    with display((1920, 1080)):
        for part in (nudging, camera, classes, worksheets, word_lists, at_rest):
            part()
