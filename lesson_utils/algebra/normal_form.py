"""Writes an expression as a ratio of polynomials in n, the means and its other symbols.

If the difference of two expressions comes out as 0 here, they are equal for every n.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sympy import (
    Expr,
    Function,
    Indexed,
    IndexedBase,
    KroneckerDelta,
    Mul,
    NumberSymbol,
    Pow,
    Rational,
    S,
    Sum,
    Symbol,
    exp,
    log,
    sign,
    sqrt,
)

from lesson_utils.algebra.evaluator import Evaluator, NotRealError, UnsupportedError
from lesson_utils.algebra.expectation import moment
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.logarithms import Exp, Log, exponential, logarithm
from lesson_utils.algebra.meanings import Given, Meanings
from lesson_utils.algebra.notation import (
    COURSE,
    DEFINITIONS,
    MEAN_NAMES,
    NON_NEGATIVE,
    Notation,
    expected,
    i,
    n,
)
from lesson_utils.algebra.polynomials import (
    ONE,
    RING,
    ZERO,
    Polynomial,
    Ratio,
    Variables,
    coefficients,
    factors,
    positions,
)
from lesson_utils.algebra.positivity import Positivity
from lesson_utils.algebra.roots import Root, Roots, Sign
from lesson_utils.algebra.sums import Count, Settled, rewritten, running_index
from lesson_utils.algebra.trees import column_names, free_names

_COLUMNS_OF = {name: column_names(DEFINITIONS[name]) for name in MEAN_NAMES}


class Bound(NamedTuple):
    """A value under a root, or in a logarithm, that is not known to be positive."""

    value: Ratio
    signs: Polynomial
    strict: bool


class NormalForm(Evaluator[Ratio]):
    """Evaluates to ratios of polynomials, and notes what the expressions assume.

    The named quantities in ``keep`` stay as they are.
    """

    def __init__(
        self,
        given: Given | Meanings | None = None,
        non_negative: Iterable[Expr] = (),
        keep: frozenset[str] = MEAN_NAMES,
        *,
        notation: Notation = COURSE,
    ) -> None:
        super().__init__(given, notation)
        meanings = self.meanings
        # A mean has a value once there is data, or once one of its columns has a meaning.
        spelt = {k for k in MEAN_NAMES if not _COLUMNS_OF[k].isdisjoint(meanings.columns)}
        self._keep = frozenset() if n.name in meanings.given else keep - meanings.given - spelt
        signed = list(non_negative)
        positive = {s.name for s in signed if isinstance(s, Symbol) and s.is_positive}
        self._is_positive = Positivity(
            meanings.positive | positive, meanings.notation.positive
        ).holds
        self.variables = Variables()
        self.roots = Roots(self.variables, self._is_positive)
        self.divisors: list[Polynomial] = []
        self.bounds: list[Bound] = []
        defined = (Symbol(name) for name in sorted(meanings.positive) if name in meanings.symbols)
        self._facts = [*NON_NEGATIVE, DEFINITIONS["SSE"], *defined, *signed]
        self._deepest = 0
        self._entries: dict[tuple[str, Expr], Ratio] = {}
        #: The index of each sum that is being split, with its ends.
        self._running: dict[Expr, tuple[Ratio, Ratio]] = {}

    def expression(self, value: Ratio | Polynomial) -> Expr:
        """The value as an ordinary sympy expression."""
        plain = self.variables.expression(value)
        plain = plain.replace(
            lambda f: isinstance(f, Root | Sign | Log | Exp | Count), self._in_sympy
        )
        return plain.xreplace({running_index(depth): i for depth in range(self._deepest)})

    def quotient(self, top: Expr, bottom: Expr) -> Expr | None:
        """top / bottom with common factors cancelled, or None if the bottom is 0."""
        if self.roots.is_zero(divisor := self.value(bottom)):
            return None
        ratio = self.value(top) * Ratio.of(divisor.bottom, divisor.top)
        return self.expression(self.roots.reduced(ratio))

    def _in_sympy(self, function: Expr) -> Expr:
        """A function that only the normal form knows, in sympy's own terms."""
        inside, *ends = function.args
        if isinstance(function, Count):
            k = Symbol("k_0", integer=True)
            return Sum(KroneckerDelta(k, inside), (k, *ends))
        if isinstance(function, Sign | Exp):
            return (sign if isinstance(function, Sign) else exp)(inside)
        return (sqrt if isinstance(function, Root) else log)(self.roots.size(inside))

    def nonzero_factors(self) -> list[Polynomial]:
        """The irreducible factors of everything that was divided by, if they could be 0."""
        found: list[Polynomial] = []
        for divisor in self.divisors:
            if not divisor.is_constant():
                found += [factor for factor, _ in factors(divisor)[1] if factor not in found]
        return [factor for factor in found if not self.is_never_zero(factor)]

    def is_never_zero(self, factor: Polynomial) -> bool:
        """Whether an irreducible polynomial is known not to be 0."""
        if len(inside := self.variables.within(factor)) == 1:
            if inside[0] == n and factor == self.value(n).top - 1:
                return True
            if len(factor) == 1 and isinstance(inside[0], Root | Sign):
                below = factors(self.value(inside[0].args[0]).top)[1]
                return isinstance(inside[0], Sign) or all(self.is_never_zero(f) for f, _ in below)
        return self.roots.is_never_zero(factor)

    def number(self, fraction: Rational) -> Ratio:
        return Ratio(RING.constant(fraction.p), RING.constant(fraction.q))

    def integer(self, value: Ratio) -> int | None:
        if value.bottom.is_one() and value.top.is_constant():
            return int(value.top.coefficient(0)) if value.top else 0
        return None

    def symbol(self, name: str) -> Ratio:
        # A sum is written as n times a mean, so a mean may turn up inside its own meaning.
        if name in self._keep or (name in MEAN_NAMES and name in self._inside and self._running):
            return self.unknown(name)
        return super().symbol(name)

    def point_value(self, name: str, index: Ratio) -> Ratio:
        return self.entry(name, index) if name in self._keep else super().point_value(name, index)

    def unknown(self, name: str) -> Ratio:
        ours = self.meanings.notation.symbols.get(name)
        return self._variable(ours if isinstance(ours, Symbol) else Symbol(name, real=True))

    def entry(self, name: str, index: Ratio) -> Ratio:
        key = name, self.variables.expression(index)
        if key not in self._entries:
            ours = self.meanings.notation.symbols.get(name)
            column = ours if isinstance(ours, IndexedBase) else IndexedBase(name, real=True)
            self._entries[key] = self._variable(Indexed(column, key[1]))
        return self._entries[key]

    def same(self, index: Ratio, other: Ratio) -> Ratio:
        if (known := self._is_within(index, other, other)) is not None:
            return Ratio.of(ONE if known else ZERO)
        places = sorted(map(self.variables.expression, (index, other)), key=Expr.sort_key)
        delta = self._variable(KroneckerDelta(*places, evaluate=False))
        if (delta.top, delta.top) not in self.roots.squares:
            self.roots.squares.append((delta.top, delta.top))
        return delta

    def _is_within(self, place: Ratio, first: Ratio, last: Ratio) -> bool | None:
        """Whether an index lies between two ends, for every n ≥ 2; None if that depends."""
        if self._is_at_least(place - first, 0) and self._is_at_least(last - place, 0):
            return True
        outside = self._is_at_least(first - place, 1) or self._is_at_least(place - last, 1)
        return False if outside and self._is_at_least(last - first, -1) else None

    def _is_at_least(self, value: Ratio, least: int) -> bool:
        """Whether a linear form in indices and n is always at least a number.

        Each index is moved to its worse end. A free one, such as j, numbers one of the n points.
        """
        if not value.bottom.is_one() or value.top.total_degree() > 1:
            return False
        if (whole := self.integer(value)) is not None:
            return whole >= least
        k = min(self.variables.within(value.top), key=lambda k: k == n)
        variable = self._variable(k)
        slope = divmod(value.top, variable.top)[0]
        rises = slope.coefficient(0) > 0
        is_index = k in self._running or (isinstance(k, Symbol) and k.name in self.indices)
        if not is_index or (k == n and not rises):
            return False
        ends = self._running.get(k) or (Ratio.of(ONE * (2 if k == n else 1)), self.value(n))
        return self._is_at_least(value + Ratio.of(slope) * (ends[not rises] - variable), least)

    def reciprocal(self, value: Ratio) -> Ratio:
        value = self.roots.reduced(value)
        if value.top not in self.divisors:
            self.divisors.append(value.top)
        return Ratio.of(value.bottom, value.top)

    def root(self, value: Ratio) -> Ratio:
        self._require_positive(value, strict=False)
        return self.roots.root(value)

    def _require_positive(self, value: Ratio, strict: bool) -> None:
        """Note what a root, or with ``strict`` a logarithm, needs in order to be real."""
        self._state_facts()
        signs = self.roots.sign(value)
        if signs == -ONE or (strict and not self.roots.reduced(value).top):
            raise NotRealError
        if signs.is_one():
            self.divisors += [value.top] if strict else []
            return
        # Where one factor is 0, a root is real whatever the signs of the others, so exclude that.
        doubtful = [f for f, _ in self.roots.factored(value)[1] if not self.is_never_zero(f)]
        self.bounds.append(Bound(value, signs, strict or len(doubtful) > 1))
        # What varies in a sum is positive only for that sum's indices, so it is used only there.
        if not any(
            free_names(m) & {k.name for k in self._running} for m in self.variables.within(signs)
        ):
            self.roots.domain.append(signs)

    def absolute(self, value: Ratio) -> Ratio:
        self._state_facts()
        return self.roots.absolute(value)

    def expectation(self, term: Expr, indices: Mapping[str, Ratio]) -> Ratio:
        """Take what is fixed out of each term. A higher moment stays, as a quantity of its own."""
        result = Ratio.of(ZERO)
        value = self.roots.reduced(self.value(term, indices))
        for parts, fixed in self._separated(value, self._is_random):
            self.spend(100)
            random = Mul(*parts)
            known = random if random == 1 else moment(random, self.meanings)
            result += fixed * (
                self._variable(expected(random)) if known is None else self.value(known)
            )
        return result

    def _is_random(self, meaning: Expr) -> bool:
        return not isinstance(meaning, expected) and self.meanings.is_random(meaning)

    def other(self, node: Expr, arguments: list[Ratio]) -> Ratio:
        arguments = [self.roots.reduced(argument) for argument in arguments]
        if isinstance(node, Root):
            return self.roots.root(arguments[0])
        if isinstance(node, Sign):
            return Ratio.of(self.roots.sign(arguments[0]))
        if isinstance(node, Count) and (within := self._is_within(*arguments)) is not None:
            return Ratio.of(ONE if within else ZERO)
        if isinstance(node, log | Log):
            if isinstance(node, log):
                for argument in arguments:
                    self._require_positive(argument, strict=True)
            elif not arguments[0].top:
                raise NotRealError
            top, *base = (logarithm(argument, self.roots, self.value) for argument in arguments)
            return top * self.reciprocal(base[0]) if base else top
        if isinstance(node, exp | Exp) or node is S.Exp1:
            return exponential(arguments[0] if arguments else Ratio.of(ONE), self.roots, self.value)
        if isinstance(node, Pow) and self._is_above_zero(arguments[0]):
            power = arguments[1] * logarithm(arguments[0], self.roots, self.value)
            return exponential(power, self.roots, self.value)
        if isinstance(node, NumberSymbol):
            return self._variable(node)
        if not isinstance(node, Function | Pow):
            raise UnsupportedError
        return self._variable(node.func(*map(self.variables.expression, arguments), evaluate=False))

    def _is_above_zero(self, value: Ratio) -> bool:
        self._state_facts()
        never_zero = value.top and all(self.is_never_zero(f) for f, _ in factors(value.top)[1])
        return bool(never_zero and self.roots.sign(value).is_one())

    def _compute(self, node: Expr, indices: Mapping[str, Ratio]) -> Ratio:
        if isinstance(node, Settled):
            return self._variable(node.args[0])
        return super()._compute(node, indices)

    def sum(
        self, term: Expr, index: str, first: Ratio, last: Ratio, indices: Mapping[str, Ratio]
    ) -> Ratio:
        """Split the sum into monomials, take the constants out, and name what is left."""
        if self.integer(last - first) is not None:
            return super().sum(term, index, first, last, indices)
        ends = self.variables.expression(first), self.variables.expression(last)
        # An index of its own, so that a mean inside the term may use the same letter.
        k = running_index(len(self._running))
        self._running[k], earlier = (first, last), len(self.bounds)
        self._deepest = max(self._deepest, len(self._running))
        try:
            summand = self.roots.reduced(self.value(term, {**indices, index: self._variable(k)}))
            for bound in self.bounds[earlier:]:
                summand = _with_signs(summand, bound.signs)
            result = Ratio.of(ZERO)
            for varying, constant in self._separated(summand, lambda e: k.name in free_names(e)):
                self.spend(100)
                result += constant * self.value(rewritten(varying, k, *ends))
        finally:
            del self._running[k]
        if ends == (S.One, n) and self._is_positive(term, False):
            self.roots.non_negative.append(result)
        return result

    def value(self, node: Expr, indices: Mapping[str, Ratio] | None = None) -> Ratio:
        # A running index has other ends in the next sum, so nothing that holds one is remembered.
        if self._running and not indices:
            indices = {
                k.name: self._variable(k) for k in self._running if k.name in free_names(node)
            }
        return super().value(node, indices)

    def _separated(
        self, value: Ratio, varies: Callable[[Expr], bool]
    ) -> list[tuple[tuple[Expr, ...], Ratio]]:
        """The value as pairs: the factors of a monomial in what varies, and its multiplier."""
        moving: tuple[Expr, ...] = ()
        bottom = value.bottom
        if not bottom.is_constant() and any(map(varies, self.variables.within(bottom))):
            parts = (
                f**p for f, p in factors(bottom)[1] if any(map(varies, self.variables.within(f)))
            )
            divisor = math.prod(parts, start=ONE)
            moving, bottom = (1 / self.variables.expression(divisor),), bottom / divisor
        self.spend(2 * len(value.top))
        groups = [(moving, value.top)] if value.top else []
        for quantity in filter(varies, self.variables.within(value.top)):
            variable = self.variables.variable(quantity)
            groups = [
                ((*moving, quantity**power if power > 1 else quantity) if power else moving, part)
                for moving, whole in groups
                for power, part in enumerate(coefficients(whole, variable))
                if part
            ]
        return [(moving, Ratio.of(top, bottom)) for moving, top in groups]

    def _variable(self, meaning: Expr) -> Ratio:
        return Ratio.of(self.variables.variable(meaning))

    def _state_facts(self) -> None:
        """Tell the roots what is never negative. Only roots need it, so it waits for the first."""
        facts, self._facts = self._facts, []
        if not facts:
            return
        # The facts are no part of the claim, so what they assume is forgotten.
        before = self.known, self.divisors, self.bounds, self.roots.domain, self._inside
        self.known, self.divisors, self.bounds, self.roots.domain = {}, [], [], []
        self._inside, pending, self.roots.non_negative = set(), self.roots.non_negative, []
        for fact in facts:
            with suppress(ZeroDivisionError, UnsupportedError, TooLargeError):
                self.roots.non_negative.append(self.value(fact))
        self.roots.non_negative += pending
        self.known, self.divisors, self.bounds, self.roots.domain, self._inside = before


def _with_signs(value: Ratio, signs: Polynomial) -> Ratio:
    """The value, simplified by knowing that a product of signs is 1, if it holds just one."""
    if len(numbers := positions(signs.degrees())) != 1:
        return value
    case = {numbers[0]: int(signs.coefficient(0))}
    return Ratio.of(value.top.subs(case), value.bottom.subs(case))
