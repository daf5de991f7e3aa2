"""Processor time of the lessons' and the teacher's kit's frames, taps and commands, at 1080p."""

import time
from datetime import datetime

from game.common.view.printing import pictures
from game.rooms.lessons.commands.pages import document
from game.rooms.lessons.model.syllabus import Syllabus
from game.shell.classroom import PUPILS, Pupil
from game.storage.folders import data_folder
from game.storage.progress import Progress
from tests.benchmarks.frames import display, frame_times, opened, report
from tests.driver import Driver


def timed(name, work, budget=50):
    start = time.process_time()
    work()
    spent = (time.process_time() - start) * 1000
    print(f"{name:<52} {spent:6.0f} ms = {spent / budget:4.2f} of {budget} ms")


def nudging():
    with opened("lessons", "2.2") as window:
        driver = Driver.of(window.app)
        timed("Open the nudge", lambda: driver.tap("nudge"))
        nudging = driver.room.page.player.attempt

        def drag(frame):
            nudging.move_to(nudging.stops[frame % len(nudging.stops)])

        report("Dragging a nudge", frame_times(window, 300, drag, time.process_time), 6)
        timed("Open the map", lambda: driver.tap("map"))
        report("The map, at rest", frame_times(window, 300, clock=time.process_time), 6)


def camera():
    with opened("playground", "spiral") as window:
        driver = Driver.of(window.app)
        for name in ("chart", "canvas"):
            timed("Open the camera", lambda: driver.tap("files.picture"))
            index = [picture.name for picture in pictures(window.app.in_room)].index(name)
            timed(f"Preview the {name}", lambda index=index: driver.tap(f"picture.{index}"))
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
    timed("The answer key of the whole course", lambda: document(course.catalog.levels, True), 1000)


if __name__ == "__main__":
    with display((1920, 1080)):
        nudging()
        camera()
        classes()
