"""The state of Doodles: a sketchbook, a network that learns its examples, and what that makes of the pad."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from game.common.model.history import History
from game.common.model.memo import Memo
from game.common.model.settings import one_of
from game.common.model.work import Latest
from game.errors import UserError
from game.rooms.doodles.model.classifier import Classifier
from game.rooms.doodles.model.drawing import (
    Doodle,
    rows_of,
)
from game.rooms.doodles.model.evaluation import Evaluation, evaluate
from game.rooms.doodles.model.guess import Guess, Guesser, find_clues
from game.rooms.doodles.model.networks import EyesName
from game.rooms.doodles.model.saving import SavedDoodles
from game.rooms.doodles.model.sketchbook import Rules, Sketchbook
from game.scheduler import STEPS_PER_SECOND, Job
from game.text.language import N_, _
from nn import Pass
from nn.arrays import Floats

EYES = one_of(
    "eyes",
    N_("Eyes"),
    practised=(
        N_("Practised"),
        N_("Eyes that have practised on 32,500 other doodles. Only the last layer learns."),
    ),
    new=(
        N_("New"),
        N_("The same network, starting from nothing. Every layer has to learn from your examples."),
    ),
    small=(
        N_("New, small"),
        N_("Fewer filters, starting from nothing. It gets through many examples sooner."),
    ),
)
# From nothing, the first updates change most, so it starts slowly enough to watch.
_SLOWEST, _SPEED_UP = 12, 1.5


class Doodles(Sketchbook):
    def __init__(self, seed: int, rules: Rules | None = None) -> None:
        super().__init__(rules or Rules())
        self._seed, self._starts, self._guess = seed, 0, Memo[Guess]()
        # The share of the tests that each choice of eyes has got right, after learning these examples.
        self.scores: dict[EyesName, float] = {}
        self._evaluation: Latest[Evaluation] = Latest(
            self._evaluation_wanted, lambda: evaluate(self.classifier, self.evaluation), self._record
        )
        self._clues: Latest[Floats] = Latest(
            self._clues_wanted, lambda: find_clues(self.classifier, self.subject or Doodle())
        )
        self.jobs = (Job(self._learn, self._pace), self._evaluation.job, self._clues.job)
        self._begin(None)

    # Learning

    def _begin(self, before: Classifier | None) -> None:
        self.classifier = Classifier(self.eyes, self.kinds, (self._seed, self._starts), before)
        self.guesser, self.running = Guesser(self.classifier), self.running and self.classifier.can_learn
        self.curve: History[tuple[int, float, float]] = History(200)
        self._evaluation.drop(
            keeps_result=bool(before and self.classifier.kinds and before.numbers == self.classifier.numbers)
        )

    def _kinds_changed(self) -> None:
        filled = [kind for kind in self.kinds if kind.examples]
        if [(k.number, k.examples) for k in filled] == [
            (k.number, k.examples) for k in self.classifier.kinds
        ]:
            self.classifier.kinds = filled
        else:
            # Once it has been trained, every change is learned, even after a pause.
            self.running, self.scores = self.has_started, {}
            self._begin(self.classifier)

    def _kinds_replaced(self) -> None:
        self.running, self.scores = self.has_started, {}
        self._begin(None)

    def restart(self) -> None:
        self._starts += 1
        self._begin(None)

    def choose_eyes(self, eyes: EyesName) -> None:
        self.eyes = eyes
        self._begin(None)

    @property
    def is_resting(self) -> bool:
        return self.running and self.classifier.is_done

    def start(self) -> None:
        if not self.classifier.can_learn:
            raise UserError(_("Give two kinds a drawing each first."))
        if self.classifier.is_done:
            self.restart()
        self.running = self.has_started = True

    def _pace(self) -> float:
        classifier = self.classifier
        is_watched = classifier.is_from_nothing and classifier.updates
        return self.is_busy * min(
            _SLOWEST + _SPEED_UP * classifier.updates if is_watched else math.inf, STEPS_PER_SECOND
        )

    def _learn(self) -> None:
        next(self.classifier.work, None)
        if self.classifier.is_done:
            # The final score should not wait for an evaluation that is out of date.
            self._evaluation.drop(keeps_result=True)

    # What it thinks

    @property
    def subject(self) -> Doodle | None:
        """The drawing that is looked into: the one on the pad, or else an example."""
        return self.pad or next((kind.examples[-1] for kind in reversed(self.kinds) if kind.examples), None)

    @property
    def version(self) -> Hashable:
        return self.subject, self.classifier.version

    @property
    def eyes_version(self) -> Hashable:
        """Of what the eyes make of the `subject`. Practised eyes never change."""
        return self.subject, self.eyes != "practised" and self.classifier.version

    def _read(self, subject: Doodle) -> Guess:
        return self._guess.get((self.version, self.kinds), lambda: self.guesser.read(rows_of([subject])))

    @property
    def guess(self) -> Guess | None:
        """Nothing for an empty pad, or before it has learned."""
        return self._read(self.pad) if self.pad and self.classifier.has_answers else None

    @property
    def run(self) -> Pass | None:
        """The `subject` on its way through the network."""
        return self.guesser.run if self.subject and self._read(self.subject) else None

    def _evaluation_wanted(self) -> Hashable:
        return self.classifier.version if self.classifier.kinds else None

    @property
    def evaluation(self) -> Evaluation | None:
        """The latest, which may be a moment old."""
        return self._evaluation.result

    @property
    def final_accuracy(self) -> float | None:
        """In the tests, once training is over and its result has been evaluated."""
        evaluation, classifier = self.evaluation, self.classifier
        is_final = evaluation and classifier.is_done and evaluation.version == classifier.version
        return evaluation.tests.accuracy if evaluation and is_final else None

    def _record(self, evaluation: Evaluation) -> None:
        if (accuracy := self.final_accuracy) is not None:
            self.scores[self.eyes] = accuracy
        if evaluation.updates or not self.classifier.has_answers:
            self.curve.add((evaluation.updates, evaluation.examples.loss, evaluation.tests.loss))

    def _clues_wanted(self) -> Hashable:
        is_settled = self.classifier.has_answers and not (self.is_busy or self.is_drawing)
        return self.version if is_settled and self.subject else None

    @property
    def clues(self) -> Floats | None:
        """Where in the `subject` the answer comes from, once that is worked out."""
        return self._clues.result if self._clues.made_for == self.version else None

    # Files

    def load(self, saved: SavedDoodles) -> None:
        kinds = saved.opened_kinds()
        trained = saved.classifier(kinds)
        self.take(kinds, saved.eyes, saved.opened_pad())
        if trained:
            self.classifier, self.guesser, self.running = trained, Guesser(trained), True
            self.has_started = True

    def capture(self) -> Callable[[], SavedDoodles]:
        """All that it refers to stays as it is, so another thread may make the document."""
        weights = (
            self.classifier.network.parameters.copy()
            if self.classifier.updates or self.classifier.is_done
            else None
        )
        pad = None if self.owner and not self.is_drawing else self.pad
        return partial(SavedDoodles.of, self.eyes, self.kinds, pad, weights, self.classifier.updates)
