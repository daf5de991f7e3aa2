"""The canvas of a Play screen: bright, with large dots that pop, and perhaps a mystery dot."""

import math
from collections import deque
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pygame

from game.common.view import markers
from game.common.view.heatmap import HeatmapStyle, to_screen
from game.common.view.markers import draw_marker
from game.rooms.playground.model.guessing import Mystery
from game.rooms.playground.model.playground import ERASER, Playground
from game.rooms.playground.view.canvas import Canvas
from game.text.language import _
from game.ui.geometry import Box, Point, ease
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.theme import paper
from game.ui.widget import ARROWS, Pointer, pressed

_ZOOM, _POP_STEPS, _REVEAL_STEPS = 1.5, 14, 24
_REPLACING, _DRAWING = 0.075, 30


class PlayCanvas(Canvas):
    spacing = 0.075

    def __init__(self, host: Host, model: Playground, editable: bool = True) -> None:
        super().__init__(model, editable)
        self._host, self._pops = host, deque[tuple[Point, int, int]](maxlen=12)
        self.mystery: Mystery | None = None
        self._revealed, self._by_keys, self._is_dragging = 0, False, False
        # Dots that were placed while the network was learning.
        self.placed_live = 0
        # Dots that were drawn as lines, since the canvas was last empty.
        self.sprayed = 0

    def place_dots(self, places: list[Point], label: int) -> None:
        self.placed_live += self.model.running
        self.sprayed = (self.sprayed + len(places) * self._is_dragging) * (
            len(self.model.dots) > 0 and not self.model.pattern
        )
        self.model.place(np.array(places), label, _REPLACING)
        if not self._pops or self._steps - self._pops[-1][2] > 3:
            self._host.speaker.play(f"pop{label + len(self.model.dots) % 3}")
        self._pops.extend((place, label, self._steps) for place in places)

    @property
    def holds_a_drawing(self) -> bool:
        return min(self.sprayed, len(self.model.dots)) >= _DRAWING and not self.model.pattern

    def _apply(self, places: list[Point], other: bool) -> None:
        if not self.is_veiled:
            super()._apply(places, other)

    @property
    def is_veiled(self) -> bool:
        """The colours would give the mystery dot away."""
        return self.mystery is not None and self.mystery.answer is None

    def tick(self) -> None:
        super().tick()
        while self._pops and self._steps - self._pops[0][2] >= _POP_STEPS:
            self._pops.popleft()
        if self.mystery and self.mystery.dots is not self.model.dots:
            self.mystery = None
        if self.mystery:
            self.mystery.tick()
        self._revealed = 0 if self.is_veiled else min(self._revealed + 1, _REVEAL_STEPS)

    def press(self, pointer: Pointer) -> None:
        self._by_keys = self._is_dragging = False
        super().press(pointer)
        self._is_dragging = True

    def key(self, event: pygame.Event) -> bool:
        self._by_keys = self._by_keys or pressed(event, *ARROWS)
        return super().key(event)

    def _style(self) -> HeatmapStyle:
        return replace(super()._style(), line=False, shimmer=None)

    def _cursor(self) -> Point | None:
        return self.pointed if self.model.tool == ERASER or (self._by_keys) else None

    def look(self) -> Hashable:
        mystery, learner = self.mystery, self.model.learner
        moving = (self._pops and self._steps) or None
        riddle = mystery and (
            mystery,
            mystery.guess,
            mystery.answer,
            self._revealed,
            self.is_veiled and self._steps // 3,
        )
        return (
            learner.dots if self.is_veiled else (learner.version, self._style()),
            self._cursor(),
            moving,
            riddle,
        )

    def draw(self, paint: Painter) -> None:
        bright, box, dots = paint.in_theme(paper()), self.box, self.model.dots
        zoom = _ZOOM * min(box.w / 600, 1.1)
        radius = round(markers.dot_radius(len(dots)) * zoom * 4) / 4
        if not self.is_veiled:
            self._picture.draw(bright, box, self.model.learner, self._style(), zoom)
        if self.is_veiled or (self.mystery and self._revealed < _REVEAL_STEPS and not paint.calm):
            bright.fill(box, "panel", 1 - ease(self._revealed / _REVEAL_STEPS) * (not self.is_veiled))
            markers.draw_dots(
                bright, markers.to_pixels(paint.rect(box), dots.places), dots.labels, dots.is_test, radius
            )
        for place, label, born in () if paint.calm else self._pops:
            age = (self._steps - born) / _POP_STEPS
            bright.circle(
                to_screen(box, place),
                radius + 22 * ease(age),
                bright.theme.classes[label],
                3,
                round(1 - age, 1),
            )
            draw_marker(
                bright,
                to_screen(box, place),
                label,
                round(radius * (1 + 0.7 * math.sin(math.pi * ease(age)))),
            )
        if self.mystery:
            self._draw_mystery(bright, self.mystery)
        elif cursor := self._cursor():
            bright.circle(to_screen(box, cursor), self.cursor_radius(), "text", stroke=2)
        paint.round_off(box, "background", 18)

    def _draw_mystery(self, paint: Painter, mystery: Mystery) -> None:
        x, y = centre = to_screen(self.box, mystery.place)
        if mystery.answer is None:
            beat = 0 if paint.calm else math.sin(self._steps // 3 * 0.35)
            paint.circle(centre, 34 + 4 * beat, "error", alpha=0.25)
        paint.circle(centre, 25, "text")
        if mystery.answer is None or mystery.guess is None:
            return paint.label("?", centre, 34, "panel", bold=True)
        draw_marker(paint, centre, mystery.answer, 13)
        card = Box.around((x, y + (-84 if y - self.box.y > 140 else 84)), 260, 100).kept_in(self.box.inset(8))
        paint.rounded(card, "text", 20)
        you, sign, network = card.inset(10, 8).columns([3, 1, 3], 0)
        for cell, icon, words, label in (
            (you, "person", _("You"), mystery.guess),
            (network, "network", _("Network"), mystery.answer),
        ):
            paint.icon(icon, cell.at(0.27, 0.34), "panel", 36)
            draw_marker(paint, cell.at(0.73, 0.34), label, 16)
            paint.text(words, cell.cut_bottom(26)[0], 16, "panel", True, "centre")
        return paint.label(
            "=" if mystery.guess == mystery.answer else "≠", sign.at(0.5, 0.34), 32, "panel", True
        )
