"""The home screen's picture of the Lab: a real network fitting a noisy wave."""

import numpy as np

from game.common.view.markers import draw_dots
from game.common.view.room import Preview
from game.ui.painter import Painter
from nn import Network, Trainer, predict
from nn.arrays import Floats

_DOTS, _STEPS_EACH = 22, 320


class LabPreview(Preview):
    rate = 40

    def begin(self) -> None:
        self._rng = np.random.default_rng(self.seed)
        self._next_wave()

    def _next_wave(self) -> None:
        rng, xs = self._rng, np.linspace(-0.9, 0.9, _DOTS)
        ys = 0.6 * np.sin(rng.uniform(2.5, 4.5) * xs + rng.uniform(0, 6.3)) + rng.normal(0, 0.08, _DOTS)
        self._dots = np.column_stack([xs, ys])
        network = Network([1, 10, 1], output="linear").randomize(rng, 3, 0.1)
        self._trainer = Trainer(network, xs[:, None], ys, rng, rate=0.03)

    def step(self) -> None:
        self._trainer.step()
        if self._trainer.updates == _STEPS_EACH:
            self._next_wave()

    def _on_screen(self, places: Floats) -> Floats:
        area = self.box.inset(6)
        points: Floats = (places * (1, -1) + 1) / 2 * (area.w, area.h) + (area.x, area.y)
        return points

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "background")
        xs = np.linspace(-1, 1, 48)[:, None]
        dots = self._on_screen(self._dots) * paint.scale
        draw_dots(paint, dots, np.zeros(_DOTS, int), np.zeros(_DOTS, bool), 3.5)
        line = np.hstack([xs, predict(self._trainer.network, xs).clip(-1, 1)])
        paint.curve(self._on_screen(line), "text", 2.4)
