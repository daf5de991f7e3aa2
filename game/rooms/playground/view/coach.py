"""What the hand on the dots' Play screen points at, worked out from the dots and the network."""

from functools import lru_cache

import numpy as np

from game.common.model.plane.dots import Dots
from game.common.model.plane.patterns import MOST_CLASSES
from game.common.view.hand import NextStep
from game.common.view.heatmap import grid_places, to_screen
from game.rooms.playground.model.playground import ERASER, Playground
from game.rooms.playground.view.canvas import Canvas
from game.text.language import _
from game.ui.geometry import Point
from nn.arrays import Flags, Floats

_ENOUGH_DOTS = 3
_STEPS = np.linspace(-0.72, 0.72, 13)
_SPOTS = grid_places(_STEPS, -_STEPS)
_FIRST = (-0.42, 0.36)
# Seconds of hesitation before the hand comes: for a beginner, and once they have seen it learn.
_EAGER, _PATIENT = 1.0, 5.0


def _distances(dots: Dots, chosen: Flags) -> Floats:
    """From each spot to the nearest chosen dot."""
    gaps: Floats = np.linalg.norm(_SPOTS[:, None] - dots.places[chosen][-300:], axis=2).min(axis=1, initial=9)
    return gaps


def _best(scores: Floats) -> Point:
    x, y = _SPOTS[scores.argmax()].tolist()
    return x, y


@lru_cache(maxsize=2)
def spot_for(dots: Dots, label: int) -> Point:
    """Beside the dots of this colour, and away from the others."""
    if not len(dots):
        return _FIRST
    own, others = _distances(dots, dots.labels == label), _distances(dots, dots.labels != label)
    return _best(0.5 * np.minimum(others, 1.1) - np.abs(own - 0.26) - 0.2 * np.abs(_SPOTS).max(axis=1))


@lru_cache(maxsize=2)
def surprise_for(dots: Dots, label: int) -> Point:
    """A free place well inside another colour's land."""
    own, others = _distances(dots, dots.labels == label), _distances(dots, dots.labels != label)
    return _best(np.minimum(own - others, 0.35) - 2 * np.abs(others - 0.3))


class Coach:
    """It leads from the first dot to the best moment: a dot added while the network learns."""

    def __init__(self, model: Playground, canvas: Canvas) -> None:
        self._model, self._canvas = model, canvas
        self.has_surprised = False
        self._hurried_with: Dots | None = None

    def hurry(self) -> None:
        """Something was tried that cannot work yet, so the hand does not wait until the dots change."""
        self._hurried_with = self._model.dots

    @property
    def is_needed(self) -> bool:
        return self._hurried_with is self._model.dots

    def _at(self, target: Point | str, words: str) -> NextStep:
        patience = 0 if self.is_needed else _PATIENT if self.has_surprised else _EAGER
        return NextStep(
            target if isinstance(target, str) else to_screen(self._canvas.box, target), words, patience
        )

    def before_training(self, least: int = _ENOUGH_DOTS) -> NextStep | None:
        """Nothing, once it runs."""
        model, dots = self._model, self._model.dots.training
        counts, tool = np.bincount(dots.labels, minlength=MOST_CLASSES), model.tool
        is_short = len(dots.present) < 2 or (
            model.learner.is_fresh and tool != ERASER and 0 < counts[tool] < least
        )
        if model.running or not is_short:
            return None if model.running else self._at("train", "")
        if tool != ERASER and counts[tool] < (1 if self.is_needed else least):
            return self._at(spot_for(dots, tool), _("Tap to place dots"))
        return self._at(f"colour.{counts.argmin()}", _("Take another colour"))

    def surprise(self) -> NextStep:
        model = self._model
        if model.tool == ERASER:
            return self._at("colour.0", _("Take another colour"))
        step = self._at(surprise_for(model.dots, model.tool), _("Add a dot here, and watch!"))
        # The success gets a moment of its own first.
        return step._replace(patience=max(step.patience, 2))
