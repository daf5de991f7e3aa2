"""Reading what people type or save: numbers, in a field, a cell or an option, and lists of layers."""

import math
import re
from collections.abc import Iterable

from babel.numbers import NumberFormatError, parse_decimal

from game.errors import UserError
from game.text.language import _
from game.text.numbers import babel_locale, decimal_mark

LARGEST_NUMBER = 1e30
# In place of a decimal mark, where both are likely.
IN_DOUBT = "?"
# What may part thousands, besides a point or a comma.
GROUP_GAPS = " \u00a0\u202f\u2009'’"
_NO_GAPS = str.maketrans("", "", GROUP_GAPS)
# A language that uses each decimal mark.
_USERS = {".": "en", ",": "de"}
_NUMBER = re.compile(
    rf"(?P<sign>[-+−–(]?)[$€£¥]?\s?(?P<inner>[-−]?)(?P<digits>[\d.,][\d.,{GROUP_GAPS}]*?)"
    r"(?P<power>[eE][-+]?\d+)?\s?(?P<unit>[%$€£¥]?)(?P<close>\)?)"
)
_GROUPED = re.compile(rf"[1-9]\d{{0,2}}([.,{GROUP_GAPS}])(?:\d{{2,3}}\1)*\d{{3}}")
# 1,234 and 1.234, whose mark may part thousands or begin decimals.
EITHER = r"[1-9]\d{0,2}[.,]\d{3}"


class AmbiguousNumber(ValueError):
    """1,234 is about one or about a thousand, and nothing says which."""


def _own_mark(digits: str) -> str:
    """The decimal mark, if the digits alone give it away."""
    last = digits[max(digits.rfind("."), digits.rfind(",")) :][:1]
    if last not in (".", ",") or re.fullmatch(EITHER, digits):
        return ""
    return last if digits.count(last) == 1 else "," if last == "." else "."


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells are certain to use."""
    numbers = [cell for cell in map(str.strip, cells) if not math.isnan(read_number(cell, "."))]
    return {_own_mark(match["digits"]) for match in map(_NUMBER.fullmatch, numbers) if match} - {""}


def read_number(text: str, mark: str, largest: float = LARGEST_NUMBER) -> float:
    """The number, or nan. `mark` is the decimal mark to expect, "" where that is unknown and a point is
    the likelier, or `IN_DOUBT`."""
    match = _NUMBER.fullmatch(text) if len(text) < 80 else None
    if not match or (match["sign"] == "(") != (match["close"] == ")"):
        return math.nan
    digits = match["digits"]
    if (mark == IN_DOUBT or (not mark and "," in digits)) and re.fullmatch(EITHER, digits):
        raise AmbiguousNumber(text)
    mark = "," if (_own_mark(digits) or mark) == "," else "."
    whole, _mark, fraction = digits.partition(mark)
    # Babel drops a grouping mark wherever it stands, and would read 1,2,3 as 123.
    if not (("0" if _GROUPED.fullmatch(whole) else whole) + fraction).isdecimal():
        return math.nan
    bare = digits.translate(_NO_GAPS) + (match["power"] or "")
    try:
        amount = parse_decimal(bare, babel_locale(_USERS[mark]))
    except NumberFormatError:
        return math.nan
    number = float(amount) / (100 if match["unit"] == "%" else 1)
    if number > largest:
        return math.nan
    return -number if match["inner"] or match["sign"] not in ("", "+") else number


def ambiguous(text: str, mark: str) -> UserError:
    message = _("“{text}” could be read in two ways. Leave out the mark, or write “{mark}” before decimals.")
    return UserError(message.format(text=text, mark=mark))


def parse_number(text: str) -> float:
    """Read a typed number: `0.5`, `0,5`, `1/2`, `−3` or `+2`."""
    text, own = text.strip(), decimal_mark()
    above, slash, below = (part.strip() for part in text.partition("/"))
    mark = IN_DOUBT if ("." if own == "," else ",") in text else own
    try:
        value = read_number(above, mark, math.inf) / ((read_number(below, mark) or math.nan) if slash else 1)
    except AmbiguousNumber as error:
        raise ambiguous(text, own) from error
    if not math.isfinite(value):
        raise UserError(_("“{text}” is not a number.").format(text=text))
    if abs(value) > LARGEST_NUMBER:
        raise UserError(_("That number is too large."))
    return value


def parse_layers(text: str, layers: range, most_neurons: int) -> tuple[int, ...]:
    """`8,4`, `8 4` and `8-4` are two hidden layers. Nothing, or 0, is none."""
    parts = re.findall(r"[^\s,;\-−]+", text)
    sizes = tuple(int(part) if part.isdecimal() and len(part) < 9 else 0 for part in parts)
    sizes = () if parts in (["0"], ["none"]) else sizes
    has_minus = re.search(r"(?<!\d)[-−]", text)
    if len(sizes) in layers and all(0 < n <= most_neurons for n in sizes) and not has_minus:
        return sizes
    if 0 in layers:
        message = _("Write up to {layers} layers of 1 to {neurons} neurons, like 8,8, or 0 for none.")
    else:
        message = _("Type up to {layers} layers of 1 to {neurons} neurons, such as 6 or 8,4.")
    raise UserError(message.format(layers=layers[-1], neurons=most_neurons))
