"""The settings file of an exhibit or a classroom. Every key is optional."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.common.model.settings import Given
from game.errors import UserError
from game.shell.rooms import ROOMS
from game.storage.levels import read_toml
from game.storage.pictures import read_picture
from game.storage.problems import Problem, field_problems, no_such
from game.text.language import _, languages

ThemeName = Literal["night", "day"]
TITLE = "Neuron Park"
_WORDS = ("title", "invitation", "closing")
Line = Annotated[str, Meta(min_length=1, max_length=40)]
Sentence = Annotated[str, Meta(min_length=1, max_length=160)]
Seconds = Annotated[float, Meta(ge=1, le=86_400)]
RoomPreset = dict[str, Given]


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`docs/exhibit.toml` explains each key."""

    title: Line | dict[str, Line] = TITLE
    invitation: Line | dict[str, Line] | None = None
    closing: Sentence | dict[str, Sentence] | None = None
    logo: str | None = None
    rooms: Annotated[tuple[str, ...], Meta(min_length=1)] = tuple(info.name for info in ROOMS)
    first_room: str | None = None
    controls: Literal["simple", "full"] | None = None
    hide: tuple[str, ...] = ()
    preset: dict[str, RoomPreset] = {}
    languages: tuple[str, ...] = ()
    theme: ThemeName | None = None
    reduced_motion: bool | None = None
    volume: Annotated[float, Meta(ge=0, le=1)] = 1.0
    display: Annotated[int, Meta(ge=0, le=15)] = 0
    render_cap: Annotated[int, Meta(ge=540, le=4320)] | None = None
    levels: str | None = None
    idle_seconds: Seconds = 60
    watching_seconds: Seconds = 180
    countdown_seconds: Seconds = 10
    pin: str | int | None = None


def in_language(words: str | dict[str, str] | None, code: str) -> str:
    """A curator's words for one language, or nothing where they gave none."""
    return words.get(code, "") if isinstance(words, dict) else words or ""


def _by_code(words: str | dict[str, str] | None) -> str | dict[str, str] | None:
    return {code.casefold(): text for code, text in words.items()} if isinstance(words, dict) else words


def _beside(folder: Path, name: str | None) -> str | None:
    return name and str(folder / os.path.expanduser(name))  # noqa: PTH111


def unknown_names(field: str, names: Iterable[str], known: list[str]) -> list[Problem]:
    return [Problem(field, no_such(name, known)) for name in names if name not in known]


def tidied(config: Config, folder: Path) -> Config:
    """Names in any letter case, and paths starting from the file's `folder`."""
    return msgspec.structs.replace(
        config,
        rooms=tuple(dict.fromkeys(room.casefold() for room in config.rooms)),
        first_room=config.first_room and config.first_room.casefold(),
        languages=tuple(dict.fromkeys(code.casefold() for code in config.languages)),
        levels=_beside(folder, config.levels),
        logo=_beside(folder, config.logo),
        **{field: _by_code(getattr(config, field)) for field in _WORDS},
    )


def config_problems(config: Config) -> list[Problem]:
    offered = list(config.rooms)
    problems = unknown_names("rooms", offered, [info.name for info in ROOMS])
    problems += unknown_names("first_room", filter(None, [config.first_room]), ["home", *offered])
    problems += unknown_names("preset", config.preset, offered)
    problems += unknown_names("languages", config.languages, list(languages()))
    for field in _WORDS:
        words = getattr(config, field)
        problems += unknown_names(field, words if isinstance(words, dict) else (), list(languages()))
    if config.logo:
        try:
            read_picture(Path(config.logo), 8)
        except UserError as error:
            problems.append(Problem("logo", str(error)))
    if "guide" in offered and "playground" not in offered:
        problems.append(
            Problem("rooms", _("The guide opens its experiments in the playground, so offer that too."))
        )
    if config.pin is not None and not re.fullmatch("[0-9]{4,8}", str(config.pin)):
        problems.append(Problem("pin", _("A PIN has 4 to 8 digits.")))
    if config.levels and not os.path.isdir(config.levels):  # noqa: PTH112
        problems.append(Problem("levels", _("There is no folder {folder}.").format(folder=config.levels)))
    return problems


def refuse_if(problems: Sequence[Problem], path: Path) -> None:
    if problems:
        raise UserError(f"{path.name}: {' '.join(map(str, problems))}")


def read_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    table = read_toml(path)
    refuse_if(field_problems(table, Config), path)
    config = tidied(msgspec.convert(table, Config), path.parent)
    refuse_if(config_problems(config), path)
    return config
