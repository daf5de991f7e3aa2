"""The Lab's figures. Arguments choose among: presets, defaults, command, large. Without any, all run."""

import json
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np

from game.files.table import Column, Table
from game.lab.experiment import Experiment, find_experiment, from_preset
from game.lab.presets import shipped_presets
from game.lab.train_command import train
from nn import Trainer
from tests.game.lab.promises import keeps_promise, trained

OPEN = """
import sys, time
from tests.driver import Driver
driver = Driver("lab")
start = time.perf_counter()
driver.drop(sys.argv[1])
assert len(driver.room.model.run.split) == 100_000
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(f"open 100,000 x 20 in the Lab: {seconds:.2f} s, {int(peak) // 1024} MB at the peak")
"""


def presets():
    for name, preset in shipped_presets().levels.items():
        table = preset.table()
        kept = sum(keeps_promise(trained(from_preset(preset, seed, table)), preset) for seed in range(20))
        print(f"{name:<10} keeps its promise on {kept} of 20 seeds")


def as_table(inputs, targets):
    columns = [Column.of(f"x{k}", list(map(repr, column.tolist()))) for k, column in enumerate(inputs.T)]
    return Table.of([*columns, Column.of("y", list(map(repr, targets.tolist())), "output")])


def defaults():
    from sklearn import datasets
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    warnings.simplefilter("ignore")
    tables = {name: find_experiment(name, 0).table for name in ("iris", "penguins", "digits")}
    for name, data in {
        "wine": datasets.load_wine(return_X_y=True),
        "breast cancer": datasets.load_breast_cancer(return_X_y=True),
        "wide, 200 x 100": datasets.make_classification(200, 100, n_informative=5, random_state=11),
        "imbalanced": datasets.make_classification(600, 12, n_informative=6, weights=[0.9], random_state=11),
        "diabetes (R²)": datasets.load_diabetes(return_X_y=True),
        "60 noisy rows (R²)": datasets.make_regression(60, 5, noise=60, random_state=11),
        "Friedman 1 (R²)": datasets.make_friedman1(300, noise=1, random_state=11),
    }.items():
        tables[name] = as_table(*data)
    for name, table in tables.items():
        ours, theirs = [], []
        for seed in range(5):
            run = trained(Experiment(name, table, seed))
            split, rows = run.split, run.split.trained
            peer = (MLPClassifier if run.brain.classifies else MLPRegressor)(max_iter=500, random_state=seed)
            targets = (split.wanted if run.brain.classifies else split.targets)[:, 0]
            theirs.append(
                peer.fit(split.inputs[:rows], targets[:rows]).score(split.inputs[rows:], targets[rows:])
            )
            ours.append(run.test_marks.quality)
        print(f"{name:<20} defaults {np.median(ours):.3f}   scikit-learn {np.median(theirs):.3f}")


def command():
    def seconds(work, **settings):
        times = []
        for _ in range(7):
            run = find_experiment("spiral", 0).set_up(test_share=0, **settings)
            start = time.thread_time()
            work(run)
            times.append(time.thread_time() - start)
        return min(times)

    def bare(run):
        split, rng = run.split, np.random.default_rng(0)
        trainer = Trainer(
            run.network, split.inputs, split.targets, rng, rate=1e-4, batch=run.settings.batch or None
        )
        for _ in range(300):
            trainer.run_epoch()

    for batch in (32, 0):
        # The steps are too small to reach the goal, so every way makes all 300 epochs.
        ways = (
            bare,
            *(lambda run, goal=goal: train(run, 300, goal, False, lambda: None) for goal in (None, 0.99)),
        )
        nn, plain, until = (seconds(way, batch=batch, rate=1e-4) for way in ways)
        print(f"batch {batch or 'full':<5} train / nn: {plain / nn:.2f}, with a goal: {until / nn:.2f}")
    start = time.perf_counter()
    arguments = [
        sys.executable,
        "-m",
        "game",
        "train",
        "spiral",
        "--until-accuracy",
        "0.99",
        "--seed",
        "1",
        "--json",
    ]
    result = json.loads(subprocess.run(arguments, capture_output=True, check=True).stdout)
    print(
        f"the whole command on spiral to 99% ({result['epochs']} epochs): {time.perf_counter() - start:.2f} s"
    )


def large(clock=time.perf_counter):
    from game.lab.screen import TABS
    from tests.benchmarks.frames import display, frame_times, opened

    def show(name, times):
        median, high, most = np.percentile(times, (50, 99, 100))
        print(f"{name:<34} median {median:5.1f}   p99 {high:5.1f}   slowest {most:5.1f} ms")

    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(100_000, 19))
    labels = (inputs[:, 0] * inputs[:, 1] + inputs[:, 2] > 0) + (inputs[:, 3] > 1) * 1
    with tempfile.TemporaryDirectory() as folder:
        path, header = Path(folder, "large.csv"), ",".join([*(f"x{k}" for k in range(19)), "y"])
        np.savetxt(path, np.column_stack([inputs, labels]), "%.10g", ",", header=header, comments="")
        subprocess.run(["env", "SDL_VIDEODRIVER=dummy", sys.executable, "-c", OPEN, path], check=True)
        with display():
            for source in (str(path), "spiral"):
                with opened("lab", source) as window:
                    room, name = window.app.room, Path(source).stem
                    room.model.learn_one_row()
                    for tab in TABS:
                        room.show_tab(tab)
                        times = frame_times(window, 120, lambda frame, room=room: room.start(), clock)
                        show(f"{name}, training, {tab}", times)
                    room.model.set(epochs=1 if source != "spiral" else 2000)
                    room.model.compare()
                    room.show_tab("loss")
                    show(f"{name}, multi-run", frame_times(window, 200, clock=clock))


if __name__ == "__main__":
    for part in sys.argv[1:] or ("presets", "defaults", "command", "large"):
        {"presets": presets, "defaults": defaults, "command": command, "large": large}[part]()
