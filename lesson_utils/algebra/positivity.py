"""Tells from its form alone that a quantity is positive."""

from collections.abc import Collection
from dataclasses import dataclass

from sympy import Expr, Indexed, NumberSymbol, Pow, Sum, Symbol

from lesson_utils.algebra.logarithms import Exp
from lesson_utils.algebra.notation import DEFINITIONS, MEAN_NAMES, n
from lesson_utils.algebra.roots import Root


@dataclass(frozen=True)
class Positivity:
    """The names of the symbols, and of the columns, that are above 0."""

    symbols: Collection[str]
    columns: Collection[str]

    def holds(self, quantity: Expr, strictly: bool) -> bool:
        """Whether a quantity is plainly above 0 or, unless ``strictly``, at least 0."""
        if isinstance(quantity, Symbol):
            is_mean = quantity.name in MEAN_NAMES
            return quantity.name in self.symbols or (
                is_mean and self.holds(DEFINITIONS[quantity.name], strictly)
            )
        if isinstance(quantity, Indexed):
            return quantity.base.name in self.columns
        if isinstance(quantity, Sum):
            whole = all(limit[1:] == (1, n) for limit in quantity.limits)
            return whole and self.holds(quantity.function, strictly)
        if isinstance(quantity, Pow | Root):
            is_even = isinstance(quantity, Root) or quantity.exp.is_even
            return bool(is_even and not strictly) or self.holds(quantity.args[0], strictly)
        if quantity.is_Mul or quantity.is_Add:
            return all(self.holds(part, strictly) for part in quantity.args)
        is_number = quantity.is_Rational and quantity > 0
        return bool(is_number) or isinstance(quantity, Exp | NumberSymbol)
