"""What the two ways of drawing a lesson's network have in common."""

import math
from collections.abc import Hashable

import pygame

from game.language import _
from game.lessons.attempt import Attempt
from game.lessons.diagram_layout import Layout, between, edges
from game.lessons.lesson import BIAS, Link
from game.lessons.scene import Scene
from game.lessons.sums import signed, tidy
from game.lessons.working import Op
from game.numbers import bracketed
from game.ui.geometry import Point
from game.ui.painter import Painter
from game.ui.theme import Ink

_DASH = 13


def weight_ink(weight: float) -> Ink:
    return "positive" if weight > 0 else "negative" if weight < 0 else "quiet"


def weight_label(link: Link, weight: float) -> str:
    if link.source == BIAS:
        return _("bias {number}").format(number=signed(weight))
    return f"× {bracketed(tidy(weight))}"


def draw_edge(paint: Painter, start: Point, end: Point, weight: float, ink: Ink, width: float) -> None:
    """A negative weight is dashed."""
    start, end, pixels = paint.point(start), paint.point(end), paint.px(width)
    dashes = max(round(math.dist(start, end) / paint.scale / _DASH), 1) if weight < 0 else 1
    for dash in range(dashes):
        ends = (between(start, end, (dash + share) / dashes) for share in (0, 0.62 if weight < 0 else 1))
        pygame.draw.aaline(paint.surface, paint.theme[ink], next(ends), next(ends), pixels)


class Figure:
    """One scene, laid out. Only what travels along the edges changes while it lasts."""

    def __init__(self, attempt: Attempt, layout: Layout) -> None:
        self.attempt, self.layout, self.lesson, self.scene = attempt, layout, attempt.lesson, Scene(attempt)
        self.edges = edges(self.lesson)

    def edges_look(self) -> Hashable:
        """Everything that `draw_edges` depends on."""
        return self.scene.numbers.network.parameters.tobytes()

    def draw_edges(self, paint: Painter, origin: Point) -> None:
        raise NotImplementedError

    def draw(self, paint: Painter) -> None:
        raise NotImplementedError

    def _draw_link(
        self, paint: Painter, link: Link, strength: float, thickness: float, origin: Point = (0, 0)
    ) -> None:
        weight = self.scene.numbers.weight(link)
        start, end = ((x - origin[0], y - origin[1]) for x, y in self.layout.ends(link))
        ink = paint.theme.mix("panel", weight_ink(weight), strength * (1 if weight else 0.55))
        draw_edge(paint, start, end, weight, ink, min(1.2 + abs(weight) * 1.3, 8) * thickness)

    def _place_of(self, op: Op) -> Point:
        progress = self.attempt.reveal.progress
        share = progress * progress * (3 - 2 * progress)
        return between(*self.layout.ends(op.link), share if op.kind == "carry" else 1 - share)
