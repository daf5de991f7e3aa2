"""The Lab's figures. Arguments choose among presets, defaults, gaps, command, scaling and large."""

import io
import json
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np

from game.cli import main
from game.common.model.work import finish
from game.rooms.lab.model.experiment import Experiment, find_experiment, named_preset
from game.rooms.lab.model.presets import shipped_presets
from game.rooms.lab.model.run import Headless
from game.rooms.lab.model.saving import EXPERIMENTS
from game.scheduler import STEP
from game.tables.table import Table, TableColumn
from nn import Trainer
from tests.game.rooms.lab.promises import keeps_promise, trained

OPEN = """
import sys, time
from tests.driver import Driver
driver = Driver("lab")
start = time.perf_counter()
driver.drop(sys.argv[1])
driver.room.model.worker.finish()
assert len(driver.room.model.run.split) == 100_000
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
print(f"open 100,000 x 20 in the Lab: {seconds:.2f} s, {int(peak) // 1024} MB at the peak")
"""


def presets():
    for name, preset in shipped_presets().levels.items():
        kept = sum(keeps_promise(trained(named_preset(name, seed)), preset) for seed in range(20))
        print(f"{name:<10} keeps its promise on {kept} of 20 seeds")


def as_table(inputs, targets):
    columns = [TableColumn.of(f"x{k}", list(map(repr, column.tolist()))) for k, column in enumerate(inputs.T)]
    return Table.of([*columns, TableColumn.of("y", list(map(repr, targets.tolist())), "output")])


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
        for seed in range(15):
            run = trained(Experiment(name, table, seed))
            split, rows = run.split, run.split.trained
            peer = (MLPClassifier if run.pipeline.classifies else MLPRegressor)(
                max_iter=500, random_state=seed
            )
            targets = (split.wanted if run.pipeline.classifies else split.targets)[:, 0]
            theirs.append(
                peer.fit(split.inputs[:rows], targets[:rows]).score(split.inputs[rows:], targets[rows:])
            )
            ours.append(run.test_scores.quality)
        medians = (
            f"{n} seeds: {np.median(ours[:n]):.3f} against {np.median(theirs[:n]):.3f}" for n in (5, 15)
        )
        print(f"{name:<20}", *medians, sep="   ")


