"""A network that copies a picture: it is told a place, and learns to answer with the colour there."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from game.common.model.history import History
from game.common.model.training import new_version
from game.common.model.work import Work
from game.rooms.playground.model.artwork import PAINTS, TARGET
from game.storage.pictures import Bytes
from nn import Network, Pass, Predictor, Trainer
from nn.arrays import Floats

# The copy is kept after so many updates, to show how it came about.
FILM = (20, 120, 800)
_BATCH, _MOST_POINTS = 256, 200
# The rate has halved after this many updates on an unchanged picture, which lets fine lines settle.
_SETTLING = 600
_FINE, _PIECE = 2 * TARGET, 2048


@dataclass(frozen=True)
class CopierShape:
    """Besides x and y it is told the sine and cosine of some `waves`, which run across the picture in
    random directions. Without those it takes many times as long to learn a thin line."""

    waves: int
    hidden: tuple[int, ...]


SIZES = {
    "tiny": CopierShape(2, (5,)),
    "small": CopierShape(8, (14, 14)),
    "big": CopierShape(48, (40, 40, 40)),
}


@cache
def _places(side: int) -> Floats:
    steps = (np.arange(side, dtype=np.float32) + 0.5) / side * 2 - 1
    return np.array(np.meshgrid(steps, -steps)).reshape(2, -1).T


class Copier:
    """`copy` is what it answers everywhere, as of the last `rendering`, and `error` that copy's mean squared
    error. `colours` may change under it."""

    def __init__(self, shape: CopierShape, colours: Floats, seed: tuple[int, ...]) -> None:
        rng = np.random.default_rng(seed)
        self.shape, self._colours = shape, colours.reshape(-1, 3)
        # More waves can afford to be shorter.
        self._waves = rng.normal(0, 1.6 * math.sqrt(shape.waves), (2, shape.waves)).astype(np.float32)
        self._inputs = self.inputs(_places(TARGET))
        self.network = Network([self._inputs.shape[1], *shape.hidden, 3], "relu").randomize(rng, last=0.1)
        # It starts as blank paper, so that all that appears has been learned.
        paper = np.array(PAINTS["paper"]) / 255
        self.network.layers[-1].biases[:] = np.log(paper / (1 - paper))
        self._trainer = Trainer(self.network, self._inputs, self._colours, rng, batch=_BATCH)
        self._predictor, self._probe = Predictor(self.network.copy()), Pass(self.network, 1)
        self.curve: History[tuple[int, float]] = History(_MOST_POINTS)
        self.film: list[Bytes] = []
        self.copy: Bytes = np.full((2, 2, 3), PAINTS["paper"], np.uint8)
        self.error, self.version, self.changed_at = math.nan, new_version(), 0

    @property
    def updates(self) -> int:
        return self._trainer.updates

    @property
    def decibels(self) -> float:
        """The peak signal-to-noise ratio, the usual measure of a copy."""
        return -10 * math.log10(max(self.error, 1e-10))

    def inputs(self, places: Floats) -> Floats:
        """A row for each place. In memory they lie input by input, as the network reads them."""
        phases = np.ascontiguousarray((places @ self._waves).T)
        return np.vstack([places.T, np.sin(phases), np.cos(phases)]).T

    def probe(self, place: tuple[float, float]) -> Pass:
        """Every neuron's value for one place."""
        self._probe.forward(self.inputs(np.array([place], np.float32)))
        return self._probe

    def picture_changed(self) -> None:
        self._trainer.targets[:] = self._colours
        self.changed_at = self.updates

    def step(self, rate: float) -> None:
        self._trainer.optimizer.rate = rate / (1 + ((self.updates - self.changed_at) / _SETTLING) ** 2)
        self._trainer.step()

    def rendering(self, fine: bool = False) -> Work:
        """Ask the network as it is now about every place, a piece at a time. `fine` also asks between the
        pixels that it has learned from."""
        updates, side = self.updates, _FINE if fine else TARGET
        self._predictor.network.parameters[:] = self.network.parameters
        places = _places(side)
        colours: Floats = np.empty((side * side, 3), np.float32)
        for start in range(0, len(places), _PIECE):
            if start:
                yield
            piece = slice(start, start + _PIECE)
            colours[piece] = self._predictor(
                self.inputs(places[piece]) if fine else self._inputs[piece]
            ).outputs.T
        self.copy, self.version = (colours * 255 + 0.5).astype(np.uint8).reshape(side, side, 3), new_version()
        if fine:
            pairs = colours.reshape(TARGET, 2, TARGET, 6).sum(axis=1).reshape(-1, 6)
            colours = (pairs[:, :3] + pairs[:, 3:]) / 4
        self.error = float(np.square(colours - self._colours).mean())
        self.curve.add((updates, self.error))
        if len(self.film) < len(FILM) and updates >= FILM[len(self.film)]:
            self.film.append(self.copy)
