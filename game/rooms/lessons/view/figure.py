"""What the two ways of drawing a lesson's network have in common."""

from collections.abc import Hashable

from game.common.model.printed import trimmed
from game.common.view.edges import draw_edge
from game.rooms.lessons.model.annotations import Annotations
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Link
from game.rooms.lessons.model.sums import signed
from game.rooms.lessons.model.working import Op
from game.rooms.lessons.view.diagram_layout import Layout
from game.text.language import _
from game.text.numbers import times_sign
from game.ui.geometry import Point, between
from game.ui.painter import Painter
from nn import BIAS


def weight_label(link: Link, weight: float) -> str:
    if link.source == BIAS:
        return _("bias {number}").format(number=signed(weight))
    return f"{times_sign()} {trimmed(weight).bracketed}"


class Figure:
    """One scene, laid out. Only what travels along the edges changes while it lasts."""

    def __init__(self, attempt: Attempt, layout: Layout) -> None:
        self.attempt, self.layout, self.lesson = attempt, layout, attempt.lesson
        self.annotations, self.edges = Annotations(attempt), attempt.lesson.edges()

    def edges_look(self) -> Hashable:
        """Everything that `draw_edges` depends on."""
        return self.annotations.numbers.network.parameters.tobytes()

    def draw_edges(self, paint: Painter, origin: Point) -> None:
        raise NotImplementedError

    def draw(self, paint: Painter) -> None:
        raise NotImplementedError

    def _draw_link(
        self, paint: Painter, link: Link, strength: float, thickness: float, origin: Point = (0, 0)
    ) -> None:
        weight = self.annotations.numbers.weight(link)
        start, end = ((x - origin[0], y - origin[1]) for x, y in self.layout.ends(link))
        width = min(1.2 + abs(weight) * 1.3, 8) * thickness
        draw_edge(paint, (start, end), weight, strength * (1 if weight else 0.55), width)

    def _position_of(self, op: Op) -> Point:
        progress = self.attempt.reveal.progress
        share = progress * progress * (3 - 2 * progress)
        return between(*self.layout.ends(op.link), share if op.kind == "carry" else 1 - share)
