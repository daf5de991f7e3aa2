"""A plot's frame: named axes, round tick marks, and the mapping from values to the screen."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from game.text.numbers import compact
from game.ui.geometry import Box
from game.ui.painter import Painter
from nn.arrays import Floats

_TICK_SIZE, _TICK_ROOM = 12, 62


def round_step(span: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20, … that cuts `span` into at most `most` parts."""
    power = 10.0 ** math.floor(math.log10(span / most))
    return next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= most + 1e-9)


def square_grid(lines: int, points: int) -> Floats:
    """So many lines each way across the square from 0 to 1, of so many points each, for a layer to bend."""
    upright = np.array([[(x, y) for y in np.linspace(0, 1, points)] for x in np.linspace(0, 1, lines)])
    return np.stack([upright, upright[..., ::-1]], axis=1).reshape(-1, points, 2)


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    log: bool = False
    show: Callable[[float], str] = lambda value: compact(value, 6)

    @classmethod
    def covering(cls, name: str, low: float, high: float, log: bool = False) -> "Axis":
        """An axis with round ends that holds all from `low` to `high`."""
        if log:
            bottom = math.floor(math.log10(max(low, 1e-6)))
            top = max(math.ceil(math.log10(max(high, 1e-6))), bottom + 1)
            return cls(name, 10.0**bottom, 10.0**top, log=True)
        step = round_step(high - low if high > low else 1, 4)
        start = math.floor(low / step) * step
        return cls(name, start, max(math.ceil(high / step) * step, start + step))

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis the values lie, from 0 to 1."""
        if self.log:
            ratios = np.maximum(values, self.low) / self.low
            return np.asarray(np.log(ratios) / math.log(self.high / self.low))
        return np.asarray((np.asarray(values, float) - self.low) / (self.high - self.low))

    def value_at(self, share: float) -> float:
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        return float(self.low + share * (self.high - self.low))

    def ticks(self, most: int) -> list[float]:
        low, high = (math.log10(self.low), math.log10(self.high)) if self.log else (self.low, self.high)
        step = round_step(high - low, max(most, 1))
        step = max(step, 1) if self.log else step
        marks = [k * step for k in range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)]
        return [10.0**mark for mark in marks] if self.log else marks


class Axes:
    def __init__(self, paint: Painter, box: Box, x: Axis, y: Axis, *, least_margin: float = 22) -> None:
        self.box, self.x, self.y = box, x, y
        self._y_ticks = y.ticks(min(int((box.h - 36) / 19), max(4, int(box.h / 60))))
        widest = max((paint.text_width(y.show(tick), _TICK_SIZE) for tick in self._y_ticks), default=0)
        margin = max(widest, least_margin) + 8
        self.plot = Box(box.x + margin, box.y + 22, box.w - margin - 5, box.h - 42)

    def to_screen(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        plot = self.plot
        return np.column_stack([plot.x + self.x.share(xs) * plot.w, plot.bottom - self.y.share(ys) * plot.h])

    def x_at(self, across: float) -> float:
        return self.x.value_at((across - self.plot.x) / self.plot.w)

    def draw(self, paint: Painter) -> None:
        box, plot, (left, right) = self.box, self.plot, paint.seen_across()
        paint.text(self.y.name, Box(box.x, box.y, box.w / 2, 14), _TICK_SIZE, "quiet")
        heights = plot.bottom - self.y.share(self._y_ticks) * plot.h
        for tick, y in zip(self._y_ticks, heights.tolist(), strict=True):
            paint.fill(Box(plot.x, y - 0.5, plot.w, 1), "rule" if tick == self.y.low else "control")
            if left < plot.x:
                beside = Box(box.x, y - 8, plot.x - box.x - 6, 16)
                paint.text(self.y.show(tick), beside, _TICK_SIZE, "quiet", align="right")
        name_width = min(paint.text_width(self.x.name, _TICK_SIZE) + 2, box.w / 2)
        name = Box(box.right - name_width, box.bottom - 15, name_width, 15)
        paint.text(self.x.name, name, _TICK_SIZE, "quiet", align="right")
        ticks = self.x.ticks(int(plot.w / _TICK_ROOM))
        for tick, x in zip(ticks, (plot.x + self.x.share(ticks) * plot.w).tolist(), strict=True):
            if left - _TICK_ROOM < x < right + _TICK_ROOM:
                words = self.x.show(tick)
                paint.fill(Box(x - 0.5, plot.bottom, 1, 4), "rule")
                if x + paint.text_width(words, _TICK_SIZE) / 2 + 6 < name.x:
                    paint.label(words, (x, name.centre[1]), _TICK_SIZE, "quiet")
