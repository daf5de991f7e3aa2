"""The home screen's picture of the Lessons: one of them playing itself, forward and back."""

from collections.abc import Hashable
from itertools import cycle

from game.common.view.edges import draw_edge
from game.common.view.room import Preview
from game.resources import LEVELS
from game.rooms.lessons.model.lesson import Lesson, Place
from game.rooms.lessons.model.reveal import Reveal
from game.rooms.lessons.model.sums import signed, tidy
from game.rooms.lessons.model.working import all_rounds
from game.storage.levels import read_level
from game.ui.geometry import Point, between
from game.ui.painter import Painter

_PAUSE = 80


class LessonsPreview(Preview):
    def begin(self) -> None:
        self._lesson = read_level(LEVELS / "lessons" / "2.2.toml", Lesson)
        self._rounds = cycle(all_rounds(self._lesson, self._lesson.network()))
        self._next_round()

    def _next_round(self) -> None:
        self._working, self._rest = next(self._rounds), _PAUSE
        self._reveal = Reveal(self._working.operations())
        self._reveal.go_to(len(self._reveal.ops), "layer")

    def step(self) -> None:
        self._reveal.tick()
        self._rest -= not self._reveal.moving
        if not self._rest:
            self._next_round()

    def look(self) -> Hashable:
        return self._reveal.moving, self._reveal.progress

    def _centre(self, place: Place) -> Point:
        lesson = self._lesson
        down = (place.row - (lesson.sizes[place.column] - 1) / 2) * 0.56
        return self.box.at(0.14 + 0.72 * place.column / lesson.last, 0.5 + down)

    def draw(self, paint: Painter) -> None:
        working, reveal, radius = self._working, self._reveal, self.box.w * 0.13
        for link in self._lesson.edges():
            weight = working.weight(link)
            draw_edge(paint, (self._centre(link.start), self._centre(link.end)), weight, 1, 1 + weight)
        for op in reveal.moving:
            if op.travels and not paint.calm:
                share = reveal.progress if op.kind == "carry" else 1 - reveal.progress
                pos = between(self._centre(op.link.start), self._centre(op.place), share)
                paint.circle(pos, radius * 0.36, "accent" if op.kind == "carry" else "error")
        reached = {op.place: op.kind for op in reveal.shown if op.kind in ("value", "error", "gather")}
        for place in self._lesson.places():
            centre, erring = self._centre(place), reached.get(place) in ("error", "gather")
            paint.circle(centre, radius, "error" if erring else "quiet")
            if erring:
                paint.label(signed(working.kept(place)), centre, radius * 0.8, "background", True)
                continue
            paint.circle(centre, radius - 1.5, "control")
            if place in reached or not place.column:
                paint.label(tidy(working.value(place)), centre, radius * 0.85, bold=True)
