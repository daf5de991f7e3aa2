"""Networks that train side by side on the same dots, one step each in turn, and the words for them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.common.model.plane.diagnosis import diagnose, missing
from game.common.model.plane.dots import Dots
from game.common.model.plane.experiments import ComparisonLevel
from game.common.model.plane.findings import SIDE_NAMES, scores
from game.common.model.plane.learner import Learner
from game.common.model.plane.settings import Architecture, Tuning
from game.common.model.report import Report
from game.common.model.settings import ACTIVATION_NAMES
from game.common.model.training import Runnable
from game.errors import UserError
from game.scheduler import Job
from game.text.language import N_, _, ngettext
from game.text.numbers import plain, whole
from nn import Network


@dataclass(frozen=True)
class Entrant:
    shape: Architecture
    tuning: Tuning
    start: int = 0


class Comparison(Runnable):
    """Once every network has made `limit` steps, it stops by itself."""

    limit = math.inf

    def __init__(
        self, dots: Dots, entrants: Sequence[Entrant], seed: int, speed: float, head_start: int = 0
    ) -> None:
        if lack := missing(dots):
            raise UserError(lack)
        self.dots, self.entrants, self.speed = dots, tuple(entrants), speed
        self.job = Job(self._train_one, lambda: self.speed * len(self.entrants) if self.running else 0)
        self._seed, self._round, self._head_start = seed, 0, head_start
        self.restart()

    @classmethod
    def of(cls, experiment: ComparisonLevel, seed: int) -> "Comparison":
        shape, tuning = experiment.network.applied_to(Architecture()), experiment.network.applied_to(Tuning())
        entrants = [
            Entrant(side.applied_to(shape), side.applied_to(tuning), side.start)
            for side in experiment.entrants
        ]
        return cls(experiment.dots.dots(seed), entrants, seed, experiment.speed, experiment.head_start)

    @property
    def version(self) -> tuple[int, ...]:
        return tuple(learner.version for learner in self.learners)

    def restart(self, new_weights: bool = False) -> None:
        self._round += new_weights
        self._turn = self.steps = 0
        self.is_rewound = False
        self.learners = [
            Learner(entrant.shape, entrant.tuning, self.dots, (self._seed, 100 * self._round + entrant.start))
            for entrant in self.entrants
        ]
        for _step in range(self._head_start * len(self.learners)):
            self._train_one()

    def change(self, entrants: Sequence[Entrant]) -> None:
        """All start again, or the race would not be fair."""
        if tuple(entrants) != self.entrants:
            self.entrants = tuple(entrants)
            self.restart()

    def start(self) -> None:
        if all(learner.blown_up for learner in self.learners):
            self.restart()
        self.running = True

    def pause(self) -> None:
        """Stop with all at the same step."""
        while self._turn:
            self._train_one()
        self.running = False

    def step(self) -> None:
        self._train_one()
        self.pause()

    def _train_one(self) -> None:
        """A step of the job is one network's update, so that it stays short. One that blew up sits out."""
        learner, self._turn = self.learners[self._turn], (self._turn + 1) % len(self.learners)
        if not learner.blown_up:
            learner.step()
        elif all(other.blown_up for other in self.learners):
            self.running = False
        if not self._turn:
            self.steps += 1
            self.running &= self.steps < self.limit

    def rewind(self, epochs: float) -> None:
        """Stop, and take all to the moment of their histories that is nearest."""
        self.pause()
        for learner in self.learners:
            learner.keep_present()
            learner.rewind(learner.history.nearest(epochs))
        self.is_rewound = any(learner.rewound for learner in self.learners)


_LINES = {
    "blown up": N_("{side} blew up."),
    "overfitting": N_("{side} is overfitting."),
    "solved": N_("{side} has learned its dots."),
    "clash": N_("{side} has learned its dots."),
    "line": N_("{side} cannot bend its line."),
    "jumpy": N_("{side} takes too large steps."),
    "stuck": N_("{side} is hardly changing."),
    "paused": N_("{side} is paused."),
    "learning": N_("{side} is learning."),
}


def standings(comparison: Comparison) -> Report:
    if len(comparison.learners) > len(SIDE_NAMES):
        return Report("scores", scores(comparison.learners).numbers)
    reports = [diagnose(learner, comparison.running, editable=False) for learner in comparison.learners]
    if len(reports) == 1 or any(report.kind not in _LINES for report in reports):
        return reports[0]
    lines = (
        _(_LINES[report.kind]).format(side=side) for side, report in zip(SIDE_NAMES, reports, strict=False)
    )
    return Report(" ".join(report.kind for report in reports), "\n".join(lines))


def parameter_count(network: Network) -> str:
    count = len(network.parameters)
    return ngettext("{count} parameter", "{count} parameters", count).format(count=whole(count))


def sizes_name(sizes: Sequence[int]) -> str:
    return "-".join(map(str, sizes))


def _penalty(entrant: Entrant) -> str:
    tuning = entrant.tuning
    return _("no L2") if tuning.penalty == "none" else f"{tuning.penalty.upper()} {plain(tuning.strength)}"


_TRAITS: tuple[Callable[[Entrant], str], ...] = (
    lambda entrant: _(ACTIVATION_NAMES[entrant.shape.activation]),
    lambda entrant: _("rate {rate}").format(rate=plain(entrant.tuning.rate)),
    _penalty,
    lambda entrant: _("start {number}").format(number=entrant.start),
)


def difference(entrant: Entrant, others: Sequence[Entrant]) -> str:
    """What sets this one apart, besides the layers."""
    return ", ".join(trait(entrant) for trait in _TRAITS if len(set(map(trait, others))) > 1)
