"""The Playground's state and rules."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from game.errors import UserError
from game.files.patterns import MOST_CLASSES, MOST_DOTS, Pattern
from game.language import _
from game.numbers import whole
from game.plane.diagnosis import missing
from game.plane.dots import Dots
from game.plane.history import History, Moment
from game.plane.learner import LARGEST_WEIGHT, Learner
from game.plane.settings import DEFAULT_SPEED, RATES, Shape, Sprinkle, Tuning
from game.scheduler import Job
from nn.arrays import Floats

UNDO_STEPS = 100
# A whole history is large, so only this many of the latest undo steps keep theirs.
_UNDO_HISTORIES = 2
_EDGE = 0.99


@dataclass(frozen=True)
class _Brain:
    shape: Shape
    seed: tuple[int, ...]
    classes: int
    present: Moment
    past: tuple[Moment, ...]

    @classmethod
    def of(cls, learner: Learner) -> "_Brain":
        past = tuple(learner.history.moments)
        return cls(learner.shape, learner.seed, learner.classes, learner.moment(), past)


@dataclass(frozen=True)
class _Before:
    """What undo brings back. An edit of dots alone has no `brain`, and its undo keeps the weights."""

    dots: Dots
    pattern: Pattern | None
    sprinkle: Sprinkle
    drawn_on: bool
    brain: _Brain | None


class Playground:
    """A given `learner`'s dots belong to a challenge: they cannot be erased, and clearing leaves them."""

    def __init__(self, seed: int, learner: Learner | None = None) -> None:
        self.seed = seed
        self.learner = learner or Learner(Shape(), Tuning(), Dots(), (seed, 0))
        self.fixed = self.learner.dots
        self.pattern: Pattern | None = None
        self.sprinkle = Sprinkle()
        self.colours = self.learner.classes
        self.drawn_on = False
        self.running = False
        self.speed: float = DEFAULT_SPEED
        # Epochs and losses of the run before the last restart, to compare with.
        self.last_run: Floats | None = None
        self.job = Job(self._train, lambda: self.speed if self.running else 0)
        self._undo: deque[_Before] = deque(maxlen=UNDO_STEPS)
        self._gesture: Hashable = None
        self._new_starts = 0

    @property
    def dots(self) -> Dots:
        return self.learner.dots

    @property
    def shape(self) -> Shape:
        return self.learner.shape

    @property
    def tuning(self) -> Tuning:
        return self.learner.tuning

    # Training

    def start(self) -> None:
        if lack := missing(self.dots):
            raise UserError(lack)
        self.running, self._gesture = True, None

    def toggle(self) -> None:
        if self.running:
            self.running = False
        else:
            self.start()

    def step(self) -> None:
        self.start()
        self._train()
        self.running = False

    def _train(self) -> None:
        self.learner.step()
        if self.learner.blown_up:
            self.running = False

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
        if not learner.history.moments:
            raise UserError(_("Train first. Then you can drag along this chart to go back in time."))
        self.running = False
        learner.keep_present()
        index = learner.history.nearest(epochs) + further
        learner.rewind(min(max(index, 0), len(learner.history.moments) - 1))

    # The network

    def restart(self, new_weights: bool) -> None:
        if not new_weights and self.learner.is_fresh:
            raise UserError(_("It is at its starting weights already. Press Train."))
        self._remember(brain=True)
        self._new_starts += new_weights
        self._begin_again(self.shape, self.dots, (self.seed, self._new_starts) if new_weights else None)

    def reshape(self, shape: Shape) -> None:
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

    def _begin_again(self, shape: Shape, dots: Dots, seed: tuple[int, ...] | None = None) -> None:
        old = self.learner
        if dots is not old.dots:
            self.last_run = None
        elif old.has_trained:
            self.last_run = old.history.table()[:2]
        self.learner = Learner(shape, old.tuning, dots, seed or old.seed)
        self._after_new_dots()

    # The dots

    def choose_pattern(self, pattern: Pattern) -> None:
        self._remember(brain=True)
        self.pattern, self.colours, self.drawn_on = pattern, 2, False
        self._begin_again(self.shape, self._pattern_dots(pattern))

    def resprinkle(self, sprinkle: Sprinkle) -> None:
        """Change the noise, the number of dots or the test share, and keep the weights."""
        only_split = replace(self.sprinkle, test_share=sprinkle.test_share) == sprinkle
        if not (only_split or self.pattern):
            self.sprinkle = sprinkle
            raise UserError(_("This is for patterns. Pick one to see it."))
        self._remember("sprinkle")
        self.sprinkle = sprinkle
        self._set_dots(
            self._pattern_dots(self.pattern) if self.pattern and not only_split else self._split(self.dots)
        )

    def add_colour(self) -> int:
        self.colours = min(self.colours + 1, MOST_CLASSES)
        return self.colours - 1

    def place(self, places: Floats, label: int) -> None:
        """All placing or erasing until `end_stroke` is one step of undo."""
        room = MOST_DOTS - len(self.dots)
        if room:
            self._remember("stroke")
            self.drawn_on = True
            self._set_dots(self.dots.plus(np.clip(places[:room], -_EDGE, _EDGE), label))
        if room < len(places):
            message = _("The canvas is full: it holds {most} dots. Erase some to make room.")
            raise UserError(message.format(most=whole(MOST_DOTS)))

    def erase(self, places: Floats, radius: float) -> None:
        keep = (np.linalg.norm(self.dots.places[:, None] - places, axis=2) > radius).all(axis=1)
        keep[: len(self.fixed)] = True
        if not keep.all():
            self._remember("stroke")
            self._set_dots(self.dots.only(keep))

    def end_stroke(self) -> None:
        self._gesture = None

    def clear(self) -> None:
        if not (len(self.dots) > len(self.fixed) or self.learner.has_trained):
            raise UserError(_("There is nothing to clear."))
        self._remember(brain=True)
        self.pattern = None
        self._begin_again(self.shape, self.fixed)

    def _pattern_dots(self, pattern: Pattern) -> Dots:
        return Dots.of_pattern(pattern, self.sprinkle, self.seed)

    def _split(self, dots: Dots) -> Dots:
        return dots.held_out(self.sprinkle.test_share, self.seed)

    def _set_dots(self, dots: Dots) -> None:
        self.learner.set_dots(dots)
        self._after_new_dots()

    def _after_new_dots(self) -> None:
        self.colours = max(self.colours, self.dots.classes)
        self.running = self.running and not missing(self.dots)

    def adopt(self, learner: Learner, sprinkle: Sprinkle) -> None:
        """Take over dots and a network from elsewhere. Undo goes back to what was here."""
        self._remember(brain=True)
        self.learner, self.sprinkle, self.pattern = learner, sprinkle, None
        self.colours, self.last_run = learner.classes, None
        self.running = self.drawn_on = False

    # Undo

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def last_drawing(self) -> Dots | None:
        """The latest dots that were placed by hand, even if something else has replaced them since."""
        states = ((self.dots, self.drawn_on), *((step.dots, step.drawn_on) for step in reversed(self._undo)))
        return next((dots for dots, drawn_on in states if drawn_on), None)

    def undo(self) -> None:
        if not self._undo:
            raise UserError(_("There is nothing to undo."))
        before, self._gesture = self._undo.pop(), None
        self.pattern, self.sprinkle, self.drawn_on = before.pattern, before.sprinkle, before.drawn_on
        if brain := before.brain:
            self.learner = Learner(brain.shape, self.tuning, before.dots, brain.seed, brain.classes)
            self.learner.history = History(brain.past)
            self.learner.restore(brain.present)
            self.learner.rewound = bool(brain.past) and brain.past[-1].epochs > brain.present.epochs
            self.last_run = None
        self._set_dots(before.dots)

    def _remember(self, gesture: Hashable = None, brain: bool = False) -> None:
        """Keep the state for undo, once for all the changes of one `gesture`."""
        if gesture is not None and gesture == self._gesture:
            return
        self._gesture = gesture
        kept = _Brain.of(self.learner) if brain else None
        self._undo.append(_Before(self.dots, self.pattern, self.sprinkle, self.drawn_on, kept))
        if kept:
            self._drop_old_histories()

    def _drop_old_histories(self) -> None:
        with_past = [(k, step.brain) for k, step in enumerate(self._undo) if step.brain and step.brain.past]
        for k, old in with_past[:-_UNDO_HISTORIES]:
            self._undo[k] = replace(self._undo[k], brain=replace(old, past=()))
