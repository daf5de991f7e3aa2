"""Ends the real program without warning while someone works in it. Is the work there at the next start?

Arguments: the number of rounds, a seed, and any kinds of work to keep to. Each takes about ten seconds.
"""

import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from game.common.view.heatmap import to_screen
from game.rooms.dino.model.saving import DINOS
from game.rooms.doodles.model.saving import DOODLES
from game.rooms.lab.model.saving import EXPERIMENTS
from game.rooms.playground.model.document import PLAYGROUNDS
from game.rooms.playground.model.paint import PAINTINGS
from game.rooms.wiring.model.saving import CIRCUITS
from game.shell.window import start_unseen
from game.storage.folders import data_folder
from game.storage.kept import kept_files
from tests.driver import Driver
from tests.real_window import desktop, eventually

# What to open, and what to tap over and over.
WORK = {
    PLAYGROUNDS.name: (PLAYGROUNDS, ("playground",), "canvas"),
    PAINTINGS.name: (PAINTINGS, ("playground", "paint"), "easel"),
    DINOS.name: (DINOS, ("dino", "evolution"), "train"),
    CIRCUITS.name: (CIRCUITS, ("wiring",), "new_weights"),
    EXPERIMENTS.name: (EXPERIMENTS, ("lab",), "restart"),
    DOODLES.name: (DOODLES, ("doodles",), "pad"),
}
ENDINGS = ("SIGKILL", "SIGKILL", "SIGHUP", "the display")


def work_until_killed(name, ending, rng):
    """Returns when each tap was made, and when it ended."""
    _kind, words, target = WORK[name]
    plan, taps = Driver(*words, remembers=False), []
    box, green = plan.widget(target).box, plan.pixel(plan.widget("train").box.at(0.1, 0.2))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as program:
        (config := Path(folder, "fast.toml")).write_text('controls = "full"\n[preset.dino]\ntempo = 10\n')
        with desktop(Path(folder)) as screen:
            screen.environment["SDL_VIDEODRIVER"] = "x11"
            process = program.enter_context(screen.running(*words, "--config", config, "--size", "1280x720"))
            eventually(lambda: screen.colour_at(green) == plan.app.theme["positive"], 60)
            end = time.time() + rng.uniform(5.5, 9)
            while time.time() < end:
                if not (taps and target == "train"):
                    screen.click(plan.pixel(to_screen(box, rng.uniform(-0.8, 0.8, 2).tolist())))
                    taps.append(time.time())
                time.sleep(0.2)
            assert process.poll() is None, process.stderr.read()
            ended = time.time()
            if ending != "the display":
                process.send_signal(signal.Signals[ending])
                process.wait(30)
        process.wait(30)
    return np.array(taps), ended


def age_of_the_work(name, taps, ended):
    """Dots and strokes can be counted. Other work changed all the time, so its file's age is taken."""
    kind, newest = WORK[name][0], kept_files(name)[0]
    for saved in kept_files(name):
        kind.read(saved.path)
    later = Driver()
    later.tap("files.kept")
    later.tap("entry.0")
    assert (later.app.current, later.notice) == (WORK[name][1][0], ""), later.notice
    if kind in (PLAYGROUNDS, DOODLES):
        model = later.room.free.model
        lost = taps[len(model.dots if kind is PLAYGROUNDS else model.pad.strokes) :]
        return ended - lost[0] if len(lost) else 0
    return max(ended - newest.when.timestamp(), 0)


def main(rounds=100, seed=0, *names):
    start_unseen()
    rng, oldest, counts = np.random.default_rng(int(seed)), Counter(), Counter()
    names = names or list(WORK)
    for number in range(int(rounds)):
        name, ending = names[number % len(names)], str(rng.choice(ENDINGS))
        oldest[name] = max(oldest[name], age_of_the_work(name, *work_until_killed(name, ending, rng)))
        counts[ending] += 1
    print(f"Ended by {dict(counts)}. Every kept file opened.")
    print("The oldest work, in seconds:", {name: round(float(age), 1) for name, age in oldest.items()})
    print("Half-written files left:", len(list(data_folder().rglob("*.part"))))


if __name__ == "__main__":
    main(*sys.argv[1:])
