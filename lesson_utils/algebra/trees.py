"""Questions about an expression's tree, with symbols matched by name."""

import math
from fractions import Fraction
from functools import lru_cache

from sympy import Basic, Float, Indexed, IndexedBase, Rational, Sum, Symbol

from lesson_utils.algebra.notation import DEFINITIONS, POINT_DEFINITIONS, SYMBOLS, i


@lru_cache(maxsize=4096)
def free_names(expression: Basic) -> frozenset[str]:
    """The names of the symbols that no sum binds. Data, such as the x of x[i], is left out."""
    if isinstance(expression, Symbol):
        return frozenset([expression.name])
    if isinstance(expression, Sum):
        names = free_names(expression.function)
        for index, *ends in expression.limits:
            names = (names - free_names(index)).union(*map(free_names, ends))
        return names
    parts = expression.indices if isinstance(expression, Indexed) else expression.args
    return frozenset().union(*map(free_names, parts))


def in_course_symbols(expression: Basic) -> Basic:
    """The same expression, with the course's own symbol wherever the caller made a namesake."""
    swaps = {}
    for node in expression.atoms(Symbol, IndexedBase):
        ours = SYMBOLS.get(node.name, node)
        if isinstance(ours, Symbol) == isinstance(node, Symbol) and ours != node:
            swaps[node] = ours
    return expression.xreplace(swaps)


def unfolded(expression: Basic, keep: frozenset[str] = frozenset()) -> Basic:
    """The expression with every named quantity, but those to keep, replaced by its definition."""
    swaps = {
        symbol: DEFINITIONS[symbol.name]
        for symbol in expression.atoms(Symbol)
        if symbol.name in DEFINITIONS and symbol.name not in keep
    } | {
        entry: POINT_DEFINITIONS[entry.base.name].xreplace({i: entry.indices[0]})
        for entry in expression.atoms(Indexed)
        if entry.base.name in POINT_DEFINITIONS and entry.base.name not in keep
    }
    return unfolded(expression.xreplace(swaps), keep) if swaps else expression


def exact(number: float | Float) -> Rational:
    """The fraction that a float was typed as: 3/7 for ``3/7``, and 33/100 for ``0.33``."""
    value = float(number)
    simple = Fraction(value).limit_denominator(100_000)
    # One more rounding is allowed for, as in (1/3)*5.
    close = abs(simple - Fraction(value)) <= 2 * math.ulp(value)
    return Rational(simple if close else Fraction(repr(value)))
