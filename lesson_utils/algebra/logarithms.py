"""Logarithms and exponentials of ratios of polynomials.

A logarithm splits over the irreducible factors of its argument, and an exponential over the terms
of its own. Each piece is then a variable, so the laws of both become plain algebra.
"""

from collections.abc import Callable

from sympy import Expr, Function, Pow, S

from lesson_utils.algebra.limits import MAX_DEGREE
from lesson_utils.algebra.polynomials import ONE, RING, ZERO, Polynomial, Ratio, prime_factors
from lesson_utils.algebra.roots import Root, Roots, Sign


class Log(Function):
    """The logarithm of the absolute value."""


class Exp(Function):
    """The exponential, which sympy leaves as it is."""


def logarithm(value: Ratio, roots: Roots, evaluate: Callable[[Expr], Ratio]) -> Ratio:
    """The logarithm of the size of a value that is not 0."""

    def of_factor(factor: Polynomial) -> Ratio:
        inside = roots.variables.expression(factor)
        if isinstance(inside, Root):
            return evaluate(Log(inside.args[0]) / 2)
        if isinstance(inside, Pow):
            return evaluate(inside.exp * Log(inside.base))
        if isinstance(inside, Exp | Sign):
            return evaluate(inside.args[0] if isinstance(inside, Exp) else S.Zero)
        return Ratio.of(roots.variables.variable(Log(inside)))

    result = Ratio.of(ZERO)
    for polynomial, sign in (value.top, 1), (value.bottom, -1):
        constant, parts = roots.factored(Ratio.of(polynomial))
        for factor, power in parts + prime_factors(constant):
            result += Ratio.of(ONE * sign * power) * of_factor(factor)
    return result


def exponential(value: Ratio, roots: Roots, evaluate: Callable[[Expr], Ratio]) -> Ratio:
    """e to the power of a value."""
    result = Ratio.of(ONE)
    for powers, size in value.top.terms():
        term = Ratio.of(RING.from_dict({powers: size}), value.bottom)
        p, q = int(term.top.coefficient(0)), int(term.bottom.content())
        unit = roots.variables.expression(Ratio(term.top / p, term.bottom / q))
        if abs(p) > MAX_DEGREE // 4:
            unit, p = unit * abs(p), p // abs(p)
        if q > 2:
            unit, q = unit / q, 1
        if isinstance(unit, Log):
            base = roots.absolute(evaluate(unit.args[0]))
        else:
            base = Ratio.of(roots.variables.variable(Exp(unit)))
        result *= (roots.root(base) if q == 2 else base) ** p
    return result
