"""The lists of words that the next-letter network learns from: the dinosaurs, or the reader's own."""

import os
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.errors import UserError, naming
from game.resources import ASSETS
from game.rooms.guide.model.rude import is_rude, plain_letters
from game.storage.folders import data_folder
from game.storage.saves import SaveKind
from game.tables.delimited import decoded
from game.text.language import _, ngettext, short
from game.text.numbers import whole

FEWEST_WORDS, MOST_WORDS, LONGEST_WORD, MOST_LETTERS = 10, 1000, 24, 46
LARGEST_FILE = 100_000
SUFFIXES = (".txt",)
Words = tuple[str, ...]


@cache
def dinosaurs() -> Words:
    return tuple((ASSETS / "words" / "dinosaurs.txt").read_text(encoding="utf-8").lower().split())


class Added(NamedTuple):
    """`note` says what was left out."""

    words: Words
    note: str


def add_words(words: Sequence[str], text: str) -> Added:
    """Whatever is not a letter parts one word from the next."""
    found = dict.fromkeys(
        re.findall(r"[^\W\d_]{2,}", unicodedata.normalize("NFC", text.replace("İ", "i").lower()))
    )
    if not found:
        raise UserError(_("There is no word in that. A word needs at least two letters."))
    if len(found.keys() | set(words)) > MOST_WORDS:
        raise UserError(_("A list may have {most} words at most.").format(most=whole(MOST_WORDS)))
    clean = [word for word in found if not is_rude(word)]
    for word in clean:
        if len(word) > LONGEST_WORD:
            message = _("“{word}” is too long. A word may have {most} letters at most.")
            raise UserError(message.format(word=short(word, 12), most=LONGEST_WORD))
        # Look-alikes from other scripts would slip past the check for rude words.
        if strange := [
            letter for letter in word if not (letter.isascii() or plain_letters(letter).isascii())
        ]:
            raise UserError(
                _("It learns Latin letters only, and “{letter}” is not one.").format(letter=strange[0])
            )
    together = tuple(dict.fromkeys([*words, *clean]))
    if len(set("".join(together))) > MOST_LETTERS:
        raise UserError(_("A list may use {most} different letters at most.").format(most=MOST_LETTERS))
    count = len(found) - len(clean)
    note = ngettext(
        "{count} word was left out, since it could be rude in some language.",
        "{count} words were left out, since they could be rude in some language.",
        count,
    )
    return Added(together, note.format(count=whole(count)) if count else "")


def read_words(path: Path, words: Sequence[str] = ()) -> Added:
    """The file's words join the others, so that none that were typed are lost."""
    with naming(path.name), path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    try:
        if len(content) > LARGEST_FILE:
            raise UserError(_("A file of words may be 100 kB at most."))
        if (text := decoded(content)) is None:
            raise UserError(_("this is not UTF-8 text. Save it again as UTF-8."))
        return add_words(words, text)
    except UserError as error:
        raise UserError(f"{path.name}: {error}") from error


def check_enough(words: Sequence[str]) -> None:
    if len(words) < FEWEST_WORDS:
        message = _("It needs at least {least} different words to learn from. This list has {count}.")
        raise UserError(message.format(least=FEWEST_WORDS, count=len(words)))


class _Kept(msgspec.Struct):
    words: Words


_KIND = SaveKind("guide-words", _Kept, largest=1_000_000)


def remembered_words() -> Words:
    path = data_folder() / "guide-words.json"
    words = _KIND.read(path).words if os.path.exists(path) else ()  # noqa: PTH110
    return add_words((), " ".join(words)).words if words else ()


def remember_words(words: Words) -> None:
    _KIND.write(data_folder() / "guide-words.json", _Kept(words))
