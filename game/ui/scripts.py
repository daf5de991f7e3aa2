"""A line in several scripts, cut into runs that each take one font and one direction."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from game.ui.fonts import fallback_for, has_letter

# Scripts whose letters join or change places: how their Unicode names begin, and their ISO 15924 code.
_SHAPED = {
    "ARABIC": "Arab",
    "HEBREW": "Hebr",
    "DEVANAGARI": "Deva",
    "BENGALI": "Beng",
    "GURMUKHI": "Guru",
    "GUJARATI": "Gujr",
    "ORIYA": "Orya",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "KANNADA": "Knda",
    "MALAYALAM": "Mlym",
    "SINHALA": "Sinh",
    "THAI": "Thai",
    "LAO": "Laoo",
    "KHMER": "Khmr",
    "MYANMAR": "Mymr",
}
_PIECES = re.compile(r"\d+(?:[.,:/]\d+)*%?|.", re.DOTALL)
_BRACKETS = str.maketrans("()[]{}<>", ")(][}{><")


class Style(NamedTuple):
    # None is the program's own font.
    file: Path | None = None
    script: str = "Latn"
    right_to_left: bool = False


class ScriptRun(NamedTuple):
    text: str
    style: Style


def runs(text: str) -> list[ScriptRun]:
    """From left to right, as they are drawn."""
    if text.isascii() or all(map(_is_plain, text)):
        return [ScriptRun(text, Style())]
    ordered: list[ScriptRun] = []
    letters = zip(text, _styles(text), _in_leftward_phrase(text), strict=True)
    for is_leftward, phrase in groupby(letters, lambda letter: letter[2]):
        found = [
            ScriptRun("".join(letter[0] for letter in group), style)
            for style, group in groupby(phrase, lambda letter: letter[1])
        ]
        ordered += [_mirrored(run) for run in reversed(found)] if is_leftward else found
    return ordered


@lru_cache(maxsize=4096)
def _is_plain(letter: str) -> bool:
    return not (fallback_for(letter) or _is_leftward(letter))


def _styles(text: str) -> list[Style]:
    styles: list[Style] = []
    for letter in text:
        last = styles[-1] if styles else Style()
        # Accents and joiners are shaped with the letter before them.
        clings = unicodedata.category(letter) in ("Mn", "Cf")
        if last.file and clings and has_letter(last.file, letter):
            styles.append(last)
        elif file := fallback_for(letter):
            script = _SHAPED.get(unicodedata.name(letter, "").split(" ")[0], "Latn")
            styles.append(Style(file, script, _is_leftward(letter)))
        else:
            styles.append(Style())
    return styles


def _is_leftward(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def _in_leftward_phrase(text: str) -> list[bool]:
    """Such a phrase takes in its spaces and signs, up to its last letter or digit."""
    inside, end = [False] * len(text), None
    for index, letter in enumerate(text):
        kind = unicodedata.bidirectional(letter)
        if kind == "L":
            end = None
        elif _is_leftward(letter) or (end is not None and kind in ("EN", "AN", "NSM")):
            start, end = index if end is None else end, index + 1
            inside[start:end] = [True] * (end - start)
    return inside


def _mirrored(run: ScriptRun) -> ScriptRun:
    """What stands between two leftward words goes leftward too, but a number keeps its order."""
    if run.style.file:
        return run
    return run._replace(text="".join(reversed(_PIECES.findall(run.text))).translate(_BRACKETS))
