"""The settings file of an exhibit or a classroom. Every key is optional."""

import difflib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from game.errors import UserError
from game.files.levels import read_table
from game.language import _, languages
from game.rooms import DOORS

ThemeName = Literal["night", "day"]
Seconds = Annotated[float, Meta(ge=1, le=86_400)]
Preset = dict[str, bool | float | str]


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`docs/exhibit.toml` explains each key."""

    title: Annotated[str, Meta(min_length=1, max_length=40)] = "Neuron Park"
    rooms: Annotated[tuple[str, ...], Meta(min_length=1)] = tuple(door.name for door in DOORS)
    first_room: str | None = None
    controls: Literal["simple", "full"] = "full"
    hide: tuple[str, ...] = ()
    preset: dict[str, Preset] = {}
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


def no_such(name: str, known: list[str]) -> str:
    if close := difflib.get_close_matches(name.casefold(), known, 1):
        return _("there is no “{name}”. Did you mean “{close}”?").format(name=name, close=close[0])
    return _("there is no “{name}”. Choose from: {known}.").format(name=name, known=", ".join(known))


def unknown_names(key: str, names: list[str], known: list[str]) -> list[str]:
    return [f"`{key}`: {no_such(name, known)}" for name in names if name not in known]


def _field_problems(table: dict[str, Any]) -> list[str]:
    fields, problems = list(Config.__struct_fields__), []
    for key, value in table.items():
        if key not in fields:
            problems += unknown_names(key, [key], fields)
            continue
        try:
            msgspec.convert({key: value}, Config)
        except msgspec.ValidationError as error:
            problems.append(f"`{key}`: {str(error).split(' - at ')[0]}.")
    return problems


def _sense_problems(config: Config) -> list[str]:
    offered = list(config.rooms)
    problems = unknown_names("rooms", offered, [door.name for door in DOORS])
    problems += unknown_names(
        "first_room", [config.first_room] if config.first_room else [], ["home", *offered]
    )
    problems += unknown_names("preset", list(config.preset), offered)
    problems += unknown_names("languages", list(config.languages), list(languages()))
    if "guide" in offered and "playground" not in offered:
        problems.append(_("`rooms`: the guide opens its experiments in the playground, so offer that too."))
    if config.pin is not None and not (
        str(config.pin).isascii() and str(config.pin).isdigit() and 4 <= len(str(config.pin)) <= 8
    ):
        problems.append(_("`pin`: a PIN has 4 to 8 digits."))
    if config.levels and not Path(config.levels).is_dir():
        problems.append(_("`levels`: there is no folder {folder}.").format(folder=config.levels))
    return problems


def parse_config(table: dict[str, Any], folder: Path) -> tuple[Config, list[str]]:
    """The config and all that is wrong with it. `levels` is taken to start from `folder`."""
    if problems := _field_problems(table):
        return Config(), problems
    config = msgspec.convert(table, Config)
    config = msgspec.structs.replace(
        config,
        rooms=tuple(dict.fromkeys(room.casefold() for room in config.rooms)),
        first_room=config.first_room and config.first_room.casefold(),
        languages=tuple(dict.fromkeys(code.casefold() for code in config.languages)),
        levels=config.levels and str(folder / Path(config.levels).expanduser()),
    )
    return config, _sense_problems(config)


def read_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    try:
        config, problems = parse_config(read_table(path), path.parent)
    except UserError as error:
        problems = [str(error)]
    if problems:
        raise UserError(f"{path.name}: {' '.join(problems)}")
    return config
