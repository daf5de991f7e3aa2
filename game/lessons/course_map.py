"""The course map: every lesson, with a tick on those that are done."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import groupby, pairwise

import pygame

from game.files.levels import own_levels
from game.language import _
from game.lessons.lesson import Lesson
from game.lessons.model import FOLDER, PARTS, Course, place_in_course
from game.ui.controls import Action, Button
from game.ui.dialogs import Question
from game.ui.geometry import GAP, Box
from game.ui.list_dialog import Entry, ListDialog
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Panel, Widget

_ACROSS = 5


class _Tile(Button):
    def __init__(
        self, box: Box, key: str, lesson: Lesson, course: Course, current: bool, action: Action
    ) -> None:
        super().__init__(
            f"lesson.{key}", box, lesson.worded(lesson.title), action, lesson.worded(lesson.story)
        )
        self._key, self._lesson, self._course, self._current = key, lesson, course, current

    def look(self) -> Hashable:
        return self.state(), self._key in self._course.progress

    def draw(self, paint: Painter) -> None:
        done = self._key in self._course.progress
        self.draw_face(paint)
        if self._current:
            paint.rounded(self.box, "text", 11, stroke=2)
        shape, words = self.box.inset(11, 5).cut_left(40, 10)
        self._draw_shape(paint, shape, done)
        number, title = words.cut_top(18)
        paint.text(self._key, number, 13, "positive" if done else "accent", bold=True)
        paint.paragraph(self._lesson.worded(self._lesson.title), title, 14)
        if done:
            paint.icon("check", (number.right - 7, number.centre[1] + 1), "positive", 16)

    def _draw_shape(self, paint: Painter, box: Box, done: bool) -> None:
        sizes = self._lesson.sizes
        pitch = min(15, 42 / max(sizes))
        xs = [box.x + 4 + (box.w - 8) * column / (len(sizes) - 1) for column in range(len(sizes))]
        columns = [
            [(x, box.centre[1] + (row - (count - 1) / 2) * pitch) for row in range(count)]
            for x, count in zip(xs, sizes, strict=True)
        ]
        faint = paint.theme.mix("control", "positive" if done else "quiet", 0.5)
        for before, after in pairwise(columns):
            for start in before:
                for end in after:
                    pygame.draw.aaline(
                        paint.surface, faint, paint.point(start), paint.point(end), paint.px(1)
                    )
        for centre in (centre for column in columns for centre in column):
            paint.circle(centre, min(4, pitch * 0.36), "positive" if done else "quiet")


class CourseMap:
    def __init__(self, host: Host, course: Course, play: Callable[[str], object], resume: Action) -> None:
        self._host, self._course, self._play, self._resume = host, course, play, resume

    def build(self, area: Box, current: str) -> Iterator[Widget]:
        course = self._course
        area = Box.around(area.centre, min(area.w, 1500), min(area.h, 800))
        bar, board = area.cut_bottom(60, GAP)
        yield Panel(board)
        playable = [key for key in course.keys if key in course.shelf.levels]
        parts = {part: list(keys) for part, keys in groupby(playable, lambda key: place_in_course(key)[0])}
        heights = [math.ceil(len(keys) / _ACROSS) for keys in parts.values()]
        rows = iter(board.inset(16, 14).rows(sum(heights), 9))
        for part, keys in parts.items():
            for first in range(0, len(keys), _ACROSS):
                heading, tiles = next(rows).cut_left(176, 8)
                if not first:
                    number, name = heading.inset(2, 3).cut_top(20)
                    yield Label(number, _("Part {number}").format(number=part), 13, "accent", bold=True)
                    yield Label(name, _(PARTS[part]), 16, bold=True, wrap=True)
                for cell, key in zip(tiles.columns(_ACROSS), keys[first:], strict=False):
                    yield _Tile(
                        cell, key, course.shelf.levels[key], course, key == current, partial(self._play, key)
                    )
        yield from self._bar(bar)

    def _bar(self, box: Box) -> Iterator[Widget]:
        resume, rest = box.cut_left(240, 20)
        reset, rest = rest.cut_right(190, 8)
        own, rest = rest.cut_right(210, 20)
        help = _("Goes on with the lesson that you were in.")
        yield Button("go", resume, _("Continue"), self._resume, help, icon="play", style="main", size=20)
        yield Drawing(rest, lambda: self._course.completed, self._draw_progress, "progress")
        help = _("Lists the lessons in your own levels folder.")
        yield Button(
            "own" if self._course.own else "files.own",
            own,
            _("Your own lessons"),
            self._list_own,
            help,
            icon="book",
        )
        help = _("Takes the ticks off all lessons. It asks first.")
        yield Button("reset", reset, _("Reset progress"), self._ask_to_reset, help, icon="restart")

    def _draw_progress(self, paint: Painter, box: Box, completed: int) -> None:
        count = len(self._course.keys)
        words, track = box.inset(0, 10).cut_top(24, 6)
        paint.text(_("Lessons done: {done} of {count}").format(done=completed, count=count), words, 16)
        paint.rounded(track, "control", 5)
        paint.rounded(track._replace(w=track.w * completed / count), "positive", 5)

    def _list_own(self) -> None:
        course = self._course
        entries = [
            Entry(
                course.shelf.levels[key].title,
                _("done") if key in course.progress else "",
                partial(self._play, key),
            )
            for key in course.own
        ]
        footer = _("Drop a lesson file on this window, or put it in {folder}").format(
            folder=own_levels() / FOLDER
        )
        self._host.show_dialog(
            ListDialog(self._host, _("Your own lessons"), entries, footer if self._host.remembers else "")
        )

    def _ask_to_reset(self) -> None:
        words = _("This takes the ticks off all lessons, and cannot be undone.")
        self._host.show_dialog(
            Question(self._host, _("Reset progress?"), words, _("Reset"), self._course.progress.reset)
        )
