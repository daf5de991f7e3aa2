"""One dino on a course, and the two things that can steer it: a button and a brain."""

import sys
from dataclasses import dataclass

from game.rooms.dino.model import brain, physics
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.physics import clearance
from game.rooms.dino.model.senses import DISTANCE, SENSES
from nn import Network, Pass
from nn.arrays import Floats

# A press this many steps before landing still counts.
_EARLY_PRESS = 9


@dataclass
class Jump:
    """`press` is how long the button has been down, or was."""

    take_off: int
    press: int
    waited: int

    @property
    def held(self) -> bool:
        return self.press >= physics.LONG_PRESS

    @property
    def landing(self) -> int:
        return self.take_off + len(physics.arc(self.press)) - 1


class Runner:
    """`altitudes` has an entry for each step so far. `jump` is the latest, in the air or not."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.altitudes = [0.0]
        self.jump: Jump | None = None
        self.crashed_at: int | None = None
        # The steps for which its latest crash kept it down.
        self.fell: range | None = None

    @property
    def time(self) -> int:
        return len(self.altitudes) - 1

    @property
    def on_ground(self) -> bool:
        return self.altitudes[-1] == 0

    @property
    def cleared(self) -> int:
        return self.course.passed[self.time]

    @property
    def just_cleared(self) -> bool:
        return self.cleared > self.course.passed[self.time - 1]

    def take_off(self, held: bool) -> None:
        self.jump = Jump(self.time, physics.HOLD if held else physics.TAP, self.time - self._landed())

    def let_go(self) -> None:
        if self.jump:
            self.jump.press = min(self.jump.press, max(self.time - self.jump.take_off, physics.TAP))

    def step(self) -> None:
        time, jump = self.time + 1, self.jump
        altitude = physics.arc(jump.press)[time - jump.take_off] if jump and time < jump.landing else 0.0
        self.altitudes.append(altitude)
        if clearance(altitude, self.course.walls[time]) < 0:
            self.crashed_at, self.fell = time, range(time, sys.maxsize)

    def stand_up(self, time: int) -> None:
        """Go on from a later step after a crash."""
        self.fell = range(self.time, time)
        self.altitudes += [0.0] * (time - self.time)
        self.jump = self.crashed_at = None

    def _landed(self) -> int:
        return self.jump.landing if self.jump else 0


class JumpButton:
    """The player's one control. Only the key or finger that began a jump can hold it, so that a
    resting palm changes nothing."""

    def __init__(self) -> None:
        self._holders: set[object] = set()
        self._latest: object = None
        self._jumper: object = None
        self._fresh = 0

    def press(self, holder: object) -> None:
        self._holders.add(holder)
        self._latest, self._fresh = holder, _EARLY_PRESS

    def release(self, holder: object) -> None:
        self._holders.discard(holder)

    def clear(self) -> None:
        self._holders.clear()
        self._fresh = 0

    def steer(self, runner: Runner) -> None:
        if self._fresh and runner.on_ground:
            runner.take_off(held=True)
            self._jumper, self._fresh = self._latest, 0
        self._fresh = max(self._fresh - 1, 0)
        if self._jumper not in self._holders:
            runner.let_go()


class Pilot:
    """A brain at the controls. `misjudge` makes the cactus seem that many steps further away, and
    `contrary` swaps the short jump and the high one."""

    def __init__(self, network: Network, awake: Floats) -> None:
        self._run, self._awake = Pass(network, 1), awake
        self.misjudge, self.contrary = 0.0, False

    def run_on(self, runner: Runner) -> None:
        """Steer and move a dino, unless it has crashed or finished."""
        if runner.crashed_at is None and runner.time < runner.course.length:
            self.steer(runner)
            runner.step()

    def steer(self, runner: Runner) -> None:
        if not runner.on_ground:
            return
        run = self._run
        run.inputs[:, 0] = runner.course.senses[runner.time]
        run.inputs[DISTANCE, 0] += self.misjudge / SENSES[DISTANCE].unit
        run.inputs[:, 0] *= self._awake
        run.forward()
        sums = run.sums[-1]
        if sums[brain.JUMP, 0] > 0:
            runner.take_off(bool(sums[brain.HOLD, 0] > 0) != self.contrary)
