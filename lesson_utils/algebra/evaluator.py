"""The one walk over an expression. A subclass chooses what kind of value it computes.

`NormalForm` computes with polynomials, to prove; `Sample` with numbers, to refute.
"""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache, reduce
from typing import Any, Generic, TypeVar

from sympy import (
    Abs,
    Add,
    Derivative,
    Expr,
    Float,
    Indexed,
    Mul,
    Pow,
    Rational,
    Sum,
    Symbol,
    sympify,
)

from lesson_utils.algebra.limits import MAX_DEGREE, MAX_STEPS, TooLargeError
from lesson_utils.algebra.notation import DEFINITIONS, MEAN_NAMES, POINT_DEFINITIONS
from lesson_utils.algebra.trees import exact, free_names, in_course_symbols, unfolded

Value = TypeVar("Value", bound=Any)
Given = Mapping[Expr, Expr]


class UnsupportedError(Exception):
    """The expression holds something that this kind of value cannot stand for."""


class Evaluator(ABC, Generic[Value]):
    """Evaluates expressions. ``given`` holds what some symbols or data entries stand for."""

    def __init__(self, given: Given | None = None) -> None:
        self.given = {
            str(name): sympify(value, strict=True) for name, value in (given or {}).items()
        }
        self.known: dict[Expr, Value] = {}
        self.steps = 0

    @abstractmethod
    def number(self, fraction: Rational) -> Value: ...

    @abstractmethod
    def integer(self, value: Value) -> int | None:
        """The value as an int, if it is a whole number."""

    @abstractmethod
    def unknown(self, name: str) -> Value: ...

    @abstractmethod
    def entry(self, name: str, index: Value) -> Value: ...

    @abstractmethod
    def reciprocal(self, value: Value) -> Value: ...

    @abstractmethod
    def root(self, value: Value) -> Value: ...

    @abstractmethod
    def absolute(self, value: Value) -> Value: ...

    @abstractmethod
    def other(self, node: Expr, arguments: list[Value]) -> Value:
        """A function or constant that the course has no use for, such as exp or pi."""

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLargeError(f"writing it out takes more than {MAX_STEPS:,} steps")

    def value(self, node: Expr, indices: Mapping[str, Value] | None = None) -> Value:
        """The value of an expression, inside sums whose indices have the given values."""
        self.spend(1)
        if indices and not free_names(node).isdisjoint(indices):
            return self._compute(node, indices)
        if node not in self.known:
            self.known[node] = self._compute(node, {})
        return self.known[node]

    def _compute(self, node: Expr, indices: Mapping[str, Value]) -> Value:
        if isinstance(node, Symbol):
            return indices[node.name] if node.name in indices else self.symbol(node.name)
        if isinstance(node, Rational):
            return self.number(node)
        if isinstance(node, Float):
            if not math.isfinite(node):
                raise UnsupportedError
            return self.number(exact(node))
        if isinstance(node, Indexed) and len(node.indices) == 1:
            return self._point_value(node.base.name, self.value(node.indices[0], indices))
        if isinstance(node, Sum):
            return self._sum(node, indices)
        if isinstance(node, Derivative):
            return self.value(carried_out(node), indices)
        if not isinstance(node, Expr) or isinstance(node, Indexed):
            raise UnsupportedError
        values = [self.value(part, indices) for part in node.args]
        if isinstance(node, Add | Mul):
            return reduce(operator.add if node.is_Add else operator.mul, values)
        if isinstance(node, Abs):
            return self.absolute(values[0])
        if isinstance(node, Pow) and (halves := self.integer(values[1] + values[1])) is not None:
            return self._power(values[0], halves)
        return self.other(node, values)

    def symbol(self, name: str) -> Value:
        meaning = self.given.get(name, DEFINITIONS.get(name))
        return self.unknown(name) if meaning is None else self.value(meaning)

    def _point_value(self, name: str, index: Value) -> Value:
        if name in POINT_DEFINITIONS:
            return self.value(POINT_DEFINITIONS[name], {"i": index})
        meaning = self.given.get(f"{name}[{self.integer(index)}]")
        return self.entry(name, index) if meaning is None else self.value(meaning)

    def _power(self, base: Value, halves: int) -> Value:
        if abs(halves) > 2 * MAX_DEGREE:
            raise TooLargeError(f"its degree is above {MAX_DEGREE}")
        if halves % 2:
            base, halves = self.root(base), 2 * halves
        if halves < 0:
            base = self.reciprocal(base)
        return reduce(operator.mul, [base] * abs(halves // 2), self.number(Rational(1)))

    def _sum(self, node: Sum, indices: Mapping[str, Value]) -> Value:
        *inner, (index, *ends) = node.limits
        term = Sum(node.function, *inner) if inner else node.function
        first, last = (self.value(end, indices) for end in ends)
        return self.sum(term, index.name, first, last, indices)

    def sum(
        self, term: Expr, index: str, first: Value, last: Value, indices: Mapping[str, Value]
    ) -> Value:
        """Add the terms one by one."""
        count = self.integer(last - first)
        if count is None:
            raise UnsupportedError
        result = self.number(Rational(0))
        # As in sympy, a sum that runs backwards is minus the sum of the terms between its ends.
        for offset in range(count + 1) if count >= 0 else range(count + 1, 0):
            addend = self.value(term, {**indices, index: first + self.number(Rational(offset))})
            result = result + addend if count >= 0 else result - addend
        return result


@lru_cache(maxsize=256)
def carried_out(derivative: Derivative) -> Expr:
    """The derivative, worked out by sympy once it can see inside the named quantities."""
    derivative = in_course_symbols(derivative)
    variables = [variable for variable, _ in derivative.variable_count]
    if not all(isinstance(v, Symbol) and v.name not in DEFINITIONS for v in variables):
        raise UnsupportedError
    function = unfolded(derivative.expr, keep=MEAN_NAMES)
    function = function.replace(lambda node: isinstance(node, Derivative), carried_out)
    for variable, order in derivative.variable_count:
        if order > MAX_DEGREE:
            raise TooLargeError(f"its degree is above {MAX_DEGREE}")
        namesakes = {s: variable for s in function.atoms(Symbol) if s.name == variable.name}
        function = function.xreplace(namesakes).diff(variable, order)
    if function.has(Derivative):
        raise UnsupportedError
    return function
