"""Rows as dots between axes, for any number of classes or for a number."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from game.common.view import markers
from game.common.view.axes import Axes, Axis
from game.rooms.lab.model.fields import Field
from game.rooms.lab.model.run import Run
from game.tables.meaning import MOST_CATEGORIES
from game.text.language import _, short
from game.text.numbers import MINUS, compact, plain, whole
from game.ui import sprites
from game.ui.geometry import Box
from game.ui.painter import Painter
from game.ui.theme import RGB, Theme
from nn.arrays import Floats, Ints

_MOST_DOTS, _WORK = 1000, 15_000_000
_VALUE_LEVELS = 8
_HUES = (0.75, 0.0, 0.5, 0.17, 0.07, 0.42)


@lru_cache(maxsize=4)
def _with_more_classes(theme: Theme) -> Theme:
    classes, fields = list(theme.classes), list(theme.fields)
    light = colorsys.rgb_to_hls(*(part / 255 for part in theme.classes[1]))[1]
    for extra in range(MOST_CATEGORIES - len(classes)):
        hue = _HUES[extra] if extra < len(_HUES) else extra * 0.382 % 1
        red, green, blue = (round(part * 255) for part in colorsys.hls_to_rgb(hue, light * 0.92, 0.75))
        classes.append((red, green, blue))
        fields.append(theme.mix("panel", classes[-1], 0.55))
    return Theme(theme.roles, tuple(classes), tuple(fields))


def many_coloured(paint: Painter) -> Painter:
    """A painter whose theme has a colour for every class."""
    return paint.in_theme(_with_more_classes(paint.theme))


@contextmanager
def inside(paint: Painter, box: Box) -> Iterator[None]:
    clip = paint.surface.get_clip()
    paint.surface.set_clip(clip.clip(paint.rect(box)))
    yield
    paint.surface.set_clip(clip)


def finite(values: Floats) -> Floats:
    values = values.astype(float)
    return values if np.isfinite(values).all() else np.nan_to_num(values, posinf=1e30, neginf=-1e30)


def axis_over(name: str, values: Floats, margin: float = 0.06) -> Axis:
    low, high = float(values.min()), float(values.max())
    span = high - low if high - low > 1e-13 * abs(high) else max(abs(high), 1.0)
    ends = low - margin * span, high + margin * span
    if span > 1e-4 * abs(high):
        return Axis(short(name, 34), *ends)
    # Large numbers that lie close together are told apart by what they have over a round one.
    unit = 10.0 ** math.ceil(math.log10(span))
    base = round(low / unit) * unit
    digits = math.ceil(math.log10(abs(base) / unit)) + 1
    name = f"{short(name, 20)} {MINUS if base > 0 else '+'} {plain(abs(base), digits)}"
    decimals = 2 - math.floor(math.log10(span))
    return Axis(name, *ends, show=lambda value: compact(round(value - base, decimals), 4))


def field_axis(field: Field, values: Floats, margin: float = 0.06, name: str = "") -> Axis:
    """Its marks are written as the column writes them."""
    name = name or field.name
    axis = axis_over(f"{name} ({field.unit})" if field.unit not in ("", "%") else name, values, margin)
    if not field.form and field.unit != "%":
        return axis
    span = axis.high - axis.low

    def show(value: float) -> str:
        if field.form != "date":
            return field.show(value)
        text = field.cell(round(value * 24) / 24 if span < 4 else round(value))
        return text[:7] if span > 400 else text[5:]

    return replace(axis, name=short(name, 34), show=show)


def placed(axes: Axes, xs: Floats, ys: Floats) -> Floats:
    """Screen positions, kept near enough to be drawn."""
    return np.clip(axes.to_screen(finite(xs), finite(ys)), -5000, 5000)


def shown_rows(run: Run) -> Ints:
    return run.split.sample(min(_MOST_DOTS, _WORK // len(run.network.parameters)))


def sample_note(run: Run, rows: Ints) -> str:
    if len(rows) < len(run.split):
        words = _("{shown} of {total} rows are shown.")
        return words.format(shown=whole(len(rows)), total=whole(len(run.split)))
    return _("Hollow dots are test rows.") if run.split.tested else ""


def value_ink(theme: Theme, share: float) -> RGB:
    """Gold for the least, through a light grey, to blue for the most."""
    grey = theme.mix("panel", "text", 0.1 if theme.is_light else 0.85)
    return theme.mix(grey, theme.classes[share > 0.5], abs(2 * share - 1))


def value_range(run: Run, output: int) -> tuple[float, float]:
    axis = axis_over("", run.split.wanted[:, output], 1e-6)
    return axis.low, axis.high


@lru_cache(maxsize=64)
def _value_dot(level: int, radius: int, is_hollow: bool, theme: Theme) -> pygame.Surface:
    rim = max(round(radius * 0.22), 1)
    dot = sprites.disc(radius + rim, theme.darkest).copy()
    dot.blit(sprites.disc(radius, value_ink(theme, level / _VALUE_LEVELS)), (rim, rim))
    if is_hollow and (hole := round(radius * 0.55)):
        dot.blit(sprites.disc(hole, theme["panel"]), (radius + rim - hole,) * 2)
    return dot


def row_stamps(paint: Painter, points: Floats, run: Run, rows: Ints, output: int) -> markers.Stamps:
    """Each row in the colour of its true output, for `Surface.fblits`."""
    wanted, radius = run.split.wanted[rows, output], markers.dot_radius(len(rows))
    pixels, is_test = points * paint.scale, rows >= run.split.trained
    if run.pipeline.classifies:
        return markers.dot_stamps(many_coloured(paint), pixels, wanted.astype(np.intp), is_test, radius)
    levels = np.interp(wanted, value_range(run, output), (0, _VALUE_LEVELS)).round().astype(int)
    dots = [
        _value_dot(level, paint.px(radius), is_hollow, paint.theme)
        for is_hollow in (False, True)
        for level in range(_VALUE_LEVELS + 1)
    ]
    chosen = (levels + is_test * (_VALUE_LEVELS + 1)).tolist()
    corners = (pixels - dots[0].width / 2).round().astype(int).tolist()
    return [(dots[index], corner) for index, corner in zip(chosen, corners, strict=True)]


def draw_key(paint: Painter, box: Box, names: Sequence[tuple[str, int, bool]]) -> None:
    """From the right: each name with its class's marker, solid or hollow, as many as fit."""
    widths = np.cumsum([paint.text_width(short(name, 16), 13) + 34 for name, _label, _hollow in names])
    widths = widths[widths <= box.w]
    for start, (name, label, hollow) in zip([0, *widths[:-1]], names, strict=False):
        x = box.right - widths[-1] + start
        markers.draw_marker(many_coloured(paint), (x + 18, box.centre[1]), label, 5.5, hollow)
        paint.text(short(name, 16), Box(x + 30, box.y, 200, box.h), 13, "quiet")


