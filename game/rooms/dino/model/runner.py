"""One dino on a course, and the two things that can steer it: a button and a brain."""

import sys
from dataclasses import dataclass

from game.rooms.dino.model.actions import DUCKED, DUCKING, HIGH_JUMP, SHORT_JUMP, UPRIGHT, chosen
from game.rooms.dino.model.course import Course
from game.rooms.dino.model.physics import Physics, catches, clearance
from game.rooms.dino.model.senses import DISTANCE, SENSES
from nn import Network, Pass
from nn.arrays import Floats

# A press this many steps before landing still counts.
_EARLY_PRESS = 9
# A tap on Duck lasts this many steps.
_SHORTEST_DUCK = 24


@dataclass
class Jump:
    """`press` is how long the button has been down, or was."""

    take_off: int
    press: int
    waited: int
    physics: Physics

    @property
    def held(self) -> bool:
        return self.press >= self.physics.long_press

    @property
    def flight(self) -> tuple[float, ...]:
        return self.physics.arc(self.press)

    @property
    def landing(self) -> int:
        return self.take_off + len(self.flight) - 1


class Runner:
    """`altitudes` and `ducks` have an entry for each step so far. `jump` is the latest, in the air or not.

    `caught` holds the numbers of the obstacles whose fruit it has.
    """

    def __init__(self, course: Course) -> None:
        self.course = course
        self.altitudes, self.ducks = [0.0], [False]
        self.caught: set[int] = set()
        self.jump: Jump | None = None
        self.crashed_at: int | None = None
        # The steps for which its latest crash kept it down.
        self.fell: range | None = None
        self._ducking = False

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

    @property
    def just_caught(self) -> bool:
        return self.cleared in self.caught and self.course.obstacles[self.cleared].first == self.time

    def stayed_down(self, index: int) -> bool:
        """Whether it kept to the ground all along an obstacle."""
        obstacle = self.course.obstacles[index]
        return not any(self.altitudes[obstacle.first : obstacle.last + 1])

    def take_off(self, held: bool) -> None:
        physics = self.course.physics
        press = physics.presses[HIGH_JUMP if held else SHORT_JUMP]
        self.jump = Jump(self.time, press, self.time - self._landed(), physics)

    def let_go(self) -> None:
        if jump := self.jump:
            jump.press = min(jump.press, max(self.time - jump.take_off, jump.physics.tap))

    def duck(self) -> None:
        """For the next step, if it is on the ground."""
        self._ducking = self.on_ground

    def step(self) -> None:
        time, jump, course = self.time + 1, self.jump, self.course
        altitude = jump.flight[time - jump.take_off] if jump and time < jump.landing else 0.0
        ducked, self._ducking = self._ducking and not altitude, False
        self.altitudes.append(altitude)
        self.ducks.append(ducked)
        if (index := course.passed[time]) == len(course.obstacles):
            return
        obstacle, body = course.obstacles[index], DUCKED if ducked else UPRIGHT
        if time == obstacle.first and catches(altitude, body, obstacle.fruit):
            self.caught.add(index)
        if time >= obstacle.first and clearance(altitude, body, obstacle.bottom, obstacle.top) < 0:
            self.crashed_at, self.fell = time, range(time, sys.maxsize)

    def stand_up(self, time: int) -> None:
        """Go on from a later step after a crash."""
        self.fell = range(self.time, time)
        self.ducks += [False] * (time - self.time)
        self.altitudes += [0.0] * (time - self.time)
        self.jump = self.crashed_at = None

    def _landed(self) -> int:
        return self.jump.landing if self.jump else 0


class JumpButton:
    """The player's controls: jump, and duck where there is need. Only the key or finger that began a jump
    can hold it, so that a resting palm changes nothing."""

    def __init__(self) -> None:
        self._holders: set[object] = set()
        self._latest: object = None
        self._jumper: object = None
        self._duckers: set[object] = set()
        self._fresh = self._ducking = 0

    def duck(self, holder: object) -> None:
        self._duckers.add(holder)
        self._ducking = _SHORTEST_DUCK

    def press(self, holder: object) -> None:
        self._holders.add(holder)
        self._latest, self._fresh = holder, _EARLY_PRESS

    def release(self, holder: object) -> None:
        self._holders.discard(holder)
        self._duckers.discard(holder)

    def clear(self) -> None:
        self._holders.clear()
        self._duckers.clear()
        self._fresh = self._ducking = 0

    def steer(self, runner: Runner) -> None:
        if self._fresh and runner.on_ground:
            runner.take_off(held=True)
            self._jumper, self._fresh = self._latest, 0
            self._ducking = 0
        if self._duckers or self._ducking:
            runner.duck()
        self._ducking = max(self._ducking - 1, 0)
        self._fresh = max(self._fresh - 1, 0)
        if self._jumper not in self._holders:
            runner.let_go()


class Pilot:
    """A brain at the controls. `timing_error` makes the obstacle seem that many steps further away, and
    `swaps_jumps` swaps the short jump and the high one."""

    def __init__(self, network: Network, mask: Floats) -> None:
        self._run, self._mask = Pass(network, 1), mask
        self.timing_error, self.swaps_jumps = 0.0, False

    def run_on(self, runner: Runner) -> None:
        """Steer and move a dino, unless it has crashed or finished."""
        if runner.crashed_at is None and runner.time < runner.course.length:
            self.steer(runner)
            runner.step()

    def steer(self, runner: Runner) -> None:
        if not runner.on_ground:
            return
        run = self._run
        run.inputs[:, 0] = runner.course.senses(len(self._mask))[runner.time]
        run.inputs[DISTANCE, 0] += self.timing_error / SENSES[DISTANCE].unit
        run.inputs[:, 0] *= self._mask
        run.forward()
        action = chosen(run.sums[-1] > 0)[0]
        if action == DUCKING:
            runner.duck()
        elif action:
            runner.take_off(bool(action == HIGH_JUMP) != self.swaps_jumps)
