"""Evaluates expressions on small data sets, exactly.

Numbers are fractions, or intervals with proven bounds once a root is irrational. So a difference
that is found is certain, never a rounding error.
"""

import math
import random
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import Any, TypeAlias

from flint import arb, fmpq
from sympy import E, Expr, Float, Pow, Rational, Symbol, cos, exp, log, pi, sign, sin

from lesson_utils.algebra.decimals import is_rounded
from lesson_utils.algebra.evaluator import Evaluator, NotRealError, UnsupportedError
from lesson_utils.algebra.limits import MAX_DIGITS
from lesson_utils.algebra.meanings import Given, Meanings
from lesson_utils.algebra.notation import COURSE, Notation, eps, i, j, n, sigma
from lesson_utils.algebra.surds import surd

Number: TypeAlias = Any  # flint.fmpq or flint.arb
#: A symbol's name, or a column's name and the number of a point.
Key: TypeAlias = str | tuple[str, int]

#: The first sample, chosen to be easy to follow by hand and to have no two means alike.
_FIRST_COLUMNS = ((1, 2, 6), (4, 1, 10), (2, 3, 1), (5, 3, 7))
_FIRST_INDICES = {i.name: 1, j.name: 2}
_SIZES = (3, 3, 3, 3, 2, 4, 5, 6, 7, 3, 4, 9, 12)
_POOLS = (
    range(1, 8),
    range(-5, 6),
    range(-2, 3),
    range(-9, 10),
    range(-7, 1),
    [Fraction(k, 4) for k in range(-9, 10)],
    [side * (k + 3**k) for k in range(2, 20) for side in (1, -1)],
)
_SAMPLES = 2 * len(_SIZES) * len(_POOLS)
#: The higher of an error's two values, in units of sigma. The first is a fair coin.
_SKEWS = (fmpq(1), fmpq(2), fmpq(1, 2), fmpq(3))
_MAX_ERRORS = 6
_FUNCTIONS = {exp: arb.exp, log: arb.log, sin: arb.sin, cos: arb.cos, sign: arb.sgn, Pow: pow}
_CONSTANTS = {pi: arb.pi, E: arb.const_e}


