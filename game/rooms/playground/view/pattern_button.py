"""A button that shows its pattern."""

from functools import lru_cache

import numpy as np
import pygame

from game.common.model.plane.patterns import shipped_patterns
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Theme
from nn.arrays import Floats

_BINS = 48


@lru_cache(maxsize=32)
def _picture(name: str, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """Each place glows in the colour of the dots near it, so any pattern gets a picture."""
    places, labels = shipped_patterns().levels[name].dots(3000, 0, np.random.default_rng(0))

    edges = np.linspace(-1, 1, _BINS + 1)
    counts = np.histogramdd(
        (labels, places[:, 1], places[:, 0]), (np.arange(max(labels.max(), 1) + 2), edges, edges)
    )[0]

    def nearness(grid: Floats) -> Floats:
        # Blurring across and then down is a round blur.
        xs, ys, middles = np.unique(grid[:, 0]), np.unique(grid[:, 1])[::-1], edges[1:] - 1 / _BINS
        across, down = (np.exp(-((axis[:, None] - middles) ** 2) / 0.004) for axis in (xs, ys))
        scores: Floats = np.log1p(down @ counts @ across.T * 2.5).astype(np.float32)
        return scores

    picture = pygame.Surface(size)
    Heatmap(nearness).draw(Painter(picture, 1, theme), Box(0, 0, *size), None, HeatmapStyle(72, line=False))
    return picture


def draw_pattern(paint: Painter, box: Box, name: str) -> None:
    rect = paint.rect(box)
    paint.surface.blit(_picture(name, rect.size, paint.theme), rect)
    paint.round_off(box, "panel", 10)
    paint.rounded(box, "rule", 10, stroke=1)


class PatternButton(Button):
    """Its name is `pattern.` and the pattern's file name."""

    def draw(self, paint: Painter) -> None:
        draw_pattern(paint, self.box.inset(3), self.name.removeprefix("pattern."))
        if (state := self.state()) != "normal":
            paint.rounded(self.box, "quiet" if state == "hovered" else "text", 13, stroke=2)
