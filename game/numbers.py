"""Numbers as people write them: a real minus sign, no −0.00, no 1e-07 and no nan."""

import math
from fractions import Fraction

import numpy as np

from game.errors import UserError
from game.language import _

MINUS = "−"
NOTHING = "–"


def _written(digits: str, value: float, signed: bool) -> str:
    if not math.isfinite(value):
        return NOTHING
    is_zero = not digits.strip("0.,")
    return digits if is_zero else (MINUS if value < 0 else "+" if signed else "") + digits


def fixed(value: float, decimals: int = 2, signed: bool = False) -> str:
    return _written(f"{abs(value):,.{decimals}f}", value, signed)


def plain(value: float, digits: int = 3, signed: bool = False) -> str:
    """At most `digits` significant digits, but all of the whole part, and no trailing zeros."""
    if abs(value) >= 10 ** (digits - 1):
        return fixed(value, 0, signed)
    text = np.format_float_positional(abs(float(value)), digits, fractional=False, trim="-")
    return _written(text, value, signed)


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
    cleaned = "".join(text.split()).replace(MINUS, "-").replace(NOTHING, "-").replace(",", ".")
    try:
        value = float(Fraction(cleaned)) if "/" in cleaned else float(cleaned)
    except (ValueError, ZeroDivisionError, OverflowError):
        value = math.nan
    if not math.isfinite(value):
        raise UserError(_("“{text}” is not a number.").format(text=text.strip()))
    return value
