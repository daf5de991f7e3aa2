"""A small network: round nodes, with every weight and its working on show."""

from collections.abc import Hashable

from game.common.view.edges import sign_ink
from game.rooms.lessons.model.annotations import Tag
from game.rooms.lessons.model.lesson import Link, Place
from game.rooms.lessons.model.sums import signed, tidy
from game.rooms.lessons.view.diagram_layout import has_crossings
from game.rooms.lessons.view.figure import Figure, weight_label
from game.rooms.lessons.view.pills import pill, tag_pill, toned_pill
from game.text.language import _
from game.ui.geometry import Box, Point, ease
from game.ui.painter import Painter
from game.ui.theme import Ink
from nn import BIAS


class Circles(Figure):
    @property
    def _in_front(self) -> list[Link]:
        """Where edges cross, those of the node in hand stand out, and only they show their working."""
        attempt = self.attempt
        singled_out = (
            attempt.picked or attempt.question or not (attempt.reveal.covered_several or attempt.is_live)
        )
        return (singled_out and has_crossings(self.lesson) and self.annotations.subject_links) or self.edges

    def edges_look(self) -> Hashable:
        return super().edges_look(), tuple(self._in_front)

    def draw_edges(self, paint: Painter, origin: Point) -> None:
        in_front = self._in_front
        for link in sorted(self.edges, key=in_front.__contains__):
            self._draw_link(paint, link, 1 if link in in_front else 0.3, 1, origin)

    def draw(self, paint: Painter) -> None:
        for place, box in self.layout.nodes.items():
            self._draw_node(paint, place, box)
            self._draw_around(paint, place)
        in_front = self._in_front
        for link in self.lesson.links():
            self._draw_weight(paint, link, link.source == BIAS or link in in_front)
        if not paint.calm:
            self._draw_tokens(paint)

    def _draw_node(self, paint: Painter, place: Place, box: Box) -> None:
        digits, lit = self.annotations.values.get(place, ""), place == self.annotations.subject
        gated = bool(digits) and self.lesson.has_relu(place)
        held = gated and self.annotations.numbers.is_held(place)
        paint.circle(box.centre, box.w / 2, "text" if lit else "rule" if held else "quiet")
        paint.circle(box.centre, box.w / 2 - (3 if lit else 2), "background" if held else "control")
        value = Box.around(box.at(0.5, 0.43 if gated else 0.5), box.w * 0.84, box.h / 2)
        size = box.w * min(0.34, 1.2 / max(len(digits), 1))
        paint.text(digits, value, size, "quiet" if held else "text", True, "centre")
        if (nudge := self.annotations.numbers.nudge) and nudge[0] == place:
            paint.circle(box.centre, box.w / 2, "accent", stroke=4)
            above = Box.around(box.at(0.5, 0.15 if gated else 0.23), box.w * 0.6, 14)
            paint.text(signed(nudge[1]) if nudge[1] else "", above, 13, "accent", True, "centre")
        if gated:
            words, state = _("held") if held else _("awake"), Box.around(box.at(0.5, 0.71), box.w * 0.8, 16)
            paint.text(words, state, 13, "quiet" if held else "accent", align="centre")

    def _draw_around(self, paint: Painter, place: Place) -> None:
        annotations, slots, size = self.annotations, self.layout.slots, self.layout.text_size
        name, unit = slots["name", place].cut_top(size * 1.25)
        paint.text(self.lesson.name(place), name, size, align="centre")
        words = self.lesson.worded(self.lesson.node(place).unit)
        paint.text(words, unit, max(size * 0.8, 13), "quiet", align="centre")
        if tag := annotations.above.get(place):
            tag_pill(paint, self._settling(paint, slots["sum", place], tag), tag, size)
        if place.column == self.lesson.last:
            target = _("target {number}").format(number=tidy(annotations.numbers.target(place)))
            paint.text(target, slots["target", place], size, "quiet", align="centre")
        if tag := annotations.beside.get(place):
            tag_pill(paint, self._settling(paint, slots["error", place], tag), tag, size)

    def _settling(self, paint: Painter, slot: Box, tag: Tag) -> Box:
        reveal = self.attempt.reveal
        is_new = tag.op in reveal.moving and not paint.calm
        return slot.moved(0, 4 * (1 - ease(reveal.progress))) if is_new else slot

    def _draw_weight(self, paint: Painter, link: Link, in_front: bool) -> None:
        slot, own_row = self.layout.slots["weight", link], self.layout.slots.get(("working", link))
        size, marked = self.layout.text_size, link in self.attempt.marked
        weight = self.annotations.numbers.weight(link)
        words = weight_label(link, weight)
        tag = self.annotations.on_links.get(link)
        if tag and not in_front:
            # What a weight has learnt stays in sight, in brief.
            tag = tag._replace(words=tag.brief) if tag.tone in ("blame", "update") else None
        if tag and own_row:
            tag_pill(paint, own_row, tag._replace(words="◀ " * (tag.op.kind == "send") + tag.words), size)
        elif tag and not self.attempt.is_live:
            # A question about a weight must not hide it.
            asking = tag._replace(words=f"{words}   ?") if tag.tone == "question" else tag
            tag_pill(paint, slot, asking, size)
            return
        size = 14 if link.source == BIAS else size
        rim = paint.theme.mix("panel", sign_ink(weight), 1 if in_front else 0.3)
        inks: tuple[Ink, Ink, Ink] = ("background", rim, "text" if in_front else "quiet")
        pill(paint, slot, words, size, *(("accent", "text", "background") if marked else inks), least=54)

    def _draw_tokens(self, paint: Painter) -> None:
        """A number rides along its edge, and is multiplied as it passes the weight."""
        attempt = self.attempt
        for op in (op for op in attempt.reveal.moving if op.travels):
            pos, backward = self._position_of(op), op.kind == "send"
            passed = (pos[0] < self.layout.slots["weight", op.link].centre[0]) == backward
            number = attempt.working.product(op) if passed else attempt.working.factor(op)
            words = "?" if passed and attempt.is_secret(op) else tidy(number, backward)
            toned_pill(paint, Box.around(pos, 96, 36), words, 18, "error" if backward else "update")
