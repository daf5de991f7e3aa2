"""A line chart of progress, with a legend and, if wanted, a marker that can be dragged along it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol, cast, runtime_checkable

import numpy as np
import pygame

from game.common.model.memo import Memo
from game.common.model.paths import evenly
from game.common.view.axes import Axes, Axis
from game.tables.export import CsvValue
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import Ink, print_theme
from game.ui.widget import ARROWS, Drawing, H, Pointer, Widget, pressed
from nn.arrays import Floats

# The lengths of a dash and of a gap.
_DASHES = (None, (6, 3), (2, 3), (11, 3), (2, 7))
_DOT = 3.5


@dataclass(frozen=True)
class Series:
    """Its `xs` rise. Without a name it stays out of the legend. Unless it must `fit`, the axes cut it off."""

    name: str
    ink: Ink
    xs: Floats
    ys: Floats
    width: float = 2
    fit: bool = True


@dataclass(frozen=True)
class Plot:
    """The x axis reaches at least `least_x`. What lies beyond the `marker` is drawn faint."""

    x_name: str
    y_name: str
    series: Sequence[Series]
    least_x: float = 10
    log: bool = False
    marker: float | None = None


@runtime_checkable
class HasCurves(Protocol):
    """A widget whose numbers can be saved."""

    def curves(self) -> Plot: ...


class Curves(Drawing[H]):
    """A drawing that is more than a chart, with the curves that it shows."""

    def __init__(
        self,
        state: Callable[[], H],
        picture: Callable[[Painter, Box, H], object],
        curves: Callable[[], Plot],
        name: str,
        help: str,
    ) -> None:
        super().__init__(state, picture, name, help)
        self.curves = curves


def curve_rows(plot: Plot) -> list[list[CsvValue]]:
    """A heading, and a row for each x that any series has."""
    drawn = [series for series in plot.series if len(series.xs)]
    names = [f"{plot.y_name} ({series.name})" if series.name else plot.y_name for series in drawn]
    columns = [dict(zip(series.xs.tolist(), series.ys.tolist(), strict=True)) for series in drawn]
    xs = sorted(set[float]().union(*columns))
    return [[plot.x_name, *names], *([x, *(column.get(x) for column in columns)] for x in xs)]


class _Framed:
    """A plot, with the axes that it needs."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.axes = plot, _axes_for(plot)
        self._fixed = self.axes, plot.marker, [(s.name, s.ink, s.width, len(s.xs) > 0) for s in plot.series]

    def span_changed_since(self, before: "_Framed") -> tuple[float, float] | None:
        """The xs between which the curves differ, or None if more than they has changed."""
        if self._fixed != before._fixed:
            return None
        xs: list[float] = []
        for old, new in zip(before.plot.series, self.plot.series, strict=True):
            if not (both := min(len(old.xs), len(new.xs))):
                continue
            same = (old.xs[:both] == new.xs[:both]) & (old.ys[:both] == new.ys[:both])
            # A new point also tilts the end of the stretch before its neighbour.
            start = max((both if same.all() else int(same.argmin())) - 2, 0)
            if not np.isfinite(new.ys[start : start + 2]).all():
                return None
            xs += [old.xs[start], new.xs[start], old.xs[-1], new.xs[-1]]
        return (min(xs), max(xs)) if xs else None


