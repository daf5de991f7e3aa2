"""A network with only two weights, so that its whole loss landscape is a map, and descents on that map."""

from functools import cache

import numpy as np

from game.common.model.landscape import mean_losses
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import whole
from nn import Network, Predictor, Trainer, predict
from nn.arrays import Floats

REACH, LOW_ENOUGH, MOST_STEPS = 3.0, 0.01, 800
NAMES = "ABCD"
_RATE = 0.1
# On a slope, on the ridge that leads to the saddle, and on the plateau.
_STARTS = np.array([(-0.4, 2.6), (-1.15865, 1.3), (2.65, -2.6)])
# The ridge is narrow: a start that is a tenth off passes the saddle by.
_SCATTER = np.array([(0.1, 0.1), (0.0003, 0), (0.1, 0.1)])
_INPUTS = np.linspace(-1, 1, 16, dtype=np.float32)[:, None]


def _network(first: float, second: float) -> Network:
    """It answers tanh(second × tanh(first × x))."""
    network = Network([1, 1, 1], "tanh", "tanh")
    for layer, weight in zip(network.layers, (first, second), strict=True):
        layer.weights[:] = weight
    return network


_TARGETS = predict(_network(1.5, 1.5), _INPUTS)
_IS_WEIGHT = _network(1, 1).parameters


def losses_at(places: Floats) -> Floats:
    population = np.zeros((len(places), len(_IS_WEIGHT)), np.float32)
    population[:, _IS_WEIGHT == 1] = places
    return mean_losses(_network(0, 0), population, _INPUTS, _TARGETS)


@cache
def loss_map(samples: int = 61) -> Floats:
    """In rows from the bottom up."""
    steps = np.linspace(-REACH, REACH, samples)
    return losses_at(np.array(np.meshgrid(steps, steps)).reshape(2, -1).T).reshape(samples, samples)


class Descent:
    """Gradient descent from one start, until the loss is low enough or patience runs out."""

    def __init__(self, start: Floats, optimizer: str) -> None:
        self.start, self._network = start, _network(*start)
        self._trainer = Trainer(
            self._network, _INPUTS, _TARGETS, np.random.default_rng(0), optimizer=optimizer, rate=_RATE
        )
        self._trainer.trainable = _IS_WEIGHT
        self._predictor = Predictor(self._network)
        # A row for each step: the two weights, and the loss.
        self._record, self.steps = np.zeros((MOST_STEPS + 1, 3)), 0
        self._note()

    def _note(self) -> None:
        loss = self._predictor(_INPUTS).losses(_TARGETS).mean()
        self._record[self.steps] = *self._network.parameters[_IS_WEIGHT == 1], loss

    @property
    def path(self) -> Floats:
        return self._record[: self.steps + 1]

    @property
    def has_arrived(self) -> bool:
        return bool(self._record[self.steps, 2] < LOW_ENOUGH)

    @property
    def is_over(self) -> bool:
        return self.has_arrived or self.steps == MOST_STEPS

    def step(self) -> None:
        self._trainer.step()
        self.steps += 1
        self._note()


class Descents:
    """Three that are set out, and one more that the reader may drop."""

    def __init__(self, seed: int) -> None:
        self._rng, self.has_momentum = np.random.default_rng(seed), False
        self.job = Job(self.step, lambda: 0 if self.is_over else 50)
        self.scatter()

    def scatter(self) -> None:
        self._start(list(_STARTS + _SCATTER * self._rng.uniform(-1, 1, _STARTS.shape)))

    def _start(self, starts: list[Floats]) -> None:
        self.runs = [self._descent(start) for start in starts]

    def _descent(self, start: Floats) -> Descent:
        return Descent(start, "momentum" if self.has_momentum else "sgd")

    def use_momentum(self, on: bool) -> None:
        """All go again from the same starts."""
        self.has_momentum = on
        self._start([descent.start for descent in self.runs])

    def drop(self, start: Floats) -> None:
        self.runs[len(_STARTS) :] = [self._descent(start)]

    @property
    def is_over(self) -> bool:
        return all(descent.is_over for descent in self.runs)

    def step(self) -> None:
        for descent in self.runs:
            if not descent.is_over:
                descent.step()

    def outcome(self) -> str:
        if not self.is_over:
            return _(
                "A starts on a slope. B heads for the saddle, and C starts on a plateau. "
                "Who reaches a valley first?"
            )
        steps = (
            f"{name}\N{NO-BREAK SPACE}{whole(descent.steps) if descent.has_arrived else _('still stuck')}"
            for name, descent in zip(NAMES, self.runs, strict=False)
        )
        numbers = _("Steps to a valley: {steps}.").format(steps=", ".join(steps))
        if self.has_momentum:
            return numbers + "\n" + _("With momentum a ball keeps its speed, and rolls on over flat ground.")
        return (
            numbers
            + "\n"
            + _(
                "Flat ground makes tiny steps. Switch momentum on, or tap the map to drop a ball of your own."
            )
        )
