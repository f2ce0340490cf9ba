"""Rewrites sums as means, for any data or for one data set."""

from collections.abc import Iterable, Sequence
from typing import Any

from sympy import (
    Abs,
    Basic,
    Eq,
    Expr,
    Idx,
    IndexedBase,
    Integer,
    Symbol,
    Tuple,
    log,
    sqrt,
)

from lesson_utils.algebra.comparison import NOT_REAL, as_statement
from lesson_utils.algebra.evaluator import NotRealError, UnsupportedError
from lesson_utils.algebra.meanings import Given
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import COURSE, Notation, n
from lesson_utils.algebra.polynomials import Ratio
from lesson_utils.algebra.trees import free_names, in_symbols
from lesson_utils.errors import InputError


class _Rewriter(NormalForm):
    """Leaves a function of something of unknown sign whole, since a result has no conditions."""

    def root(self, value: Ratio) -> Ratio:
        return self._whole(sqrt, value) or super().root(value)

    def absolute(self, value: Ratio) -> Ratio:
        return self._whole(Abs, value) or super().absolute(value)

    def other(self, node: Expr, arguments: list[Ratio]) -> Ratio:
        is_log = isinstance(node, log) and len(arguments) == 1
        return (is_log and self._whole(log, arguments[0])) or super().other(node, arguments)

    def _whole(self, function: Any, value: Ratio) -> Ratio | None:
        self._state_facts()
        if self.roots.sign(value).is_constant():
            return None
        inside = self.variables.expression(self.roots.reduced(value))
        return self._variable(function(inside, evaluate=False))

    def constrained(self) -> dict[Expr, Expr]:
        """The value of each sum, or other single quantity, that a constraint fixes."""
        values = {}
        for left, right in self.meanings.constraints:
            subject = self.value(left)
            quantities = [q for q in self.variables.within(subject.top) if q != n]
            if len(quantities) == 1 and len(subject.top) == 1:
                multiple = self.expression(subject) / quantities[0]
                if free_names(multiple) <= {n.name} and not multiple.has(quantities[0]):
                    values[quantities[0]] = self.expression(self.value(right)) / multiple
        return values


def to_means(
    expression: Expr | Eq, *, given: Given | None = None, notation: Notation = COURSE
) -> Expr | Eq:
    """Split each sum, take its constants out, and write what is left as n times a mean.

    The result is in the caller's own symbols.

    >>> from lesson_utils.algebra import b, i, m, total, x
    >>> to_means(total(m * x[i] + b))
    b*n + m*n*x_bar
    """
    if getattr(expression, "is_Matrix", False):
        return expression.applyfunc(lambda entry: to_means(entry, given=given, notation=notation))
    statement = as_statement(expression)
    if isinstance(statement, Tuple):
        sides = [[to_means(s, given=given, notation=notation) for s in e.args] for e in statement]
        equations = [Eq(left, right, evaluate=False) for left, right in sides]
        return equations[0] if len(equations) == 1 else Tuple(*equations)
    form = _Rewriter(given, notation=notation)
    try:
        result = form.expression(form.roots.reduced(form.value(statement)))
        result = result.xreplace(form.constrained()) if result.free_symbols else result
    except ZeroDivisionError:
        raise InputError("This has no value, because it divides by 0.") from None
    except NotRealError:
        raise InputError(NOT_REAL) from None
    except UnsupportedError:
        raise InputError("Only sums, powers, roots and absolute values can be rewritten.") from None
    sources = [*notation.definitions.values(), *(given or {}).values(), statement]
    own = [atom for source in sources if isinstance(source, Basic) for atom in _atoms(source)]
    for kind in (IndexedBase, Symbol | Idx) if result.free_symbols else ():
        result = in_symbols(result, {atom.name: atom for atom in own if isinstance(atom, kind)})
    return result


def _atoms(node: Expr) -> Iterable[Expr]:
    """The symbols and columns, without the columns' labels."""
    if isinstance(node, Symbol | Idx | IndexedBase):
        return [node]
    return [atom for part in node.args for atom in _atoms(part)]


def for_data(
    expression: Expr | Eq, points: Any, *, given: Given | None = None, notation: Notation = COURSE
) -> Expr | Eq:
    """What a formula comes to, exactly, on some `Points` or (x, y) pairs.

    Longer rows go on to the notation's own columns.

    >>> from lesson_utils.algebra import m, x2_bar
    >>> for_data(m * x2_bar, [(1, 2), (2, 1), (4, 3)])
    7*m
    """
    rows = points.exact() if hasattr(points, "exact") else points
    return to_means(
        expression, given={**(given or {}), **data_values(rows, notation)}, notation=notation
    )


def data_values(rows: Iterable[Sequence[object]], notation: Notation = COURSE) -> dict[Expr, Expr]:
    """n, and each entry of each column, for use as ``given``."""
    table, names = [tuple(row) for row in rows], notation.all_columns
    if any(not 2 <= len(row) <= len(names) or len(row) != len(table[0]) for row in table):
        raise InputError(f"Each point needs one value for each of {', '.join(names)}.")
    return {
        notation[name][place]: as_statement(value)
        for place, row in enumerate(table, 1)
        for name, value in zip(names, row, strict=False)
    } | {n: Integer(len(table))}
