"""The tasks in which weights change: by hand in Edit and Compare, and by themselves in Train."""

from collections.abc import Sequence

import numpy as np

from game.common.model.handover import Handover
from game.common.model.report import Report
from game.errors import UserError
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Compare, Edit, Knob, Lesson, Link, Place, Train
from game.rooms.lessons.model.narration import link_name
from game.rooms.lessons.model.reveal import Reveal
from game.rooms.lessons.model.solver import WeightRange, solutions, turned
from game.rooms.lessons.model.sums import signed, tidy
from game.rooms.lessons.model.working import Working, all_rounds, repeat
from game.text.language import _, ngettext
from nn import Network


class LiveAttempt(Attempt):
    """All rounds are worked out afresh whenever a weight changes."""

    is_live = True

    def _use(self, network: Network) -> None:
        self.workings = all_rounds(self.lesson, network)
        self.show(self.index)

    def show(self, index: int) -> None:
        self.index, self.feedback = index, None
        ops = [op for op in self.working.operations() if op.kind != "stop"]
        self.reveal = Reveal(ops, len(ops))

    def misses(self, tolerance: float) -> list[int]:
        """The rounds with a larger error."""
        return [index for index, working in enumerate(self.workings) if not working.is_within(tolerance)]


class Turning(LiveAttempt):
    def __init__(self, lesson: Lesson, panel: Sequence[Knob]) -> None:
        super().__init__(lesson)
        self.dials = [WeightRange.of(lesson, knob) for knob in panel]
        self._set([0] * len(panel))

    @property
    def marked(self) -> tuple[Link, ...]:
        return tuple(dial.link for dial in self.dials)

    def _set(self, notches: list[int]) -> None:
        self.notches = notches
        self._use(turned(self.lesson, self.dials, notches))

    def turn(self, dial: int, by: int) -> None:
        if self.notches[dial] + by not in self.dials[dial].notches:
            raise UserError(_("It goes no further that way."))
        self._set([notch + by * (index == dial) for index, notch in enumerate(self.notches)])


class Editing(Turning):
    def __init__(self, lesson: Lesson, task: Edit) -> None:
        super().__init__(lesson, task.change)
        self.task, self._hints = task, 0

    @property
    def done(self) -> bool:
        return not self.misses(self.task.within)

    def go_on(self) -> None:
        self.show(self.misses(self.task.within)[0])
        self.feedback = self._still_off

    def _still_off(self) -> Report:
        words = _("Round {round} is still more than {within} off. Press − or + to change the marked numbers.")
        words = words.format(round=self.index + 1, within=tidy(self.task.within))
        return Report("wrong", words, "trouble")

    def hint(self) -> None:
        """First the direction of the nearest solution, then the solution itself."""
        if self.done:
            raise UserError(_("You need no hint: every round is close enough."))
        settings = solutions(self.lesson, self.task)[0]
        nearest = settings[np.abs(settings - self.notches).sum(axis=1).argmin()].tolist()
        self._hints += 1
        self.was_hinted, self.was_shown = True, self._hints > 1
        self.feedback = lambda: self._way_to(nearest)

    def _way_to(self, setting: list[int]) -> Report:
        advice = []
        for dial, notch, wanted in zip(self.dials, self.notches, setting, strict=True):
            if wanted != notch:
                direction = _("Turn up: {weight}.") if wanted > notch else _("Turn down: {weight}.")
                words = _("Set {weight} to {number}.") if self._hints > 1 else direction
                weight, number = link_name(self.lesson, dial.link), tidy(dial.value(wanted))
                advice.append(words.format(weight=weight, number=number))
        return Report("worked" if self._hints > 1 else "hint", " ".join(advice))

    def _report(self) -> Report:
        within, misses = tidy(self.task.within), len(self.misses(self.task.within))
        if not misses:
            words = _("Every output's error is within {within}.")
            return Report("right", words.format(within=within), "good")
        words = ngettext(
            "{count} round is more than {within} off. Plus means too high, and minus too low.",
            "{count} rounds are more than {within} off. Plus means too high, and minus too low.",
            misses,
        )
        return Report("step", words.format(count=misses, within=within))


