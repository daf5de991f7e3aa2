"""What a column means. It is guessed from all of its cells, as far as its `Reading` does not say."""

import math
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from game.tables import dates
from game.tables.amounts import Scan, as_shares, doubtful, read_amount, shown_marks, unit_key
from game.tables.cells import Cells, coded, is_gap_among_numbers, number_text, says_missing, visible
from game.tables.words import case_matters, gaps_among, key_for, spellings_of
from game.text.language import N_
from nn.arrays import Flags, Floats

MOST_CATEGORIES = 100
_FEW_CATEGORIES, _FEW_VALUES, _SAMPLE, _FEWEST_COUNTED = 50, 12, 200, 8
_HABIT = 10
Kind = Literal["number", "category", "date", "text"]
Mark = Literal["", ".", ","]

# A name is only a hint: the cells have to look the part too.
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|no|code|phone|isbn|ssn)\.?$|((^|[\W_]|\w{3})nr|\wnummer)\.?$|^(id|nr)[\W_]|^unnamed|^#\d*$"
    r"|^(matrikel|identif|kennung|telefon|c[oó]digo$)|(account|serial|phone|ticket|order|student)[\W_]?number)"
    r"|[a-z](Id|ID)$"
)
PEOPLE_NAME = re.compile(
    r"(?i)((first|last|full|sur|vor|nach|student|pupil)[\W_]?)?name|(pré)?nom|nombre|apellidos?"
    r"|pupil|student|person|schüler(in)?|élève|alumno"
)
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|timestamp)($|[\W_])")
_NINES = re.compile(r"-?99+(\.9+)?")
COUNTS_ROWS = N_("It only counts the rows.")
_CHOSEN = N_("This was chosen for it.")


