"""The home screen's picture of the Wiring room: one neuron failing at XOR, and then four solving it."""

from collections.abc import Hashable, Sequence
from itertools import cycle

from game.scheduler import Job
from game.ui.painter import Painter
from game.ui.screen import Preview
from game.wiring.attempt import CORNERS, GATES
from game.wiring.model import Wiring
from game.wiring.picture import OutputPicture, draw_corner, spot

# The targets, the hidden neurons, and the epochs that each is given.
_SHOWN = (("xor", 4, 560), ("and", 0, 240), ("xor", 0, 60), ("xor", 3, 560), ("or", 0, 240))
_EPOCHS_A_SECOND = 80


class WiringPreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._model, self._shown = Wiring(seed), cycle(_SHOWN)
        self._picture = OutputPicture(cells=48)
        self._job = Job(self._step, lambda: _EPOCHS_A_SECOND)
        self._next()

    def _next(self) -> None:
        gate, hidden, self._epochs = next(self._shown)
        self._model.set_up(GATES[gate], hidden)

    def _step(self) -> None:
        self._model.step()
        if self._model.attempt.epoch == self._epochs:
            self._next()

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        return self._model.version

    def draw(self, paint: Painter) -> None:
        attempt = self._model.attempt
        self._picture.draw(paint, self.box, attempt)
        for corner, target, right in zip(CORNERS, attempt.targets, attempt.right, strict=True):
            draw_corner(paint, spot(self.box, corner), target, right, self.box.w / 17)
        paint.round_off(self.box, "panel")
