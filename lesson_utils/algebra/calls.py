"""What each function that can be typed, such as sum(...) or E[...], builds."""

from typing import TYPE_CHECKING

import sympy
from sympy import Expr, IndexedBase, S

from lesson_utils.algebra import notation as course
from lesson_utils.algebra.nodes import added, barred, inverted, multiplied, negated, raised
from lesson_utils.algebra.notation import Mean, expected, i, j, variance
from lesson_utils.algebra.syntax import Node, chains_in, is_rule, lone_atom

if TYPE_CHECKING:
    from lesson_utils.algebra.builder import Builder

_PLAIN_FUNCTIONS: dict[str, type[Expr]] = {
    name: getattr(sympy, name) for name in ("exp", "log", "sin", "cos")
}
_PLAIN_FUNCTIONS["abs"] = sympy.Abs


def arguments(builder: "Builder", call: Node, *counts: int) -> list[Node]:
    """The parts between a call's brackets, of which there must be one of these counts."""
    function, argument = call.children
    chains = chains_in(argument)
    if len(chains) not in counts or any(len(chain.children) > 1 for chain in chains):
        wanted = "one formula" if counts[0] == 1 else "two parts, with a comma between,"
        builder.fail(function, f"This takes {wanted} in brackets.")
    return [chain.children[0] for chain in chains]


def called(builder: "Builder", call: Node) -> Expr:
    """The formula that a function and its argument stand for."""
    function, argument = call.children
    name = function.value
    if len(chains_in(argument)) > 1 or name in ("partial", "Rational", "Eq", "covariance"):
        return _called_on_several(builder, call)
    if name in ("sum", "total", "mean", "bar"):
        total = builder.summed(lambda: builder.value(argument), None)
        term = total.function if total.variables == [i] else total.function.xreplace({j: i})
        return {"mean": Mean, "bar": barred}[name](term) if name in ("mean", "bar") else total
    if name == "variance" and (named := f"var_{_bare_column(argument)}") in course.SYMBOLS:
        return course.SYMBOLS[named]
    value = builder.value(argument)
    if name in _PLAIN_FUNCTIONS:
        return _PLAIN_FUNCTIONS[name](value, evaluate=False)
    match name:
        case "sqrt":
            return raised(value, S.Half)
        case "hat":
            return builder.accented(function, name, value)
        case "log10":
            return _logarithm(value, S(10))
        case "expected" | "variance":
            return (expected if name == "expected" else variance)(value)
    return value


def _bare_column(node: Node) -> str:
    lone = lone_atom(chains_in(node)[0].children[0] if is_rule(node, "group") else node)
    value = lone.children[0].value if is_rule(lone, "name") and len(lone.children) == 1 else None
    return value.name if isinstance(value, IndexedBase) else ""


def _called_on_several(builder: "Builder", call: Node) -> Expr:
    function = call.children[0]
    match function.value:
        case "sum" | "total":
            term, *ranges = arguments(builder, call, 2, 3, 4, 5)
            return _python_sum(builder, term, ranges)
        case "partial":
            subject, *variables = map(builder.sum, arguments(builder, call, 2, 3, 4, 5))
            if len(variables) == 2 and variables[1] in (1, 2, 3, 4):
                variables = variables[:1] * int(variables[1])
            return builder.differentiated(function, subject, variables)
        case "Rational":
            top, bottom = map(builder.sum, arguments(builder, call, 2))
            return multiplied([top, inverted(bottom)])
        case "log":
            return _logarithm(*map(builder.sum, arguments(builder, call, 2)))
        case "covariance":
            parts = arguments(builder, call, 2)
            if sorted(map(_bare_column, parts)) == sorted(course.COURSE.all_columns):
                return course.cov_xy
            left, right = map(builder.sum, parts)
            apart = negated(multiplied([expected(left), expected(right)]))
            return added([expected(multiplied([left, right])), apart])
        case "Eq":
            builder.fail(function, "An equation cannot be part of a formula.")
    return builder.fail(function, "This takes one formula in brackets.")


def _python_sum(builder: "Builder", term: Node, ranges: list[Node]) -> Expr:
    """Sum(x[i], (i, 1, n)), with the outermost range last."""
    if not ranges:
        return builder.sum(term)
    if len(bracketed := chains_in(lone_atom(ranges[-1]))) == 3:
        ends, ranges = [chain.children[0] for chain in bracketed], ranges[:-1]
    elif len(ranges) == 3:
        ends, ranges = ranges, []
    else:
        builder.fail(ranges[-1], "Write a sum as `sum(x_i)`, or as `Sum(x_i, (i, 1, n))`.")
    limits = (builder.index(lone_atom(ends[0]) or ends[0]), *map(builder.sum, ends[1:]))
    return builder.summed(lambda: _python_sum(builder, term, ranges), limits)


def _logarithm(value: Expr, base: Expr) -> Expr:
    return multiplied([sympy.log(value, evaluate=False), inverted(sympy.log(base, evaluate=False))])