class Reading(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is known of a column besides its cells. Whatever is None or empty is guessed."""

    kind: Kind | None = None
    # The decimal mark, for numbers like 1,234.
    mark: Mark = ""
    # The mark that the rest of its file suggests. With "" a point is the likelier, and with "?" neither is.
    usual_mark: Literal["", ".", ",", "?"] = ""
    day_first: bool | None = None
    # The words that are gaps. With `strays_are_gaps`, so is all that does not fit among numbers or dates.
    gaps: tuple[str, ...] | None = None
    strays_are_gaps: bool = False
    # Whether spellings that differ in letter case are one category.
    merges: bool | None = None
    # Categories that come first, even if no cell has them.
    listed: tuple[str, ...] = ()
    # The unit of numbers that stand bare.
    unit: str = ""
    # For tables saved by version 1: why it left the column out, and that it told "a" from "a" with an
    # invisible character.
    left_out: Literal["", "ids", "names", "dates"] = ""
    keeps_invisible: bool = False

    def but(self, **changes: object) -> "Reading":
        return msgspec.structs.replace(self, **changes)


class Doubt(NamedTuple):
    """What only the user can settle, and the first row where it arises."""

    about: Literal["mark", "order", "stray", "units"]
    row: int
    units: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Meaning:
    """`values` has each row's number, days since 1970 or place among the categories, and nan for a gap.
    The `reason` is untranslated."""

    kind: Kind
    reason: str
    values: Floats
    # How often each word that is a gap stands. An empty cell is the word "".
    gaps: dict[str, int]
    # Each category, and its spellings.
    spellings: dict[str, list[str]] = field(default_factory=dict)
    merges: bool = True
    is_id: bool = False
    unit: str = ""
    mark: Mark = ""
    day_first: bool | None = None
    is_clock: bool = False
    doubt: Doubt | None = None

    @cached_property
    def filled(self) -> Flags:
        return ~np.isnan(self.values)

    @cached_property
    def known(self) -> Floats:
        """The values without the gaps."""
        return self.values if self.filled.all() else self.values[self.filled]

    @property
    def is_constant(self) -> bool:
        return len(self.known) > 1 and not np.ptp(self.known)


def guess(name: str, cells: Cells, reading: Reading) -> Meaning:
    found = None
    if reading.kind not in ("category", "text"):
        sample = [cell for cell in cells.sample(_SAMPLE) if not is_gap_among_numbers(cell)]
        with_digits = [cell for cell in sample if any(map(str.isdigit, cell))]
        dated = sum(not math.isnan(np.fmax(*_both_ways(cell))) for cell in with_digits[:40])
        counted = sum(not math.isnan(read_amount(cell, ".").number) for cell in with_digits[:40])
        if reading.kind != "number" and (dated > counted or (reading.kind == "date" and not counted)):
            found = _dates(cells, reading)
        elif reading.kind or 8 * counted * len(with_digits) >= len(sample) * len(with_digits[:40]):
            found = _numbers(name, cells, reading) if reading.kind or with_digits or not sample else None
    found = found or _words(name, cells, reading)
    return replace(found, reason=_CHOSEN) if reading.kind else found


def _both_ways(cell: str) -> tuple[float, float]:
    return dates.read_date(cell, True), dates.read_date(cell, False)


# Words


def _words(name: str, cells: Cells, reading: Reading) -> Meaning:
    words, codes = coded(map(Cells.tolist, cells.pieces()))
    counts = dict(zip(words, np.bincount(codes).tolist(), strict=True))
    # Telling spellings apart is slow, and needless when there are very many.
    is_many = len(words) > 20 * _FEW_CATEGORIES
    gap_words = set(filter(says_missing, words)) if is_many else gaps_among(counts)
    if reading.gaps is not None:
        gap_words = {"", *reading.gaps}
    gaps = {word: counts.pop(word) for word in words if word in gap_words}
    merges = (is_many or not case_matters(counts)) if reading.merges is None else reading.merges
    spellings = (
        {} if is_many else spellings_of(counts, reading.listed, key_for(merges, reading.keeps_invisible))
    )
    places = {word: place for place, group in enumerate(spellings.values()) for word in group}
    values = np.array(
        [math.nan if word in gaps else places.get(word, k) for k, word in enumerate(words)], float
    )
    found = Meaning("category", N_("A few words keep coming back."), values[codes], gaps, spellings, merges)
    if reading.kind:
        return replace(found, kind="text" if reading.kind == "text" else "category")

    rows, distinct = len(found.known), len(spellings or counts)
    most = MOST_CATEGORIES if rows >= 10 * distinct else _FEW_CATEGORIES
    # In a class, some children share a name. The iris's species is also often called "Name".
    share = 5 if PEOPLE_NAME.fullmatch(name) else 2
    is_named_id = bool(ID_NAME.search(name)) and distinct > max(rows / 2, 1)
    if not (is_named_id or distinct > min(most, max(4, rows / share)) or distinct == rows > 3):
        return found
    if is_named_id or 2 * sum(any(map(str.isdigit, word)) for word in words[:50]) > len(words[:50]):
        return replace(
            found, kind="text", reason=N_("Its many codes name rows and measure nothing."), is_id=True
        )
    return replace(found, kind="text", reason=N_("It has too many different words to learn from."))


# Numbers


def mark_of(cells: Cells, reading: Reading) -> Mark:
    """The decimal mark of numbers like 1,234, or nothing where that is in doubt."""
    if reading.mark:
        return reading.mark
    if "," not in cells.text and reading.usual_mark in ("", "."):
        return "."
    if shown := shown_marks(cells):
        return "" if len(shown) > 1 else "," if "," in shown else "."
    if reading.usual_mark == "." or reading.usual_mark == ",":
        return reading.usual_mark
    # 950 beside 1,200: whoever writes three decimals writes them everywhere. Dollars have two.
    for mark, other in (",.", ".,"):
        has_hundreds = re.search(r"\0[^\0\d.,]*[1-9]\d\d[^\0\d.,]*\0", cells.text) and other not in cells.text
        if has_hundreds and any(digits.endswith("0") for _row, digits in doubtful(cells, mark)):
            return "." if mark == "," else ","
    return "." if re.search(r"\0[$£]\d+,", cells.text) else ""


def _mark_doubt(cells: Cells, reading: Reading, mark: Mark, values: Floats) -> Doubt | None:
    """Even a known mark is doubted if it makes 1,550 a thousand times its neighbours 1.5 and 1.6."""
    if reading.mark:
        return None
    if not mark:
        return next((Doubt("mark", row) for row, _digits in doubtful(cells)), None)
    rows = [row for row, _digits in doubtful(cells, "," if mark == "." else ".")]
    largest = np.nanmax(np.abs(np.delete(values, rows)), initial=0) if rows else 0
    is_far = (
        largest
        and 2 * len(rows) < len(values)
        and np.nanmin(np.abs(values[rows]), initial=np.inf) > 100 * largest
    )
    return Doubt("mark", rows[0]) if is_far else None


def _unit_of(scan: Scan, reading: Reading) -> str:
    """That of most cells. A sign such as € or % counts even if few cells have it."""
    unit = next((unit for unit, _count in scan.units.most_common() if unit), "")
    is_sign = len(unit_key(unit)) == 1 and not unit_key(unit).isalpha()
    return reading.unit or (unit if is_sign or scan.units[unit] > scan.units[""] else "")


def _in_unit(scan: Scan, unit: str) -> Floats:
    if unit != "%":
        return scan.numbers("", unit)
    shares = scan.numbers("%") / 100
    return np.where(np.isnan(shares), as_shares(scan.numbers(""), shares), shares)


def _gaps_among_numbers(unread: dict[str, int], values: Floats, reading: Reading) -> dict[str, int]:
    """Marks, what programs write for a gap, and a word such as "unknown" that keeps coming back."""
    if reading.strays_are_gaps:
        return unread
    if reading.gaps is not None:
        return {word: count for word, count in unread.items() if word in reading.gaps or not visible(word)}
    gaps = {word: count for word, count in unread.items() if is_gap_among_numbers(word)}
    words = [word for word in unread if word not in gaps and not any(map(str.isdigit, word))]
    if 0 < len(words) <= 3 and not _has_few_values(values, 0):
        gaps |= {
            word: unread[word] for word in words if unread[word] > 1 or re.fullmatch(r"(\w[./] ?)+\w?", word)
        }
    return gaps


def _has_few_values(values: Floats, others: int) -> bool:
    distinct = np.unique(values[~np.isnan(values)])
    return (
        len(distinct) + others <= min(_FEW_VALUES, len(values) / 3)
        and int(np.count_nonzero(distinct % 1)) < 3
    )


def _stand_ins(values: Floats, reading: Reading) -> list[float]:
    """Numbers that stand for a gap, such as −999 far from all others."""
    if reading.gaps is not None:
        return [number for word in reading.gaps if not math.isnan(number := read_amount(word, ".").number)]
    known, found = values[~np.isnan(values)], []
    for end in (float(known.min()), float(known.max())) if len(known) else ():
        if _NINES.fullmatch(number_text(end)) and len(np.unique(rest := known[known != end])) > 4:
            is_far = np.abs(rest - end).min() > 3 * np.ptp(rest)
            found += [end] if is_far and (end < 0 or len(known) - len(rest) > 1) else []
    return found


def _are_words(scan: Scan, values: Floats, strays: dict[str, int]) -> bool:
    """Whether the cells that are no numbers are too many, or too regular, to be slips."""
    known, count = values[~np.isnan(values)], sum(strays.values())
    # Such as 2, 4 and "more", or 7a and 7b.
    if _has_few_values(values, len(strays)) and count > len(strays):
        return True
    are_whole = not (known % 1).any()
    in_other_units = scan.units.total() - len(known)
    # Such as "2 beds" and "1 studio", again and again.
    if in_other_units and len(np.unique(known)) + len(strays) <= min(_FEW_CATEGORIES, len(values) / 20):
        return 10 * in_other_units > len(values)
    if 2 * in_other_units > count and len(scan.units) <= 5:
        return (
            are_whole and all(len(unit) < 2 and unit.isalpha() for unit in scan.units if unit) and count > 2
        )
    codes = sum(word[0].isalpha() or word[-1].isalpha() for word in strays if any(map(str.isdigit, word)))
    return count > len(known) or (are_whole and (codes >= 10 or (codes >= 3 and 10 * codes >= len(values))))


def _numbers(name: str, cells: Cells, reading: Reading) -> Meaning | None:
    mark = mark_of(cells, reading)
    scan = Scan.of(cells, mark or ".")
    unit = _unit_of(scan, reading)
    values = _in_unit(scan, unit)
    unread = scan.unread(values)
    gaps = _gaps_among_numbers(unread, values, reading)
    strays = {word: count for word, count in unread.items() if word not in gaps}
    if not reading.kind:
        are_signs = not all(map(says_missing, gaps)) and len(np.unique(values)) <= 2 < len(values)
        if are_signs or (strays and _are_words(scan, values, strays)):
            return None
        # Many different ones, in a small share of the rows, are a habit of the table and no slip.
        if reading.gaps is None and len(strays) >= _HABIT and 20 * sum(strays.values()) <= len(values):
            gaps, strays = gaps | strays, {}
    doubt = _mark_doubt(cells, reading, mark, values)
    if strays:
        code = scan.words.index(next(iter(strays)))
        row, other = int(scan.rows[(scan.codes == code).argmax()]), scan.amounts[code].unit
        doubt = (
            Doubt("units", row, tuple(filter(None, scan.units))) if unit and other else Doubt("stray", row)
        )
    for number in _stand_ins(values, reading):
        if count := int(np.count_nonzero(values == number)):
            gaps[number_text(number)], values[values == number] = count, np.nan
    has_mark = "." in cells.text or "," in cells.text
    reason = N_("Its cells are numbers.")
    found = Meaning("number", reason, values, gaps, unit=unit, mark=mark if has_mark else "", doubt=doubt)
    if reading.kind == "date" or not (reading.kind or unit or doubt or len(found.known) < 2):
        return _as_dates(name, found, reading) or _as_codes(name, cells, found, reading) or found
    return found


def _as_dates(name: str, found: Meaning, reading: Reading) -> Meaning | None:
    numbers, days = found.known, found.values.copy()
    if not np.isnan(dates.spelt_as_days(numbers[:: len(numbers) // 50 + 1])).any():
        distinct, places = np.unique(numbers, return_inverse=True)
        days[found.filled] = dates.spelt_as_days(distinct)[places]
    elif reading.kind or (DATE_NAME.search(name) and numbers.min() > 10_000):
        days = dates.counted_as_days(days)
    else:
        return None
    if np.isnan(days[found.filled]).any():
        return None
    return replace(found, kind="date", reason=N_("Its numbers stand for dates."), values=days)


def _counts_rows(numbers: Floats) -> bool:
    """Up or down in steps of one, perhaps with some rows taken out, or all of them shuffled."""
    steps = np.diff(numbers) * (1 if numbers[-1] > numbers[0] else -1)
    if len(numbers) < _FEWEST_COUNTED or 1700 <= numbers.min() <= numbers.max() <= 2060:
        return False
    if (steps > 0).all() and 2 * np.count_nonzero(steps == 1) > len(steps):
        return True
    is_dense = len(numbers) >= 20 and np.ptp(numbers) < 1.05 * len(numbers)
    return bool(is_dense and len(np.unique(numbers)) >= 0.98 * len(numbers))


def _as_codes(name: str, cells: Cells, found: Meaning, reading: Reading) -> Meaning | None:
    numbers = found.known
    if (numbers[:_SAMPLE] % 1).any() or (numbers % 1).any() or numbers.min() < 0:
        return None
    rows, low = len(numbers), numbers.min()
    if ID_NAME.search(name) and len(np.unique(numbers)) > min(rows / 2, _FEW_CATEGORIES):
        return replace(found, reason=N_("Its name says so, and its numbers mostly differ."), is_id=True)
    if _counts_rows(numbers):
        return replace(found, reason=COUNTS_ROWS, is_id=True)
    is_serial = rows >= _FEWEST_COUNTED and low >= 100_000 and np.ptp(numbers) < low / 100
    if is_serial and (np.diff(numbers) > 0).all():
        return replace(found, reason=COUNTS_ROWS, is_id=True)
    is_long = rows >= 20 and np.median(numbers) >= 100_000 and 4 * np.count_nonzero(numbers % 10 == 0) < rows
    if is_long and re.fullmatch("column [123]", name) and len(np.unique(numbers)) > 0.85 * rows:
        return replace(found, reason=N_("It has no name, and long numbers that mostly differ."), is_id=True)
    # Noughts in front, as in 00421, belong to a code.
    sample = [cell for cell in cells.sample(_SAMPLE) if cell.isdecimal()]
    is_padded = len(set(map(len, sample))) == 1 and len(sample[0]) > 4 and any(c[0] == "0" for c in sample)
    return _words(name, cells, reading) if is_padded else None


# Dates


def _dates(cells: Cells, reading: Reading) -> Meaning | None:
    words, codes = coded(map(Cells.tolist, cells.pieces()))
    day_first, is_ordered = reading.day_first, any(map(dates.has_order, words[:_SAMPLE]))
    days = np.array([dates.read_date(word, day_first is not False) for word in words])
    doubt = None
    if is_ordered and day_first is None:
        by_month = np.array([dates.read_date(word, False) for word in words])
        if (day_first := dates.settled_order(words, days, by_month)) is None:
            doubt = Doubt("order", int((np.abs(days - by_month) > 0)[codes].argmax()))
        days = by_month if day_first is False else days
    counts, values = np.bincount(codes).tolist(), days[codes]
    unread = {words[code]: counts[code] for code in np.flatnonzero(np.isnan(days)).tolist()}
    gaps = _gaps_among_numbers(unread, values, reading)
    if strays := [word for word in unread if word not in gaps]:
        if not reading.kind and 5 * sum(map(unread.__getitem__, strays)) > len(values):
            return None
        doubt = Doubt("stray", int((codes == words.index(strays[0])).argmax()))
    is_clock = all(dates.is_clock(word) for word in words[:_SAMPLE] if word not in unread)
    reason = N_("Its cells are times.") if is_clock else N_("Its cells are dates.")
    order = day_first if is_ordered else None
    return Meaning("date", reason, values, gaps, day_first=order, is_clock=is_clock, doubt=doubt)
