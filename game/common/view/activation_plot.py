"""The activation function, with a neuron's present sum as a point on it and the slope there as a line."""

import math
from collections.abc import Callable

import numpy as np

from game.common.model.activation_point import ActivationPoint
from game.common.model.settings import ACTIVATION_NAMES
from game.common.view.axes import Axis
from game.common.view.chart import Curves, Plot, Series
from game.text.language import _
from game.text.numbers import compact, fixed
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.widget import Widget

_LEAST_REACH = {"tanh": 3, "sigmoid": 6, "softmax": 6}
_RANGES = {"tanh": (-1, 1), "sigmoid": (0, 1), "softmax": (0, 1)}
_POINTS = 49


def activation_plot(name: str, point: Callable[[], ActivationPoint]) -> Widget:
    """It needs about 120×100 units, and grows to any size."""
    help = _(
        "The activation function turns the neuron’s sum into its value. The dot is the sum now. The purple "
        "line is the slope there: where it is flat, hardly any error gets back through this neuron."
    )
    return Curves(point, draw_activation, lambda: _as_plot(point()), name, help)


def _as_plot(point: ActivationPoint) -> Plot:
    reach = _axes(point)[0].high if math.isfinite(point.total + point.rivals) else 0
    totals = np.linspace(-reach, reach, _POINTS)
    return Plot(_("sum"), _(ACTIVATION_NAMES[point.kind]), [Series("", "text", totals, point.curve(totals))])


def draw_activation(paint: Painter, box: Box, point: ActivationPoint) -> None:
    size = min(max(min(box.w, box.h) / 10, 12), 16)
    is_finite = math.isfinite(point.total + point.rivals)
    name, words = _(ACTIVATION_NAMES[point.kind]), _("slope {slope}")
    # Judged by a fixed number, so that the plot holds still while the slope changes.
    widths = [paint.text_width(text, size, True) + 1 for text in (name, words.format(slope=fixed(0)))]
    if widths[0] + widths[1] * 0.85 < box.w:
        title, rest = box.cut_top(size + 4, 7)
        first, second = title.cut_left(widths[0], 4)
    else:
        title, rest = box.cut_top(2 * size + 6, 7)
        first, second = title.rows(2, 0)
    foot, rest = rest.cut_bottom(size + 2, 6)
    paint.text(name, first, size, bold=True)
    slope = words.format(slope=fixed(point.slope if is_finite else math.nan))
    paint.text(slope, second, size, "error", True, "right" if second.x > box.x else "left")
    if not is_finite:
        return
    x, y = _axes(point)
    scale, plot = rest.cut_left(max(paint.text_width(y.show(end), size - 1) for end in (y.low, y.high)), 8)
    plot = plot.cut_right(7)[1]

    def place(total: float, value: float) -> Point:
        return plot.at(float(x.share(total)), 1 - float(y.share(value)))

    origin, here = place(0, 0), place(point.total, point.value)
    paint.fill(Box(plot.x, origin[1] - 0.5, plot.w, 1), "rule")
    paint.fill(Box(origin[0] - 0.5, plot.y, 1, plot.h), "rule")
    for end in (y.low, y.high):
        beside = scale._replace(y=place(0, end)[1] - size / 2, h=size)
        paint.text(y.show(end), beside, size - 1, "quiet", align="right")
    paint.text(x.show(x.low), foot._replace(x=plot.x - 4, w=plot.w), size - 1, "quiet")
    paint.text(x.show(x.high), foot, size - 1, "quiet", align="right")
    paint.label(_("sum"), (origin[0], foot.centre[1]), size - 1, "quiet")
    totals = np.linspace(x.low, x.high, _POINTS)
    line = [plot.x + x.share(totals) * plot.w, plot.bottom - y.share(point.curve(totals)) * plot.h]
    paint.curve(np.column_stack(line), "text", 1.6)
    paint.line((here[0], origin[1]), here, "quiet", 1, (5, 0.5))
    _draw_tangent(paint, plot, here, point.slope * plot.h / (y.high - y.low) * (x.high - x.low) / plot.w)
    paint.circle(here, size * 0.38, "accent")
    paint.circle(here, size * 0.38, "text", stroke=1)


def _axes(point: ActivationPoint) -> tuple[Axis, Axis]:
    """The axes double when the sum would leave them, so that they hold still while it moves."""
    least = _LEAST_REACH.get(point.kind, 2)
    farthest = max(abs(point.total), abs(point.rivals) + 3 if point.rivals else 0, least)
    reach = least * 2.0 ** math.ceil(math.log2(farthest / least))
    low, high = _RANGES.get(point.kind, (0 if point.kind == "relu" else -reach, reach))
    return Axis("", -reach, reach, show=lambda end: compact(end, 2)), Axis("", low, high, show=compact)


def _draw_tangent(paint: Painter, plot: Box, here: Point, rise: float) -> None:
    """`rise` is the slope on the screen. The line stops a little outside the plot."""
    (x, y), room = here, plot.inset(-5)
    half = max(plot.w, plot.h) * 0.26 / math.hypot(1, rise)
    back, on = min(half, x - room.x), min(half, room.right - x)
    if rise > 0:
        back, on = min(back, (room.bottom - y) / rise), min(on, (y - room.y) / rise)
    paint.line((x - back, y + back * rise), (x + on, y - on * rise), "error", 2.5)
