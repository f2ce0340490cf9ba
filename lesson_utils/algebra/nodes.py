"""Builds formulas that stay as they were typed, which sympy would otherwise tidy at once."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Context, Decimal
from typing import Any

from sympy import (
    Add,
    Basic,
    Eq,
    Expr,
    Float,
    Indexed,
    Integer,
    Mul,
    Pow,
    Rational,
    S,
    Sum,
    Symbol,
    Tuple,
)

from lesson_utils.algebra.decimals import exact
from lesson_utils.algebra.limits import MAX_DIGITS
from lesson_utils.algebra.notation import MEANS, Bar, Mean, i, n


class DecimalFraction(Rational):
    """An exact fraction that was typed as a decimal, and prints as one."""

    __slots__ = ()

    def __new__(cls, top: int, bottom: int) -> "DecimalFraction":
        # Rational's own constructor would give a plain 1/2 for 0.5.
        number = Expr.__new__(cls)
        number.p, number.q = top, bottom
        return number

    def __hash__(self) -> int:
        return hash(Rational(self.p, self.q))

    def __neg__(self) -> Rational:
        return DecimalFraction(-self.p, self.q)

    def digits(self) -> str:
        return f"{Context(prec=2 * MAX_DIGITS).divide(self.p, self.q):f}"


def decimal(digits: str) -> Rational:
    """The exact value of a number such as "0.1" or "2.5e3".

    >>> decimal("0.1") == Rational(1, 10)
    True
    """
    top, bottom = Decimal(digits).as_integer_ratio()
    return Integer(top) if bottom == 1 else DecimalFraction(top, bottom)


def added(terms: Sequence[Expr]) -> Expr:
    return Add(*terms, evaluate=False)


def multiplied(factors: Sequence[Expr]) -> Expr:
    return Mul(*factors, evaluate=False)


def raised(base: Expr, exponent: Expr) -> Expr:
    return Pow(base, exponent, evaluate=False)


def inverted(divisor: Expr) -> Expr:
    return raised(divisor, S.NegativeOne)


def equation(left: Expr, right: Expr) -> Eq:
    return Eq(left, right, evaluate=False)


def difference(claim: Basic) -> Expr:
    """The left side of an equation less its right side."""
    return added([claim.lhs, negated(claim.rhs)])


def negated(term: Expr) -> Expr:
    """The term with a minus in front, which joins a leading number."""
    first, *rest = Mul.make_args(term)
    if first.is_Rational and first.p > 0 and (first != 1 or not rest):
        return multiplied([-first, *rest])
    return multiplied([S.NegativeOne, term] if is_negative(term) else [S.NegativeOne, first, *rest])


def is_negative(term: Expr) -> bool:
    """Whether a term is written with a minus sign in front."""
    first = term.args[0] if term.is_Mul else term
    return is_negative(first) if first.is_Mul else bool(first.is_Number and first < 0)


def summed(term: Expr, limits: Iterable[Basic] = (i, S.One, n)) -> Sum:
    """A sum over (index, first, last). sympy's own constructor would reorder the term."""
    node = Expr.__new__(Sum, term, Tuple(*limits))
    node.is_commutative = True
    return node


def barred(term: Expr) -> Expr:
    """The mean of a term, by its name if it has one.

    >>> from lesson_utils.algebra import x, y
    >>> barred(y[i] * x[i]), barred(x[i] ** 3)
    (xy_bar, Bar(x[i]**3))
    """
    if not is_product_of_columns(term):
        return Mean(term)
    return MEANS.get(evaluated(term)) or Bar(evaluated(term))


def unbarred(node: Expr) -> Expr | None:
    """The term that a node is the mean of, or None if it is no mean."""
    if isinstance(node, Mean):
        return node.args[0]
    return _MEAN_TERMS.get(node.name) if isinstance(node, Symbol) else None


_MEAN_TERMS = {symbol.name: term for term, symbol in MEANS.items()}


def is_product_of_columns(term: Expr) -> bool:
    """True of such terms as x[i] and w[i] * x[i]**2."""
    if term.is_Pow:
        return bool(term.exp.is_Integer and 0 < term.exp < 10) and is_product_of_columns(term.base)
    return all(map(is_product_of_columns, term.args)) if term.is_Mul else isinstance(term, Indexed)


def evaluated(formula: Basic) -> Basic:
    """The formula as sympy would hold it: like terms collected, and each in a fixed order."""
    if isinstance(formula, Eq):
        return equation(*map(evaluated, formula.args))
    if isinstance(formula, Float):
        return exact(formula)
    if isinstance(formula, DecimalFraction):
        return Rational(formula.p, formula.q)
    if not formula.args or isinstance(formula, Indexed):
        return formula
    return formula.func(*map(evaluated, formula.args))


def rebuilt(node: Basic, parts: Sequence[Basic]) -> Basic:
    """A node of the same kind with other parts, left as they are."""
    if isinstance(node, Sum) and len(parts) == 2:
        return summed(*parts)
    if isinstance(node, Add | Mul | Pow | Eq):
        return node.func(*parts, evaluate=False)
    return node.func(*parts)


def replace_each(node: Basic, kinds: tuple[type, ...], change: Callable[[Any], Basic]) -> Basic:
    """The formula with each outermost node of these kinds changed, and the rest as it was written.

    >>> replace_each(added([n, n]), (Symbol,), lambda symbol: symbol**2)
    n**2 + n**2
    """
    if isinstance(node, kinds):
        return change(node)
    if not node.args or isinstance(node, Indexed):
        return node
    return rebuilt(node, [replace_each(part, kinds, change) for part in node.args])


def unordered(node: Basic) -> Hashable:
    """A key that two formulas share if they differ only in the order of terms, factors or sides."""
    if not node.args:
        return "leaf", getattr(node, "name", node)
    parts = tuple(map(unordered, node.args))
    is_symmetric = node.is_Add or node.is_Mul or node.is_Equality
    return node.func.__name__, frozenset(Counter(parts).items()) if is_symmetric else parts
