"""Numbers as people write them: a real minus sign, no −0.00, no 1e-07 and no nan."""

import math
import re
from fractions import Fraction
from functools import cache

import numpy as np

from game.errors import UserError
from game.language import _, current_language

MINUS = "−"
NOTHING = "–"


@cache
def _separators(language: str) -> dict[int, str]:
    # Translators: write this number as your language does.
    example = _("1,234.5")
    return {ord(","): example[1:-5], ord("."): example[-2]}


def decimal_mark() -> str:
    return _separators(current_language())[ord(".")]


def _written(digits: str, value: float, signed: bool) -> str:
    if not math.isfinite(value):
        return NOTHING
    is_zero = not digits.strip("0.,")
    digits = digits.translate(_separators(current_language()))
    return digits if is_zero else (MINUS if value < 0 else "+" if signed else "") + digits


def fixed(value: float, decimals: int = 2, signed: bool = False) -> str:
    return _written(f"{abs(value):,.{decimals}f}", value, signed)


def plain(value: float, digits: int = 3, signed: bool = False) -> str:
    """At most `digits` significant digits, but all of the whole part, and no trailing zeros."""
    if abs(value) >= 10 ** (digits - 1):
        return fixed(value, 0, signed)
    text = np.format_float_positional(abs(float(value)), digits, fractional=False, trim="-")
    return _written(text, value, signed)


def compact(value: float, digits: int = 3) -> str:
    """Very large and very small numbers get a power of ten. Squared errors are often one or the other."""
    if not math.isfinite(value) or not value or 1e-5 <= abs(value) < 1e6:
        return plain(value, digits)
    figure, power = f"{value:.{digits - 1}e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{plain(float(figure), digits)}×10{raised}"


def whole(value: float) -> str:
    return fixed(value, 0)


def percent(share: float) -> str:
    """Only all is 100% and only none is 0%."""
    rounded = round(share * 100)
    return _("{number}%").format(number=min(max(rounded, 1), 99) if 0 < share < 1 else rounded)


def bracketed(number: str) -> str:
    """A negative number as it stands after an operator."""
    return f"({number})" if number.startswith(MINUS) else number


def equals_sign(by_pencil: float, shown: float, decimals: int = 2) -> str:
    """`=` if working with the printed numbers gives the printed result, and `≈` if not."""
    return "=" if math.isclose(by_pencil, round(float(shown), decimals), abs_tol=1e-9) else "≈"


def parse_number(text: str) -> float:
    """Read a typed number: `0.5`, `0,5`, `1/2`, `−3` or `+2`."""
    cleaned = "".join(text.split()).replace(MINUS, "-").replace(NOTHING, "-")
    grouping = "." if decimal_mark() == "," else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}[{grouping}]\d{{3}}", cleaned):
        message = _(
            "“{text}” could be read in two ways. Leave out the mark, or write “{mark}” before decimals."
        )
        raise UserError(message.format(text=text.strip(), mark=decimal_mark()))
    if re.fullmatch(
        rf"[-+]?\d{{1,3}}([{grouping}]\d{{3}})+([{decimal_mark()}]\d*)?", cleaned
    ) and not re.match("[-+]?0", cleaned):
        cleaned = cleaned.replace(grouping, "")
    cleaned = cleaned.replace(",", ".")
    try:
        value = float(Fraction(cleaned)) if "/" in cleaned else float(cleaned)
    except (ValueError, ZeroDivisionError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise UserError(_("“{text}” is not a number.").format(text=text.strip()))
    return value
