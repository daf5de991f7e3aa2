"""One network learning one table: its training, its scores, its curve and the path its weights took."""

from typing import NamedTuple

import numpy as np

from game.common.model.history import History
from game.common.model.training import Guard, new_version
from game.common.model.work import Work
from game.errors import UserError
from game.rooms.lab.model.dataset import Split
from game.rooms.lab.model.pipeline import Pipeline, network_for
from game.rooms.lab.model.score import AccuracyGoal, Scores, scoring
from game.rooms.lab.model.settings import LabSettings
from game.text.language import _
from nn import Checkpoint, Trainer
from nn.arrays import Floats

MOST_CURVE_POINTS, _MOST_PATH_POINTS = 400, 48
_LARGEST_WEIGHT = 1e9
# Errors, as multiples of that of a network which knows nothing.
_STILL_GOOD, _BLOWN_UP = 10, 1e6
_OUTPUT_SPREAD = 0.3
_GUARD_EVERY = 64
_WINDOWS = {"all": (0, 1), "left": (0, 0.4), "centre": (0.3, 0.7), "right": (0.6, 1)}
_FIRST_WINDOW, _WIDENINGS = 0.15, 20


class BlownUp(UserError):
    def __init__(self) -> None:
        super().__init__(_("The weights blew up. Use a smaller learning rate, or scale the data."))


class Headless(NamedTuple):
    """Training without a window. Scoring an epoch costs nearly as much as training it, so few are scored.
    It ends early at a training `accuracy`."""

    epochs_a_score: int
    accuracy: float | None = None


class Run:
    """`version` changes with the weights or the scores, and is never the same for two runs."""

    def __init__(self, split: Split, settings: LabSettings, seed: int, attempt: int = 0) -> None:
        data, rng = split.data, np.random.default_rng([seed, 2, attempt])
        self.split, self.attempt = split, attempt
        self.network = network_for(data.inputs, data.outputs, settings)
        self.network.randomize(rng, settings.sharpness, _OUTPUT_SPREAD)
        if not attempt and len(settings.start) == len(self.network.parameters):
            self.network.parameters[:] = settings.start
        self.pipeline = Pipeline(data.inputs, data.outputs, split.scale_in, split.scale_out, self.network)
        self.trainer = Trainer(self.network, split.inputs[:0], split.targets[:0], rng)
        self.train_scores = self.test_scores = Scores()
        # Epoch, training error and test error.
        self.curve: History[tuple[float, float, float]] = History(MOST_CURVE_POINTS)
        # The number of updates, and the weights after them.
        self.path: History[tuple[int, Floats]] = History(_MOST_PATH_POINTS)
        self.version, self.is_scored = new_version(), False
        # Weights from another room have a past that is not known here.
        self.is_handed_over = False
        self._fed: object = None
        self.guard: Guard[Checkpoint] = Guard(_LARGEST_WEIGHT, 0, 0)
        self._expect(1.0 if data.classifies else float(np.square(split.wanted).mean()) + 1)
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
    def scores(self) -> Scores:
        """On the rows that it is judged on."""
        return self.test_scores if self.split.tested else self.train_scores

    @property
    def is_small(self) -> bool:
        """Whether an epoch is over too soon to be watched."""
        return len(self.split) * len(self.network.parameters) < 10_000_000 and len(self.split) < 2000

    def tune(self, settings: LabSettings) -> None:
        """Take over the settings that leave the weights as they are."""
        self.settings = settings
        self.trainer.set_optimizer(settings.optimizer, settings.rate)
        self.trainer.l2 = settings.l2
        self.version = new_version()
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
        self.version, self.is_scored = new_version(), False

    def restore(self, checkpoint: Checkpoint) -> None:
        self.trainer.epoch = checkpoint.epoch
        self._feed()
        self.trainer.restore(checkpoint)
        self.guard.safe = checkpoint
        self.changed()

    def take_over(self, other: "Run") -> None:
        """Go on from where a run of the same shape has got to."""
        self.attempt, self.curve, self.path = other.attempt, other.curve.copy(), other.path.copy()
        self.is_handed_over = other.is_handed_over
        self.restore(other.trainer.checkpoint())

    def _expect(self, error: float) -> None:
        """Take this as the error of a network that knows nothing, if it is the largest so far."""
        guard = self.guard
        guard.good_loss = max(guard.good_loss, _STILL_GOOD * error)
        guard.worst_loss = max(guard.worst_loss, _BLOWN_UP * error)

    def _check(self, error: float = 0.0) -> None:
        """If training has blown up, go back to the last good weights and say so."""
        if not self.guard.holds(self.network.parameters, error):
            if self.guard.safe:
                self.restore(self.guard.safe)
                self.curve.drop_after(self.epoch)
            raise BlownUp

    def scoring(self) -> Work:
        """Bring the scores, the curve and the path up to date."""
        split, trainer, guard = self.split, self.trainer, self.guard
        train = yield from scoring(self.pipeline, split, 0, split.trained)
        test = yield from scoring(self.pipeline, split, split.trained, len(split))
        if guard.safe and guard.safe.updates != trainer.updates:
            self._check(train.error)
        else:
            self._expect(train.error)
        self.train_scores, self.test_scores = train, test
        self.version, self.is_scored = new_version(), True
        if not self.curve.items or self.curve.items[-1][0] < self.epoch:
            self.curve.add((self.epoch, train.error, test.error))
        if guard.keep_if_good(train.error, trainer.checkpoint):
            self.path.add((trainer.updates, self.network.parameters.copy()))

    def training(self, until: int, headless: Headless | None = None) -> Work:
        """Train up to an epoch. A run that is watched goes in short slices, and each epoch is scored."""
        trainer, first, stride = self.trainer, self.epoch, headless.epochs_a_score if headless else 1
        goal = headless.accuracy if headless else None
        reached = None if goal is None else AccuracyGoal(self.pipeline, self.split, goal).reached
        widens = self.settings.curriculum == "widen"
        if not self.is_scored:
            yield from self.scoring()
        while (epoch := trainer.epoch) < until:
            self.require_rows()
            if headless:
                trainer.run_epoch()
            if headless or trainer.advance():
                self.changed()
                if not headless or epoch % _GUARD_EVERY == 0:
                    self._check()
            if trainer.epoch > epoch:
                if widens:
                    self._feed()
                is_over = trainer.epoch == until or (reached and reached())
                if is_over or (trainer.epoch - first) % stride == 0:
                    yield from self.scoring()
                if is_over:
                    return
            yield
