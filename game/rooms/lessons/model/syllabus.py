"""The course, a teacher's own lessons, and what has been earned in them."""

from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.errors import UserError
from game.resources import LEVELS
from game.rooms.lessons.model.lesson import Lesson, OwnLesson
from game.rooms.lessons.model.player import Player, most_stars
from game.rooms.lessons.model.validation import lesson_problems, table_problems
from game.storage.levels import Catalog, is_level_file, level_files, level_folders, read_toml
from game.storage.problems import Problem
from game.storage.progress import Progress
from game.text.language import N_, _

FOLDER = "lessons"


class Part(NamedTuple):
    title: str
    rule: str


PARTS = {
    1: Part(N_("Targets and error"), N_("The error is the output minus the target.")),
    2: Part(
        N_("The error crosses a weight"),
        N_("Going back, an error is multiplied by the weight, and says how fast the loss changes there."),
    ),
    3: Part(N_("Errors add up"), N_("Where errors meet at a node, they add up.")),
    4: Part(N_("Errors and activation functions"), N_("A node that is held at zero keeps no error.")),
    5: Part(N_("Larger networks"), N_("Use each layer's errors for the layer before it.")),
    6: Part(N_("From error to learning"), N_("New weight = weight − learning rate × input × error.")),
    7: Part(N_("Hidden weights learn"), N_("A hidden weight learns from the error of the node at its end.")),
}


def place_in_course(key: str) -> tuple[int, int]:
    """A shipped lesson's file is named after its part and its number in that part."""
    part, number = key.split(".")
    return int(part), int(number)


def _own_files() -> Hashable:
    """It changes when a file in the user's folders comes, goes or is edited."""
    found = []
    for path in (path for root in level_folders()[1:] for path in level_files(root / FOLDER)):
        with suppress(OSError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_size))
    return tuple(found)


class Syllabus:
    """`keys` are the course's lessons in order, and `own` those from the user's levels folders."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.keys = sorted((path.stem for path in level_files(LEVELS / FOLDER)), key=place_in_course)
        self.version: Hashable = None
        self.refresh()

    def refresh(self) -> bool:
        """Read the lessons again if a teacher has changed any. True if so."""
        if (files := _own_files()) == self.version:
            return False
        self.version, self.catalog = files, Catalog.load(FOLDER, Lesson)
        self.own = [key for key in self.catalog.levels if key not in self.keys]
        self.catalog.levels.update({key: OwnLesson.of(self.catalog.levels[key]) for key in self.own})
        return True

    def stars(self, key: str) -> tuple[int, int]:
        """Those earned, and the most that there are."""
        most = most_stars(self.catalog.levels[key])
        return min(self.progress.score(key), most), most

    @property
    def completed(self) -> int:
        return sum(key in self.progress for key in self.keys)

    def first_unfinished(self) -> str:
        return next((key for key in self.keys if key not in self.progress), self.keys[0])

    def after(self, key: str) -> str | None:
        keys = self.own if key in self.own else self.keys
        return keys[keys.index(key) + 1] if key in keys[:-1] else None

    def play(self, name_or_file: str) -> Player:
        self.refresh()
        key, path = name_or_file.strip().casefold(), Path(name_or_file)
        if key in self.catalog.levels:
            _refuse(f"{key}.toml", lesson_problems(self.catalog.levels[key]))
            return Player(self.catalog.levels[key], key, partial(self.progress.record, key))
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
