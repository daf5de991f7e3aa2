"""Pictures of patterns, and a button that shows one."""

from functools import lru_cache

import numpy as np
import pygame

from game.common.model.plane.patterns import shipped_patterns
from game.common.view import markers, shades
from game.common.view.heatmap import Heatmap, HeatmapStyle
from game.rooms.playground.model.challenges import Challenge
from game.ui.controls import Button
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Ink, Theme, paper
from nn.arrays import Floats, Ints

_BINS = 48


def _lands(
    places: Floats, labels: Ints, size: tuple[int, int], theme: Theme, spread: float, filled: bool
) -> pygame.Surface:
    """Each place glows in the colour of the dots near it or, `filled`, takes the colour of the nearest."""
    edges = np.linspace(-1, 1, _BINS + 1)
    counts = np.histogramdd(
        (labels, places[:, 1], places[:, 0]), (np.arange(max(labels.max(), 1) + 2), edges, edges)
    )[0]

    def nearness(grid: Floats) -> Floats:
        # Blurring across and then down is a round blur.
        xs, ys, middles = np.unique(grid[:, 0]), np.unique(grid[:, 1])[::-1], edges[1:] - 1 / _BINS
        across, down = (np.exp(-((axis[:, None] - middles) ** 2) / spread) for axis in (xs, ys))
        near = down @ counts @ across.T
        scores: Floats = (
            np.log(near + 1e-300) * max(1, 20 * spread) if filled else np.log1p(near * 2.5)
        ).astype(np.float32)
        return scores

    picture = pygame.Surface(size)
    Heatmap(nearness).draw(Painter(picture, 1, theme), Box(0, 0, *size), None, HeatmapStyle(72, line=False))
    return picture


@lru_cache(maxsize=64)
def _picture(name: str, size: tuple[int, int], theme: Theme, bright: bool) -> pygame.Surface:
    pattern = shipped_patterns().levels[name]
    theme = Theme(theme.roles, theme.classes, theme.classes) if bright else theme
    if pattern.areas:
        colours = shades.packed(theme.fields)[pattern.picture(3 * size[0])]
        return pygame.transform.smoothscale(shades.surface_of(colours), size)
    return _lands(*pattern.dots(3000, 0, np.random.default_rng(0)), size, theme, 0.004, bright)


def draw_pattern(paint: Painter, box: Box, name: str, bright: bool = False, behind: Ink = "panel") -> None:
    rect = paint.rect(box)
    paint.surface.blit(_picture(name, rect.size, paper() if bright else paint.theme, bright), rect)
    paint.round_off(box, behind, 10)
    if not bright:
        paint.rounded(box, "rule", 10, stroke=1)


@lru_cache(maxsize=32)
def _goal(challenge: Challenge, size: int) -> pygame.Surface:
    dots = challenge.dots.dots(challenge.seed)
    for x, y, label in challenge.solution.placed:
        dots = dots.plus(np.array([[x, y]]), label - 1)
    picture = pygame.Surface((size, size))
    picture.fill(paper()["panel"])
    # A challenge that is won by fooling the network has no lands to show.
    if len(dots) and not any(star.no_line for star in challenge.stars):
        is_straight = challenge.network.hidden == () and not challenge.controls & {"extras", "layers"}
        picture = _lands(
            dots.places, dots.labels, (size, size), paper(), 2 if is_straight else 0.02, filled=True
        )
    shown = dots.thinned(60)
    pixels = markers.to_pixels(picture.get_rect(), shown.places)
    markers.draw_dots(
        Painter(picture, size / 100, paper()),
        pixels,
        shown.labels,
        shown.is_test,
        4.5 if len(shown) < 20 else 2.2,
    )
    return picture


def draw_goal(paint: Painter, box: Box, challenge: Challenge, behind: Ink = "panel") -> None:
    """What the canvas looks like when the challenge is won."""
    rect = paint.rect(box)
    paint.surface.blit(_goal(challenge, max(rect.size)), rect, (0, 0, *rect.size))
    paint.round_off(box, behind, 10)


class PatternButton(Button):
    """Its name is `pattern.` and the pattern's file name."""

    def draw(self, paint: Painter) -> None:
        draw_pattern(paint, self.box.inset(3), self.name.removeprefix("pattern."))
        if (state := self.state()) != "normal":
            paint.rounded(self.box, "quiet" if state == "hovered" else "text", 13, stroke=2)
