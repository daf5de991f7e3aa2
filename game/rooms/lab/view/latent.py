"""The Latent tab: the rows as a hidden layer sees them."""

import math
from collections.abc import Hashable
from functools import partial

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.model.settings import Choice
from game.common.view.axes import Axes, square_grid
from game.common.view.controls import choice
from game.rooms.lab.model.run import Run
from game.rooms.lab.model.working import neuron_name
from game.rooms.lab.view import plotting
from game.rooms.lab.view.plotting import axis_over, inside, placed
from game.rooms.lab.view.tab import Tab, footnote, message, picture, with_tools
from game.text.language import N_, _
from game.text.numbers import percent
from game.ui.geometry import Box
from game.ui.layout import Node, Row
from game.ui.painter import Painter
from game.ui.widget import Label
from nn.arrays import Floats

_LINES, _POINTS_A_LINE, _REFINEMENTS = 11, 28, 12
_SETTLED, _FINE_SCALE = 1e-5, 2.5
_GRID = square_grid(_LINES, _POINTS_A_LINE).reshape(-1, 2)


def _orthonormal(pair: Floats) -> Floats:
    """By Gram and Schmidt, which for two columns is far quicker than a call to `qr`."""
    first, second = pair.T
    first /= math.sqrt(first @ first) or 1
    # Twice, since rounding leaves much where the two are nearly parallel.
    for _pass in range(2):
        second -= (first @ second) * first
    second /= math.sqrt(second @ second) or 1
    return pair


def main_directions(centred: Floats, start: Floats) -> Floats:
    """The two directions of most spread, refined from the last ones so that the picture turns smoothly."""
    directions = start
    for _round in range(_REFINEMENTS):
        turned = _orthonormal(centred.T @ (centred @ directions) + 1e-9 * directions)
        likeness, directions = float(np.vdot(turned, directions)) / 2, turned
        if abs(likeness - 1) < _SETTLED:
            break
    return directions


class _Projection:
    """One layer's values for the shown rows and the grid, on a plane."""

    def __init__(self, run: Run, layer: int) -> None:
        self._run, self._layer, self.rows = run, layer, plotting.shown_rows(run)
        self._flat: Memo[tuple[Floats, float]] = Memo()
        self._directions: Floats = np.random.default_rng(0).normal(size=(run.network.sizes[layer], 2))
        inputs = run.split.inputs[self.rows]
        if run.network.sizes[0] == 2 and not any(field.categories for field in run.pipeline.inputs):
            low, high = run.split.bounds
            inputs = np.concatenate([inputs, run.pipeline.scaled(low + _GRID * (high - low))])
        self._pass = run.pipeline.trace(inputs)

    def flat(self) -> tuple[Floats, float]:
        """The points, and the share of the rows' spread that they hold."""
        return self._flat.get(self._run.version, self._flatten)

    def _flatten(self) -> tuple[Floats, float]:
        with np.errstate(all="ignore"):
            self._pass.forward()
        values, count = plotting.finite(self._pass.values[self._layer].T), len(self.rows)
        if values.shape[1] <= 2:
            return np.pad(values, ((0, 0), (0, 2 - values.shape[1]))), 1.0
        values -= values[:count].mean(axis=0)
        self._directions = main_directions(values[:count], self._directions)
        spread, points = np.square(values[:count]).sum(), values @ self._directions
        return points, float(np.square(points[:count]).sum() / spread) if spread else 1.0


def _draw(run: Run, layer: int, projection: _Projection, paint: Painter, box: Box) -> None:
    size, count = run.network.sizes[layer], len(projection.rows)
    points, _explained = projection.flat()
    names = [neuron_name(run.pipeline, layer, k) if k < size else "" for k in range(2)]
    names = [_("main direction 1"), _("main direction 2")] if size > 2 else names
    axes = Axes(paint, box, axis_over(names[0], points[:, 0]), axis_over(names[1], points[:, 1]))
    axes.draw(paint)
    on_screen = placed(axes, *points.T)
    with inside(paint, axes.plot):
        # One pixel is quickest to draw. Where pixels are small, the line is stronger instead of wider.
        ink = paint.theme.mix("panel", "quiet", min(max(0.36 * paint.scale, 0.65), 1))
        # On a very fine screen, the steps of a plain line are too small to see.
        draw = pygame.draw.aalines if paint.scale < _FINE_SCALE else pygame.draw.lines
        for line in (on_screen[count:] * paint.scale).reshape(-1, _POINTS_A_LINE, 2).tolist():
            draw(paint.surface, ink, False, line)
        paint.surface.fblits(plotting.row_stamps(paint, on_screen[:count], run, projection.rows, 0))
    plotting.draw_legend(paint, box.cut_top(16)[0].cut_right(box.w * 0.75)[0], run, 0)


class LatentTab(Tab):
    layer = 0

    def structure(self) -> Hashable:
        return self.layer

    def show(self, run: Run) -> Node:
        count = len(run.settings.hidden)
        if not count:
            return message(_("This network has no hidden layer. Add one in step 2."))
        layer = self.layer if 0 < self.layer <= count else count
        projection, size = _Projection(run, layer), run.network.sizes[layer]

        def words() -> str:
            flat = _("{count} neurons, flattened to the two directions that hold {share} of their spread.")
            _points, explained = projection.flat()
            flat = flat.format(count=size, share=percent(round(explained, 4))) if size > 2 else ""
            return f"{flat} {plotting.sample_note(run, projection.rows)}".strip()

        help = N_("Shows the rows as this hidden layer sees them.")
        options = {k: (str(k), help) for k in range(1, count + 1)}
        layers = Choice("latent.layer", "", "", options).bound(lambda: layer, partial(setattr, self, "layer"))
        caption = Label(_("Layer"), 14, "quiet", align="centre")
        buttons = Row(caption.wide(60), choice(layers).wide(count * 50), gap=4)
        help = _(
            "Each row is placed by this layer's values. Training pulls unlike rows apart, "
            "and bends the grid to do it."
        )
        rows = picture("latent", lambda: run.version, partial(_draw, run, layer, projection), help)
        return with_tools(rows.inset(6, 2), buttons, footnote(words))
