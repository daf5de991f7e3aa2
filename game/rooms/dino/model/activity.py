"""What the methods and the games share: one course after another, with a short rest after a crash."""

from collections import deque
from collections.abc import Container
from typing import Literal, NamedTuple, Self

from game.common.model.history import History
from game.common.model.report import Mood, Report
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.firsts import FIRSTS, first_shown
from game.rooms.dino.model.runner import Runner
from nn import Network

Cue = Literal["jump", "point", "crash", "fanfare", "duck", "fruit", "chime"]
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

    `runner` is the dino in front and `ghost` the white one behind it, where there are such. `crashes`
    counts those of the brains that are learning.
    """

    course: Course
    runner: Runner | None = None
    ghost: Runner | None = None
    has_flag = False

    def __init__(self, dino: Dino) -> None:
        self.dino = dino
        # For each generation or try so far: its number, and two scores.
        self.curve: History[tuple[int, float, float]] = History(_MOST_POINTS, [(0, 0, 0)])
        # The same, after those of earlier sittings.
        self.life_curve = self.curve
        self.cues: deque[Cue] = deque(maxlen=8)
        self.marks: deque[Mark] = deque(maxlen=6)
        self.clock = self.streak = self.best = self.courses = self.crashes = 0
        self.halted_at: int | None = None
        self.level = dino.settings.level
        self.climbed = False
        # The words for the latest thing that the brain did for the first time, and at which of the `steps`.
        self.first: tuple[str, int] | None = None
        self._earlier_steps = 0
        # The ground covered on earlier courses, so that the scenery never jumps.
        self.travelled = 0.0

    @property
    def time(self) -> int:
        """The step of the course that the front dino has reached."""
        return self.clock if self.halted_at is None else self.halted_at

    @property
    def steps(self) -> int:
        return self._earlier_steps + self.clock

    @property
    def shows_take_off(self) -> bool:
        return self.dino.settings.practice

    def eaten(self) -> Container[int]:
        """The obstacles whose fruit the front dino has."""
        return self.runner.caught if self.runner else ()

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
        if self.life_curve is not self.curve:
            self.life_curve.add((self.life_curve.items[-1][0] + 1, float(first), float(second)))

    def join_story(self) -> Self:
        """Go on with the chart that the dino's story has for this method, and add to it."""
        charts, method = self.dino.story.charts, self.dino.settings.method
        self.life_curve = History(_MOST_POINTS, charts.get(method) or [(0, 0, 0)])
        charts[method] = self.life_curve.items
        return self

    def shown_brain(self) -> Network:
        return self.dino.brain

    def begin(self) -> None:
        """Start on a fresh course."""
        raise NotImplementedError

    def step(self) -> None:
        raise NotImplementedError

    def report(self) -> Report:
        raise NotImplementedError

    def _start_course(self, course: Course, level: int | None = None) -> None:
        if self.courses:
            self.travelled += self.time * self.course.speed
        self._earlier_steps = self.steps
        level = level or self.dino.settings.level
        self.climbed, self.level = level > self.level, level
        self.course, self.clock, self.halted_at = course, 0, None
        self.courses += 1
        self.marks.clear()
        if self.climbed:
            self.cues.append("fanfare")

    def _move(self, runner: Runner) -> None:
        """One step of the front dino, once it has been steered. A crash stops the ground."""
        self._advance(runner)
        if runner.crashed_at is not None:
            self.halted_at = runner.crashed_at

    def _advance(self, runner: Runner, heard: bool = True) -> None:
        takes_off = runner.jump is not None and runner.jump.take_off == runner.time
        runner.step()
        crashed = runner.crashed_at is not None
        events: dict[Cue, bool] = {
            "jump": takes_off,
            "duck": runner.ducks[-1] > runner.ducks[-2],
            "fruit": runner.just_caught,
            "crash": crashed,
            "point": runner.just_cleared and not crashed,
        }
        self.cues.extend(cue for cue, happened in events.items() if happened and heard)

    def _count(self, cleared: bool) -> None:
        self.streak = self.streak + 1 if cleared else 0
        self.best = max(self.best, self.streak)

    def _credit(self, index: int, caught: bool, ducked: bool) -> None:
        """The brain has got past an obstacle by itself."""
        story, world = self.dino.story, self.dino.world.name
        story.best[world] = max(story.best.get(world, 0), self.streak)
        first = first_shown(self.course.obstacles[index], caught, ducked)
        if first and first not in story.firsts:
            story.firsts.append(first)
            self.first = FIRSTS[first], self.steps
            self.cues.append("chime")

    def _score(self, runner: Runner) -> None:
        """The brain's runner has just crashed or got past."""
        self._count(runner.crashed_at is None)
        self._chart(self.best, self.streak)
        self.crashes += runner.crashed_at is not None
        if runner.crashed_at is None:
            index = runner.cleared - 1
            self._credit(index, index in runner.caught, runner.ducks[self.course.obstacles[index].first])
