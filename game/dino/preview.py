"""The home screen's picture of the dino trainer: a real herd, getting better generation by generation."""

from collections.abc import Hashable, Sequence

import numpy as np

from game.dino.art import palette
from game.dino.art.camera import Camera
from game.dino.art.landscape import Landscape
from game.dino.evolution import Evolution
from game.dino.pupil import Pupil
from game.dino.settings import Settings
from game.language import _
from game.numbers import whole
from game.scheduler import Job
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.screen import Preview

# Once they have learned to hold for tall cacti, newborns take their place.
_LAST_LEVEL = 3


class DinoPreview(Preview):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self._rng, self._landscape = np.random.default_rng(seed), Landscape()
        self.evolution = Evolution(Pupil(Settings(), self._rng))
        self._job = Job(self._step)

    def _step(self) -> None:
        old = self.evolution
        old.step()
        if old.level > _LAST_LEVEL:
            self.evolution = Evolution(Pupil(Settings(), self._rng))
            self.evolution.travelled = old.travelled

    def jobs(self) -> Sequence[Job]:
        return (self._job,)

    def look(self) -> Hashable:
        evolution = self.evolution
        return evolution, evolution.courses, evolution.clock, self._job.between_steps

    def draw(self, paint: Painter) -> None:
        evolution = self.evolution
        camera = Camera(paint, self.box, evolution, self._job.between_steps)
        self._landscape.draw(camera, evolution)
        left, right = Box(camera.box.x + 18, camera.box.y + 14, camera.box.w - 36, 26).columns([1.3, 1])
        words = _("Generation {number}").format(number=whole(evolution.generation))
        camera.paint.text(words, left, 20, palette.LIGHT, bold=True)
        words = _("Best: {count}").format(count=whole(evolution.best))
        camera.paint.text(words, right, 20, palette.GOLD, bold=True, align="right")
        paint.round_off(self.box, "panel")
