"""The course map: every lesson, with a tick on those that are done."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import groupby, pairwise, product

from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.syllabus import FOLDER, PARTS, Syllabus, place_in_course
from game.storage.levels import own_levels
from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.dialogs import Entry, ListDialog, Question
from game.ui.geometry import BUTTON_ROW, GAP, Box
from game.ui.layout import Column, Grid, Node, Row, Space
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, card

_ACROSS = 5


class _Tile(Button):
    def __init__(self, key: str, lesson: Lesson, course: Syllabus, current: bool, action: Action) -> None:
        super().__init__(f"lesson.{key}", lesson.worded(lesson.title), action, lesson.worded(lesson.story))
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
            for start, end in product(before, after):
                paint.line(start, end, faint, 1)
        for centre in (centre for column in columns for centre in column):
            paint.circle(centre, min(4, pitch * 0.36), "positive" if done else "quiet")


class CourseMap:
    def __init__(self, host: Host, course: Syllabus, play: Callable[[str], object], resume: Action) -> None:
        self._host, self._course, self._play, self._resume = host, course, play, resume

    def layout(self, current: str) -> Node:
        course, rows = self._course, []
        lessons = course.catalog.levels
        playable = (key for key in course.keys if key in lessons)
        for part, keys in groupby(playable, lambda key: place_in_course(key)[0]):
            tiles = [
                _Tile(key, lessons[key], course, key == current, partial(self._play, key)) for key in keys
            ]
            number = Label(_("Part {number}").format(number=part), 13, "accent", bold=True)
            heading = Column(number.tall(20), Label(_(PARTS[part]), 16, bold=True, wrap=True), gap=0)
            for first in range(0, len(tiles), _ACROSS):
                beside = Space() if first else heading.inset(2, 3)
                rows.append(Row(beside.wide(176), Grid(tiles[first : first + _ACROSS], _ACROSS, down=1)))
        parts = card(Column(*rows, gap=9), 16, 14)
        return Column(parts, self._bar().tall(BUTTON_ROW), gap=GAP).at_most(1500, 800)

    def _bar(self) -> Node:
        help = _("Goes on with the lesson that you were in.")
        resume = Button("go", _("Continue"), self._resume, help, icon="play", style="main", size=20)
        progress = Drawing(lambda: self._course.completed, self._draw_progress, "progress")
        help = _("Lists the lessons in your own levels folder.")
        name = "own" if self._course.own else "files.own"
        own = Button(name, _("Your own lessons"), self._list_own, help, icon="book")
        help = _("Takes the ticks off all lessons. It asks first.")
        reset = Button("reset", _("Reset progress"), self._ask_to_reset, help, icon="restart")
        return Row(resume.wide(240), progress, own.wide(210, 8), reset.wide(190), gap=20)

    def _draw_progress(self, paint: Painter, box: Box, completed: int) -> None:
        count = len(self._course.keys)
        words, track = box.inset(0, 10).cut_top(24, 6)
        paint.text(_("Lessons done: {done} of {count}").format(done=completed, count=count), words, 16)
        paint.bar(track, completed / count, "positive")

    def _list_own(self) -> None:
        def entry(key: str) -> Entry:
            note = _("done") if key in self._course.progress else ""
            return Entry(self._course.catalog.levels[key].title, note, partial(self._play, key))

        footer = _("Drop a lesson file on this window, or put it in {folder}")
        footer = footer.format(folder=own_levels() / FOLDER) if self._host.remembers else ""
        entries = list(map(entry, self._course.own))
        self._host.show_dialog(ListDialog(self._host, _("Your own lessons"), entries, footer))

    def _ask_to_reset(self) -> None:
        words = _("This takes the ticks off all lessons, and cannot be undone.")
        question = Question(self._host, _("Reset progress?"), words, _("Reset"), self._course.progress.reset)
        self._host.show_dialog(question)
