"""The Loss tab: the error over the epochs, and the spread of a multi-run."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from game.common.model.settings import Setting, one_of
from game.common.view.axes import Axes, Axis
from game.common.view.chart import Chart, Plot, Series
from game.common.view.controls import choice
from game.rooms.lab.model.multirun import MultiRun
from game.rooms.lab.model.run import Run
from game.rooms.lab.view.tab import Tab, footnote, picture, with_tools
from game.text.language import N_, _
from game.text.numbers import compact
from game.ui.geometry import Box
from game.ui.layout import Node, Row, Space
from game.ui.painter import Painter
from game.ui.theme import Role
from nn.arrays import Floats

_POINTS_FOR_OTHER_RUNS = 2400


def _series(curve: Floats, names: tuple[str, str], inks: tuple[Role, Role], width: float) -> list[Series]:
    both = zip(names, inks, curve[1:], strict=True)
    return [Series(name, ink, curve[0], row, width) for name, ink, row in both if np.isfinite(row).any()]


_SCALE = one_of(
    "loss.scale",
    linear=(N_("Linear"), N_("Equal steps are equal amounts.")),
    log=(N_("Logarithmic"), N_("Each step is ten times the last, so small errors can be told apart.")),
)


class LossTab(Tab):
    scale = "log"

    def structure(self) -> Hashable:
        return self.lab.multirun

    def _plot(self, run: Run) -> Plot:
        shown, multirun = self.lab.shown_run or run, self.lab.multirun
        series = _series(shown.curve.table(), (_("training"), _("test")), ("text", "error"), 2.4)
        others = multirun.curves if multirun else []
        for curve in others:
            count = min(curve.shape[1], _POINTS_FOR_OTHER_RUNS // len(others))
            thinned = curve[:, np.linspace(0, curve.shape[1] - 1, count).astype(int)]
            series += _series(thinned, ("", ""), ("slider", "error"), 1)
        name = _("cross-entropy") if run.pipeline.classifies else _("mean squared error")
        return Plot(_("epoch"), name, series, self._last_epoch(run), self.scale == "log")

    def _last_epoch(self, run: Run) -> int:
        return self.lab.until or (run.settings.epochs if self.lab.comparing or not run.epoch else run.epoch)

    @property
    def setting(self) -> Setting:
        return _SCALE.on(self, "scale")

    def show(self, run: Run) -> Node:
        def version() -> Hashable:
            return (self.lab.shown_run or run).version, self.scale, self._last_epoch(run)

        help = _(
            "The error after each epoch. If the test curve rises while the other falls, the network overfits."
        )
        chart = Chart("loss.chart", version, partial(self._plot, run), help)
        chart.explains_on_hover = False
        scales = choice(self.setting).wide(260)
        if not (multirun := self.lab.multirun):
            return with_tools(chart.inset(6, 2), scales, Space())
        help = _("Where each run ended. The wider the spread, the more of a result is luck.")
        spread = picture("loss.spread", lambda: len(multirun.curves), partial(_draw_spread, multirun), help)
        note = footnote(_("Thin lines are the other runs: blue for training, violet for test."))
        return with_tools(Row(chart.inset(6, 2), spread.wide(210), gap=18), scales, note, gap=16)


def _draw_spread(multirun: MultiRun, paint: Painter, box: Box) -> None:
    errors = multirun.final_errors()
    known = errors[np.isfinite(errors)]
    if not len(known):
        return
    words, box = box.cut_bottom(36)
    up = Axis.covering(_("final errors"), 0, float(known.max()))
    axes = Axes(paint, box, Axis("", 0, 1, show=lambda value: ""), up)
    axes.draw(paint)
    parts: list[tuple[str, Role, float]] = [(_("training"), "slider", 0.27), (_("test"), "error", 0.73)]
    for (name, ink, middle), row, line in zip(parts, errors, words.rows(2, 0), strict=True):
        if np.isfinite(row).all():
            for x, y in axes.to_screen(middle + np.linspace(-0.14, 0.14, len(row)), row).tolist():
                paint.circle((x, y), 4, ink)
            paint.label(name, (axes.plot.at(middle, 0)[0], axes.plot.bottom + 12), 12, ink)
            median = _("{part} median {error}").format(part=name, error=compact(float(np.median(row))))
            paint.text(median, line, 13, ink, align="right")
