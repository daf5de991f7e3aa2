"""The loss over the flat slice of weight space that passes through three networks."""

from collections.abc import Hashable, Sequence

import numpy as np
import pygame

from game.language import _
from game.numbers import plain
from game.plane.comparison import Comparison
from game.plane.measures import losses_of
from game.scheduler import Job
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Role
from game.ui.widget import Widget
from game.views import shades
from game.views.heatmap import grid_places, to_screen
from nn.arrays import Floats

_SAMPLES = 40
_CORNERS = np.array([(0, 0.56), (-0.55, -0.4), (0.55, -0.4)])
_LOW, _HIGH = 0.01, 3.0
_BANDS = 10
# Multiplications in one step of the job.
_WORK = 1_200_000


def _blend(places: Floats) -> Floats:
    """How much of each network's weights a place holds: all of one at its corner."""
    shares: Floats = np.column_stack([places, np.ones(len(places))]) @ np.linalg.inv(
        np.column_stack([_CORNERS, np.ones(3)])
    )
    return shares


class Landscape(Widget):
    """Its job surveys the slice a few places at a time, and the picture changes when a survey is whole."""

    explains_on_hover = False

    def __init__(self, comparison: Comparison, names: str, inks: Sequence[Role]) -> None:
        help = _(
            "Each place is a blend of the three networks' weights, coloured by its loss. Dark is low ground."
        )
        super().__init__(name="landscape", help=help)
        self._comparison, self._names, self._inks = comparison, names, inks
        steps = np.linspace(-1, 1, _SAMPLES)
        self._shares = _blend(grid_places(steps, -steps)).astype(np.float32)
        self.losses: Floats | None = None
        self._surveyed: Hashable = None
        self._surveys = 0
        self._parts: list[Floats] = []
        self.job = Job(self._survey, lambda: 60 if self._parts or self._surveyed != comparison.version else 0)

    def _survey(self) -> None:
        if not self._parts:
            learners = self._comparison.learners
            self._learner, self._surveyed = learners[0], self._comparison.version
            self._weights = np.array([learner.network.parameters for learner in learners])
        done = sum(map(len, self._parts))
        shares = self._shares[done : done + max(1, _WORK // (100 * self._weights.shape[1]))]
        self._parts.append(losses_of(self._learner, shares @ self._weights))
        if done + len(shares) == len(self._shares):
            self.losses, self._parts = np.concatenate(self._parts).reshape(_SAMPLES, _SAMPLES), []
            self._surveys += 1

    def look(self) -> Hashable:
        return self._surveys

    def draw(self, paint: Painter) -> None:
        side = min(self.box.h - 24, self.box.w - 60)
        title, rest = Box.around(self.box.centre, side + 60, side + 24).cut_top(20, 4)
        square, legend = rest.cut_left(side, 10)
        paint.text(_("Loss on a slice through all three"), title, 13, "quiet")
        colours = [paint.theme.mix("background", "error", (band + 0.4) / _BANDS) for band in range(_BANDS)]
        if self.losses is not None:
            self._draw_ground(paint, square, self.losses, shades.packed(colours))
        paint.round_off(square, "panel", 10)
        for name, ink, (x, y) in zip(self._names, self._inks, _CORNERS.tolist(), strict=True):
            paint.circle(to_screen(square, (x, y)), 11, ink)
            paint.label(name, to_screen(square, (x, y)), 13, "background", bold=True)
        bar, marks = legend.cut_left(12, 6)
        for cell, colour in zip(bar.rows(_BANDS, 0), reversed(colours), strict=True):
            paint.fill(cell, colour)
        for loss in (_LOW, 0.1, 1.0, _HIGH):
            y = marks.bottom - float(_height(np.array(loss))) * marks.h
            paint.text(plain(loss), Box(marks.x, y - 8, marks.w, 16).kept_in(marks), 12, "quiet")

    def _draw_ground(self, paint: Painter, box: Box, losses: Floats, colours: shades.Pixels) -> None:
        """The heights are enlarged as shades of grey and then cut into bands, which gives clean contours."""
        rect = paint.rect(box)
        heights = np.empty(rect.size[::-1], np.uint32)
        coarse = (_height(losses) * 255).astype(np.uint32)
        pygame.transform.smoothscale(shades.surface_of(coarse), rect.size, shades.surface_of(heights))
        table = colours[np.arange(256) * _BANDS // 256]
        paint.surface.blit(shades.surface_of(table.take(heights, mode="wrap")), rect)


def _height(losses: Floats) -> Floats:
    height: Floats = np.log(np.clip(losses, _LOW, _HIGH) / _LOW) / np.log(_HIGH / _LOW)
    return height
