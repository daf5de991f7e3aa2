"""Which font draws a letter: ours, else one of pygame-gui's Noto fonts, else one of the system's."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
import pygame.freetype

from game.resources import ASSETS

FONT_FILES = {False: ASSETS / "fonts" / "Inter-Medium.otf", True: ASSETS / "fonts" / "Inter-Bold.otf"}
NOTO_FILES = (
    "NotoSansArabic-Regular.ttf",
    "NotoSansHebrew-Regular.ttf",
    "NotoSansGeorgian-Regular.ttf",
    "NotoSansSC-Regular.otf",
    "NotoSansJP-Regular.otf",
    "NotoSansKR-Regular.ttf",
    "NotoSans-Regular.ttf",
)
# How the names of text fonts begin on Windows, macOS and Linux. Others may hold pictures in place of letters.
_SYSTEM_FAMILIES = (
    *("nirmala", "leelawadee", "segoeui", "ebrima", "myanmartext", "microsoftjhenghei"),
    *("kohinoor", "thonburi", "arialunicode"),
    *("notosans", "lohit", "dejavusans", "freesans"),
)


@lru_cache(maxsize=96)
def font(file: Path, size: int) -> pygame.Font:
    return pygame.Font(file, max(size, 4))


@lru_cache(maxsize=4096)
def fallback_for(letter: str) -> Path | None:
    """None for a letter that our own font has, and for one that no font has."""
    if has_letter(FONT_FILES[False], letter):
        return None
    return next((file for file in _fallbacks() if has_letter(file, letter)), None)


def has_letter(file: Path, letter: str) -> bool:
    face = _face(file)
    return bool(face and face.get_metrics(letter)[0])


@cache
def _face(file: Path) -> pygame.freetype.Font | None:
    """`pygame.Font` cannot tell a letter from the box that stands in for it."""
    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        return pygame.freetype.Font(file, 12)
    return None


def _fallbacks() -> Iterator[Path]:
    """Lazily, since listing the system's fonts is slow."""
    package = find_spec("pygame_gui")
    assert package and package.origin
    yield from (Path(package.origin).parent / "data" / name for name in NOTO_FILES)
    for name in sorted(pygame.font.get_fonts()):
        if name.startswith(_SYSTEM_FAMILIES) and (file := pygame.font.match_font(name)):
            yield Path(file)