def draw_legend(paint: Painter, box: Box, run: Run, output: int) -> None:
    field = run.pipeline.outputs[output]
    if field.categories:
        return draw_key(paint, box, [(name, label, False) for label, name in enumerate(field.categories)])
    low, high = (short(field.show(value, 3), 16) for value in value_range(run, output))
    most, rest = box.cut_right(paint.text_width(high, 13) + 6, 6)
    bar, rest = rest.cut_right(120, 6)
    for level, cell in enumerate(bar.inset(0, 3).columns(24, 0)):
        paint.fill(cell, value_ink(paint.theme, level / 23))
    paint.text(high, most, 13, "quiet")
    return paint.clipped_text(f"{short(field.name)}:  {low}", rest, 13, "quiet", align="right")


def draw_window(paint: Painter, axes: Axes, run: Run, across: bool = True) -> None:
    """Shades the curriculum's window of the first input, which lies along one of the axes."""
    if window := run.window():
        plot, (start, end) = axes.plot, (axes.x if across else axes.y).share(window).clip(0, 1).tolist()
        band = Box(plot.x + start * plot.w, plot.y, (end - start) * plot.w, plot.h)
        band = band if across else Box(plot.x, plot.bottom - end * plot.h, plot.w, (end - start) * plot.h)
        paint.fill(band, "text", 0.13)
        with inside(paint, plot):
            words = _("training window")
            x = max(band.centre[0], plot.x + paint.text_width(words, 12) / 2 + 4)
            paint.label(words, (x, band.y + 11), 12)