class Comparing(Turning):
    """`choice` is one of the two nodes, or `SAME`."""

    SAME = 2

    def __init__(self, lesson: Lesson, task: Compare) -> None:
        self.task, self._right = task, False
        self.places = [lesson.place(name) for name in task.nodes]
        self.choice: int | None = None
        super().__init__(lesson, [task.change])
        self.show(task.round - 1)

    def show(self, index: int) -> None:
        super().show(index)
        self._right = False
        self.reveal.position = next(i for i, op in enumerate(self.reveal.ops) if op.kind == "send")

    @property
    def done(self) -> bool:
        return self._right

    @property
    def ready(self) -> bool:
        return self.dials[0].notch_of(self.task.goal) == self.notches[0]

    @classmethod
    def larger_error(cls, working: Working, places: Sequence[Place]) -> int:
        first, second = (round(abs(working.kept(place)), 6) for place in places)
        return cls.SAME if first == second else int(second > first)

    def choose(self, choice: int) -> None:
        self.choice, self._right, self.feedback = choice, False, None

    def go_on(self) -> None:
        """Right or wrong, the errors then travel back."""
        if not self.ready or self.choice is None:
            raise UserError(self._report().words)
        self._right = self.choice == self.larger_error(self.working, self.places)
        self.slips += not self._right
        self.reveal.go_to(len(self.reveal.ops), "layer")
        self.feedback = self._verdict

    def _verdict(self) -> Report:
        (a, error_a), (b, error_b) = (
            (self.lesson.name(s), signed(self.working.kept(s))) for s in self.places
        )
        words = _("“{a}” now gets {error_a}, and “{b}” gets {error_b}.")
        words = words.format(a=a, b=b, error_a=error_a, error_b=error_b)
        if self._right:
            return Report("right", words, "good")
        return Report("wrong", words + " " + _("Which is further from zero?"), "trouble")

    def _report(self) -> Report:
        if self.ready:
            return Report("question", _("Which node gets the larger error now? Choose, then press Check."))
        weight, goal = link_name(self.lesson, self.dials[0].link), tidy(self.task.goal)
        return Report("question", _("Set {weight} to {number}.").format(weight=weight, number=goal))


class Training(LiveAttempt):
    def __init__(self, lesson: Lesson, task: Train) -> None:
        super().__init__(lesson)
        self.task, self.running = task, False
        self._use(lesson.network())
        self.history = [self._average_error()]

    def _average_error(self) -> float:
        return float(np.abs([working.errors for working in self.workings]).mean())

    @property
    def done(self) -> bool:
        return not self.misses(self.task.within)

    @property
    def repeats(self) -> int:
        return len(self.history) - 1

    def speed(self) -> float:
        """Repeats a second: slow enough to follow at first."""
        return min(1.5 + self.repeats / 3, 20) if self.running else 0

    def go_on(self) -> None:
        self.running = not self.running

    def repeat(self) -> None:
        if self.done:
            raise UserError(_("Training is done: every round is close enough."))
        self._use(repeat(self.lesson, self.working.network, self.task.rate))
        self.history.append(self._average_error())
        self.running = self.running and not self.done

    def handover(self) -> Handover:
        lesson, network = self.lesson, self.lesson.network(np.float32)
        network.parameters[:] = self.working.network.parameters
        return Handover(
            lesson.worded(lesson.title),
            tuple(map(lesson.name, lesson.column(0))),
            np.array([round.inputs for round in lesson.rounds], np.float32),
            tuple(map(lesson.name, lesson.column(lesson.last))),
            np.array([round.targets for round in lesson.rounds], np.float32),
            network=network,
            optimizer="sgd",
            rate=self.task.rate,
            batch=1,
            activation=lesson.middle_activation,
        )

    def _report(self) -> Report:
        if not self.repeats:
            words = _("One repeat takes a learning step for each round: forward, back, update.")
            return Report("step", words)
        words = ngettext(
            "After {count} repeat, the average error has gone from {first} to {now}.",
            "After {count} repeats, the average error has gone from {first} to {now}.",
            self.repeats,
        ).format(count=self.repeats, first=tidy(self.history[0]), now=tidy(self.history[-1]))
        return Report("trained", words, "good") if self.done else Report("step", words)
