"""The home screen's picture of the Wiring room: one neuron failing at XOR, and then four solving it."""

from itertools import cycle

from game.common.view.room import Preview
from game.rooms.wiring.model.run import CORNERS, GATES
from game.rooms.wiring.model.wiring import Wiring
from game.rooms.wiring.view.picture import OutputPicture, draw_corner, spot
from game.ui.painter import Painter

# The targets, the hidden neurons, and the epochs that each is given.
_SHOWN = (("xor", 4, 560), ("and", 0, 240), ("xor", 0, 60), ("xor", 3, 560), ("or", 0, 240))


class WiringPreview(Preview):
    rate = 80

    def begin(self) -> None:
        self._model, self._shown, self._picture = Wiring(self.seed), cycle(_SHOWN), OutputPicture(cells=48)
        self._next()

    def _next(self) -> None:
        gate, hidden, self._epochs = next(self._shown)
        self._model.set_up(GATES[gate], hidden)

    def step(self) -> None:
        self._model.step()
        if self._model.run.epoch == self._epochs:
            self._next()

    def draw(self, paint: Painter) -> None:
        run = self._model.run
        self._picture.draw(paint, self.box, run)
        for corner, target, right in zip(CORNERS, run.targets, run.right, strict=True):
            draw_corner(paint, spot(self.box, corner), target, right, self.box.w / 17)
        paint.round_off(self.box, "panel")
