"""Guessing how a column of numbers is meant: its decimal mark, its unit, its gaps and its slips."""

import math
import re

import numpy as np

from game.tables.cells import Cells, is_gap_among_numbers, number_text, says_missing, visible
from game.tables.meaning import FEW_CATEGORIES, Doubt, Mark, Meaning, Reading
from game.tables.quantities import Scan, as_shares, doubtful, read_quantity, shown_marks, unit_key
from game.text.language import N_
from nn.arrays import Floats

_FEW_VALUES, _MANY_STRAYS = 12, 10
ARE_NUMBERS = N_("Its cells are numbers.")
_NINES = re.compile(r"-?99+(\.9+)?")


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


def _is_only(word: str, unit: str) -> bool:
    return bool(unit) and len(word) < 20 and unit_key(word) == unit_key(unit)


def _in_unit(scan: Scan, unit: str) -> Floats:
    if unit != "%":
        return scan.numbers("", unit)
    shares = scan.numbers("%") / 100
    return np.where(np.isnan(shares), as_shares(scan.numbers(""), shares), shares)


def gaps_among_numbers(unread: dict[str, int], values: Floats, reading: Reading) -> dict[str, int]:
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


def _sentinels(values: Floats, reading: Reading) -> list[float]:
    """Numbers that stand for a gap, such as −999 far from all others."""
    if reading.gaps is not None:
        return [number for word in reading.gaps if not math.isnan(number := read_quantity(word, ".").number)]
    known, found = values[~np.isnan(values)], []
    for end in (float(known.min()), float(known.max())) if len(known) else ():
        if _NINES.fullmatch(number_text(end)) and len(np.unique(rest := known[known != end])) > 4:
            is_far = np.abs(rest - end).min() > 3 * np.ptp(rest)
            found += [end] if is_far and (end < 0 or len(known) - len(rest) > 1) else []
    return found


def _are_words(scan: Scan, values: Floats, strays: dict[str, int]) -> bool:
    """Whether the cells that are no numbers are too many, or too regular, to be slips."""
    known, count = values[~np.isnan(values)], sum(strays.values())
    # Such as 2, 4 and "more".
    if _has_few_values(values, len(strays)) and count > len(strays):
        return True
    # Such as 120/80, or the season 19/20.
    if sum(unit.startswith("/") for unit in scan.units) > 1:
        return True
    are_whole = not (known % 1).any()
    # Such as rooms 1 to 16 and A to D.
    if are_whole and sum(len(word) == 1 and times > 1 for word, times in strays.items()) >= 3:
        return True
    in_other_units = scan.units.total() - len(known)
    # Such as "2 beds" and "1 studio", again and again.
    if in_other_units and len(np.unique(known)) + len(strays) <= min(FEW_CATEGORIES, len(values) / 20):
        return 10 * in_other_units > len(values)
    if 2 * in_other_units > count and len(scan.units) <= 5:
        # Such as 7a and 7b, or 2012PASS.
        are_tags = all(re.fullmatch(r"[^\W\d]?|[A-Z]{4,}", unit) for unit in scan.units)
        return are_whole and are_tags and count > 2
    codes = sum(word[0].isalpha() or word[-1].isalpha() for word in strays if any(map(str.isdigit, word)))
    return count > len(known) or (are_whole and (codes >= 10 or (codes >= 3 and 10 * codes >= len(values))))


def as_numbers(cells: Cells, reading: Reading) -> Meaning | None:
    """Nothing, where the cells turn out to be words."""
    mark = mark_of(cells, reading)
    scan = Scan.of(cells, mark or ".")
    unit = _unit_of(scan, reading)
    values = _in_unit(scan, unit)
    unread = scan.unread(values)
    gaps = gaps_among_numbers(unread, values, reading)
    if reading.gaps is None:
        # A program wrote the unit although it had no number.
        gaps |= {word: count for word, count in unread.items() if _is_only(word, unit)}
    strays = {word: count for word, count in unread.items() if word not in gaps}
    if not reading.kind:
        are_signs = not all(map(says_missing, gaps)) and len(np.unique(values)) <= 2 < len(values)
        if are_signs or (strays and _are_words(scan, values, strays)):
            return None
        # Many different ones, in a small share of the rows, are a habit of the table and no slip.
        if reading.gaps is None and len(strays) >= _MANY_STRAYS and 20 * sum(strays.values()) <= len(values):
            gaps, strays = gaps | strays, {}
    doubt = _mark_doubt(cells, reading, mark, values)
    if strays:
        code = scan.words.index(next(iter(strays)))
        row, other = int(scan.rows[(scan.codes == code).argmax()]), scan.quantities[code].unit
        doubt = (
            Doubt("units", row, tuple(filter(None, scan.units))) if unit and other else Doubt("stray", row)
        )
    for number in _sentinels(values, reading):
        if count := int(np.count_nonzero(values == number)):
            gaps[number_text(number)], values[values == number] = count, np.nan
    has_mark = "." in cells.text or "," in cells.text
    return Meaning("number", ARE_NUMBERS, values, gaps, unit=unit, mark=mark if has_mark else "", doubt=doubt)
