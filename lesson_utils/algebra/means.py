"""Rewrites sums as means, for any data or for one data set."""

from collections.abc import Iterable
from typing import Any

from sympy import Eq, Expr, Integer, Rational, Tuple

from lesson_utils.algebra.comparison import as_statement
from lesson_utils.algebra.evaluator import Given, UnsupportedError
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import n, x, y
from lesson_utils.errors import InputError


def to_means(expression: Expr | Eq, *, given: Given | None = None) -> Expr | Eq:
    """Split each sum, take its constants out, and write what is left as n times a mean.

    >>> from lesson_utils.algebra import b, i, m, total
    >>> to_means(total(m * x[i] + b))
    b*n + m*n*x_bar
    """
    statement = as_statement(expression)
    if isinstance(statement, Tuple):
        sides = [[to_means(side, given=given) for side in equation.args] for equation in statement]
        equations = [Eq(left, right, evaluate=False) for left, right in sides]
        return equations[0] if len(equations) == 1 else Tuple(*equations)
    form = NormalForm(given)
    try:
        return form.expression(form.roots.reduced(form.value(statement)))
    except ZeroDivisionError:
        raise InputError("This has no value, because it divides by 0.") from None
    except UnsupportedError:
        raise InputError("Only sums, powers, roots and absolute values can be rewritten.") from None


def for_data(expression: Expr | Eq, points: Any, *, given: Given | None = None) -> Expr | Eq:
    """What a formula comes to, exactly, on some `Points` or (x, y) pairs.

    >>> from lesson_utils.algebra import m, x2_bar
    >>> for_data(m * x2_bar, [(1, 2), (2, 1), (4, 3)])
    7*m
    """
    pairs = points.exact() if hasattr(points, "exact") else points
    return to_means(expression, given={**(given or {}), **data_values(pairs)})


def data_values(pairs: Iterable[tuple[object, object]]) -> dict[Expr, Rational]:
    """n, and each x[k] and y[k], for use as ``given``."""
    values = {}
    for place, pair in enumerate(pairs, 1):
        values[x[place]], values[y[place]] = map(as_statement, pair)
    return values | {n: Integer(len(values) // 2)}
