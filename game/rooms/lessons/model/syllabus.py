"""The course, and the lesson that is being played."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from game.errors import UserError
from game.resources import LEVELS
from game.rooms.lessons.model.attempt import Attempt
from game.rooms.lessons.model.lesson import Compare, Edit, Lesson, OwnLesson, Task, Watch
from game.rooms.lessons.model.tuning import Comparing, Editing, Training
from game.rooms.lessons.model.validation import lesson_problems, table_problems
from game.rooms.lessons.model.walk import Walk
from game.storage.levels import Catalog, is_level_file, level_files, read_toml
from game.storage.problems import Problem
from game.storage.progress import Progress
from game.text.language import N_, _

FOLDER = "lessons"
PARTS = {
    1: N_("Targets and error"),
    2: N_("The error crosses a weight"),
    3: N_("Errors add up"),
    4: N_("Errors and activation functions"),
    5: N_("Larger networks"),
    6: N_("From error to learning"),
}


def place_in_course(key: str) -> tuple[int, int]:
    """A shipped lesson's file is named after its part and its number in that part."""
    part, number = key.split(".")
    return int(part), int(number)


def _attempt(lesson: Lesson, task: Task) -> Attempt:
    if isinstance(task, Watch):
        return Walk(lesson, task)
    if isinstance(task, Edit):
        return Editing(lesson, task)
    return Comparing(lesson, task) if isinstance(task, Compare) else Training(lesson, task)


class Player:
    """One go at a lesson. A lesson from a loose file has no `key`."""

    def __init__(self, lesson: Lesson, key: str = "", on_finish: Callable[[], object] = lambda: None) -> None:
        self.lesson, self.key, self._on_finish = lesson, key, on_finish
        self.number, self.finished = 0, False
        self.attempt = _attempt(lesson, lesson.tasks[0])

    def again(self) -> "Player":
        return Player(self.lesson, self.key, self._on_finish)

    @property
    def on_last_task(self) -> bool:
        return self.number == len(self.lesson.tasks) - 1

    def go_on(self) -> None:
        if not self.attempt.done:
            self.attempt.go_on()
        elif self.on_last_task:
            self.finished = True
            self._on_finish()
        else:
            self.number += 1
            self.attempt = _attempt(self.lesson, self.lesson.tasks[self.number])


class Syllabus:
    """`keys` are the course's lessons in order, and `own` those from the user's levels folders."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.catalog = progress, Catalog.load(FOLDER, Lesson)
        self.keys = sorted((path.stem for path in level_files(LEVELS / FOLDER)), key=place_in_course)
        self.own = [key for key in self.catalog.levels if key not in self.keys]
        self.catalog.levels.update({key: OwnLesson.of(self.catalog.levels[key]) for key in self.own})

    @property
    def completed(self) -> int:
        return sum(key in self.progress for key in self.keys)

    def first_unfinished(self) -> str:
        return next((key for key in self.keys if key not in self.progress), self.keys[0])

    def after(self, key: str) -> str | None:
        keys = self.own if key in self.own else self.keys
        return keys[keys.index(key) + 1] if key in keys[:-1] else None

    def play(self, name_or_file: str) -> Player:
        key, path = name_or_file.strip().casefold(), Path(name_or_file)
        if key in self.catalog.levels:
            _refuse(f"{key}.toml", lesson_problems(self.catalog.levels[key]))
            return Player(self.catalog.levels[key], key, lambda: self.progress.record(key))
        if is_level_file(path) or len(path.parts) > 1:
            return Player(_read(path))
        words = _("There is no lesson “{name}”. Name a TOML file, or one of: {names}.")
        raise UserError(words.format(name=name_or_file, names=", ".join([*self.keys, *self.own])))


def _read(path: Path) -> Lesson:
    table = read_toml(path)
    if not table.keys() & {"story", "layers", "rounds", "tasks"}:
        words = _("{file} is not a lesson: it has no story, layers, rounds or tasks.")
        raise UserError(words.format(file=path.name))
    _refuse(path.name, table_problems(table))
    lesson = msgspec.convert(table, OwnLesson)
    _refuse(path.name, lesson_problems(lesson))
    return lesson


def _refuse(file: str, problems: list[Problem]) -> None:
    if problems:
        more = _("“neuron-park check” lists all {count} problems.").format(count=len(problems))
        raise UserError(f"{file}: {problems[0]} {more if problems[1:] else ''}".strip())