class Sample(Evaluator[Number]):
    """One choice of n, data and symbols. Each value is drawn when it is first needed.

    ``assumed`` holds symbols whose sympy assumptions, such as being whole, must be obeyed.
    """

    def __init__(
        self,
        trial: int,
        given: Given | Meanings | None = None,
        assumed: Mapping[str, Symbol] | None = None,
        chosen: Mapping[Key, Number] | None = None,
        *,
        notation: Notation = COURSE,
    ) -> None:
        super().__init__(given, notation)
        self.trial, self._assumed = trial, assumed or {}
        self.chosen: dict[Key, Number] = dict(chosen or {})
        #: What the given symbols and entries have come to.
        self.implied: dict[Key, Number] = {}
        #: The copies made of this sample, and of those in turn.
        self.copies: list[Sample] = []
        #: Once an expected value is taken, the values that each error takes, with their chances.
        self.errors: list[tuple[Number, Number]] = []
        #: Whether the root of 0 was taken.
        self.is_borderline = False
        self._outcome: dict[int, Number] | None = None

    def changed(self, values: Mapping[Key, Number]) -> "Sample":
        other = Sample(self.trial, self.meanings, self._assumed, {**self.chosen, **values})
        other.indices, other.copies = self.indices, self.copies
        self.copies.append(other)
        return other

    def symbol(self, name: str) -> Number:
        value = super().symbol(name)
        if name in self.meanings.given:
            self.implied[name] = value
        if name in self.meanings.positive and not value > 0:
            raise UnsupportedError
        return value

    def point_value(self, name: str, index: Number) -> Number:
        if (place := self.integer(index)) is None:
            raise UnsupportedError
        value = super().point_value(name, index)
        if name in self.meanings.given or (name, place) in self.meanings.entries:
            self.implied[name, place] = value
        if name in self.meanings.notation.positive and not value > 0:
            raise UnsupportedError
        return value

    def unknown(self, name: str) -> Number:
        value = self._chosen(name)
        if name in self._assumed:
            facts = self._assumed[name].assumptions0.items()
            if any(getattr(as_sympy(value), f"is_{fact}") == (not holds) for fact, holds in facts):
                raise UnsupportedError
        return value

    def entry(self, name: str, index: Number) -> Number:
        if name == eps.name and self._outcome is not None:
            return self._outcome.setdefault(int(index), self.errors[0][0])
        return self._chosen((name, int(index)))

    def _chosen(self, key: Key) -> Number:
        if key not in self.chosen:
            self.chosen[key] = fmpq(*self._draw(key).as_integer_ratio())
        return self.chosen[key]

    def _draw(self, key: Key) -> int | Fraction:
        if key == n.name:
            return _SIZES[self.trial % len(_SIZES)]
        if self.trial == 0 and (first := self._first(key)) is not None:
            return first
        source = random.Random(f"{self.trial} {key}")
        if key in self.indices:
            return source.randint(1, int(self.symbol(n.name)))
        pool: Any = _POOLS[self.trial % len(_POOLS)]
        value = Fraction(source.choice(pool))
        name = key if isinstance(key, str) else key[0]
        return abs(value) or 1 if name in self.meanings.positive else value

    def _first(self, key: Key) -> int | None:
        notation = self.meanings.notation
        if isinstance(key, str):
            unknowns = (*notation.all_unknowns, *notation.constants, sigma.name)
            return 2 + unknowns.index(key) if key in unknowns else _FIRST_INDICES.get(key)
        column = dict(zip(notation.all_columns, _FIRST_COLUMNS, strict=False)).get(key[0], ())
        return dict(enumerate(column, 1)).get(key[1])

    def number(self, fraction: Rational) -> Number:
        return fmpq(fraction.p, fraction.q)

    def decimal(self, number: Float) -> Number:
        value = super().decimal(number)
        return value * arb(1, 1e-13) if is_rounded(number) else value

    def integer(self, value: Number) -> int | None:
        return int(value.p) if isinstance(value, fmpq) and value.q == 1 else None

    def same(self, index: Number, other: Number) -> Number:
        if (gap := self.integer(index - other)) is None:
            raise UnsupportedError
        return fmpq(0 if gap else 1)

    def reciprocal(self, value: Number) -> Number:
        if not is_nonzero(value):
            raise ZeroDivisionError
        return 1 / value

    def root(self, value: Number) -> Number:
        if not value >= 0:
            raise NotRealError if value < 0 else UnsupportedError
        self.is_borderline |= bool(value == 0)
        return surd(fmpq(1), value) if isinstance(value, fmpq) else value.sqrt()

    def absolute(self, value: Number) -> Number:
        return value * -1 if value < 0 else value if value >= 0 else abs(value)

    def expectation(self, term: Expr, indices: Mapping[str, Number]) -> Number:
        """Average the term over every outcome of errors that take two values."""
        if not self.meanings.is_random(term):
            return self.value(term, indices)
        skew, size = _SKEWS[self.trial % len(_SKEWS)], self.symbol(sigma.name)
        chance = 1 / (1 + skew**2)
        self.errors = [(size * skew, chance), (-size / skew, 1 - chance)]

        def value_if(outcome: dict[int, Number]) -> Number:
            other = self.changed({})
            other.chosen, other.errors, other._outcome = self.chosen, self.errors, outcome
            other._inside = self._inside
            value = other.value(term, indices)
            self.spend(other.steps // 4)
            return value

        places: dict[int, Number] = {}
        value_if(places)
        if len(places) > _MAX_ERRORS:
            raise UnsupportedError
        return sum(
            math.prod(chance for _, chance in picks)
            * value_if({place: value for place, (value, _) in zip(places, picks, strict=True)})
            for picks in product(self.errors, repeat=len(places))
        ) + fmpq(0)

    def _power(self, base: Number, halves: int) -> Number:
        if isinstance(base, fmpq) and base.height_bits() * abs(halves) > 100 * MAX_DIGITS:
            raise UnsupportedError
        return super()._power(base, halves)

    def other(self, node: Expr, arguments: list[Number]) -> Number:
        function: Any = _CONSTANTS.get(node) or _FUNCTIONS.get(node.func)
        if function is None:
            raise UnsupportedError
        if isinstance(node, log) and len(arguments) == 2:
            top, base = (self.other(node, [argument]) for argument in arguments)
            return top * self.reciprocal(base)
        if not (value := function(*map(arb, arguments))).is_finite():
            raise NotRealError if arguments[0] <= 0 else UnsupportedError
        return value


def samples(meanings: Meanings, assumed: Mapping[str, Symbol] | None = None) -> Iterator[Sample]:
    """The same samples every time: three friendly points first, then other sizes and signs."""
    return (Sample(trial, meanings, assumed) for trial in range(_SAMPLES))


def is_nonzero(value: Number) -> bool:
    """True only if that is certain: an interval must lie wholly to one side of 0."""
    return bool(value > 0 or value < 0)


def as_sympy(value: Number) -> Expr:
    return Rational(int(value.p), int(value.q)) if isinstance(value, fmpq) else Float(float(value))
