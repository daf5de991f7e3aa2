"""A copy of the brain at work, taken a few times a second. The views draw this, so that they hold still
long enough to be read."""

from collections.abc import Hashable

from game.rooms.dino.model.trainer import DinoTrainer
from nn import Pass


class BrainSnapshot:
    def __init__(self, model: DinoTrainer, every: int, offset: int = 0) -> None:
        """Snapshots with different `offset`s are redrawn in different frames."""
        self._model, self._every, self._offset = model, every, offset
        self._moment: Hashable = None
        self._run = Pass(model.dino.brain.copy(), 1)

    @property
    def moment(self) -> Hashable:
        model, activity = self._model, self._model.activity
        tick = (
            (activity.time + self._offset) // self._every
            if model.running and model.pace >= 1
            else -activity.clock
        )
        return activity, activity.courses, tick, model.settings

    @property
    def run(self) -> Pass:
        """The forward pass of the front dino's brain, for what it senses now."""
        if self._moment != self.moment:
            self._moment, activity = self.moment, self._model.activity
            brain = activity.shown_brain()
            if brain.sizes != self._run.network.sizes:
                self._run = Pass(brain.copy(), 1)
            self._run.network.parameters[:] = brain.parameters
            self._run.forward([activity.course.senses(brain.sizes[0])[activity.time] * activity.dino.mask])
        return self._run
