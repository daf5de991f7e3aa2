"""Where an answer lies among the table's own values."""

import numpy as np

from game.common.view.axes import Axes, Axis
from game.rooms.lab.model.fields import Field
from game.rooms.lab.view.plotting import field_axis
from game.text.language import _
from game.ui.geometry import Box
from game.ui.painter import Painter
from nn.arrays import Floats


class Histogram:
    def __init__(self, field: Field, values: Floats) -> None:
        self._across = axis = field_axis(field, values, 0.04)
        bars = min(max(round(len(values) ** 0.5 * 1.5), 6), 24)
        self._counts: list[int] = np.histogram(axis.share(values), bars, (0, 1))[0].tolist()

    def draw(self, paint: Painter, box: Box, answer: float) -> None:
        axes = Axes(paint, box, self._across, Axis.covering(_("Rows"), 0, max(*self._counts, 4)))
        axes.draw(paint)
        plot = axes.plot
        for bar, count in zip(plot.columns(len(self._counts), 2), self._counts, strict=True):
            if count:
                paint.fill(bar.cut_bottom(plot.h * count / axes.y.high)[0], "slider")
        if 0 <= (share := float(self._across.share(answer))) <= 1:
            x = plot.x + share * plot.w
            paint.fill(Box(x - 1.5, plot.y, 3, plot.h), "accent")
            paint.circle((x, plot.y), 5, "accent")
