"""Words that a child is never shown, in any of the four languages."""

import re
import tomllib
import unicodedata

from game.resources import ASSETS

_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def plain_letters(word: str) -> str:
    """In small letters, without accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _drawn_out(word: str) -> str:
    """Any letter may be repeated. A pattern that begins with a plain letter is ruled out much sooner."""
    return f"{word[0]}{word[0]}*" + "".join(f"{letter}+" for letter in word[1:])


def _read() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads((ASSETS / "words" / "rude.toml").read_text(encoding="utf-8"))
    table["invented"] += table["start"]
    either = {kind: "|".join(map(_drawn_out, words.split())) for kind, words in table.items()}
    either["whole"] = f"(?:{either['whole']})(?:e?s)?"
    either["harmless"] = "|".join(table["harmless"].split())
    return {kind: re.compile(pattern) for kind, pattern in either.items()}


_PATTERNS = _read()


def _letters(word: str) -> str:
    # No rude word has a letter four times over, and long runs would make the patterns slow.
    return re.sub(r"(.)\1{3,}", r"\1\1\1", plain_letters(word))


def begins_rudely(word: str) -> bool:
    """Whether it stays rude however it goes on."""
    letters = _letters(word)
    return bool(_PATTERNS["start"].match(letters) or _PATTERNS["anywhere"].search(letters))


def is_rude(word: str) -> bool:
    letters = _letters(word)
    return not _PATTERNS["harmless"].fullmatch(letters) and bool(
        begins_rudely(word) or _PATTERNS["whole"].fullmatch(letters)
    )


def is_fit_to_invent(word: str) -> bool:
    """Stricter than for the reader's own words, since another invention costs nothing."""
    return not is_rude(word) and not _PATTERNS["invented"].search(_letters(word))
