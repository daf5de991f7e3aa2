"""The kinds of level file. A new kind is one more line in `KINDS`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec

from game.common.model.plane.experiments import ComparisonLevel
from game.common.model.plane.patterns import Pattern
from game.rooms.dino.model.journey.missions import Mission
from game.rooms.dino.model.levels import DinoLevel
from game.rooms.doodles.model.sets import DoodleSet
from game.rooms.guide.model.pages import GuidePage, page_problems
from game.rooms.lab.model.experiment import from_preset
from game.rooms.lab.model.presets import Preset
from game.rooms.lessons.model.lesson import Lesson, OwnLesson
from game.rooms.lessons.model.validation import lesson_problems, table_problems
from game.rooms.playground.model.artwork import ReadyPainting
from game.rooms.playground.model.challenges import Challenge, challenge_problems
from game.shell.config import Config, config_problems, tidied
from game.shell.rooms import LIVE_EXPERIMENTS
from game.storage.problems import Problem, field_problems
from game.text.language import current_language


@dataclass(frozen=True)
class Kind:
    """`folder` is its place in a levels folder, and its name in a report.

    `validate` gets a level and the folder of its file, and looks for what the type cannot express. It
    returns the problems, or raises `UserError`.
    """

    folder: str
    type: type[msgspec.Struct]
    validate: Callable[[Any, Path], Iterable[Problem | str] | None] = lambda level, folder: None

    def field_problems(self, table: dict[str, object]) -> list[Problem]:
        return table_problems(table) if self.type is Lesson else field_problems(table, self.type)

    def likeness(self, keys: Iterable[str]) -> float:
        """How many of a file's keys are this kind's own. A misspelt one counts half."""
        fields = [name for name in self.type.__struct_encode_fields__ if name not in ("title", "order")]
        return sum(1 if key in fields else 0.5 * len(get_close_matches(key, fields, 1, 0.75)) for key in keys)


def _set_up(preset: Preset, folder: Path) -> None:
    from_preset(preset, 0, folder).set_up()


def _try_config(config: Config, folder: Path) -> list[Problem]:
    """Hidden and preset controls are tried on real rooms, which only then need loading."""
    config = tidied(config, folder)
    if (problems := config_problems(config)) or not (config.hide or config.preset):
        return problems
    import pygame

    from game.shell.app import App
    from game.shell.presets import control_problems
    from game.shell.window import start_unseen

    start_unseen()
    app = App(pygame.Surface((1280, 720)), 0, config, remembers=False, language=current_language())
    return control_problems(app, app.offered, config)


CONFIG = Kind("exhibits", Config, _try_config)
KINDS = (
    Kind("patterns", Pattern),
    Kind("lessons", Lesson, lambda lesson, folder: lesson_problems(OwnLesson.of(lesson))),
    Kind("challenges", Challenge, lambda challenge, folder: challenge_problems(challenge)),
    Kind("paintings", ReadyPainting),
    Kind("experiments", ComparisonLevel),
    Kind("guide", GuidePage, lambda page, folder: page_problems(page, LIVE_EXPERIMENTS)),
    Kind("dino", DinoLevel),
    Kind("missions", Mission),
    Kind("doodles", DoodleSet, lambda level, folder: level.problems()),
    Kind("lab", Preset, _set_up),
    CONFIG,
)


def kind_of_folder(path: Path) -> Kind | None:
    return next((kind for kind in KINDS if path.absolute().parent.match(kind.folder)), None)


def kind_of_content(table: Mapping[str, object]) -> Kind | None:
    """The kind that the author most likely meant."""
    keys = list(table)[:100]

    def fit(kind: Kind) -> tuple[float, int]:
        missing = [f for f in msgspec.structs.fields(kind.type) if f.required and f.encode_name not in table]
        return kind.likeness(keys), -len(missing)

    if set(keys) <= {"title"}:
        # Only a config may leave out everything.
        return CONFIG
    best = max(KINDS, key=fit)
    return best if best.likeness(keys) else None
