"""The course map: every lesson, with its stars, and each part's rule."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from itertools import groupby, pairwise, product

from game.common.view.stars import draw_stars
from game.rooms.lessons.model.lesson import Lesson
from game.rooms.lessons.model.syllabus import PARTS, Syllabus, place_in_course
from game.rooms.lessons.view.own_lessons import OwnLessons
from game.scheduler import STEPS_PER_SECOND
from game.text.language import _
from game.ui.controls import Action, Button
from game.ui.dialogs import Question
from game.ui.geometry import BUTTON_ROW, GAP, Box
from game.ui.layout import Column, Grid, Node, Overlay, Row
from game.ui.painter import Painter
from game.ui.screen import Host
from game.ui.widget import Drawing, Label, Widget, card

_ACROSS, _TILE_GAP = 5, 6


class _Tile(Button):
    def __init__(self, key: str, lesson: Lesson, course: Syllabus, current: bool, action: Action) -> None:
        super().__init__(f"lesson.{key}", lesson.worded(lesson.title), action, lesson.worded(lesson.story))
        self._key, self._lesson, self._course, self._current = key, lesson, course, current

    def look(self) -> Hashable:
        return self.state(), self._course.stars(self._key)

    def draw(self, paint: Painter) -> None:
        earned, most = self._course.stars(self._key)
        self.draw_face(paint)
        if self._current:
            paint.rounded(self.box, "text", 11, stroke=2)
        shape, words = self.box.inset(8, 4).cut_left(32, 7)
        self._draw_shape(paint, shape, earned > 0)
        number, title = words.cut_top(18)
        paint.text(self._key, number, 13, "positive" if earned else "accent", bold=True)
        paint.paragraph(self._lesson.worded(self._lesson.title), title, 13.5)
        draw_stars(paint, number.cut_right(16 * most)[0], earned, most)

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


class _FolderWatcher(Widget):
    """Unseen. It ticks behind a dialog too, where a room's jobs do not."""

    def __init__(self, check: Action) -> None:
        super().__init__()
        self._check, self._steps = check, 0

    def tick(self) -> None:
        self._steps += 1
        if not self._steps % STEPS_PER_SECOND:
            self._check()


class CourseMap:
    def __init__(self, host: Host, course: Syllabus, play: Callable[[str], object], resume: Action) -> None:
        self._host, self._course, self._play, self._resume = host, course, play, resume

    def look_for_lessons(self) -> None:
        if self._course.refresh() and self._course.catalog.problems:
            self._host.notify(self._course.catalog.problems[0])

    def layout(self, current: str) -> Node:
        course, rows = self._course, []
        lessons = course.catalog.levels
        playable = (key for key in course.keys if key in lessons)
        for part, keys in groupby(playable, lambda key: place_in_course(key)[0]):
            tiles = [
                _Tile(key, lessons[key], course, key == current, partial(self._play, key)) for key in keys
            ]
            title = Label(f"{part} · {_(PARTS[part].title)}", 15, "accent", bold=True)
            rule = Label(_(PARTS[part].rule), 14, wrap=True, name=f"rule.{part}")
            heading, down = Column(title.tall(21), rule, gap=0).inset(2, 1), math.ceil(len(tiles) / _ACROSS)
            row = Row(heading.wide(268), Grid(tiles, _ACROSS, _TILE_GAP, down))
            rows.append(row.share(down + 0.1 * (down - 1)))
        parts = Overlay(_FolderWatcher(self.look_for_lessons), card(Column(*rows, gap=_TILE_GAP), 14, 11))
        return Column(parts, self._bar().tall(BUTTON_ROW), gap=GAP).at_most(1500, 800)

    def _bar(self) -> Node:
        help = _("Goes on with the lesson that you were in.")
        resume = Button("go", _("Continue"), self._resume, help, icon="play", style="main", size=20)
        progress = Drawing(lambda: self._course.completed, self._draw_progress, "progress")
        help = _("Lists the lessons in your own levels folder.")
        name = "own" if self._course.own else "files.own"
        own = Button(name, _("Your own lessons"), self._list_own, help, icon="book")
        help = _("Takes the stars off all lessons. It asks first.")
        reset = Button("reset", _("Reset progress"), self._ask_to_reset, help, icon="restart")
        return Row(resume.wide(240), progress, own.wide(210, 8), reset.wide(190), gap=20)

    def _draw_progress(self, paint: Painter, box: Box, completed: int) -> None:
        course = self._course
        count, stars = len(course.keys), [course.stars(k) for k in course.keys if k in course.catalog.levels]
        words, track = box.inset(0, 10).cut_top(24, 6)
        paint.text(_("Lessons done: {done} of {count}").format(done=completed, count=count), words, 16)
        earned, most = sum(each[0] for each in stars), sum(each[1] for each in stars)
        paint.text(f"★ {earned} / {most}", words, 16, "accent", True, "right")
        paint.bar(track, completed / count, "positive")

    def _list_own(self) -> None:
        self.look_for_lessons()
        self._host.show_dialog(OwnLessons(self._host, self._course, self._play))

    def _ask_to_reset(self) -> None:
        words = _("This takes the stars off all lessons, and cannot be undone.")
        question = Question(self._host, _("Reset progress?"), words, _("Reset"), self._course.progress.reset)
        self._host.show_dialog(question)
