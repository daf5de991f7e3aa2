"""A large network: a card for each node, and the working of one node at a time."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import pygame

from game.common.view.edges import sign_ink
from game.rooms.lessons.model.annotations import Tone
from game.rooms.lessons.model.lesson import Link, Place
from game.rooms.lessons.model.sums import tidy
from game.rooms.lessons.view.figure import Figure, weight_label
from game.rooms.lessons.view.pills import pill, tag_pill, toned_pill
from game.text.language import _
from game.ui.geometry import Box, Point
from game.ui.painter import Painter
from game.ui.theme import Ink, Theme
from nn import BIAS


class _Face(NamedTuple):
    name: str
    digits: str
    held: str
    rim: Ink | None
    tag: tuple[str, Tone] | None


@lru_cache(maxsize=64)
def _card(face: _Face, size: Point, scale: float, theme: Theme) -> tuple[pygame.Surface, set[str]]:
    """And the texts that it had to cut short. Dozens are drawn in every frame of an animation."""
    box, fill = Box(0, 0, *size), theme["background" if face.held else "control"]
    paint = Painter(pygame.Surface([round(side * scale) for side in size], pygame.SRCALPHA), scale, theme)
    paint.surface.fill((*fill, 0))
    paint.rounded(box, fill, 11)
    if face.rim:
        paint.rounded(box, face.rim, 11, stroke=3 if face.rim == "accent" else 2)
    name, numbers = box.inset(7, 5).cut_top(17, 2)
    paint.text(face.name, name, 13, "quiet")
    error, value = numbers.cut_right(numbers.w * 0.58, 2)
    if face.tag:
        toned_pill(paint, Box.around(error.centre, error.w, min(error.h, 25)), face.tag[0], 14, face.tag[1])
    else:
        paint.text(face.held, error, 13, "quiet", align="centre")
    text_size = (19, 19, 19, 15, 13)[min(len(face.digits), 4)]
    paint.text(face.digits, value, text_size, "quiet" if face.held else "text", True)
    return paint.surface, paint.overflows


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

    @cached_property
    def _faces(self) -> dict[Place, _Face]:
        return {place: self._face(place) for place in self.layout.nodes}

    def _face(self, place: Place) -> _Face:
        annotations, digits = self.annotations, self.annotations.values.get(place, "")
        tags = annotations.above.get(place), annotations.beside.get(place)
        tag = next((tag for tag in tags if tag and tag.brief and tag.tone != "forward"), None)
        nudge = annotations.numbers.nudge
        return _Face(
            self.lesson.name(place),
            digits,
            _("held") if digits and annotations.numbers.is_held(place) else "",
            "accent" if nudge and nudge[0] == place else "text" if place == annotations.subject else None,
            tag and (tag.brief, tag.tone),
        )

    def _draw_card(self, paint: Painter, place: Place, box: Box) -> None:
        picture, cut_short = _card(self._faces[place], (box.w, box.h), paint.scale, paint.theme)
        paint.stamp(picture, box.centre)
        paint.overflows |= cut_short
        if place.column == self.lesson.last:
            word, number = self.layout.slots["target", place].cut_top(17)
            paint.text(_("target"), word, 13, "quiet", align="centre")
            paint.text(tidy(self.annotations.numbers.target(place)), number, 17, "quiet", True, "centre")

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
