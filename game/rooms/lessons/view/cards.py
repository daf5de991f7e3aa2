"""A large network: a card for each node, and the working of one node at a time."""

from game.common.view.edges import sign_ink
from game.rooms.lessons.model.lesson import Link, Place
from game.rooms.lessons.model.sums import tidy
from game.rooms.lessons.view.figure import Figure, weight_label
from game.rooms.lessons.view.pills import pill, tag_pill, toned_pill
from game.text.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from nn import BIAS


class Cards(Figure):
    def draw_edges(self, paint: Painter, origin: Point) -> None:
        for link in sorted(self.edges, key=lambda link: abs(self.annotations.numbers.weight(link))):
            self._draw_link(paint, link, 0.5, 0.45, origin)

    def draw(self, paint: Painter) -> None:
        attempt = self.attempt
        for link in self.annotations.subject_links:
            self._draw_link(paint, link, 1, 0.7)
        for op in () if paint.calm else attempt.reveal.moving:
            if op.travels and (attempt.is_secret(op) or attempt.working.product(op)):
                paint.circle(self._position_of(op), 5, "accent" if op.kind == "carry" else "error")
        for link in self.annotations.subject_links:
            self._draw_weight(paint, link)
        for place, box in self.layout.nodes.items():
            self._draw_card(paint, place, box)
        if (subject := self.annotations.subject) and self.lesson.has_bias(subject):
            card = self.layout.nodes[subject]
            slot = Box.around((card.centre[0], card.bottom + 4), card.w, 20)
            self._draw_label(paint, Link(subject, BIAS), slot)

    def _draw_card(self, paint: Painter, place: Place, box: Box) -> None:
        annotations, digits = self.annotations, self.annotations.values.get(place, "")
        held = bool(digits) and annotations.numbers.is_held(place)
        paint.rounded(box, "background" if held else "control", 11)
        if place == annotations.subject:
            paint.rounded(box, "text", 11, stroke=2)
        if (nudge := annotations.numbers.nudge) and nudge[0] == place:
            paint.rounded(box, "accent", 11, stroke=3)
        name, numbers = box.inset(7, 5).cut_top(17, 2)
        paint.text(self.lesson.name(place), name, 13, "quiet")
        error, value = numbers.cut_right(numbers.w * 0.58, 2)
        tags = annotations.above.get(place), annotations.beside.get(place)
        tag = next((tag for tag in tags if tag and tag.brief and tag.tone != "forward"), None)
        if tag:
            toned_pill(paint, Box.around(error.centre, error.w, min(error.h, 25)), tag.brief, 14, tag.tone)
        elif held:
            paint.text(_("held"), error, 13, "quiet", align="centre")
        size = (19, 19, 19, 15, 13)[min(len(digits), 4)]
        paint.text(digits, value, size, "quiet" if held else "text", True)
        if place.column == self.lesson.last:
            word, number = self.layout.slots["target", place].cut_top(17)
            paint.text(_("target"), word, 13, "quiet", align="centre")
            paint.text(tidy(annotations.numbers.target(place)), number, 17, "quiet", True, "centre")

    def _draw_weight(self, paint: Painter, link: Link) -> None:
        """Beside the node at the far end."""
        start, end = self.layout.ends(link)
        width = min(end[0] - start[0] - 8, 104)
        (x, y), side = (end, -1) if link.start == self.annotations.subject else (start, 1)
        self._draw_label(paint, link, Box.around((x + side * (width / 2 + 3), y), width, 24))

    def _draw_label(self, paint: Painter, link: Link, slot: Box) -> None:
        weight = self.annotations.numbers.weight(link)
        words = weight_label(link, weight)
        if tag := self.annotations.on_links.get(link):
            # A question about a weight must not hide it.
            tag_pill(paint, slot, tag._replace(words=f"{words} ?") if tag.tone == "question" else tag, 13)
        else:
            pill(paint, slot, words, 13, "background", sign_ink(weight), "text")
