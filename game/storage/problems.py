"""Everything that is wrong with a level's fields. msgspec itself stops at the first mistake."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from game.text.language import _


class Problem(NamedTuple):
    """`field` is a path such as `tasks[2].within`, in which lists count from 1."""

    field: str
    cause: str

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


def suggestion(word: str, known: list[str]) -> str:
    if close := get_close_matches(word, known, 1):
        return _("Did you mean “{name}”?").format(name=close[0])
    return _("Choose from: {names}.").format(names=", ".join(known))


def no_such(name: str, known: list[str], suggest: bool = True) -> str:
    advice = suggestion(name.casefold() if suggest else "", known)
    return _("There is no “{name}”. {advice}").format(name=name, advice=advice)


def in_plain_words(cause: str) -> str:
    """msgspec's commonest messages, for people who have never heard of a float."""
    if limit := re.fullmatch(r"Expected `(?:int|float)` ([<>]=?) (\S+)", cause):
        words = {"<=": _("This may be {number} at most."), ">=": _("This must be {number} or more.")}
        words |= {"<": _("This must be below {number}."), ">": _("This must be above {number}.")}
        return words[limit[1]].format(number=limit[2].removesuffix(".0"))
    kinds = {
        "int": _("This must be a whole number, without quotes."),
        "float": _("This must be a number, without quotes."),
        "str": _("This must be text, in quotes."),
        "bool": _("This must be true or false, without quotes."),
        "array": _("This must be a list, in square brackets."),
    }
    wanted = re.fullmatch(r"Expected `(\w+)(?: \| null)?`, got .*", cause)
    return kinds.get(wanted[1], cause) if wanted else cause


def field_problems(value: object, wanted: Any, field: str = "") -> list[Problem]:
    try:
        msgspec.convert(value, wanted)
    except msgspec.ValidationError as error:
        cause, _at, place = str(error).partition(" - at `$")
        place = re.sub(r"\[(\d+)]", lambda index: f"[{int(index[1]) + 1}]", place.removesuffix("`"))
        own = Problem((field + place).removeprefix("."), in_plain_words(cause))
        return list(_inside(value, wanted, field)) or [own]
    return []


def _options(wanted: Any) -> list[Any]:
    if get_origin(wanted) is Annotated:
        return _options(get_args(wanted)[0])
    if get_origin(wanted) in (Union, UnionType):
        return [option for member in get_args(wanted) for option in _options(member)]
    return [wanted]


def _choice(value: object, known: list[str], field: str) -> Iterator[Problem]:
    if isinstance(value, str) and known and value not in known:
        words = _("“{text}” is not on offer. {advice}")
        yield Problem(field, words.format(text=value[:40], advice=suggestion(value.casefold(), known)))


def _inside(value: object, wanted: Any, field: str) -> Iterator[Problem]:
    options = _options(wanted)
    words = [str(word) for option in options if get_origin(option) is Literal for word in get_args(option)]
    yield from _choice(value, words, field)
    configs = [option.__struct_config__ for option in options if hasattr(option, "__struct_config__")]
    tagged = [config for config in configs if config.tag]
    if tagged and isinstance(value, dict):
        key = tagged[0].tag_field
        yield from _choice(value.get(key), [config.tag for config in tagged], f"{field}.{key}")
    for option in options:
        origin, members = get_origin(option), get_args(option)
        if isinstance(value, list) and (origin is list or (origin is tuple and ... in members)):
            for number, item in enumerate(value, 1):
                yield from field_problems(item, members[0], f"{field}[{number}]")
        elif isinstance(value, dict) and not origin and hasattr(option, "__struct_config__"):
            config = option.__struct_config__
            if config.tag is None or value.get(config.tag_field) == config.tag:
                yield from _in_table({k: v for k, v in value.items() if k != config.tag_field}, option, field)


def _in_table(table: dict[str, object], wanted: Any, field: str) -> Iterator[Problem]:
    fields = {info.encode_name: info for info in msgspec.structs.fields(wanted)}
    prefix = f"{field}." if field else ""
    for key, value in table.items():
        if key in fields:
            yield from field_problems(value, fields[key].type, prefix + key)
        elif wanted.__struct_config__.forbid_unknown_fields:
            cause = _("There is no such field here. {advice}").format(advice=suggestion(key, list(fields)))
            yield Problem(prefix + key, cause)
    for key, info in fields.items():
        if info.required and key not in table:
            yield Problem(prefix + key, _("This field is missing."))
