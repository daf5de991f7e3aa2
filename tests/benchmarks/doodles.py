"""Doodles: how well it learns, how fast beside its peers, and its frames in the real window.

Arguments: some of `few=QUICKDRAW.tgz`, `digits`, `challenges`, `speed`, `folders`, `frames` and `taps`.
"""

import csv
import io
import os
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from game import cli
from game.common.model.paths import evenly
from game.common.model.work import finish, result_of
from game.rooms.doodles.commands.pretrain import HELD_OUT, read_quickdraw
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.drawing import Doodle, ink_of, rows_of
from game.rooms.doodles.model.evaluation import answers_for
from game.rooms.doodles.model.guess import Guesser
from game.rooms.doodles.model.saving import DOODLES
from game.rooms.doodles.model.sets import shipped_sets
from game.rooms.doodles.model.shelves import sketches
from nn import Convolution, Dense, Network, Pooling, Shape, Trainer
from tests.benchmarks.frames import both_clocks, display, frame_times, opened, report, run_for
from tests.benchmarks.peers import best_time, node_modules
from tests.benchmarks.rooms import mouse, tap
from tests.doodlers import picture_of, rays, strokes_of

SEEDS = range(7000, 7020)


def command(*arguments):
    with redirect_stdout(out := io.StringIO()), redirect_stderr(err := io.StringIO()):
        assert cli.main(list(map(str, arguments))) == 0, err.getvalue()
    return out.getvalue(), err.getvalue()


def few(package, draws=100):
    """Through picture files, `train` and `predict`."""
    from sklearn.neural_network import MLPClassifier

    categories, rng, rows = read_quickdraw(Path(package)), np.random.default_rng(SEEDS[0]), []
    for _draw in range(draws):
        (*names, stranger), order = rng.choice(HELD_OUT, 4, replace=False), rng.permutation(100)
        names = np.array(names)
        with tempfile.TemporaryDirectory() as folder:
            parts = ("shown", names, order[:5]), ("new", names, order[5:]), ("other", [stranger], order[:20])
            for part, kinds, chosen in parts:
                for name in kinds:
                    (place := Path(folder, part, name)).mkdir(parents=True)
                    for k in chosen:
                        Image.fromarray((255 - 255 * categories[name][k]).astype(np.uint8)).save(
                            place / f"{k}.png"
                        )
            command("train", f"{folder}/shown", "--seed", 1, "--save", f"{folder}/m.json")
            out, err = command("predict", f"{folder}/m.json", f"{folder}/new")
            strange = command("predict", f"{folder}/m.json", f"{folder}/other")[1]
        answers = list(csv.DictReader(io.StringIO(out)))
        pixels = np.array([categories[name][order] for name in names]).reshape(3, 100, -1)
        peer = MLPClassifier(max_iter=500, random_state=0).fit(pixels[:, :5].reshape(15, -1), names.repeat(5))
        rows.append(
            [
                np.mean([row["file"].startswith(row["predicted"] + "/") for row in answers]),
                np.mean([float(row["confidence"]) for row in answers]),
                len(err.splitlines()) / len(answers),
                len(strange.splitlines()) / 20,
                peer.score(pixels[:, 5:].reshape(285, -1), names.repeat(95)),
            ]
        )
    ours, confidence, unfamiliar, noticed, theirs = np.mean(rows, axis=0)
    print(f"five drawings each: {ours:.3f} right (worst draw {min(rows)[0]:.3f}), scikit-learn {theirs:.3f}")
    print(
        f"confidence {confidence:.3f}; unfamiliar: {unfamiliar:.3f} of known kinds, {noticed:.3f} of others"
    )


def trained(kinds, eyes, seed):
    classifier = Classifier(eyes, kinds, (seed, 0))
    finish(classifier.work)
    return classifier


def accuracy(classifier):
    return result_of(answers_for(classifier, [kind.tests for kind in classifier.kinds])).accuracy


