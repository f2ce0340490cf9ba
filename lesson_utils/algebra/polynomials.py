"""Ratios of polynomials, in variables that each stand for one sympy expression.

FLINT does the arithmetic, which is why a proof takes a millisecond or two.
"""

import math
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeAlias

from flint import fmpz_mpoly_ctx
from sympy import Add, Expr, Mul, S, factorint

from lesson_utils.algebra.limits import (
    MAX_DEGREE,
    MAX_DIGITS,
    MAX_QUANTITIES,
    MAX_TERMS,
    TooLargeError,
)

Polynomial: TypeAlias = Any  # flint.fmpz_mpoly
RING: Any = fmpz_mpoly_ctx.get(("v", MAX_QUANTITIES), "degrevlex")
ZERO, ONE = RING.constant(0), RING.constant(1)
GENERATORS = RING.gens()
_MAX_FACTORED_TERMS = 500


def product(left: Polynomial, right: Polynomial) -> Polynomial:
    """The product, unless it would be past a limit."""
    if left.total_degree() + right.total_degree() > MAX_DEGREE:
        raise TooLargeError(f"its degree is above {MAX_DEGREE}")
    if len(left) * len(right) > 20 * MAX_TERMS or len(result := left * right) > MAX_TERMS:
        raise TooLargeError(f"multiplied out, it has more than {MAX_TERMS:,} terms")
    if result and result.coefficient(0).bit_length() > 8 * MAX_DIGITS:
        raise TooLargeError(f"it holds a number of more than {MAX_DIGITS} digits")
    return result


def factors(polynomial: Polynomial) -> tuple[int, list[tuple[Polynomial, int]]]:
    """The constant factor, and each irreducible factor with its power."""
    if len(polynomial) > _MAX_FACTORED_TERMS:
        raise TooLargeError(f"it divides by, or takes a root of, over {_MAX_FACTORED_TERMS} terms")
    # FLINT's own factoring takes a while to start, so the two easy cases are done here.
    if len(polynomial) == 1:
        powers = polynomial.monomial(0)
        return int(polynomial.coefficient(0)), [
            (GENERATORS[k], int(powers[k])) for k in positions(powers)
        ]
    if polynomial.total_degree() == 1:
        constant = int(polynomial.content()) * (1 if polynomial.coefficient(0) > 0 else -1)
        return constant, [(polynomial / constant, 1)]
    constant, parts = polynomial.factor()
    return int(constant), parts


def prime_factors(number: int) -> list[tuple[Polynomial, int]]:
    """Each prime factor of a whole number, as a polynomial, with its power."""
    # A large composite that is left whole costs at worst a proof, never a wrong verdict.
    primes = factorint(abs(number), limit=10_000, use_rho=False, use_pm1=False)
    return [(ONE * int(prime), power) for prime, power in primes.items()]


def coefficients(polynomial: Polynomial, variable: Polynomial) -> list[Polynomial]:
    """What multiplies each power of a variable, from the lowest up."""
    found = []
    while polynomial:
        polynomial, remainder = divmod(polynomial, variable)
        found.append(remainder)
    return found


def positions(powers: tuple[int, ...]) -> list[int]:
    """The numbers of the variables that occur, given the power of each."""
    return list(compress(range(MAX_QUANTITIES), powers))


@dataclass(slots=True)
class Ratio:
    """One polynomial over another, in lowest terms."""

    top: Polynomial
    bottom: Polynomial

    @staticmethod
    def of(top: Polynomial, bottom: Polynomial = ONE) -> "Ratio":
        if bottom.is_one():
            return Ratio(top, bottom)
        if bottom.is_zero():
            raise ZeroDivisionError
        common = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
        return Ratio(top / common, bottom / common)

    def __add__(self, other: "Ratio") -> "Ratio":
        if self.bottom == other.bottom:
            return Ratio.of(self.top + other.top, self.bottom)
        top = product(self.top, other.bottom) + product(other.top, self.bottom)
        return Ratio.of(top, product(self.bottom, other.bottom))

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + Ratio(-other.top, other.bottom)

    def __mul__(self, other: "Ratio") -> "Ratio":
        if self.bottom.is_one() and other.bottom.is_one():
            return Ratio(product(self.top, other.top), ONE)
        return Ratio.of(product(self.top, other.top), product(self.bottom, other.bottom))

    def __pow__(self, power: int) -> "Ratio":
        base = self if power >= 0 else Ratio.of(self.bottom, self.top)
        return math.prod([base] * abs(power), start=Ratio(ONE, ONE))


class Variables:
    """Which expression each variable of the ring stands for."""

    def __init__(self) -> None:
        self.meanings: list[Expr] = []
        self._numbers: dict[Expr, int] = {}

    def variable(self, meaning: Expr) -> Polynomial:
        if meaning not in self._numbers:
            if len(self.meanings) == MAX_QUANTITIES:
                raise TooLargeError(f"it has more than {MAX_QUANTITIES} distinct symbols and sums")
            self._numbers[meaning] = len(self.meanings)
            self.meanings.append(meaning)
        return GENERATORS[self._numbers[meaning]]

    def within(self, polynomial: Polynomial) -> list[Expr]:
        """The meanings of the variables that occur in a polynomial."""
        return [self.meanings[k] for k in positions(polynomial.degrees())] if polynomial else []

    def expression(self, value: Polynomial | Ratio) -> Expr:
        if isinstance(value, Ratio):
            top = self.expression(value.top)
            return top if value.bottom.is_one() else top / self.expression(value.bottom)
        if value.is_one():
            return S.One
        if value in (variables := GENERATORS[: len(self.meanings)]):
            return self.meanings[int(variables.index(value))]
        return Add(
            *(
                Mul(int(size), *(self.meanings[k] ** int(powers[k]) for k in positions(powers)))
                for powers, size in value.terms()
            )
        )
