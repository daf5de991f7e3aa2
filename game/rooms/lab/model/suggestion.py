"""Settings for a table that comes without any.

What matters most is how hard to hold the weights back, and that depends on how noisy the table is. Two
quick models estimate the noise on training rows: a straight fit, and each row's nearest neighbours.
"""

import math

import numpy as np

from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.settings import MOST_PARAMETERS, LabSettings
from nn.arrays import Floats

_ROWS_TRIED, _NEIGHBOURS, _WORK = 400, 6000, 150_000_000
_FEWEST_FOR_A_TEST = 12
_FULL_BATCH_UP_TO = 600
_FEW_ROWS, _LITTLE_NOISE = 150, 0.01


def usual_test_share(rows: int) -> float:
    """A handful of rows has none to spare."""
    return LabSettings().test_share if rows >= _FEWEST_FOR_A_TEST else 0.0


def _linear_error(inputs: Floats, targets: Floats) -> float:
    """The least leave-one-out error of ridge regression, which has a closed form."""
    left, sizes, _right = np.linalg.svd(inputs, full_matrices=False)
    misses = []
    for ridge in (0.01, 1, 10, 100, 1000):
        kept = left * (sizes**2 / (sizes**2 + ridge))
        own_share = (kept * left).sum(axis=1, keepdims=True) + 1 / len(inputs)
        left_out = (targets - kept @ (left.T @ targets)) / np.maximum(1 - own_share, 1e-9)
        misses.append(np.square(left_out).mean())
    return float(min(misses))


def _neighbours_error(split: Split) -> float:
    """Likewise for the mean of the three nearest rows, less what their own noise adds."""
    most = min(_NEIGHBOURS, max(_ROWS_TRIED, _WORK // _ROWS_TRIED // split.inputs.shape[1]))
    known = split.training_sample(most)
    inputs, targets = split.inputs[known], split.targets[known]
    asked = np.linspace(0, len(known) - 1, min(_ROWS_TRIED, len(known))).astype(np.intp)
    distances = np.square(inputs).sum(axis=1) - 2 * inputs[asked] @ inputs.T
    every, guesses = np.arange(len(asked)), np.zeros_like(targets[asked])
    distances[every, asked] = np.inf
    for _neighbour in range(3):
        nearest = distances.argmin(axis=1)
        guesses, distances[every, nearest] = guesses + targets[nearest] / 3, np.inf
    return float(np.square(targets[asked] - guesses).mean()) * 3 / 4


def _noise(split: Split) -> tuple[float, float]:
    """The share of the targets' variance that each quick model leaves unexplained."""
    if split.trained < _FEWEST_FOR_A_TEST:
        return 0.0, 0.0
    rows = split.training_sample(_ROWS_TRIED)
    inputs, targets = split.inputs[rows], split.targets[rows]
    inputs, targets = (part - part.mean(axis=0, dtype=float) for part in (inputs, targets))
    variance = float(np.square(targets).mean()) or 1.0
    straight, neighbour = _linear_error(inputs, targets), _neighbours_error(split)
    return min(straight / variance, 1), min(neighbour / variance, 1)


def suggest(split: Split, settings: LabSettings) -> LabSettings:
    """`settings` with a network and a way of training that suit the split, which is scaled as standard."""
    straight, near = _noise(split)
    plain = settings.but(
        scaling="standard", sharpness=1.0, start=(), optimizer="adam", output=None, loss=None
    )
    is_nonlinear = split.inputs.shape[1] <= 3 and near < 0.25 * straight
    chosen = _for_nonlinear(split, plain, near) if is_nonlinear else _for_others(split, plain, straight, near)
    return chosen.but(l2=float(f"{chosen.l2:.1g}") if chosen.l2 > 1e-6 else 0.0)


def _paced(split: Split, settings: LabSettings, full_batch_up_to: int, rate: float) -> LabSettings:
    """`rate` is for a full batch. Smaller batches make shakier steps, and more of them."""
    rows = split.trained
    if rows <= full_batch_up_to:
        return settings.but(batch=0, rate=rate, epochs=1000 if split.inputs.shape[1] <= 3 else 500)
    batch = 64 if rows <= 10_000 else 256
    epochs = max(20, min(200, 10 * math.ceil(1000 * batch / rows)))
    return settings.but(batch=batch, rate=0.003, epochs=epochs)


def _width_for(rows: int) -> int:
    """A few rows cannot pin many neurons down."""
    return next((width for most, width in ((40, 8), (100, 16), (200, 32)) if rows <= most), 64)


def _for_nonlinear(split: Split, settings: LabSettings, noise: float) -> LabSettings:
    """With few inputs and a pattern that is far from straight, sharp first neurons find it much sooner."""
    sharpness, rate = (2.5, 0.05) if split.data.classifies else (1.5, 0.02)
    paced = _paced(split, settings, 3000, rate)
    hidden = (min(_width_for(split.trained), 16),) * 2
    return paced.but(hidden=hidden, activation="tanh", sharpness=sharpness, l2=noise * 0.1 / split.trained)


def _for_others(split: Split, settings: LabSettings, straight: float, near: float) -> LabSettings:
    rows, inputs, outputs = split.trained, split.inputs.shape[1], split.targets.shape[1]
    noise, classifies = min(straight, near), split.data.classifies
    width = max(1, min(max(_width_for(rows), min(outputs, 64)), MOST_PARAMETERS // (inputs + outputs + 66)))
    # Where the straight fit wins, bends are mostly noise. Where it loses, they are needed.
    straightness = min(max(near / straight, 0.5), 2) ** 2 if straight else 1
    l2 = (3 if classifies else 8) * noise**2 * straightness * math.sqrt(inputs) / rows
    hidden = (width,) if rows <= _FULL_BATCH_UP_TO else (width, width // 2)
    settings = _paced(split, settings, _FULL_BATCH_UP_TO, 0.01).but(hidden=hidden, activation="relu", l2=l2)
    if rows < _FEWEST_FOR_A_TEST:
        return settings.but(activation="tanh")
    if rows > _FULL_BATCH_UP_TO:
        # Two layers soon learn noise by heart. The noisier the table, the sooner all else is learned.
        epochs = max(10, int(round(settings.epochs * (1 - noise) ** (1.5 if classifies else 2), -1)))
        return settings.but(l2=max(3 * l2, 0.5 / rows if classifies else 0), epochs=epochs)
    if classifies:
        # Even without noise, a small price keeps the boundary midway between the classes.
        return settings.but(l2=max(l2, 0.5 / rows))
    if rows <= _FEW_ROWS and straight < near:
        # Between a few nearly straight rows, nothing else keeps the curve from wandering.
        settings = settings.but(l2=(l2 := max(l2, 12 * noise / rows)))
    if rows <= _FEW_ROWS and noise > _LITTLE_NOISE:
        # So few rows give a poor estimate of the noise. Short, gentle training depends less on it than L2.
        # Fewer neurons each have further to go.
        rate = 0.02 if width <= 8 else 0.006 if width <= 16 else 0.003
        return settings.but(l2=min(l2 / 2, 0.015 * math.sqrt(inputs)), rate=rate, epochs=200)
    return settings
