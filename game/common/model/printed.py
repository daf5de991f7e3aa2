"""Arithmetic as it is printed. Working with `Printed` numbers writes the line and does the sum as a pencil
would, from the rounded digits, so that a line gets = only if it is true as it stands, and otherwise ≈."""

import math
from dataclasses import dataclass
from decimal import Decimal
from typing import SupportsFloat

from game.common.model.settings import ACTIVATION_NAMES
from game.text.language import _
from game.text.numbers import MINUS, fixed, plain, times_sign

_SMALLEST = 1e-20
_UNKNOWN = Decimal("NaN")


@dataclass(frozen=True, slots=True)
class Printed:
    """A number or an expression, and what a pencil makes of it. Some results no pencil can check."""

    text: str
    value: Decimal = _UNKNOWN

    def __str__(self) -> str:
        return self.text

    def __add__(self, other: "Printed") -> "Printed":
        return Printed(f"{self} + {other.bracketed}", self.value + other.value)

    def __sub__(self, other: "Printed") -> "Printed":
        return Printed(f"{self} {MINUS} {other.bracketed}", self.value - other.value)

    def __mul__(self, other: "Printed") -> "Printed":
        return Printed(f"{self} {times_sign()} {other.bracketed}", self.value * other.value)

    def __truediv__(self, other: "Printed") -> "Printed":
        return Printed(f"{self} / {other.bracketed}", self.value / other.value)

    def __neg__(self) -> "Printed":
        return Printed(f"{MINUS}{self.bracketed}", -self.value)

    def plus(self, other: "Printed") -> "Printed":
        """Like +, but it writes 3 − 2 for 3 + (−2)."""
        sign = MINUS if other.text.startswith(MINUS) else "+"
        return Printed(f"{self} {sign} {other.text.removeprefix(MINUS)}", self.value + other.value)

    @property
    def grouped(self) -> "Printed":
        return Printed(f"({self})", self.value)

    @property
    def bracketed(self) -> "Printed":
        """As it stands after an operator."""
        return self.grouped if self.text.startswith((MINUS, "+")) else self

    @property
    def squared(self) -> "Printed":
        return Printed(f"{self.bracketed}²", self.value * self.value)

    def sign_for(self, result: "Printed") -> str:
        return "=" if self.value == result.value else "≈"

    def gives(self, result: "Printed") -> str:
        return f"{self} {self.sign_for(result)} {result}"


ONE = Printed("1", Decimal(1))


def rounded(number: SupportsFloat, decimals: int = 2, signed: bool = False) -> Printed:
    value = float(number)
    exact = Decimal(f"{value:.{decimals}f}") if math.isfinite(value) else _UNKNOWN
    return Printed(fixed(value, decimals, signed), exact)


def trimmed(number: float, decimals: int = 2, signed: bool = False) -> Printed:
    """At most so many decimals, and no trailing zeros."""
    needed = next((n for n in range(decimals) if round(number, n) == round(number, decimals)), decimals)
    return rounded(number, needed, signed)


def significant(number: SupportsFloat, digits: int = 5) -> Printed:
    value = 0.0 if abs(float(number)) < _SMALLEST else float(number)
    if not abs(value) < 10 ** (digits - 1):
        return rounded(value, 0)
    exact = Decimal(f"{value:.{digits}g}")
    return Printed(plain(float(exact), digits), exact)


def activated(kind: str, total: Printed) -> Printed:
    """An activation function of a sum. Only the straight ones can be done with a pencil."""
    text = f"{_(ACTIVATION_NAMES[kind])}({total}{', …' if kind == 'softmax' else ''})"
    if kind == "relu" and total.text.startswith(MINUS):
        return Printed(text, Decimal(0))
    return Printed(text, total.value if kind in ("linear", "relu") else _UNKNOWN)
