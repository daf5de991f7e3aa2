"""What the screen needs to know of any task in progress."""

from collections.abc import Callable, Sequence

from game.common.model.report import Report
from game.rooms.lessons.model.lesson import Lesson, Link, Place
from game.rooms.lessons.model.narration import said, worked_answer
from game.rooms.lessons.model.reveal import Reveal
from game.rooms.lessons.model.working import Op, Working


class Attempt:
    """`workings` has the numbers of each round, and `index` says which is in the picture."""

    workings: Sequence[Working]
    reveal: Reveal
    # Whether the weights change while the picture is on show.
    is_live = False

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.index = lesson, 0
        # A node that the learner has tapped to see its sum.
        self.picked: Place | None = None
        # Put into words only when shown, so that it follows a change of language.
        self.feedback: Callable[[], Report] | None = None
        # The help that the learner has needed: wrong answers, a hint asked for, an answer given away.
        self.slips, self.was_hinted, self.was_shown = 0, False, False

    @property
    def working(self) -> Working:
        return self.workings[self.index]

    @property
    def done(self) -> bool:
        raise NotImplementedError

    @property
    def question(self) -> Op | None:
        """The operation whose result is being asked for."""
        return None

    @property
    def marked(self) -> tuple[Link, ...]:
        """The weights that the learner can change."""
        return ()

    def is_secret(self, op: Op) -> bool:
        """Whether its result would give an answer away."""
        return False

    @property
    def guided(self) -> bool:
        """Whether the multiplications behind a question are written out."""
        return True

    def go_on(self) -> None:
        """What the main button does while the task is not done."""
        raise NotImplementedError

    def pick(self, place: Place | None) -> None:
        self.picked, self.feedback = place, None

    @property
    def subject(self) -> Op | None:
        """The picked node's latest operation or, if there is none, the round's."""
        sums = (
            op for op in self.reveal.ops[: self.reveal.position] if op.kind in ("value", "error", "gather")
        )
        own = [op for op in sums if op.place == self.picked]
        return own[-1] if own else self.question or self.reveal.latest

    def report(self) -> Report:
        if self.feedback:
            return self.feedback()
        op = self.subject
        if op and op.place == self.picked and op != self.question and not self.is_secret(op):
            words, with_hold = said(self.working, op), worked_answer(self.working, op)
            return Report("picked", words if words == with_hold else f"{words} {with_hold}")
        return self._report()

    def _report(self) -> Report:
        raise NotImplementedError
