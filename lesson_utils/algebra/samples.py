"""Evaluates expressions on small data sets, exactly.

Numbers are fractions, or intervals with proven bounds once a root is irrational. So a difference
that is found is certain, never a rounding error.
"""

import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, fmpq
from sympy import E, Expr, Float, Pow, Rational, Symbol, cos, exp, log, pi, sin

from lesson_utils.algebra.evaluator import Evaluator, Given, UnsupportedError
from lesson_utils.algebra.limits import MAX_DIGITS

Number: TypeAlias = Any  # flint.fmpq or flint.arb

#: The first sample, chosen to be easy to follow by hand and to have no two means alike.
_FIRST = {"n": 3, "m": 2, "b": 3, "i": 1, "j": 2} | {
    f"{name}[{place}]": value
    for name, values in (("x", (1, 2, 6)), ("y", (4, 1, 10)))
    for place, value in enumerate(values, 1)
}
_SIZES = (3, 3, 3, 3, 2, 4, 5, 6, 7, 3, 4, 9, 12)
_POOLS = (
    range(1, 8),
    range(-5, 6),
    range(-2, 3),
    range(-9, 10),
    range(-7, 1),
    [Fraction(k, 4) for k in range(-9, 10)],
    range(-1000, 1001),
)
_SAMPLES = 2 * len(_SIZES) * len(_POOLS)
_FUNCTIONS = {exp: arb.exp, log: arb.log, sin: arb.sin, cos: arb.cos, Pow: arb.__pow__}
_CONSTANTS = {pi: arb.pi, E: arb.const_e}


class Sample(Evaluator[Number]):
    """One choice of n, data and symbols. Each value is drawn when it is first needed."""

    def __init__(
        self,
        trial: int,
        given: Given | None = None,
        assumed: Mapping[str, Symbol] | None = None,
        chosen: Mapping[str, Number] | None = None,
    ) -> None:
        super().__init__(given)
        self.trial, self._meanings, self._assumed = trial, given, assumed or {}
        self.chosen: dict[str, Number] = dict(chosen or {})

    def changed(self, values: Mapping[str, Number]) -> "Sample":
        return Sample(self.trial, self._meanings, self._assumed, {**self.chosen, **values})

    def unknown(self, name: str) -> Number:
        if name not in self.chosen:
            self.chosen[name] = fmpq(*self._draw(name).as_integer_ratio())
        if name in self._assumed:
            value = as_sympy(self.chosen[name])
            facts = self._assumed[name].assumptions0.items()
            if any(getattr(value, f"is_{fact}") == (not holds) for fact, holds in facts):
                raise UnsupportedError
        return self.chosen[name]

    def _draw(self, name: str) -> int | Fraction:
        if self.trial == 0 and name in _FIRST:
            return _FIRST[name]
        if name == "n":
            return _SIZES[self.trial % len(_SIZES)]
        source = random.Random(f"{self.trial} {name}")
        if name in ("i", "j"):
            return source.randint(1, int(self.symbol("n")))
        pool: Any = _POOLS[self.trial % len(_POOLS)]
        return Fraction(source.choice(pool))

    def number(self, fraction: Rational) -> Number:
        return fmpq(fraction.p, fraction.q)

    def integer(self, value: Number) -> int | None:
        return int(value.p) if isinstance(value, fmpq) and value.q == 1 else None

    def entry(self, name: str, index: Number) -> Number:
        if (place := self.integer(index)) is None:
            raise UnsupportedError
        return self.unknown(f"{name}[{place}]")

    def reciprocal(self, value: Number) -> Number:
        if not is_nonzero(value):
            raise ZeroDivisionError
        return 1 / value

    def root(self, value: Number) -> Number:
        if not value >= 0:
            raise UnsupportedError
        if isinstance(value, fmpq) and value.p.is_square() and value.q.is_square():
            return fmpq(value.p.isqrt(), value.q.isqrt())
        return arb(value).sqrt()

    def absolute(self, value: Number) -> Number:
        return abs(value)

    def _power(self, base: Number, halves: int) -> Number:
        if isinstance(base, fmpq) and base.height_bits() * abs(halves) > 100 * MAX_DIGITS:
            raise UnsupportedError
        return super()._power(base, halves)

    def other(self, node: Expr, arguments: list[Number]) -> Number:
        function: Any = _CONSTANTS.get(node) or _FUNCTIONS.get(node.func)
        if function is None or not (value := function(*map(arb, arguments))).is_finite():
            raise UnsupportedError
        return value


def samples(given: Given | None, assumed: Mapping[str, Symbol] | None = None) -> Iterator[Sample]:
    """The same samples every time: three friendly points first, then other sizes and signs."""
    return (Sample(trial, given, assumed) for trial in range(_SAMPLES))


def is_nonzero(value: Number) -> bool:
    """True only if that is certain: an interval must lie wholly to one side of 0."""
    return bool(value > 0 or value < 0)


def as_sympy(value: Number) -> Expr:
    return Rational(int(value.p), int(value.q)) if isinstance(value, fmpq) else Float(float(value))
