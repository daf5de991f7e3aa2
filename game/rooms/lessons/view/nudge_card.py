"""The controls for nudging a node, and the loss as a curve over that node's value."""

import numpy as np

from game.common.view.axes import Axes, Axis
from game.common.view.chart import Curves, Plot, Series
from game.rooms.lessons.model.nudging import Nudging
from game.rooms.lessons.model.sums import signed, tidy
from game.rooms.lessons.model.working import Working
from game.text.language import _, short
from game.ui.controls import SLIDER, Button, Slider
from game.ui.geometry import FINGER, Box
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.widget import Label


def nudge_card(nudging: Nudging) -> Node:
    lesson = nudging.lesson
    name = lesson.name(nudging.place)

    def button(way: str, by: int, icon: str, help: str) -> Node:
        return Button(
            f"nudge.{way}",
            "",
            lambda: nudging.move_to(nudging.notch + by),
            help.format(step=tidy(nudging.step)),
            icon=icon,
            style="sunken",
        ).wide(FINGER)

    help = _("Moves the node by hand. The weights stay as they are.")
    slider = Slider(
        "nudge.by",
        _("Nudge by"),
        nudging.stops,
        lambda: nudging.notch,
        nudging.move_to,
        lambda notch: signed(notch * nudging.step),
        help,
    )
    down = button("down", -1, "minus", _("Makes it smaller by {step}."))
    up = button("up", 1, "plus", _("Makes it larger by {step}."))
    help = _("The loss for each value of the node. The purple line is the slope, which is the node's error.")
    curve = Curves(
        lambda: nudging.working,
        lambda paint, box, now: _draw_curve(paint, box, nudging, now),
        lambda: _as_plot(nudging),
        "nudge.curve",
        help,
    )
    words = lesson.worded(nudging.say) or _("Nudge “{node}”, and watch the loss.").format(node=name)
    instruction = Label(words, 16, bold=True, wrap=True, name="task.say")
    return Column(instruction.tall(48), curve, Row(down, slider, up).tall(SLIDER), gap=6)


def _as_plot(nudging: Nudging) -> Plot:
    place, lesson = nudging.place, nudging.lesson
    xs = nudging.start.sum(place) + np.array(nudging.stops) * nudging.step
    name = _("sum") if lesson.has_relu(place) else lesson.name(place)
    return Plot(name, _("loss"), [Series("", "text", xs, nudging.losses)])


def _draw_curve(paint: Painter, box: Box, nudging: Nudging, now: Working) -> None:
    place, start, plot = nudging.place, nudging.start, _as_plot(nudging)
    xs, name = plot.series[0].xs, short(plot.x_name, 12)
    x, y = Axis(name, xs[0], xs[-1]), Axis.covering(_("loss"), 0, float(nudging.losses.max()) * 1.05)
    axes = Axes(paint, box, x, y)
    axes.draw(paint)
    paint.curve(axes.to_screen(xs, nudging.losses), "text", 2)
    here, loss, slope = now.sum(place), now.loss, now.kept(place)
    # The tangent stops where it would leave the plot.
    ends = np.clip(here + np.array([-1, 1]) * (x.high - x.low) / 5, x.low, x.high)
    if abs(slope) > 1e-9:
        left, right = sorted(here + (edge - loss) / slope for edge in (y.low, y.high))
        ends = np.clip(ends, left, right)
    first, last, begun, point = axes.to_screen(
        [*ends, start.sum(place), here], [*(loss + (ends - here) * slope), start.loss, loss]
    ).tolist()
    paint.line(first, last, "error", 3)
    paint.circle(begun, 5, "quiet", stroke=2)
    paint.circle(point, 6, "accent")
    beside = Box.around((point[0], point[1] - 17), 44, 16).kept_in(axes.plot)
    paint.text(tidy(here), beside, 14, "accent", True, "centre")
    words = _("slope {slope}").format(slope=signed(slope))
    paint.text(words, box.cut_top(15)[0].cut_right(box.w / 2)[0], 14, "error", True, "right")
