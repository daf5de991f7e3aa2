"""What each world looks like. They are pictures, so they look the same under every theme."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from game.ui.theme import RGB, rgb
from nn.arrays import Floats

Outline = Callable[[Floats], Floats]


class WorldStyle(NamedTuple):
    """`sky` has colours by their share of the way down. `layers` go from far to near. `plant` and `bird` are
    a main colour, a light one and a shade."""

    sky: dict[float, RGB]
    light: Literal["sunset", "sun", "aurora", "canopy", "earth"]
    stars: float
    layers: tuple[tuple[RGB, Outline], ...]
    ground: RGB
    crust: RGB
    pebble: RGB
    dust: RGB
    plant: tuple[RGB, ...]
    bird: tuple[RGB, ...]


def _colours(*codes: str) -> tuple[RGB, ...]:
    return tuple(map(rgb, codes))


def _sky(*codes: str) -> dict[float, RGB]:
    return dict(zip((0, 0.34, 0.6, 0.78, 0.9), _colours(*codes), strict=True))


def _waves(along: Floats, *waves: tuple[int, float, float]) -> Floats:
    """The sum of sines, each given as whole turns in a period, height and phase."""
    total: Floats = np.sum([height * np.sin(along * turns + phase) for turns, height, phase in waves], axis=0)
    return total


def _hills(height: float, *waves: tuple[int, float, float]) -> Outline:
    return lambda along: height + _waves(along, *waves)


def _mesas(height: float, steep: float, phase: float = 0) -> Outline:
    def outline(along: Floats) -> Floats:
        rock = _waves(along + phase, (3, 1, 1), (7, 0.55, 0.3))
        steps = 15 * np.tanh(9 * (rock - 0.62)) + 11 * np.tanh(4 * (rock - 0.2))
        heights: Floats = height + steep * steps + _waves(along, (2, 7, 0))
        return heights

    return outline


def _peaks(height: float, *peaks: tuple[int, float, float]) -> Outline:
    return lambda along: (
        height
        + np.sum([rise * np.arcsin(np.sin(along * turns + phase)) for turns, rise, phase in peaks], axis=0)
    )


def _crowns(height: float, turns: int, rise: float, phase: float) -> Outline:
    """Round tops side by side: trees or, with a negative `rise`, craters."""
    return lambda along: (
        height
        + rise * np.abs(np.sin(along * turns + np.sin(along * 3 + phase))) ** 0.6
        + _waves(along, (3, abs(rise) * 0.4, phase), (7, abs(rise) * 0.2, 1))
    )


_CACTUS, _PTEROSAUR = _colours("#2FB584", "#7BE8B4", "#1F8F6C"), _colours("#6B3FB0", "#FF6B8B", "#4A2A85")
WORLD_STYLES = {
    "desert": WorldStyle(
        _sky("#161C4A", "#3F3274", "#82498C", "#E07F78", "#FFB877"),
        "sunset",
        1,
        (
            (rgb("#8A4F88"), _mesas(78, 1)),
            (rgb("#5A3C7A"), _hills(46, (2, 12, 2), (5, 7, 0.5))),
            (rgb("#3C2C62"), _hills(21, (3, 8, 0), (7, 5, 2))),
        ),
        rgb("#211A3D"),
        rgb("#6B4F94"),
        rgb("#3A2E60"),
        rgb("#D9B8D8"),
        _CACTUS,
        _PTEROSAUR,
    ),
    "canyon": WorldStyle(
        _sky("#1F6CC4", "#4FA6EA", "#9BD4F5", "#D9ECEA", "#FBE8C4"),
        "sun",
        0,
        (
            (rgb("#F2BE96"), _mesas(122, 2.1)),
            (rgb("#E0925C"), _mesas(66, 1.3, 2)),
            (rgb("#B85F38"), _hills(24, (3, 8, 0), (7, 5, 2))),
        ),
        rgb("#6E2F1B"),
        rgb("#4A1E12"),
        rgb("#8C4326"),
        rgb("#FFE2C2"),
        _colours("#12905E", "#5FDCA0", "#0B6E4A"),
        _PTEROSAUR,
    ),
    "glacier": WorldStyle(
        _sky("#0A1638", "#10345C", "#1A5C80", "#3A8FA8", "#86CAD4"),
        "aurora",
        1,
        (
            (rgb("#7FAED0"), _peaks(108, (4, 32, 0), (9, 12, 1), (23, 3, 0))),
            (rgb("#4A7CAD"), _peaks(56, (5, 15, 2), (13, 6, 0))),
            (rgb("#2F5A8C"), _hills(20, (3, 7, 0), (7, 4, 2))),
        ),
        rgb("#5B9BCB"),
        rgb("#FFFFFF"),
        rgb("#8CC2E6"),
        rgb("#FFFFFF"),
        _colours("#A8ECFF", "#FFFFFF", "#62C4EE"),
        _colours("#F2F6FF", "#FFB938", "#B8C6E6"),
    ),
    "jungle": WorldStyle(
        _sky("#0E4A45", "#1B7A5C", "#4DAE6C", "#A2D878", "#E6F29A"),
        "canopy",
        0,
        (
            (rgb("#4FA870"), _crowns(92, 9, 42, 0)),
            (rgb("#2A8260"), _crowns(46, 14, 28, 2)),
            (rgb("#165C4C"), _crowns(12, 24, 15, 4)),
        ),
        rgb("#33231A"),
        rgb("#6CCB4E"),
        rgb("#523926"),
        rgb("#D6F0A8"),
        _colours("#B8E04A", "#F0FFA8", "#86B52E"),
        _colours("#2E8BFF", "#FFD23E", "#1A55C4"),
    ),
    "moon": WorldStyle(
        _sky("#05060F", "#090B20", "#111538", "#1A1F4C", "#262C62"),
        "earth",
        2.5,
        (
            (rgb("#3A3F6B"), _crowns(92, 4, -30, 1)),
            (rgb("#4D527E"), _crowns(52, 7, -18, 3)),
            (rgb("#2F3357"), _hills(15, (4, 6, 0), (9, 3, 2))),
        ),
        rgb("#6F7398"),
        rgb("#C9CCE6"),
        rgb("#565A80"),
        rgb("#E4E6F7"),
        _colours("#C58BFF", "#F0DBFF", "#9457E0"),
        _colours("#4BE3B0", "#FFE066", "#22A882"),
    ),
}
