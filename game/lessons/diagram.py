"""A lesson's network, with each multiplication and sum written where it happens."""

import math
from collections.abc import Callable, Hashable, Iterable

import pygame

from game.language import _
from game.lessons.attempt import Attempt
from game.lessons.diagram_layout import between, edges, lay_out
from game.lessons.lesson import BIAS, Link, Spot, Watch
from game.lessons.pills import pill, tag_pill, toned_pill
from game.lessons.scene import Scene, Tag
from game.lessons.sums import signed, tidy
from game.lessons.working import Op, questions
from game.numbers import bracketed
from game.ui.geometry import FINGER, Box, Point, ease
from game.ui.painter import Painter
from game.ui.theme import Ink
from game.ui.widget import ARROWS, Pointer, Widget

_DASH = 13


def weight_ink(weight: float) -> Ink:
    return "positive" if weight > 0 else "negative" if weight < 0 else "quiet"


def draw_edge(paint: Painter, start: Point, end: Point, weight: float, ink: Ink, width: float) -> None:
    """A negative weight is dashed."""
    start, end, pixels = paint.point(start), paint.point(end), paint.px(width)
    dashes = max(round(math.dist(start, end) / paint.scale / _DASH), 1) if weight < 0 else 1
    for dash in range(dashes):
        ends = (between(start, end, (dash + share) / dashes) for share in (0, 0.62 if weight < 0 else 1))
        pygame.draw.aaline(paint.surface, paint.theme[ink], next(ends), next(ends), pixels)