def digits(runs=10):
    """By the wall clock, in the real window."""
    with display((1920, 1080)):
        for seed in SEEDS[: int(runs)]:
            with opened("doodles", "digits", seed=seed, inside=False) as window:
                model, start = window.app.room.model, time.perf_counter()
                tap(window, "train")
                window.wait()
                while model.final_accuracy is None:
                    window.frame(window.wait())
                seconds = time.perf_counter() - start
                print(f"digits: {model.final_accuracy:.1%} after {seconds:.1f} s", flush=True)


def challenges():
    levels, rows = shipped_sets().levels, []
    for seed in SEEDS:
        rng, (cats, mice) = np.random.default_rng(seed), levels["lucky-line"].made()
        mended = replace(cats, examples=tuple(Doodle(cat.strokes[:-1]) for cat in cats.examples))
        line = [accuracy(trained([each, mice], "practised", seed)) for each in (cats, mended)]
        garden = levels["garden"].made()
        one_each = [replace(kind, examples=(kind.examples[rng.integers(6)],)) for kind in garden]
        guesser = Guesser(trained(levels["fool-it"].made(), "practised", 0))
        tries = [rays(count, rng) for count in (2, 3, 4, 5) for _try in range(4)]
        guesses = [guesser.read(rows_of([Doodle((*sketches()["fish"].strokes, *each))])) for each in tries]
        ink = min(
            (
                ink_of(each)
                for each, guess in zip(tries, guesses, strict=True)
                if guess.is_clear and not guess.best.number
            ),
            default=9,
        )
        rows.append([*line, accuracy(trained(one_each, "practised", seed)), ink])
    names = ("with the line", "mended", "one drawing each", "least ink that fools, of 16 tries")
    for name, column in zip(names, np.transpose(rows), strict=True):
        print(f"{name}: {column.min():.2f} to {column.max():.2f}, median {np.median(column):.2f}")


def _torch_epochs(pictures, labels):
    import torch
    from torch import nn

    torch.set_num_threads(1)
    for layout in (torch.channels_last, torch.contiguous_format):
        stages = [(nn.Conv2d(*pair, 5), nn.MaxPool2d(2), nn.ReLU()) for pair in ((1, 8), (8, 16))]
        model = nn.Sequential(*stages[0], *stages[1], nn.Flatten(), nn.Linear(256, 10)).to(
            memory_format=layout
        )
        inputs = torch.tensor(pictures).reshape(-1, 1, 28, 28).contiguous(memory_format=layout)

        def epoch(model, optimizer, inputs, targets):
            for batch in torch.randperm(len(inputs)).split(32):
                optimizer.zero_grad()
                nn.functional.cross_entropy(model(inputs[batch]), targets[batch]).backward()
                optimizer.step()

        yield partial(
            epoch, model, torch.optim.Adam(model.parameters(), fused=True), inputs, torch.tensor(labels)
        )


def speed():
    """28 × 28 → 5 × 5 × 8 → pool → 5 × 5 × 16 → pool → 10, with Adam at batch 32."""
    rng = np.random.default_rng(0)
    pictures, labels = rng.random((1600, 784), np.float32), rng.integers(10, size=1600)
    first = Convolution(Shape(28, 28), 8, 5)
    second = Convolution((pooled := Pooling(first.after, "relu")).after, 16, 5)
    network = Network.of([first, pooled, second, Pooling(second.after, "relu"), Dense(256, 10, "softmax")])
    trainer = Trainer(network.randomize(rng), pictures, np.eye(10)[labels], rng, rate=0.001, batch=32)
    environment = {**os.environ, "NODE_PATH": str(Path(node_modules().name) / "node_modules")}
    script, theirs = Path(__file__).with_name("convnet_pictures.js"), list(_torch_epochs(pictures, labels))
    for _run in range(3):
        ours, torch = len(labels) / best_time(trainer.run_epoch), len(labels) / min(map(best_time, theirs))
        convnet = float(subprocess.check_output(["node", script], env=environment))
        print(f"{ours:,.0f} samples a second: {ours / torch:.2f}× PyTorch, {ours / convnet:.1f}× ConvNetJS")


