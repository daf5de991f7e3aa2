"""Imitation: the player runs, each jump becomes a lesson, and a ghost shows what the student makes of it."""

import math
from typing import Protocol

import numpy as np

from game.common.model.report import Report
from game.rooms.dino.model.actions import DUCKING, HIGH_JUMP
from game.rooms.dino.model.activity import Activity, Mark
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.replay import ReplayBuffer
from game.rooms.dino.model.runner import JumpButton, Pilot, Runner
from game.text.language import N_, _
from game.text.numbers import whole

PLAYER_RUN_UP, PLAYER_REST = 85, 40
_OBSTACLES = 7
# The level drops after this many crashes without a course finished.
_TOO_HARD = 4
# A person's timing scatters more than the dino's own tries, so the rule is kept simpler than in reward.
_DECAY = 0.015


class Steering(Protocol):
    def steer(self, runner: Runner) -> None: ...


class Teacher:
    """A brain that plays like a person: 50 ms of jitter, and one jump in twenty badly wrong."""

    jitter, mistakes = 3.0, 0.05

    def __init__(self, pilot: Pilot, rng: np.random.Generator) -> None:
        self._pilot, self._rng = pilot, rng
        self._obstacle: object = None

    def steer(self, runner: Runner) -> None:
        pilot, rng = self._pilot, self._rng
        if (obstacle := (runner, runner.cleared)) != self._obstacle:
            self._obstacle = obstacle
            blunder, kind = rng.random() < self.mistakes, rng.integers(3)
            pilot.timing_error = rng.normal(0, self.jitter) + blunder * (-12, 12, 0)[kind]
            pilot.swaps_jumps = blunder and kind == 2
        pilot.steer(runner)


class Imitation(Activity):
    """`streak` and `best` are the ghost's. With `taken_over`, the brain runs alone and learns nothing."""

    runner: Runner

    def __init__(self, dino: Dino, steering: Steering) -> None:
        super().__init__(dino)
        self.replay = ReplayBuffer(dino, _DECAY)
        self.steering = steering
        self.taken_over = False
        self.jumps = self.shown = self.shown_high = self.shown_ducks = 0
        self._student = Pilot(dino.brain, dino.mask)
        self._crashes = self._cleared = 0
        self._ghost_needed: int | None = None
        self._unproven = False
        self.begin()

    @property
    def player_steers(self) -> bool:
        return not self.taken_over and isinstance(self.steering, JumpButton)

    @property
    def waiting(self) -> bool:
        return (
            self.player_steers and self.halted_at is not None and self.clock >= self.halted_at + PLAYER_REST
        )

    def take_over(self, taken_over: bool) -> None:
        self.taken_over, self.streak = taken_over, 0
        self.begin()

    def begin(self) -> None:
        self._start_course(self.dino.course(_OBSTACLES - self._cleared, PLAYER_RUN_UP))
        self.runner = Runner(self.course)
        self.ghost = None if self.taken_over else Runner(self.course)
        if self._unproven:
            self._take_back()

    def _take_back(self) -> None:
        self._unproven = False
        self.replay.take_back()

    def step(self) -> None:
        self.clock += 1
        runner = self.runner
        if self.halted_at is not None:
            if self.ghost:
                self._student.run_on(self.ghost)
            if not self.player_steers and self.clock >= self.halted_at + PLAYER_REST:
                self.begin()
            return
        (self._student if self.taken_over else self.steering).steer(runner)
        self._move(runner)
        if self.ghost:
            self._watch(runner)
            self._watch_staying(runner)
            self.replay.rehearse()
            self._run_ghost(self.ghost)
        elif runner.crashed_at is not None or runner.just_cleared:
            self._score(runner)
        if runner.crashed_at is not None:
            self._crashed()
        elif runner.time == self.course.length:
            self._crashes = self._cleared = 0
            if self.streak >= len(self.course.obstacles):
                self.dino.pass_level()
            self.dino.climb()
            self.begin()

    def _crashed(self) -> None:
        """A crash costs only part of the way to the next level, so that a beginner gets on too."""
        self._cleared = max(self._cleared + self.runner.cleared - 1, 0)
        self._crashes += 1
        if self._crashes >= _TOO_HARD and not self._cleared and not self.taken_over:
            self._crashes = 0
            self.dino.climb(-1)

    def _watch(self, runner: Runner) -> None:
        """A jump is a lesson as soon as its height is known. It is taken back if it clears nothing."""
        jump = runner.jump
        if jump is None:
            return
        if runner.time == jump.take_off + 1:
            self.jumps += 1
        if (
            runner.time == jump.take_off + (jump.physics.long_press if jump.held else jump.press + 1)
            and not self._unproven
        ):
            # Nothing is known about waiting at moments when the player was still in the air.
            waited = jump.waited if jump.waited < 3 else math.inf
            self.replay.add(self.course.senses(len(self.dino.mask))[jump.take_off], True, waited, jump.held)
            self._unproven = True
        if not self._unproven:
            return
        if self.course.passed[jump.take_off] < runner.cleared:
            self._unproven = False
            self.shown, self.shown_high = self.shown + 1, self.shown_high + jump.held
            words = N_("jump here, high") if jump.held else N_("jump here")
            self.marks.append(Mark(jump.take_off, 0, words, "good", runner.time))
        elif runner.crashed_at is not None or runner.time in (jump.landing, self.course.length):
            self._take_back()

    def _watch_staying(self, runner: Runner) -> None:
        """Passing on the ground is a lesson too, ducked or not."""
        index = runner.cleared - 1
        if runner.crashed_at is not None or not runner.just_cleared or not runner.stayed_down(index):
            return
        if self._unproven:
            self._take_back()
        first = self.course.obstacles[index].first
        ducked = runner.ducks[first]
        self.replay.add_stay(self.course, index, ducked)
        self.shown, self.shown_ducks = self.shown + 1, self.shown_ducks + ducked
        self.marks.append(Mark(first, 0, N_("duck here") if ducked else N_("just run"), "good", runner.time))

    def _run_ghost(self, ghost: Runner) -> None:
        if ghost.crashed_at is not None:
            if self.course.passed[self.clock] > ghost.cleared:
                ghost.stand_up(self.clock)
            return
        self._student.run_on(ghost)
        if ghost.crashed_at is not None or ghost.just_cleared:
            self._score(ghost)

    def _score(self, runner: Runner) -> None:
        self._ghost_needed = None if runner.crashed_at is None else int(self.course.needs[runner.cleared])
        super()._score(runner)

    def report(self) -> Report:
        streak = whole(self.streak)
        if self.taken_over:
            return Report(
                "alone", _("The student runs alone now. Its brain is frozen: it learns nothing more.")
            )
        if self._ghost_needed == DUCKING and not self.shown_ducks:
            words = _("The ghost has not seen you duck yet. It knows only what you show it.")
            return Report("never_ducked", words, "trouble")
        if self._ghost_needed == HIGH_JUMP and not self.shown_high:
            words = _("The ghost has not seen you hold a jump yet. Keep the button down for a big one.")
            return Report("never_held", words, "trouble")
        if not self.shown:
            return Report(
                "born", _("You run, and the white ghost learns from every jump that you get right.")
            )
        if self.streak >= 3:
            return Report(
                "copying", _("The ghost copies you: {count} in a row.").format(count=streak), "good"
            )
        words = _("Good jumps shown: {count}. Each says: wait until here, then jump, this high.")
        return Report("watching", words.format(count=whole(self.shown)))
