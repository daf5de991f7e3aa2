"""What the methods and the games share: one course after another, with a short rest after a crash."""

from collections import deque
from typing import Literal, NamedTuple

import numpy as np

from game.dino.course import Course
from game.dino.pupil import Pupil
from game.dino.runner import Runner
from game.report import Mood, Report
from nn import Network
from nn.arrays import Floats

Cue = Literal["jump", "point", "crash", "fanfare"]
_MOST_POINTS = 400


class Mark(NamedTuple):
    """Words that stand where something happened."""

    step: int
    altitude: float
    words: str
    mood: Mood
    since: int


class Curve:
    """Two lines over a count. When it gets long, every other point goes, so that memory stays bounded."""

    def __init__(self) -> None:
        self.count, self._every = 0, 1
        self._points: list[tuple[float, float, float]] = [(0, 0, 0)]

    def add(self, first: float, second: float) -> None:
        self.count += 1
        if len(self._points) > 1 and self._points[-1][0] % self._every:
            self._points.pop()
        self._points.append((self.count, first, second))
        if len(self._points) > _MOST_POINTS:
            self._points, self._every = self._points[::2], self._every * 2

    def table(self) -> Floats:
        return np.array(self._points, float).T


class Activity:
    """`clock` counts the steps since the course began. The ground stands still from `halted_at` on.

    `runner` is the dino in front and `ghost` the white one behind it, where there are such.
    """

    course: Course
    runner: Runner | None = None
    ghost: Runner | None = None

    def __init__(self, pupil: Pupil) -> None:
        self.pupil = pupil
        self.curve = Curve()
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
        if runner.crashed_at is not None:
            self.halted_at = runner.crashed_at
            self.cues.append("crash")
        elif runner.just_cleared:
            self.cues.append("point")

    def _count(self, cleared: bool) -> None:
        self.streak = self.streak + 1 if cleared else 0
        self.best = max(self.best, self.streak)
