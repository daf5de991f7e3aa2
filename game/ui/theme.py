"""The colours, by what they are for. Themes are files in `assets/themes`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal

from game.resources import ASSETS

RGB = tuple[int, int, int]
Role = Literal[
    "background",
    "panel",
    "control",
    "rule",
    "text",
    "quiet",
    "accent",
    "slider",
    "positive",
    "negative",
    "error",
]
Ink = Role | RGB


@dataclass(frozen=True, eq=False)
class Theme:
    roles: dict[str, RGB]
    classes: tuple[RGB, ...]
    fields: tuple[RGB, ...]

    @classmethod
    @cache
    def load(cls, name: str = "night") -> "Theme":
        table = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text(encoding="utf-8"))
        classes, fields = (tuple(map(rgb, table.pop(key))) for key in ("classes", "fields"))
        return cls({role: rgb(code) for role, code in table.items()}, classes, fields)

    @property
    def is_light(self) -> bool:
        return sum(self["panel"]) > sum(self["text"])

    @property
    def darkest(self) -> RGB:
        return self["text" if self.is_light else "background"]

    def __getitem__(self, ink: Ink) -> RGB:
        return self.roles[ink] if isinstance(ink, str) else ink

    def mix(self, start: Ink, end: Ink, share: float) -> RGB:
        (r, g, b), (to_r, to_g, to_b) = self[start], self[end]
        return round(r + (to_r - r) * share), round(g + (to_g - g) * share), round(b + (to_b - b) * share)


def rgb(code: str) -> RGB:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def print_theme() -> Theme:
    return Theme.load("print")


def paper() -> Theme:
    return Theme.load("paper")
