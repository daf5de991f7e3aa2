"""Plateaus and saddle points: balls roll down the whole landscape of a network with two weights."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from game.common.view.chart import Chart, Plot, Series
from game.common.view.heatmap import to_screen
from game.common.view.live import LiveExperiment
from game.common.view.relief import Relief
from game.rooms.guide.model.plateaus import NAMES, REACH, Descent, Descents, loss_map
from game.rooms.guide.view.tap_map import TapMap
from game.scheduler import Job
from game.text.language import N_, _
from game.text.numbers import whole
from game.ui.controls import Button, Switch
from game.ui.geometry import Box, Point
from game.ui.layout import Column, Node, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import RGB, Role, Theme
from game.ui.widget import Drawing
from nn.arrays import Floats

_INKS: tuple[Role, ...] = ("text", "positive", "accent", "negative")
_PLACES = (
    (N_("saddle"), (0.2, 0.0)),
    (N_("plateau"), (-0.7, 0.86)),
    (N_("plateau"), (0.55, -0.88)),
    (N_("valley"), (0.7, 0.62)),
    (N_("valley"), (-0.7, -0.62)),
)
_MOST_POINTS = 80


def _ground_ink(theme: Theme, height: float) -> RGB:
    return theme.mix("background", "error", 0.04 + 0.8 * height)


def _thinned(descent: Descent) -> tuple[Floats, Floats]:
    """Some of its steps, with their rows of the path."""
    steps = np.unique(np.linspace(0, descent.steps, _MOST_POINTS).round().astype(int))
    return steps.astype(float), descent.path[steps]


class _LossMap(TapMap):
    def __init__(self, descents: Descents, drop: Callable[[Point], object]) -> None:
        super().__init__("land", lambda: _("The loss for every pair of weights. Tap to drop a ball."), drop)
        self._descents, self._relief = descents, Relief(14, _ground_ink)
        self._heights = np.sqrt(loss_map() / loss_map().max())

    @property
    def area(self) -> Box:
        side = min(self.box.w - 24, self.box.h - 66)
        return Box(self.box.x + 24, self.box.centre[1] - side / 2 - 11, side, side)

    def look(self) -> Hashable:
        return _progress(self._descents), super().look()

    def draw(self, paint: Painter) -> None:
        land = self.area
        self._relief.draw(paint, land, self._heights)
        paint.round_off(land, "panel", 10)
        self._draw_scales(paint, land)
        for words, place in _PLACES:
            paint.tag(_(words), to_screen(land, place), "panel", "quiet")
        for name, ink, descent in zip(NAMES, _INKS, self._descents.runs, strict=False):
            shares = np.clip(_thinned(descent)[1][:, :2] / REACH, -0.95, 0.95) * (0.5, -0.5) + 0.5
            points = shares * (land.w, land.h) + (land.x, land.y)
            paint.curve(points, ink, 2.5)
            x, y = points[-1].tolist()
            paint.circle((x, y), 12, "background")
            paint.circle((x, y), 10, ink)
            paint.label(name, (x, y), 13, "background", bold=True)
        self.draw_cursor(paint)

    def _draw_scales(self, paint: Painter, land: Box) -> None:
        for weight in (-2, 0, 2):
            x, y = to_screen(land, (weight / REACH, weight / REACH))
            paint.label(whole(weight), (x, land.bottom + 10), 12, "quiet")
            paint.label(whole(weight), (land.x - 12, y), 12, "quiet")
        paint.text("↑ " + _("second weight"), land._replace(y=land.y - 20, h=18), 13, "quiet")
        name, key = land._replace(y=land.bottom + 22, h=18).cut_right(land.w * 0.34)
        paint.text(_("first weight") + " →", name, 13, "quiet", align="right")
        low, bands, high = key.columns((4, 4, 3), 6)
        paint.text(_("low loss"), low, 13, "quiet", align="right")
        self._relief.draw_key(paint, bands.inset(0, 3).columns(self._relief.bands, 0))
        paint.text(_("high"), high, 13, "quiet")


def _progress(descents: Descents) -> tuple[tuple[Descent, int], ...]:
    return tuple((descent, descent.steps) for descent in descents.runs)


class Plateaus(LiveExperiment):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.descents = Descents(host.seed)
        self._loss_map = _LossMap(self.descents, self._drop)

    def _drop(self, place: Point) -> None:
        self.descents.drop(np.array(place) * REACH)
        self.host.speaker.play("pop0")

    def jobs(self) -> Sequence[Job]:
        return (self.descents.job,)

    def outcome(self) -> str:
        return self.descents.outcome()

    def has_come_out(self) -> bool:
        return self.descents.is_over

    def actions(self) -> Node:
        descents, help = self.descents, _("Lets the three balls roll again, from nearly the same places.")
        again = Button("again", _("Run again"), descents.scatter, help, icon="dice", style="main", size=18)
        help = _("Each step keeps nine tenths of the step before it.")
        return Row(
            again,
            Switch("momentum", _("Momentum"), lambda: descents.has_momentum, descents.use_momentum, help),
        )

    def layout(self, area: Box) -> Node:
        def progress() -> tuple[tuple[Descent, int], ...]:
            return _progress(self.descents)

        help = _("Each ball's loss over time. Where it stays level, learning only seems to have ended.")
        steps = Drawing(progress, _draw_steps, "steps", _("How many steps each ball has taken."))
        return Row(
            self._loss_map.share(1.75),
            Column(Chart("chart", progress, self._plot, help), steps.tall(170), gap=14),
            gap=16,
        )

    def _plot(self) -> Plot:
        thinned = zip(NAMES, _INKS, map(_thinned, self.descents.runs), strict=False)
        series = [Series(name, ink, steps, path[:, 2]) for name, ink, (steps, path) in thinned]
        return Plot(_("steps"), _("loss"), series, 100)


def _draw_steps(paint: Painter, box: Box, progress: tuple[tuple[Descent, int], ...]) -> None:
    paint.rounded(box, "background", 12)
    rows = box.inset(12, 10).rows(len(NAMES), 0)
    for name, ink, row, entry in zip(NAMES, _INKS, rows, [*progress, None], strict=False):
        badge, rest = row.cut_left(22, 10)
        paint.circle(badge.centre, 10, ink if entry else "rule")
        paint.label(name, badge.centre, 13, "background", bold=True)
        if not entry:
            paint.text(_("Tap the map"), rest, 16, "quiet")
            continue
        tick, words = rest.cut_right(22)
        paint.text(_("Steps: {count}").format(count=whole(entry[1])), words, 16)
        if entry[0].has_arrived:
            paint.icon("check", tick.centre, "positive", 18)
