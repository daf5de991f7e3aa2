"""Nudging a middle node, to see that its error is a slope: how fast the loss changes with that node."""

import numpy as np

from game.common.model.printed import trimmed
from game.common.model.report import Report
from game.errors import UserError
from game.rooms.lessons.model.lesson import Lesson, Link, Nudge, Place
from game.rooms.lessons.model.sums import signed, tidy
from game.rooms.lessons.model.tuning import LiveAttempt
from game.rooms.lessons.model.working import EPSILON, Working
from game.text.language import _
from nn import BIAS, Network, Pass
from nn.arrays import Floats

# Nudges count in notches of the smallest step with which the lowest loss is within reach.
_STEPS = (0.1, 1, 10, 100)
_MARGIN, _MOST_REACH, _FAR = 10, 200, 4
# Up to this share off, the change in the loss is "close to" what the slope foretells.
_CLOSE = 0.2


class Nudging(LiveAttempt):
    """It is done at the lowest loss within reach. Where the start has no slope, any nudge shows that."""

    def __init__(self, lesson: Lesson, network: Network, round: int, place: Place, say: str = "") -> None:
        super().__init__(lesson)
        self.say, self.start = say, Working(lesson, network, round)
        self._aim_at(place)

    @classmethod
    def of(cls, lesson: Lesson, task: Nudge) -> "Nudging":
        return cls(lesson, lesson.network(), task.round - 1, lesson.place(task.node), task.say)

    def _aim_at(self, place: Place) -> None:
        self.place, self._has_moved = place, False
        everywhere = range(-_MOST_REACH, _MOST_REACH + 1)
        for step in _STEPS:
            self.step = step
            losses = self._losses(everywhere)
            self.best = min((np.flatnonzero(losses < losses.min() + EPSILON) - _MOST_REACH).tolist(), key=abs)
            if abs(self.best) < _MOST_REACH:
                break
        # The whole valley is in sight, but not walls so high that they would flatten it.
        valley = range(min(2 * self.best, 0) - _MARGIN, max(2 * self.best, 0) + _MARGIN + 1)
        low = [n for n, loss in zip(valley, self._losses(valley), strict=True) if loss <= 4 * self.start.loss]
        # Pupils take the error for a distance. They can try that guess, unless it lies very far off.
        guess = round(-self.start.kept(place) / self.step)
        ends = [*low, -_MARGIN, _MARGIN, guess if abs(guess - self.best) <= _FAR * abs(self.best) else 0]
        self.stops = range(min(ends), max(ends) + 1)
        self.losses = self._losses(self.stops)
        self.move_to(0)

    def _losses(self, stops: range) -> Floats:
        network, round = self.start.network, self.lesson.rounds[self.start.round]
        population, bias = np.tile(network.parameters, (len(stops), 1)), Link(self.place, BIAS)
        bias.write(network.layers_over(population), bias.read(network.layers) + np.array(stops) * self.step)
        outputs = Pass(network, 1, population).forward([round.inputs])[..., 0]
        losses: Floats = ((outputs - round.targets) ** 2).sum(axis=1) / 2
        return losses

    def move_to(self, notch: int) -> None:
        if notch not in self.stops:
            raise UserError(_("It goes no further that way."))
        self.notch, self._has_moved, self.picked = notch, self._has_moved or notch != 0, None
        nudge = self.place, notch * self.step
        self.workings = [Working(self.lesson, self.start.network, self.start.round, nudge=nudge)]
        self.show(0)

    @property
    def _is_level(self) -> bool:
        return abs(self.start.kept(self.place)) < EPSILON

    @property
    def done(self) -> bool:
        lowest = self.losses[self.stops.index(self.best)]
        return self._has_moved and (self._is_level or self.working.loss < lowest + EPSILON)

    def go_on(self) -> None:
        def advice() -> Report:
            up, down = _("Nudge it up: that way is downhill."), _("Nudge it down: that way is downhill.")
            way = up if self.best > self.notch else down
            return Report("hint", _("Press − or + to nudge the node.") if self._is_level else way)

        self.feedback = advice

    def _report(self) -> Report:
        start, now, place = self.start, self.working, self.place
        foretold = trimmed(self.notch * self.step, signed=True) * trimmed(start.kept(place), signed=True)
        change, guess = now.loss - start.loss, self.notch * self.step * start.kept(place)
        if not self.notch:
            words = _(
                "The loss is half the squared error: {loss}. The error of “{node}”, {error}, says how fast "
                "the loss changes with that node. Nudge it and see."
            )
        elif self._is_level and abs(change) < EPSILON:
            words = _("“{node}” moved by {nudge}, and the loss stayed at {loss}. No slope, so no error.")
        elif self._is_level:
            words = _(
                "At the start the curve is level, so the error is 0. Only this far away has the loss "
                "changed, by {change}."
            )
        elif self.done:
            words = _(
                "The loss is lowest here, {nudge} from the start. The error was {error}: it told you which "
                "way is downhill and how steep, but not how far to go."
            )
        elif abs(change - guess) <= _CLOSE * abs(guess):
            words = _(
                "“{node}” moved by {nudge}, and the loss by {change}. That is close to nudge × error: {sum}."
            )
        elif self.notch * self.best > 0 and change > 0:
            words = _(
                "Too far: the loss is {loss}, more than at the start. The error is a slope, not a distance."
            )
        else:
            words = _("Here the loss is {loss}, and the slope is {slope}. Can you find the lowest loss?")
        filled = words.format(
            node=self.lesson.name(place),
            loss=tidy(now.loss),
            error=signed(start.kept(place)),
            slope=signed(now.kept(place)),
            nudge=signed(self.notch * self.step),
            change=signed(change),
            sum=foretold.gives(trimmed(guess, signed=True)),
        )
        return Report("right", filled, "good") if self.done else Report("step", filled)


class FreeNudging(Nudging):
    """Beside a task, on the round that is on show. A tap on another middle node nudges that one."""

    def pick(self, place: Place | None) -> None:
        if place and 0 < place.column < self.lesson.last:
            self._aim_at(place)
        else:
            super().pick(place)