class Diagram(Widget):
    """Make it once and place it with `at`."""

    interactive = True
    explains_on_hover = takes_focus_on_press = False

    def __init__(self, attempt: Callable[[], Attempt]) -> None:
        help = _(
            "Values go right and errors go left. A thicker edge has a larger weight. Tap a node for its sum."
        )
        super().__init__(name="diagram", help=help)
        self._attempt = attempt
        self._backdrop: tuple[Hashable, pygame.Surface] | None = None

    def mount(self, paint: Painter) -> None:
        lesson = self._attempt().lesson
        walks = [task for task in lesson.tasks if isinstance(task, Watch)]
        learns = any(task.rate or any(op.kind == "blame" for op in questions(lesson, task)) for task in walks)
        self.layout, self._edges = lay_out(lesson, self.box, learns), edges(lesson)
        self._scene: tuple[Hashable, Scene] | None = None

    def _state(self) -> Hashable:
        attempt = self._attempt()
        return (
            attempt.reveal,
            attempt.reveal.position,
            attempt.reveal.moving,
            attempt.question,
            attempt.guided,
        )

    def look(self) -> Hashable:
        return self._state(), self._attempt().reveal.progress, self._attempt().picked

    @property
    def scene(self) -> Scene:
        if not self._scene or self._scene[0] != self._state():
            self._scene = self._state(), Scene(self._attempt())
        return self._scene[1]

    def press(self, pointer: Pointer) -> None:
        reach = {spot: box.inset(0, min(box.h - FINGER, 0) / 2) for spot, box in self.layout.nodes.items()}
        self._attempt().pick(next((spot for spot, box in reach.items() if box.holds(pointer.pos)), None))

    def key(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_LEFT, pygame.K_RIGHT):
            return False
        attempt = self._attempt()
        spots = [None, *(spot for spot in attempt.lesson.spots() if spot.column)]
        index = spots.index(attempt.picked) if attempt.picked in spots else 0
        attempt.pick(spots[(index + ARROWS[event.key][0]) % len(spots)])
        return True

    def draw(self, paint: Painter) -> None:
        scene, layout = self.scene, self.layout
        self._draw_backdrop(paint, scene)
        if layout.cards:
            self._draw_dots(paint)
            self._draw_close_up(paint, scene)
        for spot, box in layout.nodes.items():
            (self._draw_card if layout.cards else self._draw_circle)(paint, scene, spot, box)
        if not layout.cards:
            self._draw_weights(paint, scene)
            self._draw_tokens(paint)

    def _draw_backdrop(self, paint: Painter, scene: Scene) -> None:
        """The edges are slow to draw and seldom change."""
        network, rect = scene.numbers.network, paint.rect(self.box)
        key = (
            paint,
            self.box,
            self._attempt().lesson.sizes,
            tuple(self.layout.nodes.values()),
            network.parameters.tobytes(),
        )
        if not self._backdrop or self._backdrop[0] != key:
            surface = pygame.Surface(rect.size, 0, paint.surface)
            surface.fill(paint.theme["panel"])
            self._draw_edges(
                Painter(surface, paint.scale, paint.theme),
                scene,
                self._edges,
                (self.box.x, self.box.y),
                self.layout.cards,
            )
            self._backdrop = key, surface
        paint.surface.blit(self._backdrop[1], rect)

    def _draw_edges(
        self, paint: Painter, scene: Scene, links: Iterable[Link], origin: Point = (0, 0), faint: bool = False
    ) -> None:
        for link in sorted(links, key=lambda link: abs(scene.numbers.weight(link))):
            weight = scene.numbers.weight(link)
            start, end = ((x - origin[0], y - origin[1]) for x, y in self.layout.ends(link))
            strength = (0.42 if faint else 1.0) * (1 if weight else 0.4)
            width = min(1.2 + abs(weight) * 1.3, 8) * (0.45 if faint else 0.7 if self.layout.cards else 1)
            draw_edge(
                paint, start, end, weight, paint.theme.mix("panel", weight_ink(weight), strength), width
            )

    def _is_subject(self, spot: Spot) -> bool:
        subject = self._attempt().subject
        if self._attempt().picked or not subject or subject.kind in ("stop", "again"):
            return spot == self._attempt().picked
        return subject.total.spot == spot and not self._attempt().reveal.moving[1:]

    def _arriving(self, slot: Box, tag: Tag) -> Box:
        """A new label settles into its place."""
        reveal = self._attempt().reveal
        return slot.moved(0, 4 * (1 - ease(reveal.progress))) if tag.op in reveal.moving else slot

    # Small networks

    def _draw_circle(self, paint: Painter, scene: Scene, spot: Spot, box: Box) -> None:
        lesson, slots, size = self._attempt().lesson, self.layout.slots, self.layout.text_size
        held, lit = spot in scene.values and scene.numbers.is_held(spot), self._is_subject(spot)
        paint.circle(box.centre, box.w / 2, "text" if lit else "rule" if held else "quiet")
        paint.circle(box.centre, box.w / 2 - (3 if lit else 2), "background" if held else "control")
        gated = spot in scene.values and lesson.has_relu(spot)
        value = Box.around(box.at(0.5, 0.4 if gated else 0.5), box.w * 0.84, box.h / 2)
        digits = scene.values.get(spot, "")
        paint.text(
            digits,
            value,
            box.w * min(0.34, 1.2 / max(len(digits), 1)),
            "quiet" if held else "text",
            True,
            "centre",
        )
        if gated:
            state = Box.around(box.at(0.5, 0.68), box.w * 0.8, 16)
            paint.text(
                _("held") if held else _("awake"), state, 13, "quiet" if held else "accent", align="centre"
            )
        name, unit = slots["name", spot].cut_top(19)
        paint.text(lesson.name(spot), name, size, align="centre")
        paint.text(_(lesson.node(spot).unit), unit, 13, "quiet", align="centre")
        if tag := scene.above.get(spot):
            tag_pill(paint, self._arriving(slots["sum", spot], tag), tag, size)
        if spot.column == lesson.last:
            target = _("target {number}").format(number=tidy(scene.numbers.target(spot)))
            paint.text(target, slots["target", spot], size, "quiet", align="centre")
        if tag := scene.beside.get(spot):
            tag_pill(paint, self._arriving(slots["error", spot], tag), tag, size)

    def _draw_weights(self, paint: Painter, scene: Scene) -> None:
        attempt, slots, size = self._attempt(), self.layout.slots, self.layout.text_size
        for link in attempt.lesson.links():
            tag, working_slot = scene.on_links.get(link), slots.get(("working", link))
            if tag:
                tag_pill(paint, working_slot or slots["weight", link], tag, size - (not working_slot))
            if tag and not working_slot:
                continue
            weight, is_bias = scene.numbers.weight(link), link.source == BIAS
            words = (
                _("bias {number}").format(number=signed(weight))
                if is_bias
                else f"× {bracketed(tidy(weight))}"
            )
            inks: tuple[Ink, Ink, Ink] = ("background", weight_ink(weight), "text")
            if link in attempt.marked:
                inks = ("accent", "text", "background")
            pill(paint, slots["weight", link], words, 14 if is_bias else size, *inks, least=54)

    def _place_of(self, op: Op) -> Point:
        progress = self._attempt().reveal.progress
        share = progress * progress * (3 - 2 * progress)
        return between(*self.layout.ends(op.link), share if op.kind == "carry" else 1 - share)

    def _draw_tokens(self, paint: Painter) -> None:
        """A number rides along its edge, and is multiplied as it passes the weight."""
        attempt = self._attempt()
        for op in (op for op in attempt.reveal.moving if op.travels):
            place, backward = self._place_of(op), op.kind == "send"
            passed = (place[0] < self.layout.slots["weight", op.link].centre[0]) == backward
            number = attempt.working.product(op) if passed else attempt.working.factor(op)
            words = "?" if passed and attempt.is_secret(op) else tidy(number, backward)
            toned_pill(paint, Box.around(place, 96, 34), words, 17, "error" if backward else "update")

    # Large networks

    def _draw_card(self, paint: Painter, scene: Scene, spot: Spot, box: Box) -> None:
        lesson = self._attempt().lesson
        held = spot in scene.values and scene.numbers.is_held(spot)
        paint.rounded(box, "background" if held else "control", 11)
        if self._is_subject(spot):
            paint.rounded(box, "text", 11, stroke=2)
        name, numbers = box.inset(7, 5).cut_top(17, 2)
        paint.text(_("held") if held else lesson.name(spot), name, 13, "quiet")
        error, value = numbers.cut_right(numbers.w * 0.58, 2)
        tag = scene.above.get(spot) or scene.beside.get(spot)
        if tag and tag.op.kind == "value":
            tag = scene.beside.get(spot) or (tag if tag.tone == "question" else None)
        if tag and tag.brief:
            toned_pill(paint, Box.around(error.centre, error.w, min(error.h, 25)), tag.brief, 14, tag.tone)
        digits = scene.values.get(spot, "")
        paint.text(digits, value, 19 if len(digits) < 3 else 15, "quiet" if held else "text", True)
        if spot.column == lesson.last:
            word, number = self.layout.slots["target", spot].cut_top(17)
            paint.text(_("target"), word, 13, "quiet", align="centre")
            paint.text(tidy(scene.numbers.target(spot)), number, 17, "quiet", True, "centre")

    def _draw_dots(self, paint: Painter) -> None:
        attempt = self._attempt()
        for op in attempt.reveal.moving:
            if op.travels and (attempt.is_secret(op) or attempt.working.product(op)):
                paint.circle(self._place_of(op), 5, "accent" if op.kind == "carry" else "error")

    def _draw_close_up(self, paint: Painter, scene: Scene) -> None:
        """There is room for the working of one node at a time."""
        attempt, lesson = self._attempt(), self._attempt().lesson
        subject = attempt.subject and attempt.subject.total
        if not subject or not self._is_subject(subject.spot):
            return
        backward = subject.kind in ("gather", "hold")
        links = lesson.links_out_of(subject.spot) if backward else lesson.links_into(subject.spot)
        links = [link for link in links if link.source != BIAS]
        self._draw_edges(paint, scene, links)
        for link in links:
            start, end = self.layout.ends(link)
            gap = end[0] - start[0]
            far = 0.5 if gap < 200 else 0.7
            slot = Box.around(between(start, end, far if backward else 1 - far), min(gap - 8, 120), 22)
            if tag := scene.on_links.get(link):
                tag_pill(paint, slot, tag, 13)
            else:
                weight = scene.numbers.weight(link)
                pill(
                    paint, slot, f"× {bracketed(tidy(weight))}", 13, "background", weight_ink(weight), "text"
                )
