"""One network learning the dots: its training, its score, its past, and the guard against blowing up."""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from game.common.model.history import History
from game.common.model.plane.dots import Dots
from game.common.model.plane.settings import Architecture, Tuning
from game.common.model.training import Guard, new_version
from nn import Checkpoint, LearningPass, Network, Pass, Predictor, Trainer
from nn.arrays import Flags, Floats
from nn.prediction import class_targets

RECENT, MOST_MOMENTS = 150, 240
LARGEST_WEIGHT = 1000.0
# A loss this far above where the user left it is a blow-up. Guessing blindly scores 0.7 to 1.4.
_BLOW_UP_FACTOR, _BLOW_UP_MARGIN = 2.0, 5.0
# Weights to go back to have a loss at most this far above the best.
_STILL_GOOD = 0.15
_MOST_UPDATES_UNSEEN = 16


class Moment(NamedTuple):
    """A moment to chart and to go back to. `test_loss` is nan where there were no test dots."""

    epochs: float
    loss: float
    test_loss: float
    checkpoint: Checkpoint


@dataclass(frozen=True, slots=True)
class Score:
    """A loss is nan where there are no such dots. `wrong` has an entry for every dot."""

    loss: float
    test_loss: float
    right: int
    total: int
    test_right: int
    test_total: int
    wrong: Flags


