"""What one cell of a table says besides a plain number: nothing, a word, or an amount with its unit."""

import re
import unicodedata

from game.text.parsing import GROUP_GAPS

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", "-", "--", "–", "—", "."}
_MONEY = r"EUR|USD|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|Euro|Fr\.|kr\.?|zł|R\$|US\$|₹"
_MEASURES = (
    r"[µmck]?m[²³23]?|qm|[µmk]?g|t|[mcd]?[lL]|m?s|sec|min|h|°\s?[CF]?|km/h|m/s|mph|k?Wh?|PS|hp|k?cal|lbs?|oz|in|ft"
    r"|years?|Jahre?|ans?|años?"
)
_WITH_UNIT = re.compile(rf"({_MONEY})\s?([-−]?\d.*)|([-+−]?\d[\d.,{GROUP_GAPS}]*?)\s?({_MONEY}|{_MEASURES})")
_FORMULA_STARTS = tuple("=+-@\t\r")


def is_missing(word: str) -> bool:
    return word.casefold() in _MISSING


def fold(word: str) -> str:
    """What stays of a name when letter case, stray spaces and a last full stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".") or word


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
