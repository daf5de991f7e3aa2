"""What the methods and the games share: one course after another, with a short rest after a crash."""

from collections import deque
from typing import Literal, NamedTuple

from game.common.model.history import History
from game.common.model.report import Mood, Report
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.runner import Runner
from nn import Network

Cue = Literal["jump", "point", "crash", "fanfare", "duck", "fruit"]
_MOST_POINTS = 400


class Mark(NamedTuple):
    """Words that stand where something happened."""

    step: int
    altitude: float
    words: str
    mood: Mood
    since: int


class Activity:
    """`clock` counts the steps since the course began. The ground stands still from `halted_at` on.

    `runner` is the dino in front and `ghost` the white one behind it, where there are such.
    """

    course: Course
    runner: Runner | None = None
    ghost: Runner | None = None

    def __init__(self, pupil: Dino) -> None:
        self.pupil = pupil
        # For each generation or try so far: its number, and two scores.
        self.curve: History[tuple[int, float, float]] = History(_MOST_POINTS, [(0, 0, 0)])
        self.cues: deque[Cue] = deque(maxlen=8)
        self.marks: deque[Mark] = deque(maxlen=6)
        self.clock = self.streak = self.best = self.courses = 0
        self.halted_at: int | None = None
        self.level = pupil.settings.level
        self.climbed = False
        # The ground covered on earlier courses, so that the scenery never jumps.
        self.travelled = 0.0

    @property
    def time(self) -> int:
        """The step of the course that the front dino has reached."""
        return self.clock if self.halted_at is None else self.halted_at

    @property
    def player_steers(self) -> bool:
        return False

    @property
    def waiting(self) -> bool:
        """Nothing goes on until the player presses the button."""
        return False

    @property
    def rounds(self) -> int:
        """How many generations or tries the curve has seen."""
        return self.curve.items[-1][0]

    def _chart(self, first: float, second: float) -> None:
        self.curve.add((self.rounds + 1, first, second))

    def shown_brain(self) -> Network:
        return self.pupil.brain

    def begin(self) -> None:
        """Start on a fresh course."""
        raise NotImplementedError

    def step(self) -> None:
        raise NotImplementedError

    def report(self) -> Report:
        raise NotImplementedError

    def _lay(self, course: Course, level: int | None = None) -> None:
        if self.courses:
            self.travelled += self.time * self.course.speed
        level = level or self.pupil.settings.level
        self.climbed, self.level = level > self.level, level
        self.course, self.clock, self.halted_at = course, 0, None
        self.courses += 1
        self.marks.clear()
        if self.climbed:
            self.cues.append("fanfare")

    def _move(self, runner: Runner) -> None:
        """One step of the front dino, once it has been steered."""
        if runner.jump and runner.jump.take_off == runner.time:
            self.cues.append("jump")
        runner.step()
        if runner.ducks[-1] > runner.ducks[-2]:
            self.cues.append("duck")
        if runner.just_caught:
            self.cues.append("fruit")
        if runner.crashed_at is not None:
            self.halted_at = runner.crashed_at
            self.cues.append("crash")
        elif runner.just_cleared:
            self.cues.append("point")

    def _count(self, cleared: bool) -> None:
        self.streak = self.streak + 1 if cleared else 0
        self.best = max(self.best, self.streak)