def dropped(folder):
    with display((1920, 1080)), opened("doodles", inside=False) as window:
        model, start, times = window.app.room.model, time.perf_counter(), []
        pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(folder)))
        while not model.is_resting:
            if model.classifier.can_learn and not model.running:
                tap(window, "train")
            times.extend(frame_times(window, 1, lambda frame: window.wait(), both_clocks))
        report(
            f"  dropped on the window and learned in {time.perf_counter() - start:.1f} s", np.array(times), 6
        )


def folders():
    for count, side in ((5, 400), (50, 400), (500, 400), (5, 4000)):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("cat", "house", "fish"):
                Path(folder, "kinds", name).mkdir(parents=True)
                for seed in range(count):
                    picture_of(strokes_of(name, seed), (side, side), side // 80).save(
                        f"{folder}/kinds/{name}/{seed}.jpg"
                    )
            for arguments in (("train", "kinds", "--save", "m.json"), ("predict", "m.json", "kinds")):
                start, here = time.perf_counter(), {**os.environ, "PYTHONPATH": str(Path.cwd())}
                subprocess.run(
                    [sys.executable, "-m", "game", *arguments],
                    cwd=folder,
                    env=here,
                    check=True,
                    capture_output=True,
                )
                print(f"{arguments[0]}, {3 * count} × {side} px: {time.perf_counter() - start:.2f} s")
            dropped(Path(folder, "kinds"))


def drawing_three_things():
    moves = []
    for stroke in (evenly(each, 0.012) for name in ("cat", "house", "sun") for each in strokes_of(name, 0)):
        kinds = pygame.MOUSEBUTTONDOWN, *[pygame.MOUSEMOTION] * (len(stroke) - 2), pygame.MOUSEBUTTONUP
        moves += zip(kinds, stroke - 0.5, strict=True)
    return lambda window, frame: mouse(
        window, moves[frame][0], "pad", *moves[frame][1] * window.app.box_of("pad").w
    )


def frames():
    scenes = [("cat-house-fish", None), ("digits", None), ("lucky-line", None)]
    scenes += [
        (name, tab) for name in ("sky", "digits") for tab in ("filters", "sum", "pooling", "clues", "map")
    ]
    with display((1920, 1080)):
        for name, tab in scenes:
            with opened("doodles", name, inside=bool(tab)) as window:
                for button in filter(None, (tab and f"tab.{tab}", "train")):
                    tap(window, button)
                draw = drawing_three_things()

                # Frames come at their real pace, since part of the training is done between them.
                def before_each(frame, window=window, draw=draw):
                    window.wait()
                    draw(window, frame)

                times = frame_times(window, 400, before_each, both_clocks)
                report(f"{name}, {tab or 'Play'}, drawing while it learns", times, 6)


def taps():
    """Each ready-made set and challenge, and the list of 30 saves, in processor time."""
    with display((1920, 1080)), opened("doodles", inside=False) as window:
        times = {}
        for name, level in shipped_sets().levels.items():
            for button in ("challenges" if level.challenge else "ready", f"set.{name}"):
                times[button] = max(tap(window, button, time.thread_time), times.get(button, 0))
                window.app.stage.note_tap((-100, -100))
            window.app.room.open("sky")
            window.frame(0)
        window.app.room.open("garden")
        window.app.room.start()
        run_for(window, 3)
        for number in range(30):
            DOODLES.write(DOODLES.path_for(str(number), None), window.app.room.model.capture()())
        window.app.toggle_depth()
        window.frame(0)
        times["files.open"] = tap(window, "files.open", time.thread_time)
        print(", ".join(f"{name} {spent:.0f} ms" for name, spent in times.items()))
        window.app.show_dialog(None)
        window.app.toggle_depth()
        window.app.room.open("sky")
        window.app.room.start()
        run_for(window, 25)
        print(f"at rest: {run_for(window, 20):.1%} of a core")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (few, digits, challenges, speed, folders, frames, taps)}
    for name, *values in (argument.split("=") for argument in sys.argv[1:]):
        parts[name](*values)
