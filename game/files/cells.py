"""What one cell of a table says: a number as people write it, a word, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable

LARGEST_NUMBER = 1e30
IN_DOUBT = "?"
_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", "-", "--", "–", "—", "."}
_GAPS = " \u00a0\u202f\u2009'’"
_NUMBER = re.compile(
    rf"(?P<sign>[-+−–(]?)[$€£¥]?\s?(?P<inner>[-−]?)(?P<digits>[\d.,][\d.,{_GAPS}]*?)"
    r"(?P<power>[eE][-+]?\d+)?\s?(?P<unit>[%$€£¥]?)(?P<close>\)?)"
)
_GROUPED = re.compile(rf"[1-9]\d{{0,2}}([.,{_GAPS}])(?:\d{{2,3}}\1)*\d{{3}}")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_MONEY = r"EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|Euro|Fr\.|kr\.?|zł|R\$|US\$|₹"
_MEASURES = (
    r"[µmck]?m[²³23]?|qm|[µmk]?g|t|[mcd]?[lL]|m?s|sec|min|h|°\s?[CF]?|km/h|m/s|mph|k?Wh?|PS|hp|k?cal|lbs?|oz|in|ft"
    r"|years?|Jahre?|ans?|años?"
)
_WITH_UNIT = re.compile(rf"({_MONEY})\s?([-−]?\d.*)|([-+−]?\d[\d.,{_GAPS}]*?)\s?({_MONEY}|{_MEASURES})")
_FORMULA_STARTS = tuple("=+-@\t\r")


class AmbiguousNumber(ValueError):
    """1,234 is about one or about a thousand, and nothing says which."""


def is_missing(word: str) -> bool:
    return word.casefold() in _MISSING


def fold(word: str) -> str:
    """What stays of a name when letter case, stray spaces and a last full stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".") or word


def _own_mark(digits: str) -> str:
    """The decimal mark, if the digits alone give it away."""
    last = digits[max(digits.rfind("."), digits.rfind(",")) :][:1]
    if last not in (".", ",") or _EITHER.fullmatch(digits):
        return ""
    return last if digits.count(last) == 1 else "," if last == "." else "."


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells are certain to use."""
    numbers = [cell for cell in map(str.strip, cells) if not math.isnan(read_number(cell, "."))]
    return {_own_mark(match["digits"]) for match in map(_NUMBER.fullmatch, numbers) if match} - {""}


def has_only_doubtful_points(cells: Iterable[str]) -> bool:
    """Whether some number is like 1.800, and none has a comma to show that the point parts thousands."""
    digits = [match["digits"] for match in map(_NUMBER.fullmatch, map(str.strip, cells)) if match]
    return any(map(_EITHER.fullmatch, digits)) and not any("," in number for number in digits)


def read_number(cell: str, mark: str) -> float:
    """The cell's number, or nan. `mark` is the table's decimal mark, "" where that is unknown and a point is
    the likelier, or `IN_DOUBT`."""
    match = _NUMBER.fullmatch(cell) if len(cell) < 80 else None
    if not match or (match["sign"] == "(") != (match["close"] == ")"):
        return math.nan
    digits = match["digits"]
    if (mark == IN_DOUBT or (not mark and "," in digits)) and _EITHER.fullmatch(digits):
        raise AmbiguousNumber(cell)
    whole, _mark, fraction = digits.partition(_own_mark(digits) or mark or ".")
    if _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    if not (whole + fraction).isdecimal():
        return math.nan
    number = float(f"{whole}.{fraction}{match['power'] or ''}") / (100 if match["unit"] == "%" else 1)
    if number > LARGEST_NUMBER:
        return math.nan
    return -number if match["inner"] or match["sign"] not in ("", "+") else number


def split_unit(word: str) -> tuple[str, str]:
    """The amount and the unit of "52 kg" or "CHF 12.50". Both are empty for any other word."""
    match = _WITH_UNIT.fullmatch(word) if len(word) < 80 else None
    if not match:
        return "", ""
    unit = match[1] or match[4]
    return match[2] or match[3], re.sub(r"\s|(?<=year)s|(?<=Jahr)e|(?<=an)s|(?<=año)s|(?<=lb)s", "", unit)


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(number + 0.0).removesuffix(".0")


def guarded(word: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{word}" if word.lstrip("'").startswith(_FORMULA_STARTS) else word


def unguarded(word: str) -> str:
    return word[1:] if word[:1] == "'" and word.lstrip("'").startswith(_FORMULA_STARTS) else word
