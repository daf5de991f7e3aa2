"""Text as pictures, in pixels. It is always plain text, never markup."""

import re
from functools import lru_cache

import pygame

from game.resources import ASSETS
from game.ui.theme import RGB

FONT_FILES = {False: ASSETS / "fonts" / "Inter-Medium.otf", True: ASSETS / "fonts" / "Inter-Bold.otf"}
_LONGEST_LINE = 300
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


def printable(text: str) -> str:
    """SDL_ttf fails on a NUL, and on the stray surrogates that an odd file name brings."""
    return _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=96)
def font(size: int, bold: bool) -> pygame.Font:
    return pygame.Font(FONT_FILES[bold], max(size, 4))


@lru_cache(maxsize=2048)
def width(text: str, size: int, bold: bool) -> int:
    return font(size, bold).size(printable(text[:_LONGEST_LINE]))[0]


@lru_cache(maxsize=512)
def line(text: str, size: int, bold: bool, colour: RGB) -> pygame.Surface:
    # A line of only zero-width characters is an error to SDL_ttf.
    shown = printable(text[:_LONGEST_LINE]).replace("\n", " ") if width(text, size, bold) else ""
    return font(size, bold).render(shown, True, colour)


@lru_cache(maxsize=512)
def shortened(text: str, size: int, bold: bool, room: int) -> str:
    """As much of `text` as fits, with an ellipsis if that is not all."""
    if width(text, size, bold) <= room:
        return text
    keep = min(len(text), _LONGEST_LINE) * room // width(text, size, bold) + 1
    while keep > 0 and width(text[:keep] + "…", size, bold) > room:
        keep -= 1
    return text[: max(keep, 0)] + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, size: int, bold: bool, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        current = ""
        for word in paragraph.split(" "):
            longer = f"{current} {word}" if current else word
            if current and width(longer, size, bold) > room:
                lines.append(current)
                longer = word
            current = longer
        lines.append(current)
    return tuple(lines)
