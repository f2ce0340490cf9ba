"""Square roots and absolute values of ratios of polynomials.

Each irreducible factor f gets a variable for its sign and one for the root of its size.
A sign is a constant where it is known, and otherwise both of its values are tried.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product as combinations

from sympy import Abs, Expr, Function

from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.polynomials import (
    ONE,
    RING,
    Polynomial,
    Ratio,
    Variables,
    factors,
    positions,
    prime_factors,
    product,
)

_MAX_SIGNS = 8


class Sign(Function):
    """1 or -1, whichever makes ``Sign(f) * f`` the absolute value of f."""


class Root(Function):
    """The square root of the absolute value."""


class Roots:
    """The roots and signs met so far, and what is known of them.

    ``is_positive(meaning, strictly)`` says whether a variable is known to be above, or at least, 0.
    """

    def __init__(self, variables: Variables, is_positive: Callable[[Expr, bool], bool]) -> None:
        self.variables, self._is_positive = variables, is_positive
        #: Values that can never be negative. They are factored only once a sign is asked for.
        self.non_negative: list[Ratio] = []
        #: Products of signs that are 1 wherever the roots are real.
        self.domain: list[Polynomial] = []
        #: Each root or sign, with its square.
        self.squares: list[tuple[Polynomial, Polynomial]] = []
        self._known: list[tuple[Polynomial, int]] = []
        self._signs: list[Polynomial] = []
        self._positive: list[Polynomial] = []

    def absolute(self, value: Ratio) -> Ratio:
        return value * Ratio.of(self.sign(value))

    def size(self, factor: Expr) -> Expr:
        """The absolute value of a factor, written without bars if its sign is known."""
        signs = (sign for known, sign in self._known if self.variables.expression(known) == factor)
        return factor * sign if (sign := next(signs, 0)) else Abs(factor)

    def sign(self, value: Ratio) -> Polynomial:
        constant, parts = self.factored(value)
        signs = (self._sign_of_factor(factor) for factor, power in parts if power % 2)
        return math.prod(signs, start=ONE if constant >= 0 else -ONE)

    def root(self, value: Ratio) -> Ratio:
        """The root of top / bottom, as the root of top * bottom over the size of bottom."""
        value = self.reduced(value)
        constant, parts = self.factored(value)
        if constant == 0:
            return value
        result = ONE
        for factor, power in parts + prime_factors(constant):
            size = self._sign_of_factor(factor) * factor
            result = product(result, size ** (power // 2))
            if power % 2 and factor not in self._signs:
                result = product(result, self._variable(Root, factor, square=size))
        return Ratio.of(result, self.sign(Ratio.of(value.bottom)) * value.bottom)

    def reduced(self, value: Ratio) -> Ratio:
        """The value with no square of a root or of a sign left in it."""
        if not self.squares:
            return value
        return Ratio.of(self._without_squares(value.top), self._without_squares(value.bottom))

    def is_zero(self, value: Ratio) -> bool:
        """Whether the value is 0 for every choice of signs that keeps the roots real."""
        top = self.reduced(value).top
        if top.is_zero() or not self._signs:
            return bool(top.is_zero())
        cases = list(self._cases())
        return bool(cases) and all(top.subs(case).is_zero() for case in cases)

    def is_never_zero(self, factor: Polynomial) -> bool:
        """True of something positive plus terms that cannot be negative, such as m² + 1."""
        if len({size > 0 for size in factor.coeffs()}) != 1:
            return False
        terms = [[(k, powers[k]) for k in positions(powers)] for powers in factor.monoms()]
        return any(
            all(self._is_positive(self.variables.meanings[k], True) for k, _ in term)
            for term in terms
        ) and all(self._is_positive_power(k, power) for term in terms for k, power in term)

    def _cases(self) -> Iterator[dict[int, int]]:
        if len(self._signs) > _MAX_SIGNS:
            raise TooLargeError(
                f"it has over {_MAX_SIGNS} absolute values or roots of unknown sign"
            )
        numbers = [positions(sign.degrees())[0] for sign in self._signs]
        for choice in combinations((1, -1), repeat=len(numbers)):
            case = dict(zip(numbers, choice, strict=True))
            if all(signs.subs(case).is_one() for signs in self.domain):
                yield case

    def factored(self, value: Ratio) -> tuple[int, list[tuple[Polynomial, int]]]:
        """Factor top * bottom, turning each factor the same way whatever the variables' order."""
        value = self.reduced(value)
        (top, above), (bottom, below) = factors(value.top), factors(value.bottom)
        constant, parts = top * bottom, []
        for factor, power in above + below:
            if len(factor) > 1 and self.variables.expression(factor).could_extract_minus_sign():
                factor, constant = -factor, constant * (-1) ** power
            parts.append((factor, power))
        return constant, parts

    def _known_sign(self, factor: Polynomial) -> int | None:
        for sign, turned in ((1, factor), (-1, -factor)):
            if turned in self._positive or all(
                size > 0 and all(self._is_positive_power(k, powers[k]) for k in positions(powers))
                for powers, size in turned.terms()
            ):
                return sign
        return None

    def _is_positive_power(self, number: int, power: int) -> bool:
        meaning = self.variables.meanings[number]
        return (
            power % 2 == 0
            or self._is_positive(meaning, False)
            or RING.gen(number) in self._positive
        )

    def _learn_signs(self) -> None:
        """A non-negative value with one factor of unknown sign settles that sign."""
        while self.non_negative:
            value = self.non_negative.pop(0)
            (top, above), (bottom, below) = factors(value.top), factors(value.bottom)
            odd = [(f, self._known_sign(f)) for f, power in above + below if power % 2]
            unknown = [factor for factor, sign in odd if sign is None]
            if len(unknown) == 1:
                others = math.prod(sign for _, sign in odd if sign) * top * bottom
                self._positive.append(unknown[0] if others > 0 else -unknown[0])

    def _sign_of_factor(self, factor: Polynomial) -> Polynomial:
        self._learn_signs()
        if (known := self._known_sign(factor)) is not None:
            self._known.append((factor, known))
            return ONE * known
        if factor in self._signs:
            return factor
        sign = self._variable(Sign, factor, square=ONE)
        if sign not in self._signs:
            self._signs.append(sign)
        return sign

    def _variable(self, kind: type[Function], factor: Polynomial, square: Polynomial) -> Polynomial:
        variable = self.variables.variable(kind(self.variables.expression(factor)))
        if all(variable != known for known, _ in self.squares):
            self.squares.append((variable, square))
        return variable

    def _without_squares(self, polynomial: Polynomial) -> Polynomial:
        # Newest first, since a root's square may hold older roots.
        for variable, square in reversed(self.squares):
            quotient, remainder = divmod(polynomial, variable**2)
            while quotient:
                quotient, remainder = divmod(product(quotient, square) + remainder, variable**2)
            polynomial = remainder
        return polynomial
