"""The one walk over an expression. A subclass chooses what kind of value it computes.

`NormalForm` computes with polynomials, to prove; `Sample` with numbers, to refute.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import reduce
from typing import Any, Generic, TypeVar

from sympy import (
    Abs,
    Add,
    Derivative,
    Expr,
    Float,
    Idx,
    Indexed,
    KroneckerDelta,
    Mul,
    Pow,
    Rational,
    S,
    Sum,
    Symbol,
)

from lesson_utils.algebra.decimals import exact
from lesson_utils.algebra.derivatives import carried_out
from lesson_utils.algebra.limits import MAX_DEGREE, MAX_STEPS, TooLargeError
from lesson_utils.algebra.meanings import Given as Given
from lesson_utils.algebra.meanings import Meanings
from lesson_utils.algebra.notation import Mean, Notation, expected, i, j, n, variance
from lesson_utils.algebra.trees import CircularError, free_names, outermost

Value = TypeVar("Value", bound=Any)


class UnsupportedError(Exception):
    """The expression holds something that this kind of value cannot stand for."""


class NotRealError(UnsupportedError):
    """The expression takes the root, or the logarithm, of a number that has no real one."""


class Evaluator(ABC, Generic[Value]):
    """Evaluates expressions. ``given`` holds what some symbols or data entries stand for."""

    def __init__(self, given: Given | Meanings | None, notation: Notation) -> None:
        self.meanings = given if isinstance(given, Meanings) else Meanings(given, notation)
        self.known: dict[Expr, Value] = {}
        self.steps = 0
        #: The symbols that count or number the points.
        self.indices = {n.name, i.name, j.name}
        #: The names whose meanings are being evaluated.
        self._inside: set[str] = set()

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
    def same(self, index: Value, other: Value) -> Value:
        """1 if two indices are the same, and otherwise 0."""

    @abstractmethod
    def reciprocal(self, value: Value) -> Value: ...

    @abstractmethod
    def root(self, value: Value) -> Value: ...

    @abstractmethod
    def absolute(self, value: Value) -> Value: ...

    @abstractmethod
    def expectation(self, term: Expr, indices: Mapping[str, Value]) -> Value: ...

    @abstractmethod
    def other(self, node: Expr, arguments: list[Value]) -> Value:
        """Any other function or constant, such as exp or pi."""

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooLargeError(f"writing it out takes more than {MAX_STEPS:,} steps")

    def value(self, node: Expr, indices: Mapping[str, Value] | None = None) -> Value:
        """The value of an expression, inside sums whose indices have the given values."""
        self.spend(1)
        if indices and not free_names(node).isdisjoint(indices):
            return self._compute(node, indices)
        if (value := self.known.get(node)) is None:
            value = self.known[node] = self._compute(node, {})
        return value

    def place(self, index: Expr, indices: Mapping[str, Value]) -> Value:
        """The value of an expression that numbers a point."""
        self.indices.update(free_names(index).difference(indices))
        return self.value(index, indices)

    def decimal(self, number: Float) -> Value:
        return self.number(exact(number))

    def _compute(self, node: Expr, indices: Mapping[str, Value]) -> Value:
        if isinstance(node, Symbol | Idx):
            return indices[node.name] if node.name in indices else self.symbol(node.name)
        if isinstance(node, Rational):
            return self.number(node)
        if isinstance(node, Add | Mul):
            values = [self.value(part, indices) for part in node.args]
            return reduce(operator.add if node.is_Add else operator.mul, values)
        if isinstance(node, Indexed) and len(node.indices) == 1:
            return self.point_value(node.base.name, self.place(node.indices[0], indices))
        if isinstance(node, Float):
            return self.decimal(node)
        if isinstance(node, Sum) and all(len(limit) == 3 for limit in node.limits):
            term, (index, *ends) = outermost(node)
            first, last = (self.value(end, indices) for end in ends)
            return self.sum(term, index.name, first, last, indices)
        if isinstance(node, Mean):
            count = self.value(n, indices)
            whole = self.sum(node.args[0], "i", self.number(S.One), count, indices)
            whole *= self.reciprocal(count)
            return whole
        if isinstance(node, expected):
            return self.expectation(node.args[0], indices)
        if isinstance(node, variance):
            centre = self.expectation(node.args[0], indices)
            spread = self.expectation(Pow(node.args[0], 2, evaluate=False), indices)
            spread -= centre * centre
            return spread
        if isinstance(node, KroneckerDelta):
            return self.same(*(self.place(index, indices) for index in node.args[:2]))
        if isinstance(node, Derivative) and (done := carried_out(node, self.meanings)) is not None:
            return self.value(done, indices)
        if node is S.ImaginaryUnit:
            raise NotRealError
        if not isinstance(node, Expr) or isinstance(node, Indexed | Derivative | Sum):
            raise UnsupportedError
        values = [self.value(part, indices) for part in node.args]
        if isinstance(node, Abs):
            return self.absolute(values[0])
        if isinstance(node, Pow) and (halves := self.integer(values[1] + values[1])) is not None:
            return self._power(values[0], halves)
        return self.other(node, values)

    def symbol(self, name: str) -> Value:
        meaning = self.meanings.symbols.get(name)
        return self.unknown(name) if meaning is None else self._meant(name, meaning, {})

    def point_value(self, name: str, index: Value) -> Value:
        """The entry of a column at a point."""
        place = self.integer(index) if self.meanings.entries else None
        if place is not None and (name, place) in self.meanings.entries:
            return self._meant(f"{name}[{place}]", self.meanings.entries[name, place], {})
        if name in self.meanings.columns:
            letter, meaning = self.meanings.columns[name]
            return self._meant(f"{name}[{letter}]", meaning, {letter: index})
        return self.entry(name, index)

    def _meant(self, name: str, meaning: Expr, indices: Mapping[str, Value]) -> Value:
        if name in self._inside:
            raise CircularError(name)
        self._inside.add(name)
        try:
            return self.value(meaning, indices)
        finally:
            self._inside.remove(name)

    def _power(self, base: Value, halves: int) -> Value:
        if abs(halves) > 2 * MAX_DEGREE:
            raise TooLargeError(f"its degree is above {MAX_DEGREE}")
        if halves % 2:
            base, halves = self.root(base), 2 * halves
        if halves < 0:
            base = self.reciprocal(base)
        return reduce(operator.mul, [base] * abs(halves // 2)) if halves else self.number(S.One)

    def sum(
        self, term: Expr, index: str, first: Value, last: Value, indices: Mapping[str, Value]
    ) -> Value:
        """Add the terms one by one."""
        count = self.integer(last - first)
        if count is None:
            raise UnsupportedError
        result = self.number(S.Zero)
        # As in sympy, a sum that runs backwards is minus the sum of the terms between its ends.
        for offset in range(count + 1) if count >= 0 else range(count + 1, 0):
            addend = self.value(term, {**indices, index: first + self.number(Rational(offset))})
            result = result + addend if count >= 0 else result - addend
        return result
