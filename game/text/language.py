"""Translation. Every text that a user reads passes through `_` or `ngettext` when it is shown.

A language is one gettext file, `assets/translations/CODE.po`. It also holds the language's own name.
"""

import gettext
import io
import os
import re
from functools import cache

from game.resources import ASSETS

ENGLISH = "en"
FOLDER = ASSETS / "translations"

_KEY_HINT = re.compile(r"\((or )?(Space|Ctrl\+.|F\d+|Esc|Escape|Enter|Page Up|Page Down|[A-Z])\)")

# Persian names and emoji are spelt with these.
_JOINERS = "\u200c\u200d"

_has_keys = True
_code = ENGLISH
_catalog = gettext.NullTranslations()
# The English behind each translation handed out so far.
_sources: dict[str, str] = {}


@cache
def languages() -> dict[str, str]:
    """Each language's code and its own name, which stands in its file's `Language-Team` header."""
    names = {ENGLISH: "English"}
    for path in sorted(FOLDER.glob("*.po")):
        found = re.search(r'^"Language-Team: (.+?)\\n"', path.read_text(encoding="utf-8"), re.MULTILINE)
        names[path.stem] = found[1] if found else path.stem
    return names


def wanted_languages() -> list[str]:
    """As the environment names them, the favourite first."""
    wanted = os.environ.get("LANGUAGE", "").split(":")
    wanted += [os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or ""]
    return [name for name in wanted if name]


def system_language() -> str:
    """The first of the user's languages that there is a file for."""
    codes = (re.split("[_.@-]", name)[0].lower() for name in wanted_languages())
    return next((code for code in codes if code == ENGLISH or (FOLDER / f"{code}.po").is_file()), ENGLISH)


@cache
def load(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (FOLDER / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def use_language(code: str) -> None:
    """Text that the language's file lacks stays English."""
    global _code, _catalog
    _code, _catalog = code, load(code)


def use_keys(has_keys: bool) -> None:
    """Where there is only touch, texts lose hints such as “(Space)”."""
    global _has_keys
    _has_keys = has_keys


def has_keys() -> bool:
    return _has_keys


def current_language() -> str:
    return _code


def _(message: str) -> str:
    # gettext keeps a catalog's header under the empty string.
    translated = _catalog.gettext(message) if message else ""
    if not _has_keys and _KEY_HINT.search(message):
        translated = re.sub(r"\s\([^()]*\)", "", translated)
    if translated is not message:
        _sources[translated] = message
    return translated


def anew(text: str) -> str:
    """Text that was translated earlier, perhaps into another language, in the current one."""
    return _(_sources.get(text, text))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for extraction. Pass it through `_` where it is shown."""
    return message


def readable(name: object) -> str:
    """A file's name may hold bytes that are no text."""
    return str(name).encode(errors="replace").decode()


def short(words: str, most: int = 22) -> str:
    """Users' names can be any length."""
    return words if len(words) <= most else words[: most - 1] + "…"


def printable(words: str) -> str:
    """Without whatever in a user's text would break a line or steer a terminal."""
    return "".join(letter if letter.isprintable() or letter in _JOINERS else " " for letter in words)


def tail(path: str, most: int = 48) -> str:
    """The end of a long path says most about it."""
    return path if len(path) <= most else "…" + path[1 - most :]
