"""The state of Doodles: a sketchbook, a network that learns its examples, and what that makes of the pad."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from game.common.model.history import History
from game.common.model.memo import Memo
from game.common.model.settings import one_of
from game.common.model.work import Latest
from game.errors import UserError
from game.rooms.doodles.model.drawing import (
    Doodle,
    rows_of,
)
from game.rooms.doodles.model.guess import Guess, Reader, find_clues
from game.rooms.doodles.model.learner import Learner
from game.rooms.doodles.model.networks import EyesName
from game.rooms.doodles.model.saving import SavedDoodles
from game.rooms.doodles.model.sketchbook import Rules, Sketchbook
from game.rooms.doodles.model.survey import Survey, take_survey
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
_SLOWEST, _GATHERING = 12, 1.5


class Doodles(Sketchbook):
    def __init__(self, seed: int, rules: Rules | None = None) -> None:
        super().__init__(rules or Rules())
        self._seed, self._starts, self._guess = seed, 0, Memo[Guess]()
        # The share of the tests that each choice of eyes has got right, after learning these examples.
        self.scores: dict[EyesName, float] = {}
        self._survey: Latest[Survey] = Latest(
            self._survey_wanted, lambda: take_survey(self.learner, self.survey), self._plot
        )
        self._clues: Latest[Floats] = Latest(
            self._clues_wanted, lambda: find_clues(self.learner, self.subject or Doodle())
        )
        self.jobs = (Job(self._learn, self._pace), self._survey.job, self._clues.job)
        self._begin(None)

    # Learning

    def _begin(self, before: Learner | None) -> None:
        self.learner = Learner(self.eyes, self.kinds, (self._seed, self._starts), before)
        self.reader, self.running = Reader(self.learner), self.running and self.learner.can_learn
        self.curve: History[tuple[int, float, float]] = History(200)
        self._survey.drop(
            keeps_result=bool(before and self.learner.kinds and before.numbers == self.learner.numbers)
        )

    def _kinds_changed(self) -> None:
        filled = [kind for kind in self.kinds if kind.examples]
        if [(k.number, k.examples) for k in filled] == [(k.number, k.examples) for k in self.learner.kinds]:
            self.learner.kinds = filled
        else:
            # Once it has been trained, every change is learned, even after a pause.
            self.running, self.scores = self.has_started, {}
            self._begin(self.learner)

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
        return self.running and self.learner.is_done

    def start(self) -> None:
        if not self.learner.can_learn:
            raise UserError(_("Give two kinds a drawing each first."))
        if self.learner.is_done:
            self.restart()
        self.running = self.has_started = True

    def _pace(self) -> float:
        learner = self.learner
        is_watched = learner.is_from_nothing and learner.updates
        return self.is_busy * min(
            _SLOWEST + _GATHERING * learner.updates if is_watched else math.inf, STEPS_PER_SECOND
        )

    def _learn(self) -> None:
        next(self.learner.work, None)
        if self.learner.is_done:
            # The final score should not wait for a survey that is out of date.
            self._survey.drop(keeps_result=True)

    # What it thinks

    @property
    def subject(self) -> Doodle | None:
        """The drawing that is looked into: the one on the pad, or else an example."""
        return self.pad or next((kind.examples[-1] for kind in self.kinds if kind.examples), None)

    @property
    def version(self) -> Hashable:
        return self.subject, self.learner.version

    def _read(self, subject: Doodle) -> Guess:
        return self._guess.get((self.version, self.kinds), lambda: self.reader.read(rows_of([subject])))

    @property
    def guess(self) -> Guess | None:
        """Nothing for an empty pad, or before it has learned."""
        return self._read(self.pad) if self.pad and self.learner.has_answers else None

    @property
    def run(self) -> Pass | None:
        """The `subject` on its way through the network."""
        return self.reader.run if self.subject and self._read(self.subject) else None

    def _survey_wanted(self) -> Hashable:
        return self.learner.version if self.learner.kinds else None

    @property
    def survey(self) -> Survey | None:
        """The latest, which may be a moment old."""
        return self._survey.result

    def _plot(self, survey: Survey) -> None:
        if (
            self.learner.is_done
            and survey.version == self.learner.version
            and survey.tests.accuracy is not None
        ):
            self.scores[self.eyes] = survey.tests.accuracy
        if survey.updates or not self.learner.has_answers:
            self.curve.add((survey.updates, survey.examples.loss, survey.tests.loss))

    def _clues_wanted(self) -> Hashable:
        is_settled = self.learner.has_answers and not (self.is_busy or self.is_drawing)
        return self.version if is_settled and self.subject else None

    @property
    def clues(self) -> Floats | None:
        """Where in the `subject` the answer comes from, once that is worked out."""
        return self._clues.result if self._clues.made_for == self.version else None

    # Files

    def load(self, saved: SavedDoodles) -> None:
        kinds = saved.opened_kinds()
        trained = saved.learner(kinds)
        self.take(kinds, saved.eyes, saved.opened_pad())
        if trained:
            self.learner, self.reader, self.running = trained, Reader(trained), True
            self.has_started = True

    def capture(self) -> Callable[[], SavedDoodles]:
        """All that it refers to stays as it is, so another thread may make the document."""
        weights = (
            self.learner.network.parameters.copy() if self.learner.updates or self.learner.is_done else None
        )
        pad = None if self.owner and not self.is_drawing else self.pad
        return partial(SavedDoodles.of, self.eyes, self.kinds, pad, weights, self.learner.updates)
