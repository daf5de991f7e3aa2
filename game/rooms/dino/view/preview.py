"""The home screen's picture of the dino trainer: a real herd, getting better generation by generation."""

from collections.abc import Hashable

import numpy as np

from game.common.view.room import Preview
from game.rooms.dino.model.dino import Dino
from game.rooms.dino.model.evolution import Evolution
from game.rooms.dino.model.settings import DinoSettings
from game.rooms.dino.view.art import palette
from game.rooms.dino.view.art.camera import Camera
from game.rooms.dino.view.art.notes import tag
from game.rooms.dino.view.art.scenery import draw_scenery
from game.text.language import _
from game.text.numbers import whole
from game.ui.painter import Painter

# Once they have learned to hold for tall cacti, newborns take their place.
_LAST_LEVEL = 3
# It is to be seen from across a room.
_CLOSEST = 1.5


class DinoPreview(Preview):
    def begin(self) -> None:
        self._rng = np.random.default_rng(self.seed)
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
        camera = Camera(paint, self.box, evolution, self.job.between_steps, closest=_CLOSEST)
        draw_scenery(camera, evolution)
        generation = _("Generation {number}").format(number=whole(evolution.generation))
        best = _("Best: {count}").format(count=whole(evolution.best))
        for words, ink, side in ((generation, palette.LIGHT, 0), (best, palette.GOLD, 1)):
            row = camera.box.inset(camera.paint.text_width(words, 18, True) / 2 + 22, 26)
            tag(camera.paint, words, row.at(side, 0), ink, 18)
        paint.round_off(self.box, "panel")
