"""Text as pictures, in pixels. It is always plain text, never markup."""

import re
from functools import lru_cache

import pygame

from game.ui.fonts import FONT_FILES, font
from game.ui.scripts import ScriptRun, runs
from game.ui.theme import RGB

_LONGEST_LINE = 300
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")
# Chinese and Japanese have no spaces, and a line may end before any letter of theirs.
_WORDS = re.compile("( |(?<=[^ ])(?=[\u3041-\u30fa\u4e00-\u9fff]))")


def printable(text: str) -> str:
    """SDL_ttf fails on a NUL, and on the stray surrogates that an odd file name brings."""
    return _UNPRINTABLE.sub(" ", text)


def _runs(text: str) -> list[ScriptRun]:
    return runs(printable(text[:_LONGEST_LINE]).replace("\n", " "))


def _font_for(run: ScriptRun, size: int, bold: bool) -> pygame.Font:
    file, script, right_to_left = run.style
    if file is None:
        return font(FONT_FILES[bold], size)
    other = font(file, size)
    other.set_script(script)
    other.set_direction(pygame.DIRECTION_RTL if right_to_left else pygame.DIRECTION_LTR)
    return other


@lru_cache(maxsize=8192)
def width(text: str, size: int, bold: bool) -> int:
    return sum(_font_for(run, size, bold).size(run.text)[0] for run in _runs(text))


@lru_cache(maxsize=512)
def line(text: str, size: int, bold: bool, colour: RGB) -> pygame.Surface:
    """Every script stands on the baseline of our own font."""
    own, parts = font(FONT_FILES[bold], size), _runs(text)
    # A run of only zero-width characters is an error to SDL_ttf.
    if len(parts) > 1 or not width(text, size, bold):
        parts = [run for run in parts if _font_for(run, size, bold).size(run.text)[0]]
    if not any(run.style.file for run in parts):
        return own.render("".join(run.text for run in parts), True, colour)
    # Other scripts reach higher and lower. An equal margin at both ends keeps the middle where it was.
    margin, x = size // 4, 0
    picture = pygame.Surface((width(text, size, bold), own.get_height() + 2 * margin), pygame.SRCALPHA)
    for run in parts:
        used = _font_for(run, size, bold)
        picture.blit(used.render(run.text, True, colour), (x, margin + own.get_ascent() - used.get_ascent()))
        x += used.size(run.text)[0]
    return picture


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
        pieces = ["", *_WORDS.split(paragraph)]
        for gap, word in zip(pieces[::2], pieces[1::2], strict=True):
            longer = current + gap + word if current else word
            if current and width(longer, size, bold) > room:
                lines.append(current)
                longer = word
            current = longer
        lines.append(current)
    return tuple(lines)
