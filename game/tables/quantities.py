"""The numbers in a column: their decimal mark, their units, and the cells that are something else."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import msgspec
import numpy as np
from babel.numbers import get_currency_symbol

from game.tables.cells import END, Cells, coded, plainly
from game.text.parsing import EITHER, GROUP_GAPS, LARGEST_NUMBER, decimal_marks, read_number
from nn.arrays import Floats, Ints

# The range is Unicode's block of currency signs.
_SIGNS = r"$¢£¥\u0e3f\u20a0-\u20c0"
_MONEY = (
    rf"[{_SIGNS}]|[A-Z]{{1,2}}\$|EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|Euro|Fr\.|(?:kr|Rs|Rp)\.?|zł"
)
_AMOUNT = re.compile(
    rf"(?P<sign>[-+−–(]?)(?P<before>{_MONEY})?\s?(?P<inner>[-−]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,{GROUP_GAPS}]*\d)?\.?(?:[eE][-+]?\d+)?)(?:[.,][-–]{{1,2}}|(?P<minus>-))?"
    rf"\s?(?P<after>(?:[^\W\d_]|[%‰°℃℉{_SIGNS}])[^\d\s()]{{0,11}}(?:(?<=m)[23])?|°\s[CF]|/\s?[1-9]\d{{1,2}})?"
    r"(?P<close>\)?)"
)
_AROUND = rf"[^{END}\d.,]{{0,13}}"
_DOUBTFUL = re.compile(rf"{END}{_AROUND}({EITHER}){_AROUND}(?={END})")
_UNAMBIGUOUS = re.compile(
    rf"{END}{_AROUND}(?!{EITHER}[^\d.,])(\d[\d{GROUP_GAPS}]*[.,][\d.,]*\d){_AROUND}(?={END})"
)
_FOR_FLOAT = {".": str.maketrans("_", "x"), ",": str.maketrans("_.,", "xx.")}
_CELLS_ASKED, _ODD_WORDS_KEPT = 300, 6
_NUMBERS = msgspec.json.Decoder(list[float | None])


class Quantity(NamedTuple):
    number: float
    unit: str = ""


def read_quantity(word: str, mark: str) -> Quantity:
    """Such as 1.200,50 €, CHF 12.-, 52 kg or 14/20. The number is nan for any other word, and 15 for 15%."""
    match = _AMOUNT.fullmatch(plainly(word)) if len(word) < 80 else None
    if not match or (match["sign"] == "(") != (match["close"] == ")") or (match["before"] and match["after"]):
        return Quantity(math.nan)
    digits = match["digits"]
    number = _float(digits.translate(_FOR_FLOAT[mark]))
    number = number if number <= LARGEST_NUMBER else read_number(digits, mark)
    is_negative = match["inner"] or match["minus"] or match["sign"] not in ("", "+")
    return Quantity(-number if is_negative else number, match["before"] or match["after"] or "")


@lru_cache(maxsize=256)
def unit_key(unit: str) -> str:
    """The same for € and EUR, and for year and Years."""
    unit = "EUR" if unit == "Euro" else unit.replace(" ", "").replace("²", "2").replace("³", "3")
    if re.fullmatch(_MONEY, unit):
        return get_currency_symbol(unit.removesuffix("."), "en")
    # In lower case, mega would be milli.
    if re.fullmatch("M(Wh?|J|V|Pa|Hz)", unit):
        return unit
    return re.sub("(?<=..)[se.]$", "", unit.casefold()) if len(unit) > 1 else unit


def shown_marks(cells: Cells) -> set[str]:
    """The decimal marks that the column is certain to use."""
    marks = sum(mark in cells.text for mark in ".,")
    found = _UNAMBIGUOUS.finditer(cells.text) if marks else iter(())
    return decimal_marks(match[1] for match in islice(found, _CELLS_ASKED if marks > 1 else 5))


def doubtful(cells: Cells, marks: str = ".,") -> Iterator[tuple[int, str]]:
    """The row and the digits of each number like 1,234 that has one of these marks."""
    if any(mark in cells.text for mark in marks):
        for match in _DOUBTFUL.finditer(cells.text):
            if match[1][-4] in marks:
                yield cells.row_at(match.start()), match[1]


def respelt(cell: str, typed_mark: str) -> str:
    """A cell like 1,234 in a form that no column can take for another number."""
    for _row, digits in doubtful(Cells.of([cell])):
        clear = f"{digits}0" if digits[-4] == typed_mark else digits[:-4] + digits[-3:]
        return cell.replace(digits, clear)
    return cell


def _float(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        return math.nan


def _plain_numbers(piece: Cells, mark: str, odd: dict[str, None]) -> Floats:
    """Most columns hold only plain numbers and a few `odd` words. As JSON, they are read much faster."""
    text = piece.text if mark == "." and "_" not in piece.text else piece.text.translate(_FOR_FLOAT[mark])
    if "," not in text:
        listed = text.replace(END, ",")
        for word in (*odd, *odd):
            listed = listed.replace(f",{word},", ",null,")
        with suppress(msgspec.DecodeError):
            if listed != ",," and (read := _NUMBERS.decode(f"[{listed[1:-1]}]")):
                return np.array(read, float)
    cells = Cells(text).tolist()
    numbers = {cell: _float(cell) if cell[-1:] in "0123456789." else math.nan for cell in set(cells)}
    words = (cell for cell, number in numbers.items() if math.isnan(number))
    odd.update(dict.fromkeys(islice(words, max(_ODD_WORDS_KEPT - len(odd), 0))))
    return np.array(list(map(numbers.get, cells)))


def _quantities(words: Sequence[str], mark: str) -> Iterator[Quantity]:
    """A word that is written like the one before it needs no second look at its unit."""
    unit = before = after = ""
    for word in words:
        if unit and word.startswith(before) and word.endswith(after):
            whole, _mark, fraction = word[len(before) : len(word) - len(after)].partition(mark)
            if len(word) < 30 and whole.isascii() and whole.isdigit() and (fraction.isdecimal() or not _mark):
                yield Quantity(float(f"{whole}.{fraction}"), unit)
                continue
        yield (amount := read_quantity(word, mark))
        if amount.unit and amount.number > 0 and (around := re.fullmatch(r"(\D*)[\d.,]+(\D*)", word)):
            unit, (before, after) = amount.unit, around.groups()


@dataclass(frozen=True, eq=False)
class Scan:
    """`plain` has the plain numbers. Each of the other `rows` has a code into `words` and `quantities`."""

    plain: Floats
    rows: Ints
    codes: Ints
    words: list[str]
    quantities: list[Quantity]

    @classmethod
    def of(cls, cells: Cells, mark: str) -> "Scan":
        odd: dict[str, None] = {}
        parts: list[Floats] = [np.zeros(0)]
        others = []
        for piece in cells.pieces():
            parts.append(numbers := _plain_numbers(piece, mark, odd))
            if len(unread := np.flatnonzero(~(np.abs(numbers) <= LARGEST_NUMBER))):
                numbers[unread] = np.nan
                others.append(Cells.of(list(map(piece.tolist().__getitem__, unread.tolist()))))
        plain = np.concatenate(parts)
        words, codes = coded(map(Cells.tolist, others))
        quantities = list(_quantities(words, mark))
        return cls(plain, np.flatnonzero(np.isnan(plain)), codes, words, quantities)

    @cached_property
    def counts(self) -> list[int]:
        return list(np.bincount(self.codes, minlength=len(self.words)).tolist())

    @cached_property
    def units(self) -> Counter[str]:
        """How many numbers have each unit, in the spelling met first. Bare ones count under no unit."""
        spellings: dict[str, str] = {}
        units = Counter({"": len(self.plain) - len(self.rows)})
        for (number, unit), count in zip(self.quantities, self.counts, strict=True):
            if not math.isnan(number):
                units[spellings.setdefault(unit_key(unit), unit)] += count
        return +units

    def numbers(self, *units: str) -> Floats:
        """Each row's number if it is in one of these units, and otherwise nan."""
        keys = set(map(unit_key, units))
        numbers = self.plain.copy() if "" in units else np.full(len(self.plain), np.nan)
        read = [number if unit_key(unit) in keys else math.nan for number, unit in self.quantities]
        numbers[self.rows] = np.array(read)[self.codes]
        return numbers

    def unread(self, values: Floats) -> dict[str, int]:
        """The words of the rows that have no value, and how often each stands."""
        counts = np.bincount(self.codes[np.isnan(values[self.rows])], minlength=len(self.words))
        return {word: count for word, count in zip(self.words, counts.tolist(), strict=True) if count}


def as_shares(bare: Floats, shares: Floats) -> Floats:
    """Numbers without a sign beside percentages: 15 is 15%, and so is 0.15 unless those are tiny."""
    known, beside = bare[~np.isnan(bare)], shares[~np.isnan(shares)]
    are_points = np.abs(known).max(initial=0) > 1 or (len(beside) and np.median(np.abs(beside)) < 0.02)
    return bare / 100 if are_points else bare