class Chart(Widget):
    """`scrub` gets the x under the pointer, and `nudge` gets −1 or +1 from the arrow keys."""

    def __init__(
        self,
        name: str,
        version: Callable[[], Hashable],
        plot: Callable[[], Plot],
        help: str,
        scrub: Callable[[float], object] | None = None,
        nudge: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__(name, help)
        self._version, self._plot, self._scrub, self._nudge = version, plot, scrub, nudge
        self.interactive = scrub is not None
        self.axes: Axes | None = None

    def curves(self) -> Plot:
        return self._plot()

    def mount(self, paint: Painter) -> None:
        self._framed = Memo[_Framed]()

    def look(self) -> _Framed:
        return self._framed.get(self._version(), lambda: _Framed(self._plot()))

    def changed_since(self, look: Hashable) -> Box:
        """While the axes stand still, curves only grow at their ends."""
        span = self.look().span_changed_since(cast(_Framed, look))
        if not (span and self.axes):
            return self.box
        left, right = self.axes.to_screen(span, (0, 0))[:, 0].tolist()
        left, right = max(left - _DOT - 1, self.box.x), min(right + _DOT + 1, self.box.right)
        return self.box._replace(x=left, w=right - left)

    def draw(self, paint: Painter) -> None:
        framed = self.look()
        plot = framed.plot
        self.axes = axes = Axes(paint, self.box, *framed.axes)
        axes.draw(paint)
        self._draw_legend(paint, plot)
        first_seen = axes.x_at(paint.seen_across()[0] - _DOT - 1)
        for series in reversed(plot.series):
            shown = np.flatnonzero(np.isfinite(series.ys) & (series.xs <= axes.x.high))
            shown = shown[max(int(np.searchsorted(series.xs[shown], first_seen)) - 2, 0) :]
            xs = series.xs[shown]
            points = axes.to_screen(xs, np.minimum(series.ys[shown], axes.y.high))
            past = len(xs) if plot.marker is None else int(np.searchsorted(xs, plot.marker, "right"))
            paint.curve(points[max(past - 1, 0) :], paint.theme.mix("panel", series.ink, 0.35), series.width)
            _draw_line(paint, plot, series, points[:past])
            if series.name and past:
                paint.circle((points[past - 1, 0], points[past - 1, 1]), _DOT, series.ink)
        if plot.marker is not None:
            x = axes.to_screen([plot.marker], [axes.y.low])[0, 0]
            paint.fill(Box(x - 1, axes.plot.y - 4, 2, axes.plot.h + 4), "accent")
            paint.circle((x, axes.plot.bottom), 5, "accent")

    def _draw_legend(self, paint: Painter, plot: Plot) -> None:
        row = self.box.cut_top(14)[0]
        for series in reversed([series for series in plot.series if series.name and len(series.xs)]):
            words, row = row.cut_right(paint.text_width(series.name, 12) + 1, 4)
            swatch, row = row.cut_right(24 if _is_print(paint) else 12, 10)
            if _is_print(paint):
                _draw_line(paint, plot, series, np.array([swatch.at(0, 0.5), swatch.at(1, 0.5)]))
            else:
                paint.rounded(Box.around(swatch.centre, 12, series.width + 1), series.ink, 1)
            paint.text(series.name, words, 12, paint.theme.mix(series.ink, "quiet", 0 if series.fit else 1))

    def press(self, pointer: Pointer) -> None:
        if self._scrub and self.axes:
            self._scrub(self.axes.x_at(pointer.pos[0]))

    drag = press

    def key(self, event: pygame.Event) -> bool:
        if self._nudge and pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            self._nudge(ARROWS[event.key][0])
            return True
        return False


def _is_print(paint: Painter) -> bool:
    return paint.theme is print_theme()


def _draw_line(paint: Painter, plot: Plot, series: Series, points: Floats) -> None:
    """Paper may be grey, so there each colour has its own dashes."""
    turn = list(dict.fromkeys(each.ink for each in plot.series)).index(series.ink) if _is_print(paint) else 0
    if not (dash := _DASHES[turn % len(_DASHES)]) or len(points) < 2:
        paint.curve(points, series.ink, series.width)
        return
    path, (on, off) = evenly(points, 1), dash
    for start in range(0, len(path), on + off):
        paint.curve(path[start : start + on + 1], series.ink, series.width)


def _axes_for(plot: Plot) -> tuple[Axis, Axis]:
    fitted = [series for series in plot.series if series.fit and len(series.xs)]
    values = np.concatenate([series.ys[np.isfinite(series.ys)] for series in fitted] or [np.empty(0)])
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.1, 1.0)
    last = max([plot.least_x, *(float(series.xs[-1]) for series in fitted)])
    bottom = low if plot.log else min(low, 0)
    return Axis(plot.x_name, 0, last), Axis.covering(plot.y_name, bottom, high, plot.log)
