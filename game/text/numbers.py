"""Numbers as people write them: a real minus sign, no −0.00, no 1e-07 and no nan."""

import math
from decimal import Decimal, localcontext
from functools import cache, lru_cache

import numpy as np
from babel import Locale
from babel.numbers import format_decimal, format_percent, get_decimal_symbol

from game.text.language import _, current_language

MINUS = "−"
NOTHING = "–"


@cache
def babel_locale(code: str) -> Locale:
    return Locale.parse(code)


def times_sign() -> str:
    """As the language's schools write it: German has ·."""
    return _("×")


@cache
def _decimal_mark(language: str) -> str:
    return get_decimal_symbol(babel_locale(language))


def decimal_mark(language: str | None = None) -> str:
    return _decimal_mark(language or current_language())


@lru_cache(maxsize=4096)
def _localised(digits: str, language: str) -> str:
    """Python has rounded and grouped the `digits`. Babel writes as many, the way that the language does."""
    if "," not in digits:
        return digits.replace(".", _decimal_mark(language))
    pattern = "#,##0." + "0" * len(digits.partition(".")[2])
    with localcontext(prec=len(digits)):
        return format_decimal(Decimal(digits.replace(",", "")), pattern.rstrip("."), babel_locale(language))


@cache
def _percent(number: int, language: str) -> str:
    return format_percent(Decimal(number) / 100, locale=babel_locale(language))


def _written(digits: str, value: float, signed: bool) -> str:
    if not math.isfinite(value):
        return NOTHING
    is_zero = not digits.strip("0.,")
    digits = _localised(digits, current_language())
    return digits if is_zero else (MINUS if value < 0 else "+" if signed else "") + digits


def fixed(value: float, decimals: int = 2, signed: bool = False) -> str:
    return _written(f"{abs(value):,.{decimals}f}", value, signed)


def plain(value: float, digits: int = 3) -> str:
    """At most `digits` significant digits, but all of the whole part, and no trailing zeros."""
    if abs(value) >= 10 ** (digits - 1):
        return fixed(value, 0)
    text = np.format_float_positional(abs(float(value)), digits, fractional=False, trim="-")
    return _written(text, value, signed=False)


def compact(value: float, digits: int = 3) -> str:
    """Very large and very small numbers get a power of ten. Squared errors are often one or the other."""
    if not math.isfinite(value) or not value or 1e-5 <= abs(value) < 1e6:
        return plain(value, digits)
    figure, power = f"{value:.{digits - 1}e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{plain(float(figure), digits)}{times_sign()}10{raised}"


def whole(value: float) -> str:
    return fixed(value, 0)


def percent(share: float) -> str:
    """Only all is 100% and only none is 0%."""
    rounded = round(share * 100)
    return _percent(min(max(rounded, 1), 99) if 0 < share < 1 else rounded, current_language())


def as_typed(number: float) -> str:
    """All of a number's digits, without grouping, for a field in which it can be changed."""
    return np.format_float_positional(number + 0.0, trim="-").replace(".", decimal_mark())
