"""A landscape as a picture, in bands of colour like a map."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial

import numpy as np

from game.common.model.work import Work, finish
from game.common.view import shades
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.pixels import Pixels, copy_rows, overwrite
from game.ui.theme import RGB, Theme
from nn.arrays import Floats

_STRIP = 32


@lru_cache(maxsize=4)
def _stretch(size: int, samples: int) -> Floats:
    """The matrix that interpolates `samples` values to `size`."""
    distances = np.abs(np.linspace(0, samples - 1, size)[:, None] - np.arange(samples))
    return np.asarray(np.maximum(0, 1 - distances), np.float32)


@lru_cache(maxsize=4)
def _shades(theme: Theme, bands: int, ink: Callable[[Theme, float], RGB]) -> Pixels:
    """512 colours by height, in flat bands with soft edges."""
    levels = np.linspace(0, bands, 512)
    stepped = (np.floor(levels) + np.clip((levels % 1 - 0.9) * 10, 0, 1)) / bands
    return shades.packed([ink(theme, height) for height in stepped.tolist()])


class Relief:
    """Heights run from 0 to 1, in rows from the bottom up. `ink` colours them."""

    def __init__(self, bands: int, ink: Callable[[Theme, float], RGB]) -> None:
        self.bands, self._ink = bands, ink
        self._canvas: tuple[tuple[int, int], Theme] | None = None
        self._painted: Hashable = None

    def prepare(self, heights: Floats) -> Work:
        """Paint these heights ahead of time, for where the last were drawn. It pauses between strips."""
        if canvas := self._canvas:
            (width, height), theme = canvas
            across = (heights[::-1] * 511).astype(np.float32) @ _stretch(width, len(heights)).T
            down, pixels = _stretch(height, len(heights)), np.empty((height, width), np.uint32)
            table = _shades(theme, self.bands, self._ink)
            for top in range(0, height, _STRIP):
                yield
                levels = (down[top : top + _STRIP] @ across).astype(np.intp)
                table.take(levels, mode="clip", out=pixels[top : top + _STRIP])
            self._rows, self._painted = pixels, (canvas, heights.tobytes())

    def expect(self, paint: Painter, box: Box) -> None:
        """Say where heights will be drawn, so that the first can be prepared too."""
        self._canvas = paint.rect(box).size, paint.theme

    def draw(self, paint: Painter, box: Box, heights: Floats) -> None:
        self.expect(paint, box)
        if self._painted != (self._canvas, heights.tobytes()):
            finish(self.prepare(heights))
        overwrite(paint.surface, paint.rect(box), partial(copy_rows, self._rows, 1))

    def draw_key(self, paint: Painter, cells: Iterable[Box]) -> None:
        """`cells` has a box for each of the `bands`, lowest first."""
        for band, cell in enumerate(cells):
            paint.fill(cell, self._ink(paint.theme, band / self.bands))
