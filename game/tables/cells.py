"""A column's cells as they were typed, and what can be said of one cell alone."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise

import numpy as np

from game.text.parsing import read_number
from nn.arrays import Ints

END = "\0"
_PIECE = 30_000
_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", "-", "--", "–", "—", "."}
_FORMULA_STARTS = tuple("=+-@\t\r")
_SIGNED = re.compile(r"[-+][$€£¥]?[\d.,\s]+([eE][-+]?\d+)?[%$€£¥]?")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
# East Asian keyboards type digits, marks and letters at full width.
_PLAINLY = _INVISIBLE | {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0xFFE5: ord("¥")}
_SHEET_ERROR = re.compile(r"#[A-ZÀ-Ý/0¡¿]+[!?]|Err:\d+")
_ENDS_IN_SPACE = re.compile(rf"{END}(?:[\s']|(?<=\s{END}))")


@dataclass(frozen=True, eq=False)
class Cells:
    """One text, with an `END` before and after each cell. A list would take six times the memory."""

    text: str = END

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Cells":
        text = END.join(["", *cells, ""])
        if text.count(END) > len(cells) + 1:
            return cls.of([cell.replace(END, " ") for cell in cells])
        return cls(text)

    @classmethod
    def tidied(cls, cells: Sequence[str]) -> "Cells":
        """Without the spaces around a cell, and the apostrophe that an export puts before a formula."""
        text = (found := cls.of(cells)).text
        is_bare = text.isascii() and not any(mark in text for mark in " '\t\n")
        if is_bare or not _ENDS_IN_SPACE.search(text):
            return found
        return cls.of([unguarded(cell.strip()) for cell in found.tolist()])

    @classmethod
    def joined(cls, parts: Iterable["Cells"]) -> "Cells":
        return cls("".join([END, *(part.text[1:] for part in parts)]))

    @cached_property
    def _ends(self) -> Ints:
        letters = np.frombuffer(self.text.encode("latin-1", "replace"), np.uint8)
        return np.flatnonzero(letters == 0).astype(np.int32)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: int) -> str:
        return self.text[self._ends[row] + 1 : self._ends[row + 1]]

    def part(self, start: int, end: int) -> "Cells":
        last = len(self)
        return Cells(self.text[self._ends[min(start, last)] : self._ends[min(end, last)] + 1])

    def tolist(self) -> list[str]:
        return self.text.split(END)[1:-1]

    def pieces(self) -> Iterator["Cells"]:
        """Work on one is short enough to let another thread draw its frames."""
        start, last = 0, len(self.text) - 1
        while start < last:
            end = self.text.index(END, min(start + _PIECE, last))
            yield Cells(self.text[start : end + 1])
            start = end

    def sample(self, most: int) -> list[str]:
        """Cells from all over the column, without the empty ones."""
        filled = np.flatnonzero(np.diff(self._ends) > 1)
        return [self[row] for row in filled[:: len(filled) // most + 1].tolist()]

    def row_at(self, offset: int) -> int:
        """The row of the cell that begins at, or holds, this place in the text."""
        return int(np.searchsorted(self._ends, offset, "right")) - 1

    def spliced(self, start: int, end: int, cells: Sequence[str]) -> "Cells":
        """With `cells` in place of the rows from `start` up to `end`."""
        return Cells.joined([self.part(0, start), Cells.of(cells), self.part(end, len(self))])

    def without(self, rows: Sequence[int]) -> "Cells":
        """The `rows` are in order."""
        return Cells.joined(self.part(last + 1, row) for last, row in pairwise([-1, *rows, len(self)]))


def coded(pieces: Iterable[Sequence[str]]) -> tuple[list[str], Ints]:
    """The different words in the order met, and each cell's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    codes = [np.fromiter(map(places.__getitem__, piece), np.intp, len(piece)) for piece in pieces]
    return list(places), np.concatenate([np.zeros(0, np.intp), *codes])


def visible(word: str) -> str:
    return word if word.isascii() else word.translate(_INVISIBLE).strip()


def plainly(word: str) -> str:
    """A number or a date without invisible characters, and at the usual width."""
    return word if word.isascii() else word.translate(_PLAINLY).strip()


def says_missing(word: str) -> bool:
    """Whether programs write this for a gap. Among words it may still be a value."""
    return visible(word).casefold() in _MISSING or (word[0] in "#E" and bool(_SHEET_ERROR.fullmatch(word)))


def is_gap_among_numbers(word: str) -> bool:
    return says_missing(word) or not any(map(str.isalnum, word))


def tidy(word: str) -> str:
    """What stays of a word when stray spaces and a last full stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", word).split()).removesuffix(".") or word


def fold(word: str) -> str:
    """Likewise, when letter case makes none either."""
    return tidy(word).casefold()


def is_number(cell: str) -> bool:
    return not math.isnan(read_number(cell.strip(), "."))


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(number + 0.0).removesuffix(".0")


def _could_run(word: str) -> bool:
    bare = word.lstrip("'")
    return bare.startswith(_FORMULA_STARTS) and bool(bare.strip("+-")) and not _SIGNED.fullmatch(bare)


def guarded(word: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{word}" if _could_run(word) else word


def unguarded(word: str) -> str:
    return word[1:] if word[:1] == "'" and word.lstrip("'").startswith(_FORMULA_STARTS) else word
