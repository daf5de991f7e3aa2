"""Our speed beside scikit-learn, ConvNetJS, PyTorch and JAX, each at its best, on one thread."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from functools import cache
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
from sklearn import config_context
from sklearn.datasets import load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from game.common.model.plane.recipes import DotsRecipe
from game.common.model.plane.settings import Architecture, Tuning
from game.common.view.heatmap import grid_places
from nn import Network, Predictor, Trainer
from nn.prediction import class_targets
from tests.benchmarks.lab import spiral_through_train, through_train

PRECISIONS = (np.float32, np.float64)
SPIRAL_SEEDS = range(900, 909)


def best_time(work, rounds=7):
    times = []
    for _ in range(rounds):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def row(work, ours, peers, command=None):
    """Times are in seconds. `command` is ours again, through `neuron-park train`."""
    print(f"{work}: {ours * 1e3:.3f} ms" + (f", through train {command * 1e3:.3f} ms" if command else ""))
    for name, theirs in sorted(peers.items(), key=lambda peer: peer[1]):
        print(
            f"    {name:<34} {theirs * 1e3:8.3f} ms   we are {theirs / ours:5.2f} times as fast", flush=True
        )


def classifier(hidden, epochs, **options):
    options = {
        "activation": "tanh",
        "alpha": 0,
        "tol": 0,
        "n_iter_no_change": 10**9,
        "random_state": 0,
        **options,
    }
    return MLPClassifier(hidden, max_iter=epochs, **options)


def our_epoch(inputs, labels, hidden, batch, epochs):
    rng, classes = np.random.default_rng(0), labels.max() + 1
    targets = class_targets(labels, classes)

    def train():
        network = Network(
            [inputs.shape[1], *hidden, targets.shape[1]], "tanh", "softmax" if classes > 2 else "sigmoid"
        )
        trainer = Trainer(network.randomize(rng), inputs, targets, rng, batch=batch)
        for _ in range(epochs):
            trainer.run_epoch()

    return best_time(train) / epochs


def their_epoch(inputs, labels, hidden, batch, epochs):
    def fit(precision):
        model = classifier(
            hidden, epochs, batch_size=batch, shuffle=batch < len(inputs), learning_rate_init=0.01
        )
        return best_time(lambda: model.fit(inputs.astype(precision), labels), 4)

    return min(map(fit, PRECISIONS)) / epochs


@cache
def node_modules():
    folder = tempfile.TemporaryDirectory()
    subprocess.run(["npm", "install", "--silent", "--prefix", folder.name, "convnetjs@0.3.0"], check=True)
    return folder


def convnet_epoch(inputs, labels, batch):
    rows = json.dumps({"inputs": inputs.tolist(), "labels": labels.tolist(), "batch": batch})
    environment = {**os.environ, "NODE_PATH": str(Path(node_modules().name) / "node_modules")}
    script = Path(__file__).with_name("convnet.js")
    return float(subprocess.check_output(["node", script], input=rows, env=environment, text=True))


def framework_epochs(python, inputs, labels, hidden, batch, epochs):
    if not python:
        return {}
    targets = class_targets(labels, labels.max() + 1)
    task = [inputs.tolist(), targets.tolist(), [inputs.shape[1], *hidden, targets.shape[1]], batch, epochs]
    command = [python, "-P", Path(__file__).with_name("frameworks.py")]
    return json.loads(subprocess.check_output(command, input=json.dumps(task), text=True))


def our_spiral(dots, seed):
    """From making the network to 99%, checking every fifth epoch as it goes."""

    def solve():
        rng = np.random.default_rng(seed)
        network = Architecture().fresh_network(2, rng)
        trainer, predictor = (
            Trainer(network, dots.places, dots.labels, rng, rate=Tuning().rate),
            Predictor(network),
        )
        while np.count_nonzero(predictor(dots.places).winners() != dots.labels) > len(dots) / 100:
            for _ in range(5):
                trainer.step()

    return best_time(solve, 3)


def their_spiral(dots, seed, hidden, precision, **options):
    """The fewest iterations that reach 99% are found first, so that its time holds no checking at all."""
    inputs = dots.places.astype(precision)

    def fit(iterations):
        return classifier(hidden, iterations, random_state=seed, **options).fit(inputs, dots.labels)

    low, high = 0, 640
    if fit(high).score(inputs, dots.labels) < 0.99:
        return np.inf
    while high - low > 5:
        middle = (low + high) // 2
        low, high = (low, middle) if fit(middle).score(inputs, dots.labels) >= 0.99 else (middle, high)
    return best_time(lambda: fit(high), 3)


def spirals():
    sets = {seed: DotsRecipe("spiral", 200).dots(seed) for seed in SPIRAL_SEEDS}
    solvers = {
        "L-BFGS": {"solver": "lbfgs"},
        "Adam": {"learning_rate_init": 0.03, "shuffle": False, "beta_2": 0.99},
    }
    peers = {}
    for (name, options), hidden, precision in product(
        solvers.items(), [(12, 12), (16, 16), (32, 32)], PRECISIONS
    ):
        times = [their_spiral(dots, seed, hidden, precision, **options) for seed, dots in sets.items()]
        peers[f"sklearn {name} {hidden[0]}-{hidden[1]} {precision.__name__[-2:]}"] = np.median(times)
    ours = np.median([our_spiral(dots, seed) for seed, dots in sets.items()])
    command = np.median(
        [spiral_through_train(dots.places, dots.labels, seed, 0) for seed, dots in sets.items()]
    )
    row(
        "To 99% on two spirals, our defaults",
        ours,
        dict([min(peers.items(), key=lambda peer: peer[1])]),
        command,
    )


def heatmap(dots):
    steps = np.linspace(-1, 1, 200)
    places, model = grid_places(steps, steps), classifier((16, 16), 1)
    predictor = Predictor(Network([2, 16, 16, 1]).randomize(np.random.default_rng(0)))
    peers = []
    for precision in PRECISIONS:
        model.fit(dots.places.astype(precision), dots.labels)
        rows = np.ascontiguousarray(places, precision)
        peers.append(best_time(lambda rows=rows: model.predict_proba(rows), 40))
    row("A 200² heatmap", best_time(lambda: predictor(places), 40), {"sklearn predict_proba": min(peers)})


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    here = sys.executable if find_spec("torch") and find_spec("jax") else None
    parser.add_argument("--frameworks", metavar="PYTHON", default=here, help="one that has PyTorch and JAX")
    parser.add_argument("--epochs-only", action="store_true", help="leave out the spirals and the heatmap")
    options = parser.parse_args(arguments)
    if not options.frameworks:
        print("PyTorch and JAX are left out. They come with --group frameworks.")
    warnings.simplefilter("ignore", ConvergenceWarning)
    dots, (images, digits) = DotsRecipe("spiral", 500).dots(0), load_digits(return_X_y=True)
    tasks = {
        f"An epoch of 2-16-16-1, 500 points, batch {batch}": (
            dots.places,
            dots.labels,
            (16, 16),
            batch,
            epochs,
        )
        for batch, epochs in ((1, 3), (32, 60), (500, 400))
    }
    tasks["An epoch of digits, 64-32-10, batch 32"] = images / 16, digits, (32,), 32, 20
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for work, task in tasks.items():
            peers = {"scikit-learn": their_epoch(*task), **framework_epochs(options.frameworks, *task)}
            if task[1] is dots.labels:
                peers["ConvNetJS"] = convnet_epoch(dots.places, dots.labels, task[3])
            row(work, our_epoch(*task), peers, through_train(*task))
        if not options.epochs_only:
            spirals()
            heatmap(dots)


if __name__ == "__main__":
    main(sys.argv[1:])
