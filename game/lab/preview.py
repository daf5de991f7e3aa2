"""The home screen's picture of the Lab: a real network fitting a noisy wave."""

from collections.abc import Hashable, Sequence

import numpy as np

from game.scheduler import Job
from game.ui.painter import Painter
from game.ui.screen import Preview
from game.views.markers import draw_dots
from nn import Network, Trainer, predict
from nn.arrays import Floats

_DOTS, _STEPS_EACH, _STEPS_A_SECOND = 22, 320, 40


class LabPreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self._job = Job(self._step, lambda: _STEPS_A_SECOND)
        self._begin()

    def _begin(self) -> None:
        rng, xs = self._rng, np.linspace(-0.9, 0.9, _DOTS)
        ys = 0.6 * np.sin(rng.uniform(2.5, 4.5) * xs + rng.uniform(0, 6.3)) + rng.normal(0, 0.08, _DOTS)
        self._dots = np.column_stack([xs, ys])
        self._trainer = Trainer(
            Network([1, 10, 1], output="linear").randomize(rng, 3, 0.1), xs[:, None], ys, rng, rate=0.03
        )

    def _step(self) -> None:
        self._trainer.step()
        if self._trainer.updates == _STEPS_EACH:
            self._begin()

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        return self._trainer, self._trainer.updates

    def _on_screen(self, places: Floats) -> Floats:
        area = self.box.inset(6)
        points: Floats = (places * (1, -1) + 1) / 2 * (area.w, area.h) + (area.x, area.y)
        return points

    def draw(self, paint: Painter) -> None:
        paint.rounded(self.box, "background")
        xs = np.linspace(-1, 1, 48)[:, None]
        draw_dots(
            paint, self._on_screen(self._dots) * paint.scale, np.zeros(_DOTS, int), np.zeros(_DOTS, bool), 3.5
        )
        paint.curve(
            self._on_screen(np.hstack([xs, predict(self._trainer.network, xs).clip(-1, 1)])), "text", 2.4
        )
