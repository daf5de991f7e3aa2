"""The home screen's picture of the dino trainer: a real herd, getting better generation by generation."""

from collections.abc import Hashable

import numpy as np

from game.common.view.room import Preview
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.scenery import Scenery
from game.text.language import _
from game.text.numbers import whole
from game.ui.geometry import Box
from game.ui.painter import Painter

# Once they have learned to hold for tall cacti, newborns take their place.
_LAST_LEVEL = 3


class DinoPreview(Preview):
    def begin(self) -> None:
        self._rng, self._scenery = np.random.default_rng(self.seed), Scenery()
        self.evolution = Evolution(Dino(DinoSettings(), self._rng))

    def step(self) -> None:
        old = self.evolution
        old.step()
        if old.level > _LAST_LEVEL:
            self.evolution = Evolution(Dino(DinoSettings(), self._rng))
            self.evolution.travelled = old.travelled

    def look(self) -> Hashable:
        return self.steps, self.job.between_steps

    def draw(self, paint: Painter) -> None:
        evolution = self.evolution
        camera = Camera(paint, self.box, evolution, self.job.between_steps)
        self._scenery.draw(camera, evolution)
        left, right = Box(camera.box.x + 18, camera.box.y + 14, camera.box.w - 36, 26).columns([1.3, 1])
        words = _("Generation {number}").format(number=whole(evolution.generation))
        camera.paint.text(words, left, 20, palette.LIGHT, bold=True)
        words = _("Best: {count}").format(count=whole(evolution.best))
        camera.paint.text(words, right, 20, palette.GOLD, bold=True, align="right")
        paint.round_off(self.box, "panel")
