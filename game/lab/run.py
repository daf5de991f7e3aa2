"""One network learning one table: its training, its marks, its curve and the path its weights took."""

from itertools import count

import numpy as np

from game.errors import UserError
from game.lab.brain import Brain, network_for
from game.lab.dataset import Split
from game.lab.score import Marks, marking
from game.lab.settings import Settings
from game.lab.trail import Trail
from game.lab.work import Work
from game.language import _
from nn import Checkpoint, Trainer
from nn.arrays import Floats

MOST_CURVE_POINTS, _MOST_PATH_POINTS = 400, 48
_LARGEST_WEIGHT = 1e9
# Errors, as multiples of that of a network which knows nothing.
_STILL_GOOD, _BLOWN_UP = 10, 1e6
_OUTPUT_SPREAD = 0.3
_WINDOWS = {"all": (0, 1), "left": (0, 0.4), "centre": (0.3, 0.7), "right": (0.6, 1)}
_FIRST_WINDOW, _WIDENINGS = 0.15, 20
_versions = count()


class BlownUp(UserError):
    def __init__(self) -> None:
        super().__init__(_("The weights blew up. Use a smaller learning rate, or scale the data."))


class Run:
    """`version` changes with the weights or the marks, and is never the same for two runs."""

    def __init__(self, split: Split, settings: Settings, seed: int, attempt: int = 0) -> None:
        data, rng = split.data, np.random.default_rng([seed, 2, attempt])
        self.split, self.attempt = split, attempt
        self.network = network_for(data.inputs, data.outputs, settings)
        self.network.randomize(rng, settings.sharpness, _OUTPUT_SPREAD)
        self.brain = Brain(data.inputs, data.outputs, split.scale_in, split.scale_out, self.network)
        self.trainer = Trainer(self.network, split.inputs[:0], split.targets[:0], rng)
        self.train_marks = self.test_marks = Marks()
        # Epoch, training error and test error.
        self.curve: Trail[tuple[float, float, float]] = Trail(MOST_CURVE_POINTS)
        self.path: Trail[Floats] = Trail(_MOST_PATH_POINTS)
        self.version, self.is_marked = next(_versions), False
        # Weights from another room have a past that is not known here.
        self.is_handed_over = False
        self._fed: object = None
        self._safe: Checkpoint | None = None
        self._usual_error = 1.0 if data.classifies else float(np.square(split.wanted).mean()) + 1
        self.tune(settings)

    @property
    def epoch(self) -> int:
        return self.trainer.epoch

    @property
    def has_trained(self) -> bool:
        return self.trainer.updates > 0

    @property
    def is_fresh(self) -> bool:
        return not (self.has_trained or self.is_handed_over)

    @property
    def is_small(self) -> bool:
        """Whether an epoch is over too soon to be watched."""
        return len(self.split) * len(self.network.parameters) < 10_000_000 and len(self.split) < 2000

    @property
    def is_sound(self) -> bool:
        return bool(np.abs(self.network.parameters).max() < _LARGEST_WEIGHT)

    def tune(self, settings: Settings) -> None:
        """Take over the settings that leave the weights as they are."""
        self.settings = settings
        self.trainer.set_optimizer(settings.optimizer, settings.rate)
        self.trainer.l2 = settings.l2
        self.version = next(_versions)
        self._feed()

    def window(self) -> tuple[float, float] | None:
        """The values of the first input that training sees now, or None for all of them."""
        if self.settings.curriculum == "widen":
            stage = self.epoch * _WIDENINGS // self.settings.widen_over
            reach = _FIRST_WINDOW + (1 - _FIRST_WINDOW) * stage / _WIDENINGS
            shares = 0.0, reach if stage < _WIDENINGS else 1.0
        else:
            shares = _WINDOWS[self.settings.curriculum]
        if shares == (0, 1):
            return None
        low, high = np.interp(shares, (0, 1), self.split.bounds[:, 0]).tolist()
        return low, high

    def _feed(self) -> None:
        split, window = self.split, self.window()
        if self._fed != (window, self.settings.batch):
            self._fed = window, self.settings.batch
            inputs, targets = split.inputs[: split.trained], split.targets[: split.trained]
            if window:
                first = split.given[: split.trained, 0]
                inside = (window[0] <= first) & (first <= window[1])
                inputs, targets = inputs[inside], targets[inside]
            self.trainer.set_data(inputs, targets, self.settings.batch or None)

    def require_rows(self) -> None:
        if not self.trainer.rows:
            raise UserError(_("No training row lies in this window of the first input. Choose another."))

    def changed(self) -> None:
        self.version, self.is_marked = next(_versions), False

    def restore(self, checkpoint: Checkpoint) -> None:
        self.trainer.epoch = checkpoint.epoch
        self._feed()
        self.trainer.restore(checkpoint)
        self._safe = checkpoint
        self.changed()

    def take_over(self, other: "Run") -> None:
        """Go on from where a run of the same shape has got to."""
        self.attempt, self.curve, self.path = other.attempt, other.curve.copy(), other.path.copy()
        self.is_handed_over = other.is_handed_over
        self.restore(other.trainer.checkpoint())

    def guard(self, error: float = 0.0) -> None:
        """If training has blown up, go back to the last good weights and say so."""
        if not (self.is_sound and error <= _BLOWN_UP * self._usual_error):
            if self._safe:
                self.restore(self._safe)
                self.curve.items = [point for point in self.curve.items if point[0] <= self.epoch]
            raise BlownUp

    def marking(self) -> Work:
        """Bring the marks, the curve and the path up to date."""
        split = self.split
        train = yield from marking(self.brain, split, 0, split.trained)
        test = yield from marking(self.brain, split, split.trained, len(split))
        if self._safe and self._safe.updates != self.trainer.updates:
            self.guard(train.error)
        else:
            self._usual_error = max(self._usual_error, train.error)
        self.train_marks, self.test_marks = train, test
        self.version, self.is_marked = next(_versions), True
        if not self.curve.items or self.curve.items[-1][0] < self.epoch:
            self.curve.add((self.epoch, train.error, test.error))
        if not train.error > _STILL_GOOD * self._usual_error:
            self._safe = self.trainer.checkpoint()
            if not self.path.items or not np.array_equal(self.path.items[-1], self._safe.parameters):
                self.path.add(self._safe.parameters)

    def run_epoch(self) -> None:
        self.trainer.run_epoch()
        if self.settings.curriculum == "widen":
            self._feed()

    def training(self, until: int) -> Work:
        """Train up to an epoch, in short slices, and mark each epoch."""
        if not self.is_marked:
            yield from self.marking()
        while (epoch := self.epoch) < until:
            self.require_rows()
            if self.trainer.advance():
                self.changed()
                self.guard()
            if self.epoch > epoch:
                self._feed()
                yield from self.marking()
            yield
