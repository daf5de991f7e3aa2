"""Paper with a drawing on it. While a stroke grows, only its new part is drawn."""

import math
from collections.abc import Hashable
from functools import lru_cache

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.model.paths import evenly
from game.rooms.doodles.model.drawing import Doodle
from game.rooms.doodles.model.preprocessing import frame_of
from game.rooms.doodles.view.pictures import glow_of, picture_of
from game.ui import sprites
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import RGB, Ink, paper
from nn.arrays import Floats

# In widths of the paper.
PEN = 0.021


@lru_cache(maxsize=256)
def _dab(radius: float, colour: RGB, x: int, y: int) -> pygame.Surface:
    """A disc, so many quarters of a pixel off its place. At whole pixels, a line's edge would wobble."""
    across = np.arange(math.ceil(2 * radius) + 3) - radius - 0.5
    cover = (radius + 0.5 - np.hypot((across - x / 4)[:, None], across - y / 4)).clip(0, 1)
    # Many dabs overlap, so each adds only a little to the edge.
    return sprites.tinted(cover**3, colour)


class InkCanvas:
    def __init__(self) -> None:
        self._ground: Hashable = None
        self._shown: Hashable = None
        self._strokes: tuple[Floats, ...] = ()
        self._lit = Memo[pygame.Surface]()

    def draw(
        self,
        paint: Painter,
        box: Box,
        drawing: Doodle | None,
        clues: Floats | None = None,
        guide: Doodle | None = None,
        ink: Ink = "text",
    ) -> None:
        """The `guide` lies under the drawing, in dots."""
        rect = paint.rect(box)
        if (shown := (max(rect.size), drawing, guide, paper()[ink])) != self._shown:
            self._shown = shown
            self._update(*shown)
        sheet = self._canvas
        if drawing and clues is not None:
            sheet = self._lit.get((shown, clues.tobytes()), lambda: self._with_glow(drawing, clues))
        paint.surface.blit(sheet, rect, ((0, 0), rect.size))

    def _new_parts(self, strokes: tuple[Floats, ...]) -> list[Floats] | None:
        """None if something that is on the paper has to go."""
        if not self._strokes:
            return list(strokes)
        *finished, last = self._strokes
        if len(strokes) <= len(finished) or any(a is not b for a, b in zip(finished, strokes, strict=False)):
            return None
        grown, *others = strokes[len(finished) :]
        return [grown[len(last) - 1 :], *others] if np.array_equal(grown[: len(last)], last) else None

    def _update(self, side: int, drawing: Doodle | None, guide: Doodle | None, ink: RGB) -> None:
        strokes = drawing.strokes if drawing else ()
        ground, parts = (side, None if strokes else drawing, guide, ink), self._new_parts(strokes)
        if ground != self._ground or parts is None:
            self._ground, self._canvas, parts = ground, pygame.Surface((side, side)), list(strokes)
            self._canvas.fill(paper()["panel"])
            if drawing and not strokes:
                self._canvas.blit(picture_of(drawing, side * 4 // 5), (side // 10, side // 10))
            for stroke in guide.strokes if guide else ():
                self._stamp(evenly(stroke, 0.028), 0.013, paper()["rule"])
        for stroke in parts:
            # Dabs that lie so close cannot be told from the line of a round pen.
            self._stamp(evenly(stroke, PEN / 7), PEN, ink)
        self._strokes = strokes

    def _stamp(self, points: Floats, width: float, colour: RGB) -> None:
        radius = max(width * self._canvas.width / 2, 1)
        corners, quarters = np.divmod((4 * (points * self._canvas.width - radius - 1)).round().astype(int), 4)
        dabs = (_dab(radius, colour, x, y) for x, y in quarters.tolist())
        self._canvas.fblits(list(zip(dabs, corners.tolist(), strict=True)))

    def _with_glow(self, drawing: Doodle, clues: Floats) -> pygame.Surface:
        middle, extent = frame_of(drawing.strokes) if drawing.strokes else (np.full(2, 0.5), 0.75)
        lit = self._canvas.copy()
        corner = ((middle - extent / 2) * lit.width).round().tolist()
        lit.blit(glow_of(clues, round(extent * lit.width)), corner, special_flags=pygame.BLEND_RGB_MULT)
        return lit
