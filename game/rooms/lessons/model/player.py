"""One go at a lesson: its tasks in turn, and the stars that it earns."""

from collections.abc import Callable

from game.errors import UserError
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Compare, Edit, Lesson, Nudge, Predict, Task, Watch
from game.rooms.lessons.model.nudging import FreeNudging, Nudging
from game.rooms.lessons.model.tuning import Comparing, Editing, Training
from game.rooms.lessons.model.walkthrough import Walkthrough
from game.text.language import _

_FORGIVEN_SLIPS = 1


def most_stars(lesson: Lesson) -> int:
    """Where there is nothing to solve, finishing is all that can be earned."""
    return 3 if any(isinstance(task, Predict | Edit | Compare) for task in lesson.tasks) else 1


def _attempt(lesson: Lesson, task: Task) -> Attempt:
    if isinstance(task, Watch):
        return Walkthrough(lesson, task)
    if isinstance(task, Edit):
        return Editing(lesson, task)
    if isinstance(task, Nudge):
        return Nudging.of(lesson, task)
    return Comparing(lesson, task) if isinstance(task, Compare) else Training(lesson, task)


class Player:
    """A lesson from a loose file has no `key`. `on_finish` gets the stars."""

    def __init__(
        self, lesson: Lesson, key: str = "", on_finish: Callable[[int], object] = lambda stars: None
    ) -> None:
        self.lesson, self.key, self._on_finish = lesson, key, on_finish
        self.finished = False
        self._attempts = [_attempt(lesson, lesson.tasks[0])]
        # While the learner nudges a node, the task waits.
        self.aside: FreeNudging | None = None

    def again(self) -> "Player":
        return Player(self.lesson, self.key, self._on_finish)

    @property
    def attempt(self) -> Attempt:
        return self.aside or self._attempts[-1]

    @property
    def number(self) -> int:
        return len(self._attempts) - 1

    @property
    def on_last_task(self) -> bool:
        return self.number == len(self.lesson.tasks) - 1

    @property
    def stars(self) -> int:
        """One for finishing, two without being shown an answer, three without hints and with few slips."""
        if any(attempt.was_shown for attempt in self._attempts):
            return 1
        slips = sum(attempt.slips for attempt in self._attempts)
        had_help = slips > _FORGIVEN_SLIPS or any(attempt.was_hinted for attempt in self._attempts)
        return min(3 - had_help, most_stars(self.lesson))

    def nudge(self) -> None:
        """The picked middle node, or else the one that is being worked on."""
        attempt, lesson = self.attempt, self.lesson
        if any(map(attempt.is_secret, attempt.reveal.ops)):
            raise UserError(_("Answer this round's questions first: nudging would give them away."))
        near = (
            attempt.picked,
            attempt.subject and attempt.subject.total.place,
            *lesson.column(lesson.last - 1),
        )
        place = next(place for place in near if place and 0 < place.column < lesson.last)
        self.aside = FreeNudging(lesson, attempt.working.network, attempt.working.round, place)

    def go_on(self) -> None:
        if self.aside:
            self.aside = None
        elif not self.attempt.done:
            self.attempt.go_on()
        elif self.on_last_task:
            self.finished = True
            self._on_finish(self.stars)
        else:
            self._attempts.append(_attempt(self.lesson, self.lesson.tasks[self.number + 1]))
