"""Networks that train side by side on the same dots, one step each in turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.errors import UserError
from game.plane.diagnosis import missing
from game.plane.dots import Dots
from game.plane.experiments import Experiment
from game.plane.learner import Learner
from game.plane.settings import Shape, Tuning
from game.scheduler import Job


@dataclass(frozen=True)
class Entrant:
    shape: Shape
    tuning: Tuning
    start: int = 0


class Comparison:
    def __init__(
        self, dots: Dots, entrants: Sequence[Entrant], seed: int, speed: float, head_start: int = 0
    ) -> None:
        if lack := missing(dots):
            raise UserError(lack)
        self.dots, self.entrants, self.speed = dots, tuple(entrants), speed
        self.running = False
        self.job = Job(self._train_one, lambda: self.speed * len(self.entrants) if self.running else 0)
        self._seed, self._round, self._head_start = seed, 0, head_start
        self.restart()

    @classmethod
    def of(cls, experiment: Experiment, seed: int) -> "Comparison":
        shape, tuning = experiment.network.applied_to(Shape()), experiment.network.applied_to(Tuning())
        entrants = [
            Entrant(side.applied_to(shape), side.applied_to(tuning), side.start) for side in experiment.sides
        ]
        return cls(experiment.dots.dots(seed), entrants, seed, experiment.speed, experiment.head_start)

    @property
    def version(self) -> tuple[int, ...]:
        return tuple(learner.version for learner in self.learners)

    def restart(self, new_weights: bool = False) -> None:
        self._round += new_weights
        self._turn = 0
        self.learners = [
            Learner(entrant.shape, entrant.tuning, self.dots, (self._seed, 100 * self._round + entrant.start))
            for entrant in self.entrants
        ]
        for _step in range(self._head_start * len(self.learners)):
            self._train_one()

    def change(self, side: int, entrant: Entrant) -> None:
        """All start again, or the race would not be fair."""
        if entrant != self.entrants[side]:
            self.entrants = (*self.entrants[:side], entrant, *self.entrants[side + 1 :])
            self.restart()

    def toggle(self) -> None:
        if self.running:
            self.pause()
        else:
            if all(learner.blown_up for learner in self.learners):
                self.restart()
            self.running = True

    def pause(self) -> None:
        """Stop with all at the same step."""
        while self._turn:
            self._train_one()
        self.running = False

    def step(self) -> None:
        self._train_one()
        self.pause()

    def _train_one(self) -> None:
        """A step of the job is one network's update, so that it stays short. One that blew up sits out."""
        learner, self._turn = self.learners[self._turn], (self._turn + 1) % len(self.learners)
        if not learner.blown_up:
            learner.step()
        elif all(other.blown_up for other in self.learners):
            self.running = False
