"""The Playground's state and rules."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from game.common.model.history import History
from game.common.model.piece import Editor, Piece
from game.common.model.plane.diagnosis import missing
from game.common.model.plane.dots import Dots
from game.common.model.plane.learner import LARGEST_WEIGHT, MOST_MOMENTS, Learner, Moment
from game.common.model.plane.patterns import MOST_DOTS, Pattern
from game.common.model.plane.settings import DEFAULT_SPEED, RATES, Architecture, Sampling, Tuning
from game.common.model.undo import Undo
from game.errors import UserError
from game.scheduler import Job
from game.text.language import _
from game.text.numbers import whole
from nn.arrays import Floats

# A whole history is large, so only this many of the latest undo steps keep theirs.
_UNDO_HISTORIES = 2
_EDGE = 0.99
ERASER = -1
# A solved network rests once it is this sure of its dots, or has stayed solved for this many looks.
_SURE_LOSS, _SOLVED_LOOKS = 0.004, 600


@dataclass(frozen=True)
class _Learning:
    shape: Architecture
    seed: tuple[int, ...]
    classes: int
    present: Moment
    past: tuple[Moment, ...]

    @classmethod
    def of(cls, learner: Learner) -> "_Learning":
        past = tuple(learner.history.items)
        return cls(learner.shape, learner.seed, learner.classes, learner.moment(), past)


@dataclass(frozen=True)
class _Before:
    """What undo brings back. An edit of dots alone has no `brain`, and its undo keeps the weights."""

    dots: Dots
    pattern: Pattern | None
    sampling: Sampling
    piece: Piece
    brain: _Learning | None


class Playground(Editor):
    """A given `learner`'s dots belong to a challenge: they cannot be erased, and clearing leaves them."""

    def __init__(self, seed: int, learner: Learner | None = None) -> None:
        self.seed = seed
        self.learner = learner or Learner(Architecture(), Tuning(), Dots(), (seed, 0))
        self.fixed = self.learner.dots
        super().__init__()
        self.pattern: Pattern | None = None
        self.sampling = Sampling()
        self.colours, self.tool = self.learner.classes, 0
        self.speed: float = DEFAULT_SPEED
        # Epochs and losses of the run before the last restart, to compare with.
        self.last_run: Floats | None = None
        self.job = Job(self._train, lambda: self.speed if self.is_busy else 0)
        self.past: Undo[_Before] = Undo()
        self.undos = self._new_starts = self._solved_looks = 0
        # A challenge may ask for more than being solved, so its network never rests.
        self._may_rest = learner is None
        self._rests_at = self._trains_on_from = -1

    @property
    def dots(self) -> Dots:
        return self.learner.dots

    @property
    def shape(self) -> Architecture:
        return self.learner.shape

    @property
    def tuning(self) -> Tuning:
        return self.learner.tuning

    # Training

    @property
    def is_resting(self) -> bool:
        return self.running and self._rests_at == self.learner.version

    def start(self) -> None:
        """Started at rest, it trains on until something changes."""
        if lack := missing(self.dots):
            raise UserError(lack)
        if self.is_resting:
            self._rests_at, self._trains_on_from = -1, self.learner.disturbed_at
        self.running = True
        # Training an opened file on is work, and training a pattern as it comes is not.
        self.piece.edits += self.pattern is None
        self.past.end_gesture()

    def step(self) -> None:
        self.start()
        self._train()
        self.running = False

    def _train(self) -> None:
        learner = self.learner
        learner.step()
        if learner.blown_up:
            self.running = False
        elif self._may_rest and learner.is_scored and learner.disturbed_at != self._trains_on_from:
            self._solved_looks = self._solved_looks + 1 if learner.is_solved else 0
            if self._solved_looks >= (1 if learner.score().loss < _SURE_LOSS else _SOLVED_LOOKS):
                self._rests_at, self._solved_looks = learner.version, 0

    def tune(self, tuning: Tuning) -> None:
        self.learner.tune(tuning)

    def smaller_rate(self) -> float:
        """A rate to offer after a blow-up: a tenth or less, and one that the penalty cannot overshoot."""
        tuning = self.tuning
        limit = min(tuning.rate / 9, 0.5 / (tuning.strength_of("l2") or 0.001), Tuning().rate)
        return max((rate for rate in RATES if rate <= limit), default=RATES[0])

    def take_smaller_steps(self) -> None:
        self.tune(replace(self.tuning, rate=self.smaller_rate()))
        self.start()

    def rewind(self, epochs: float, further: int = 0) -> None:
        """Go to the kept moment nearest to `epochs`, or `further` moments from that one."""
        learner = self.learner
        if not learner.history.items:
            raise UserError(_("Train first. Then you can drag along this chart to go back in time."))
        self.running = False
        learner.keep_present()
        index = learner.history.nearest(epochs) + further
        learner.rewind(min(max(index, 0), len(learner.history.items) - 1))

    # The network

    def restart(self, new_weights: bool) -> None:
        if not new_weights and self.learner.is_fresh:
            raise UserError(_("It is at its starting weights already. Press Train."))
        self._remember(brain=True)
        self._new_starts += new_weights
        self._begin_again(self.shape, self.dots, (self.seed, self._new_starts) if new_weights else None)

    def reshape(self, shape: Architecture) -> None:
        if shape != self.shape:
            self._remember(brain=True)
            self._begin_again(shape, self.dots)

    def change_layers(self, change: int) -> None:
        self.reshape(self.shape.with_layers(change))

    def change_neurons(self, layer: int, change: int) -> None:
        self.reshape(self.shape.with_neurons(layer, change))

    def set_parameter(self, layer: int, neuron: int, source: int, value: float) -> None:
        if not abs(value) <= LARGEST_WEIGHT / 10:
            raise UserError(
                _("Choose a number from −{most} to {most}.").format(most=whole(LARGEST_WEIGHT / 10))
            )
        self._remember((layer, neuron, source), brain=True)
        self.learner.set_parameter(layer, neuron, source, value)

    def _begin_again(self, shape: Architecture, dots: Dots, seed: tuple[int, ...] | None = None) -> None:
        old = self.learner
        if dots is not old.dots:
            self.last_run = None
        elif old.has_trained:
            self.last_run = old.history.table()[:2]
        self.learner = Learner(shape, old.tuning, dots, seed or old.seed)
        self._after_new_dots()

    # The dots

    def choose_pattern(self, pattern: Pattern, test_dots: bool = True) -> None:
        self._start_anew()
        if not test_dots:
            self.sampling = replace(self.sampling, test_share=0.0)
        self.pattern, self.colours = pattern, 2
        self._begin_again(self.shape, self._pattern_dots(pattern))
        self.tool = self.tool if self.tool < self.colours else 0

    def resample(self, sampling: Sampling) -> None:
        """Change the noise, the number of dots or the test share, and keep the weights."""
        only_split = replace(self.sampling, test_share=sampling.test_share) == sampling
        if not (only_split or self.pattern):
            self.sampling = sampling
            raise UserError(_("This is for patterns. Pick one to see it."))
        self._remember("sampling")
        self.sampling = sampling
        self._set_dots(
            self._pattern_dots(self.pattern) if self.pattern and not only_split else self._split(self.dots)
        )

    def pick(self, tool: int) -> None:
        """A colour, or the `ERASER`."""
        self.tool, self.colours = tool, max(self.colours, tool + 1)

    def place(self, places: Floats, label: int, replacing: float = 0) -> None:
        """All placing or erasing until `end_stroke` is one step of undo. Dots of other colours give way
        within the distance `replacing`."""
        running = self.running
        if replacing:
            self.erase(places, replacing, spared=label)
        room = MOST_DOTS - len(self.dots)
        if room:
            self._remember("stroke")
            self.piece.edits += len(places) - 1
            self.running = running
            self._set_dots(self.dots.plus(np.clip(places[:room], -_EDGE, _EDGE), label))
        if room < len(places):
            message = _("The canvas is full: it holds {most} dots. Erase some to make room.")
            raise UserError(message.format(most=whole(MOST_DOTS)))

    def erase(self, places: Floats, radius: float, spared: int = ERASER) -> None:
        keep = (np.linalg.norm(self.dots.places[:, None] - places, axis=2) > radius).all(axis=1)
        keep |= self.dots.labels == spared
        keep[: len(self.fixed)] = True
        if not keep.all():
            self._remember("stroke")
            self._set_dots(self.dots.only(keep))

    def end_stroke(self) -> None:
        self.past.end_gesture()

    def clear(self) -> None:
        if not (len(self.dots) > len(self.fixed) or self.learner.has_trained):
            raise UserError(_("There is nothing to clear."))
        self._start_anew()
        self.pattern, self.tool = None, max(self.tool, 0)
        self._begin_again(self.shape, self.fixed)

    def _pattern_dots(self, pattern: Pattern) -> Dots:
        return Dots.of_pattern(pattern, self.sampling, self.seed)

    def _split(self, dots: Dots) -> Dots:
        return dots.held_out(self.sampling.test_share, self.seed)

    def _set_dots(self, dots: Dots) -> None:
        self.learner.set_dots(dots)
        self._after_new_dots()

    def _after_new_dots(self) -> None:
        self.colours = max(self.colours, self.dots.classes)
        self.running = self.running and not missing(self.dots)

    def adopt(self, learner: Learner, sampling: Sampling) -> None:
        """Take over dots and a network from elsewhere. Undo goes back to what was here."""
        self._start_anew()
        self.learner, self.sampling, self.pattern = learner, sampling, None
        self.colours, self.last_run = max(learner.classes, self.tool + 1), None
        self.running = False

    # Undo

    def undo(self) -> None:
        before = self.past.take_back()
        self.undos += 1
        self.take_up(before.piece)
        self.pattern, self.sampling = before.pattern, before.sampling
        if brain := before.brain:
            self.learner = Learner(brain.shape, self.tuning, before.dots, brain.seed, brain.classes)
            self.learner.history = History(MOST_MOMENTS, brain.past)
            self.learner.restore(brain.present)
            self.learner.rewound = bool(brain.past) and brain.past[-1].epochs > brain.present.epochs
            self.last_run = None
        self._set_dots(before.dots)

    def _start_anew(self) -> None:
        self._remember(brain=True, edits=0)
        self.take_up()

    def _remember(self, gesture: Hashable = None, brain: bool = False, edits: int = 1) -> None:
        self.piece.edits += edits

        def state() -> _Before:
            kept = _Learning.of(self.learner) if brain else None
            return _Before(self.dots, self.pattern, self.sampling, self.piece, kept)

        self.past.remember(state, gesture)
        steps = self.past.steps if brain else deque()
        with_past = [(k, step.brain) for k, step in enumerate(steps) if step.brain and step.brain.past]
        for k, old in with_past[:-_UNDO_HISTORIES]:
            steps[k] = replace(steps[k], brain=replace(old, past=()))
