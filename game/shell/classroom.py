"""A pupil's progress as one small file, and a folder of such files as a table."""

import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from game.errors import UserError, naming
from game.storage.levels import Catalog, LevelFile
from game.storage.progress import Progress
from game.storage.saves import LONGEST_NAME, SaveKind, kind_of, tidy
from game.tables.export import CsvValue
from game.text.language import N_, _, printable

MOST_FILES, _MOST_ITEMS = 2000, 500


class Topic(NamedTuple):
    title: str
    has_stars: bool = True


# By the name that a room gives its `Progress`.
TOPICS = {
    "lessons": Topic(N_("Lessons")),
    "wiring": Topic(N_("Wiring"), has_stars=False),
    "challenges": Topic(N_("Challenges")),
    "missions": Topic(N_("Missions")),
    "doodles": Topic(N_("Doodles")),
}

_Scores = Annotated[
    dict[Annotated[str, Meta(max_length=255)], Annotated[int, Meta(ge=0, le=99)]],
    Meta(max_length=_MOST_ITEMS),
]


class _Titled(LevelFile, frozen=True, kw_only=True, forbid_unknown_fields=False):
    pass


class Pupil(msgspec.Struct, frozen=True):
    """`scores` has each topic's stars, by lesson, challenge or mission."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    saved: datetime
    scores: dict[str, _Scores]

    @classmethod
    def here(cls, name: str) -> "Pupil":
        """With the progress that is kept on this computer."""
        kept = {topic: Progress(topic, on_disk=True) for topic in TOPICS}
        if problem := next((progress.problem for progress in kept.values() if progress.problem), ""):
            raise UserError(problem)
        scores = {topic: progress.scores for topic, progress in kept.items() if progress.scores}
        return cls(name, datetime.now().replace(microsecond=0), scores)

    @property
    def shown_name(self) -> str:
        return tidy(printable(self.name))

    def score(self, topic: str, item: str) -> int:
        return self.scores.get(topic, {}).get(item, 0)

    def done(self, topic: str) -> int:
        return sum(map(bool, self.scores.get(topic, {}).values()))

    def stars(self, topic: str) -> int:
        return sum(self.scores.get(topic, {}).values())


PUPILS = SaveKind("pupil", Pupil, largest=1_000_000)


def _in_natural_order(text: str) -> list[tuple[int, str]]:
    """2.9 comes before 2.10, and Émile beside Emma."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    return [(len(part), part) if part.isdecimal() else (0, part) for part in re.split(r"(\d+)", plain)]


def _titles(topic: str) -> dict[str, str]:
    """Lessons go by their numbers. Any other topic's level files are in the folder of its name."""
    if topic == "wiring":
        from game.rooms.wiring.model.exercises import EXERCISES

        return {name: _(exercise.title) for name, exercise in EXERCISES.items()}
    levels = {} if topic == "lessons" else Catalog.load(topic, _Titled).levels
    return {name: _(level.title) for name, level in levels.items()}


def _json_files(folder: Path) -> Iterator[Path]:
    """Learning platforms put each pupil's file in a folder of its own, so those are looked into too."""
    with naming(folder):
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    for entry in entries:
        for path in sorted(entry.glob("[!.]*")) if os.path.isdir(entry) else [entry]:  # noqa: PTH112
            if path.suffix.lower() == ".json":
                yield path


@dataclass(frozen=True)
class Classroom:
    """A row for each file: two pupils may share a name. `problems` are those of the files left out."""

    pupils: list[Pupil]
    problems: list[str]

    @classmethod
    def read(cls, folder: Path) -> "Classroom":
        files = list(islice(_json_files(folder), MOST_FILES + 1))
        if len(files) > MOST_FILES:
            raise UserError(_("A class's folder may hold {most} JSON files at most.").format(most=MOST_FILES))
        pupils, problems = [], []
        for path in files:
            # Pupils hand in their other saves too. One bad file must not stop a class.
            if kind_of(path) == PUPILS.name or (not kind_of(path) and path.name.startswith(PUPILS.name)):
                try:
                    pupils.append(PUPILS.read(path))
                except UserError as error:
                    problems.append(str(error))
        if not pupils:
            words = _("There are no pupils' progress files in “{name}”.").format(name=folder.name or folder)
            raise UserError(" ".join([words, *problems[:1]]))
        pupils.sort(key=lambda pupil: (_in_natural_order(pupil.shown_name), pupil.saved.isoformat()))
        return cls(pupils, problems)

    def items(self, topic: str) -> dict[str, str]:
        """Those that anyone has done, with their titles, in the order in which they are played."""
        done = {item for pupil in self.pupils for item, score in pupil.scores.get(topic, {}).items() if score}
        titles = {item: title for item, title in _titles(topic).items() if item in done}
        return titles | {item: printable(item) for item in sorted(done - set(titles), key=_in_natural_order)}

    @property
    def topics(self) -> list[str]:
        return [topic for topic in TOPICS if any(pupil.done(topic) for pupil in self.pupils)]

    def summary(self) -> list[list[CsvValue]]:
        """A heading, and for each pupil what is done and the stars in each topic."""
        heading: list[CsvValue] = [_("Pupil"), _("Saved")]
        rows: list[list[CsvValue]] = [
            [pupil.shown_name, f"{pupil.saved:%Y-%m-%d %H:%M}"] for pupil in self.pupils
        ]
        for topic in self.topics:
            columns = [(_("{topic}: done"), Pupil.done), (_("{topic}: stars"), Pupil.stars)]
            for title, count in columns[: 1 + TOPICS[topic].has_stars]:
                heading.append(title.format(topic=_(TOPICS[topic].title)))
                for row, pupil in zip(rows, self.pupils, strict=True):
                    row.append(count(pupil, topic))
        return [heading, *rows]

    def in_full(self) -> list[list[CsvValue]]:
        """The summary, and then a column for each item."""
        heading, *rows = self.summary()
        items = {(topic, item): title for topic in self.topics for item, title in self.items(topic).items()}
        # The topic's name keeps a spreadsheet from reading lesson 2.10 as a number or a date.
        heading += [f"{_(TOPICS[topic].title)} {title}" for (topic, _item), title in items.items()]
        for row, pupil in zip(rows, self.pupils, strict=True):
            row += [pupil.score(*each) for each in items]
        return [heading, *rows]
