"""How reliably and how soon the Playground's defaults learn. Give a first seed to try others."""

import sys

import numpy as np
from scipy.ndimage import label as regions

from game.common.model.plane.patterns import shipped_patterns
from game.common.model.plane.settings import DEFAULT_SPEED
from game.common.view.heatmap import grid_places
from game.rooms.playground.model.playground import Playground
from nn import predict
from tests.drawings import DRAWINGS, far_clusters

MOST_EPOCHS = 1000


def set_up(task, seed):
    model = Playground(seed)
    if isinstance(task, str):
        model.choose_pattern(shipped_patterns().find(task))
    else:
        places, labels = task(np.random.default_rng(seed))
        for label in (0, 1):
            model.place(places[labels == label], label)
    return model


def epochs_to_99_percent(model):
    for epoch in range(1, MOST_EPOCHS + 1):
        model.step()
        if model.learner.score().right >= 0.99 * model.learner.score().total:
            return epoch
    return np.inf


def is_plain(model):
    """Two regions and no island, early and late in training."""
    steps = np.linspace(-1, 1, 100)
    for epochs in (60, 540):
        for _ in range(epochs):
            model.step()
        blue = predict(model.learner.network, grid_places(steps, steps)).reshape(100, 100) > 0.5
        if regions(blue)[1] + regions(~blue)[1] != 2:
            return False
    return True


def main(first_seed=5000):
    seeds = range(int(first_seed), int(first_seed) + 100)
    print(f"{'':18}reach 99%   seconds at the default speed: 5%, median, 95%")
    drawn = {f"{name}, drawn": task for name, task in DRAWINGS.items()}
    for name, task in {**{name: name for name in shipped_patterns().levels}, **drawn}.items():
        epochs = np.array([epochs_to_99_percent(set_up(task, seed)) for seed in seeds])
        seconds = np.percentile(epochs, (5, 50, 95), method="nearest") / DEFAULT_SPEED
        print(f"{name:<18}{np.isfinite(epochs).sum():>3} of 100   " + "".join(f"{s:6.1f}" for s in seconds))
    plain = sum(is_plain(set_up(far_clusters, seed)) for seed in seeds)
    print(f"Two far clusters get a plain boundary on {plain} of 100")


if __name__ == "__main__":
    main(*sys.argv[1:])
