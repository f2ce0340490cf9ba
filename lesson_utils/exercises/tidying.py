"""Tidies a formula that numbers have been put into, and keeps its order and its brackets.

sympy's own evaluation would also reorder the terms and multiply out 2(x + 1), which is often the
very step that a learner is asked to take.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from operator import mul

from sympy import Add, Basic, Expr, Indexed, Rational, S, Sum

from lesson_utils.algebra.nodes import (
    DecimalFraction,
    added,
    barred,
    multiplied,
    raised,
    rebuilt,
    unordered,
)
from lesson_utils.algebra.notation import Mean, i, n
from lesson_utils.algebra.ordering import factor_key
from lesson_utils.algebra.trees import free_names

#: Each factor's base and exponent.
Powers = list[tuple[Expr, Expr]]


def tidied(formula: Basic) -> Basic:
    """The formula with its arithmetic done, and like terms and like factors collected.

    >>> from lesson_utils.algebra import read
    >>> from lesson_utils.algebra.printing import as_typed
    >>> as_typed(tidied(read("2*3 sum(1 x x (y + (-3) - 0 b))")), as_written=True)
    '6 sum(x_i^2 (y_i - 3))'
    """
    if not formula.args or isinstance(formula, Indexed):
        return formula
    parts = [tidied(part) for part in formula.args]
    if formula.is_Add:
        return _sum_of([term for part in parts for term in Add.make_args(part)])
    if formula.is_Mul or formula.is_Pow:
        return _product_of(*_cancelled(*_split(rebuilt(formula, parts))))
    if isinstance(formula, Mean):
        return barred(parts[0]) if i.name in free_names(parts[0]) else parts[0]
    if is_sum_over_points(formula) and i.name not in free_names(parts[0]):
        return tidied(multiplied([n, parts[0]]))
    return rebuilt(formula, parts)


def is_sum_over_points(node: Basic) -> bool:
    return isinstance(node, Sum) and [k.args for k in node.limits] == [(i, S.One, n)]


def _sum_of(terms: Sequence[Expr]) -> Expr:
    alike: dict[Hashable, tuple[list[Expr], Powers]] = {}
    for size, powers in map(_split, terms):
        key = frozenset((unordered(base), exponent) for base, exponent in powers)
        alike.setdefault(key, ([], powers))[0].append(size)
    totals = [(_like(sizes, Add(*sizes)), powers) for sizes, powers in alike.values()]
    return added([_product_of(size, powers) for size, powers in totals if size.p])


def _factors(node: Expr, exponent: Expr = S.One) -> Iterator[tuple[Expr, Expr]]:
    if node.is_Mul and exponent.is_Integer:
        for factor in node.args:
            yield from _factors(factor, exponent)
    elif node.is_Pow and node.exp.is_Rational and exponent.is_Integer:
        yield from _factors(node.base, node.exp * exponent)
    else:
        yield node, exponent


def _split(term: Expr) -> tuple[Expr, Powers]:
    """A term's numerical coefficient, and its other factors."""
    numbers: list[Expr] = []
    powers: dict[Expr, Expr] = {}
    for base, exponent in _factors(term):
        if base.is_Rational and exponent is S.One:
            numbers.append(base)
        elif base.is_Rational and (value := base**exponent).is_Rational:
            numbers.append(_like([base], value))
        else:
            powers[base] = powers[base] + exponent if base in powers else exponent
    size = reduce(mul, numbers) if numbers else S.One
    return _like(numbers, size), [pair for pair in powers.items() if pair[1].p]


def _like(sources: Sequence[Expr], value: Expr) -> Expr:
    """The value as a decimal, if it ends and was worked out from one."""
    is_decimal = any(isinstance(source, DecimalFraction) for source in sources)
    if not is_decimal:
        return value
    is_short = value.q > 1 and 10**12 % value.q == 0
    return (DecimalFraction if is_short else Rational)(value.p, value.q)


def _cancelled(size: Expr, powers: Powers) -> tuple[Expr, Powers]:
    """A fraction without any whole number that divides every term above and below its line."""
    if isinstance(size, DecimalFraction) or not any(base.is_Add for base, _ in powers):
        return size, powers
    halves = [[k for k, (base, e) in enumerate(powers) if base.is_Add and e == s] for s in (1, -1)]
    terms = {k: list(map(_split, powers[k][0].args)) for half in halves for k in half}
    contents = {k: math.gcd(*(c.p if c.q == 1 else 1 for c, _ in terms[k])) for k in terms}
    wholes = [size.p, size.q]
    common = math.gcd(
        *(math.prod((contents[k] for k in halves[side]), start=wholes[side]) for side in (0, 1))
    )
    powers = list(powers)
    for side, half in enumerate(halves):
        left = common
        for k in half:
            if (part := math.gcd(left, contents[k])) > 1:
                bracket = added([_product_of(c / part, rest) for c, rest in terms[k]])
                powers[k], left = (bracket, powers[k][1]), left // part
        wholes[side] //= left
    return Rational(*wholes), powers


def _product_of(size: Expr, powers: Powers) -> Expr:
    if not size.p or not powers:
        return size
    # Columns take their usual order among themselves, wherever each of them came from.
    columns = sorted((p for p in powers if p[0].is_Indexed), key=lambda p: factor_key(p[0]))
    powers = [columns.pop(0) if pair[0].is_Indexed else pair for pair in powers]
    is_decimal = isinstance(size, DecimalFraction)
    over, under = (size, S.One) if is_decimal else (Rational(size.p), Rational(size.q))
    top = [(base, e) for base, e in [(over, S.One), *powers] if e.p > 0 and base is not S.One]
    bottom = [
        (base, e) for base, e in [(under, S.NegativeOne), *powers] if e.p < 0 and base is not S.One
    ]
    factors = (top or [(S.One, S.One)]) + bottom
    return multiplied([base if e is S.One else raised(base, e) for base, e in factors])
