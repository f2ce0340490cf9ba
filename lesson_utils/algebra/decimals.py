"""The exact number that a float stands for."""

import math
from decimal import Decimal
from fractions import Fraction

from sympy import Float, Rational

#: A float that can be written in this many digits was typed so, and is no result of rounding.
_TYPED_DIGITS = 14


def exact(number: float | Float) -> Rational:
    """The fraction meant by a float: 33/100 by ``0.33``, 3/7 by ``3/7``, 1/10 by ``1.1 - 1``."""
    meant = _meant(number)
    return Rational(repr(float(number))) if meant is None else meant


def is_rounded(number: Float) -> bool:
    """Whether a float, such as ``2**0.5``, is only close to the number that it stands for."""
    return _meant(number) is None


def _meant(number: float | Float) -> Rational | None:
    value = float(number)
    if isinstance(number, Float) and number != Float(value):
        return Rational(str(number))
    digits = len(Decimal(repr(value)).normalize().as_tuple().digits)
    stored = Fraction(value)
    if digits > _TYPED_DIGITS:
        simple = stored.limit_denominator(100_000)
        # A few more roundings are allowed for, as in (1/3)*5.
        if abs(simple - stored) <= (2 if digits > 15 else 0.5) * math.ulp(value):
            return Rational(simple)
        noise = _noise(stored)
        short = round(stored, -math.ceil(math.log10(1000 * noise)))
        if abs(short - stored) <= noise:
            return Rational(short)
    return Rational(repr(value)) if digits <= 15 else None


def _noise(stored: Fraction) -> Fraction:
    """How far arithmetic may have moved a float. Cancelling leaves its last bits 0."""
    last_bit = Fraction(stored.numerator & -stored.numerator, stored.denominator)
    return max(abs(stored) / 10**13, min(8 * last_bit, Fraction(1, 10**10)))