def against_imputed(table, seeds):
    """Median test scores on the same rows: the Lab's, and scikit-learn's MLP's after its own imputing."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.neural_network import MLPClassifier, MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    warnings.simplefilter("ignore")
    ours, theirs = [], []
    for seed in range(seeds):
        run = trained(Experiment("", table, seed))
        split, data, rows = run.split, run.split.data, run.split.trained
        has_words = np.array([bool(field.categories) for field in data.inputs])
        words = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore"))
        numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        network = (MLPClassifier if data.classifies else MLPRegressor)(max_iter=500, random_state=seed)
        peer = make_pipeline(make_column_transformer((words, has_words), (numbers, ~has_words)), network)
        given, targets = data.given[split.order], (split.wanted if data.classifies else split.targets)[:, 0]
        theirs.append(peer.fit(given[:rows], targets[:rows]).score(given[rows:], targets[rows:]))
        ours.append(run.test_scores.quality)
    return np.median(ours), np.median(theirs)


def gaps():
    from sklearn import datasets

    tables, rng = {"penguins": find_experiment("penguins", 0).table}, np.random.default_rng(0)
    for name in ("wine", "breast_cancer", "diabetes"):
        inputs, targets = getattr(datasets, f"load_{name}")(return_X_y=True)
        tables[f"{name}, 15% gaps"] = as_table(
            np.where(rng.random(inputs.shape) < 0.15, np.nan, inputs), targets
        )
    for name, table in tables.items():
        print("{:<26}{:.3f} against {:.3f}".format(name, *against_imputed(table, 9)))


@contextmanager
def _as_csv(inputs, labels):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "table.csv").open("w") as file:
        as_table(np.asarray(inputs, float), labels).write_csv(file)
        file.flush()
        yield file.name


def _train_twice(path, arguments, base_arguments, rounds):
    """The result of `train`, and how much more processor time it takes than with `base_arguments`."""
    times = {arguments: [], base_arguments: []}
    for _ in range(rounds):
        for chosen in (base_arguments, arguments):
            with redirect_stdout(io.StringIO()) as printed:
                start = time.process_time()
                assert main(["train", path, "--json", *chosen.split()]) == 0
                times[chosen].append(time.process_time() - start)
    return json.loads(printed.getvalue()), min(times[arguments]) - min(times[base_arguments])


def through_train(inputs, labels, hidden, batch, epochs):
    """Seconds an epoch of `neuron-park train`, on all rows, with tanh, Adam and no penalty."""
    fixed = (
        f"--seed 0 --task classification --test-share 0 --activation tanh --l2 0 --batch {batch or 'full'}"
    )
    fixed += f" --hidden {','.join(map(str, hidden))} --epochs"
    with _as_csv(inputs, labels) as path:
        return _train_twice(path, f"{fixed} {epochs + 1}", f"{fixed} 1", 7)[1] / epochs


def spiral_through_train(inputs, labels, seed, test_share=None):
    """Seconds that `neuron-park train --until-accuracy 0.99` trains for. It is inf if that gives up.

    By default the command holds a quarter of the rows back. With a `test_share` of 0 it learns them all.
    """
    goal = f"--seed {seed} --until-accuracy 0.99" + f" --test-share {test_share}" * (test_share is not None)
    with _as_csv(inputs, labels) as path:
        result, seconds = _train_twice(path, goal, f"{goal} --epochs 1", 7)
    # The run that is subtracted makes one epoch too.
    return seconds * result["epochs"] / (result["epochs"] - 1) if result["train_accuracy"] >= 0.99 else np.inf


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
            *(lambda run, goal=goal: finish(run.training(300, Headless(300, goal))) for goal in (None, 0.99)),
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


def scaling():
    """The whole commands, in processor time, on a table with words, dates, units and gaps."""

    def seconds(*arguments):
        times = []
        for _ in range(3):
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run([sys.executable, "-m", "game", *arguments], capture_output=True, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
        return min(times)

    rng, last = np.random.default_rng(0), None
    for rows in (1000, 10_000, 100_000):
        numbers = rng.normal(size=(rows, 8)).round(3)
        columns = {
            f"x{k}": np.where(rng.random(rows) < 0.02, "", each.astype(str))
            for k, each in enumerate(numbers.T)
        }
        columns["day"] = (
            (np.datetime64("2020-01-01T00") + np.arange(rows)).astype("datetime64[m]").astype(str)
        )
        columns["price"] = np.char.add(rng.integers(1, 900, rows).astype(str), " €")
        columns["town"] = rng.choice(["north", "south", "east", "west"], rows)
        columns["sold"] = np.where(numbers[:, 0] * numbers[:, 1] + numbers[:, 2] > 0, "yes", "no")
        with tempfile.TemporaryDirectory() as folder:
            table, save = Path(folder, "table.csv"), Path(folder, "save.json")
            with table.open("w", encoding="utf-8") as file:
                Table.of([TableColumn.of(name, cells.tolist()) for name, cells in columns.items()]).write_csv(
                    file
                )
            fixed = ["--seed", "1", "--hidden", "32,16", "--batch", "64", "--epochs", "20"]
            now = (
                seconds("train", table, *fixed, "--save", save, "--overwrite"),
                seconds("predict", save, table),
            )
        for name, time_now, time_before in zip(("train", "predict"), now, last or now, strict=True):
            growth = f" = {time_now / time_before:.1f} times as long" if last else ""
            print(f"{name:<8}{rows:>8,} rows x 12: {time_now:5.2f} s{growth}", flush=True)
        last = now


def changes(room, folder):
    lab = room.model
    return {
        "editing a cell": lambda: lab.edit(lab.table.with_cells(0, 0, [["1"]])),
        "rescaling": lambda: lab.set(scaling="unit"),
        "saving": lambda: room.files.write(
            lambda: EXPERIMENTS.write(folder / "large.json", lab.snapshot().saved()), list
        ),
        "opening the save": lambda: room.open(str(folder / "large.json")),
    }


def frames_while_busy(window, begin):
    """Milliseconds on the wall clock, which include waiting for the other thread."""
    times, start = [], time.perf_counter()
    begin()
    while not times or window.app.room.model.worker.doing:
        window.frame(STEP)
        times.append(time.perf_counter() - start)
        time.sleep(max(0, STEP - times[-1]))
        start = time.perf_counter()
    return np.array(times) * 1000


def large(clock=time.perf_counter):
    from game.rooms.lab.view.room import TABS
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
                with opened("lab") as window:
                    room, name = window.app.room, Path(source).stem
                    worker = {"opening": partial(room.open, source)}
                    if source != "spiral":
                        worker |= changes(room, Path(folder))
                    for task, begin in worker.items():
                        show(f"{name}, {task}", frames_while_busy(window, begin))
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
    parts = {part.__name__: part for part in (presets, defaults, gaps, command, scaling, large)}
    for name in sys.argv[1:] or parts:
        parts[name]()