class Learner:
    """`version` changes with the weights or the dots, and is never the same for two learners."""

    def __init__(
        self, shape: Architecture, tuning: Tuning, dots: Dots, seed: tuple[int, ...], classes: int = 2
    ) -> None:
        self.shape, self.tuning, self.seed = shape, tuning, seed
        self.classes = max(classes, dots.classes)
        self.history: History[Moment] = History(MOST_MOMENTS)
        self.epochs = 0.0
        self.rewound = self.blown_up = False
        # The losses since the user last changed anything.
        self.recent: deque[float] = deque(maxlen=RECENT)
        self._rng = np.random.default_rng(seed)
        self._adopt(shape.fresh_network(self.classes, self._rng))
        self.set_dots(dots)

    @property
    def has_trained(self) -> bool:
        return self.epochs > 0

    @property
    def is_solved(self) -> bool:
        score = self.score()
        return self.has_trained and score.right == score.total and len(self.dots.training.present) > 1

    @property
    def is_scored(self) -> bool:
        """Whether `score` costs nothing just now."""
        return self._score is not None

    @property
    def whole_epochs(self) -> int:
        # Adding up an epoch's batches can fall a hair short of 1.
        return int(self.epochs + 1e-6)

    @property
    def is_fresh(self) -> bool:
        return not self.history.items and np.array_equal(self.network.parameters, self._first_weights)

    def _adopt(self, network: Network) -> None:
        self.network, self._first_weights = network, network.parameters.copy()
        nothing = np.zeros((0, network.sizes[0])), np.zeros((0, network.sizes[-1]))
        self._trainer = Trainer(network, *nothing, self._rng)
        self._predictor = Predictor(network)
        self._probe = Pass(network, 1)
        self._fed: tuple[Dots, int | None] | None = None
        self.tune(self.tuning)

    def _disturb(self, same_task: bool = False) -> None:
        """The user changed something, so the recent trend no longer says anything."""
        self.version = self.disturbed_at = new_version()
        # Whether there were mistakes for training to put right since then.
        self.had_mistakes = False
        self._score: Score | None = None
        if not same_task:
            self._guard: Guard[Moment] = Guard(2 * LARGEST_WEIGHT, math.inf, math.inf)
        self.blown_up = False
        self.recent.clear()

    def set_dots(self, dots: Dots) -> None:
        if dots.classes > self.classes:
            self._add_outputs(dots.classes)
        self.dots = dots
        self._inputs, self._targets = self.shape.inputs(dots.places), class_targets(dots.labels, self.classes)
        self._disturb()

    def tune(self, tuning: Tuning) -> None:
        self.tuning, trainer = tuning, self._trainer
        trainer.set_optimizer(tuning.optimizer, tuning.rate)
        trainer.l1, trainer.l2 = tuning.strength_of("l1"), tuning.strength_of("l2")
        self._disturb(same_task=True)

    def set_parameter(self, layer: int, neuron: int, source: int, value: float) -> None:
        self.network.layers[layer][neuron, source] = value
        self._disturb()

    def score(self) -> Score:
        if self._score is None:
            prediction, is_test = self._predictor(self._inputs), self.dots.is_test
            losses, wrong = prediction.losses(self._targets), prediction.winners() != self.dots.labels
            tests, test_wrong = int(np.count_nonzero(is_test)), int(np.count_nonzero(wrong & is_test))
            total = len(is_test) - tests
            self._score = Score(
                loss=float(losses[~is_test].sum()) / total if total else math.nan,
                test_loss=float(losses[is_test].sum()) / tests if tests else math.nan,
                right=total - (int(np.count_nonzero(wrong)) - test_wrong),
                total=total,
                test_right=tests - test_wrong,
                test_total=tests,
                wrong=wrong,
            )
        return self._score

    def probe(self, place: tuple[float, float]) -> Pass:
        """The forward pass for one place on the plane."""
        self._probe.forward(self.shape.inputs(np.array([place], np.float32)))
        return self._probe

    def practice_rows(self) -> tuple[Floats, Floats]:
        """The inputs and targets that it learns from."""
        trainer = self._feed()
        return trainer.inputs, trainer.targets

    def practice_losses(self) -> Floats:
        inputs, targets = self.practice_rows()
        return Predictor(self.network)(inputs).losses(targets)

    def moment(self) -> Moment:
        score = self.score()
        return Moment(self.epochs, score.loss, score.test_loss, self._trainer.checkpoint())

    def step(self, lesson: LearningPass | None = None) -> None:
        """One update of the weights: from the next batch, or from a `lesson` that has been passed both ways.

        If that blows up, the last good weights stay and `blown_up` is set.
        """
        trainer, guard = self._feed(), self._guard
        if self.version == self.disturbed_at:
            self.had_mistakes = not self.has_trained or self.score().right < self.score().total
        if guard.safe is None:
            guard.worst_loss = self._record().loss * _BLOW_UP_FACTOR + _BLOW_UP_MARGIN
        self.rewound = self.blown_up = False
        with np.errstate(all="ignore"):
            if lesson:
                trainer.apply(lesson.gradient.copy())
            else:
                trainer.step()
            self.epochs += lesson.samples / trainer.rows if lesson else 1 / trainer.updates_per_epoch
            self.version, self._score = new_version(), None
            is_due = trainer.updates % min(trainer.updates_per_epoch, _MOST_UPDATES_UNSEEN) == 0
            healthy = guard.holds(self.network.parameters, self.score().loss if is_due else 0)
        if healthy and is_due:
            self.recent.append(self._record().loss)
        elif not healthy and (safe := guard.safe):
            # The speed that the optimiser had gathered would only blow it up again.
            self.restore(safe._replace(checkpoint=replace(safe.checkpoint, optimizer="")))
            self.blown_up, self.rewound = True, self.history.items[-1].epochs > self.epochs

    def _record(self) -> Moment:
        moment, guard = self.moment(), self._guard
        self.history.add(moment)
        guard.good_loss = min(guard.good_loss, moment.loss + _STILL_GOOD)
        guard.keep_if_good(moment.loss, lambda: moment)
        return moment

    def restore(self, moment: Moment) -> None:
        self._feed().restore(moment.checkpoint)
        self.epochs = moment.epochs
        self._disturb()

    def rewind(self, index: int) -> None:
        """Go to a moment of the history. The later ones stay until training goes on."""
        self.restore(self.history.items[index])
        self.rewound = index < len(self.history.items) - 1

    def keep_present(self) -> None:
        """Put the present in the history, so that a rewind can come back to it."""
        if not self.rewound:
            self.history.add(self.moment())

    def _feed(self) -> Trainer:
        """The trainer gets new dots when it next needs them, not for each dot of a stroke."""
        if self._fed != (self.dots, self.tuning.batch):
            self._fed, training = (self.dots, self.tuning.batch), ~self.dots.is_test
            self._trainer.set_data(self._inputs[training], self._targets[training], self.tuning.batch)
        return self._trainer

    def _add_outputs(self, classes: int) -> None:
        """Make room for more classes, now and in every moment of the history, keeping what was learned."""
        narrow, wide = self.network, self.shape.network(classes)

        def widened(checkpoint: Checkpoint) -> Checkpoint:
            parameters = _with_outputs(narrow, wide, checkpoint.parameters)
            # No optimiser has this name, so each starts afresh from here.
            return replace(checkpoint, parameters=parameters, optimizer="")

        wide.parameters[:] = _with_outputs(narrow, wide, narrow.parameters)
        self.history = History(
            MOST_MOMENTS, (old._replace(checkpoint=widened(old.checkpoint)) for old in self.history.items)
        )
        self.classes = classes
        self._adopt(wide)


def _with_outputs(narrow: Network, wide: Network, parameters: Floats) -> Floats:
    """The same hidden layers and the same boundaries. New outputs start as outsiders everywhere."""
    grown, kept = np.zeros_like(wide.parameters), narrow.spans[-1].start
    grown[:kept] = parameters[:kept]
    old, new = narrow.layers_over(parameters)[-1], wide.layers_over(grown)[-1]
    for before, after, handicap in ((old.weights, new.weights, 0), (old.biases, new.biases, 1)):
        # A sigmoid of z is a softmax of −z/2 and +z/2.
        known = np.concatenate([-before / 2, before / 2]) if old.neurons == 1 else before
        after[:] = known.mean(axis=0) - handicap
        after[: len(known)] = known
    return grown
