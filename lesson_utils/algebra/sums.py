"""Rewrites the sum of one monomial, so that equal sums are written alike.

The result holds only sums that start at 1, each wrapped in `Settled`, and single terms.
"""

from functools import lru_cache
from itertools import chain, count, permutations

from sympy import (
    Add,
    Expr,
    Function,
    Indexed,
    Integer,
    KroneckerDelta,
    Mul,
    S,
    Sum,
    Symbol,
    bernoulli,
    default_sort_key,
)

from lesson_utils.algebra.limits import MAX_QUANTITIES, TooLargeError
from lesson_utils.algebra.notation import MEANS, i, j, n

_OUTERMOST = Symbol("#0", real=True)
#: The sums over all the points that are n times something with a name.
_NAMED = {(): n} | {
    factors: n * name
    for term, name in MEANS.items()
    for factors in permutations(Mul.make_args(term.xreplace({i: _OUTERMOST})))
}


class Settled(Function):
    """Marks a sum that is in its final form."""


class Count(Function):
    """How often a sum from the second argument to the third meets the first: once, or never."""


def running_index(depth: int) -> Symbol:
    """The index of a sum that lies inside so many others. No symbol of a caller's is like it."""
    return _OUTERMOST if depth == 0 else Symbol(f"#{depth}", real=True)


@lru_cache(maxsize=1024)
def rewritten(factors: tuple[Expr, ...], k: Symbol, first: Expr, last: Expr) -> Expr:
    """The sum of the product of some factors, for k from ``first`` to ``last``."""
    if (k, first, last) == (_OUTERMOST, S.One, n):
        if factors in _NAMED:
            return _NAMED[factors]
        # The commonest case, a product of entries at k, needs none of the rules below.
        powers = [factor.as_base_exp() for factor in factors]
        if all(
            isinstance(base, Indexed) and base.indices == (k,) and p.is_Integer
            for base, p in powers
        ):
            term = Mul(*(Indexed(base.base, i) ** p for base, p in powers))
            # A divisor may have cancelled, as in x y / x, and left a term that has a name.
            name = S.One if term == 1 else MEANS.get(term)
            return Settled(Sum(term, (i, 1, n))) if name is None else n * name
    term = Mul(*factors)
    if term == 1:
        return last - first + 1
    if (power := _power_of(k, term)) is not None:  # Faulhaber's formula
        return (bernoulli(power + 1, last + 1) - bernoulli(power + 1, first)) / (power + 1)
    for factor in Mul.make_args(term):
        delta = factor.as_base_exp()[0]
        if isinstance(delta, KroneckerDelta):
            gap = delta.args[0] - delta.args[1]
            if (slope := gap.coeff(k)) in (1, -1) and not (place := k - slope * gap).has(k):
                return Count(place, first, last) * (term / factor).xreplace({k: place})
    places = {entry.indices[0] for entry in term.atoms(Indexed) if entry.has(k)}
    if places and places != {k}:
        some = next(iter(places))
        if all((place - some).is_Integer for place in places):
            lowest = min(places, key=lambda place: place - some)
            if lowest != k and not (shift := lowest - k).has(k):
                return Sum(term.xreplace({k: k - shift}), (k, first + shift, last + shift))
            if not (mirror := lowest + k).has(k):
                return Sum(term.xreplace({k: mirror - k}), (k, mirror - last, mirror - first))
    return _up_to(term, k, last) - _up_to(term, k, first - 1)


def _power_of(k: Symbol, term: Expr) -> int | None:
    base, power = (k, Integer(0)) if term == 1 else term.as_base_exp()
    return int(power) if base == k and power.is_Integer and power >= 0 else None


def _up_to(term: Expr, k: Symbol, last: Expr) -> Expr:
    """The sum from 1 to ``last``, with a whole-number part of ``last`` split off as terms."""
    extra, end = last.as_coeff_Add()
    if not extra.is_Integer:
        extra, end = Integer(0), last
    if abs(extra) > MAX_QUANTITIES:
        raise TooLargeError(f"a sum starts or ends more than {MAX_QUANTITIES} terms from 1 or n")
    added = Add(*(term.xreplace({k: end + step}) for step in range(1, extra + 1)))
    removed = Add(*(term.xreplace({k: end - step}) for step in range(-extra)))
    return (_whole(term, k, end) if end != 0 else 0) + added - removed


def _whole(term: Expr, k: Symbol, end: Expr) -> Expr:
    if (swapped := _other_triangle(term, k, end)) is not None:
        return swapped
    taken = {symbol.name for symbol in term.atoms(Symbol) | end.atoms(Symbol)}
    names = chain((i, j), (Symbol(f"k_{number}", integer=True) for number in count(1)))
    index = next(symbol for symbol in names if symbol.name not in taken)
    term = term.xreplace({k: index})
    if end == n and term in MEANS:
        return n * MEANS[term]
    return Settled(Sum(term, (index, 1, end)))


def _other_triangle(term: Expr, k: Symbol, end: Expr) -> Expr | None:
    """Prefer one of the sums of f(k) g(l) over l ≤ k and over k ≤ l.

    Together they cover the whole square once, and its diagonal twice.
    """
    f, inner = term.as_independent(Sum, as_Add=False)
    if not isinstance(inner, Sum) or inner.limits[-1][2] != k or inner.function.has(k, Sum):
        return None
    index = inner.limits[0][0]
    g = inner.function.xreplace({index: k})
    both = Sum(f, (k, 1, end)) * Sum(g, (k, 1, end)) + Sum(f * g, (k, 1, end))
    if f == g:
        return both / 2
    if _power_of(k, f) is not None or default_sort_key(f) > default_sort_key(g):
        other = Symbol(k.name + "'")
        return both - Sum(g * Sum(f.xreplace({k: other}), (other, 1, k)), (k, 1, end))
    return None
