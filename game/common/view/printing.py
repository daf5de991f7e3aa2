"""Drawing part of a screen again for paper: at any resolution, on white, and without its controls."""

import math
from collections.abc import Sequence
from copy import copy

import numpy as np
import pygame

from game.common.model.work import Work
from game.common.view.chart import Chart, Curves, HasCurves
from game.common.view.confetti import Confetti
from game.common.view.hand import Hand
from game.common.view.status import StatusCard
from game.ui.controls import Button, Slider, Tappable
from game.ui.geometry import Box
from game.ui.keypad import TextField
from game.ui.layout import Node, Overlay
from game.ui.painter import Painter
from game.ui.theme import print_theme
from game.ui.widget import Label, Panel, Widget

# 2,400 pixels fill the width of a page at 300 dots an inch. Small pictures are printed smaller.
DOTS_AN_INCH, _LONGEST_SIDE, _MOST_PIXELS, _LARGEST_SCALE = 300, 2400, 3_600_000, 5
_MARGIN, _CHART_SIZE = 8, (520, 320)
_LEAST_SIDE, _LEAST_AREA = 34, 9000
_PASSING = Confetti, Hand, TextField
_CONTROLS = Button, Slider, Panel


def _holds(outer: Box, inner: Box) -> bool:
    return inner.kept_in(outer.inset(-_MARGIN)) == inner


class _Whole(Widget):
    pass


def as_one_picture(node: Node) -> Node:
    """For a picture that is made of several widgets. It is saved with all of them, buttons too."""
    return Overlay(_Whole(), node)


def pictures(widgets: Sequence[Widget]) -> list[Widget]:
    """The charts, canvases, graphs and worked steps: whatever is large, has a name or takes the pointer,
    and is neither a control nor a part of another picture."""
    large = [
        widget
        for widget in widgets
        if (widget.is_content or isinstance(widget, _Whole))
        and not isinstance(widget, (*_PASSING, *_CONTROLS, Tappable, Label, StatusCard))
        and min(widget.box.w, widget.box.h) >= _LEAST_SIDE
        and widget.box.w * widget.box.h >= _LEAST_AREA
    ]
    found: list[Widget] = []
    for widget in sorted(large, key=lambda widget: -widget.box.w * widget.box.h):
        if isinstance(widget, HasCurves) or not any(_holds(outer.box, widget.box) for outer in found):
            found.append(widget)
    return sorted(found, key=large.index)


def parts_of(picture: Widget, widgets: Sequence[Widget]) -> list[Widget]:
    """The picture, with what stands on it. A small chart is drawn larger, with more marks on its axes."""
    if isinstance(picture, Chart | Curves):
        return [copy(picture).at(Box(_MARGIN, _MARGIN, *_CHART_SIZE))]
    left_out = Panel if isinstance(picture, _Whole) else _CONTROLS
    inside = (widget for widget in widgets if _holds(picture.box, widget.box))
    return [widget for widget in inside if not isinstance(widget, left_out)]


def extent(widgets: Sequence[Widget]) -> Box:
    rects = [pygame.FRect(widget.box) for widget in widgets if widget.box.w > 0]
    return Box(*rects[0].unionall(rects))


def print_scale(box: Box) -> float:
    return min(_LONGEST_SIDE / max(box.w, box.h), math.sqrt(_MOST_PIXELS / (box.w * box.h)), _LARGEST_SCALE)


class Printout:
    """White paper for a box and a margin. Another thread may make it, and read its `pixels`."""

    def __init__(self, box: Box, scale: float) -> None:
        sheet = box.inset(-_MARGIN)
        size = round(sheet.right * scale) + 1, round(sheet.bottom * scale) + 1
        # Widgets draw at their place in the window. Zeroed memory costs nothing until it is written to.
        memory = np.zeros((size[1], size[0], 4), np.uint8)
        surface = pygame.image.frombuffer(memory.data, size, "RGBX")
        self._paint = Painter(surface, scale, print_theme(), calm=True)
        self._area = area = self._paint.rect(sheet).clip(surface.get_rect())
        paper = memory[area.top : area.bottom, area.left : area.right]
        paper.view(np.uint32).fill(surface.map_rgb(self._paint.theme["panel"]))
        self.surface, self.pixels = surface.subsurface(area), paper[..., :3]

    def draw(self, widgets: Sequence[Widget], screen: Painter) -> Work:
        """One at a time. Each is mounted on the `screen` again afterwards."""
        paint = self._paint
        for widget in widgets:
            if not isinstance(widget, _PASSING):
                paint.surface.set_clip(self._area.clip(paint.rect(widget.box)))
                widget.mount(paint)
                widget.draw(paint)
                widget.mount(screen)
                yield
