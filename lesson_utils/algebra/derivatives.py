"""Carries out a derivative, once sympy can see inside the named quantities."""

from functools import lru_cache

from sympy import Basic, Derivative, Expr, Idx, Indexed, IndexedBase, Sum, Symbol

from lesson_utils.algebra.limits import MAX_DEGREE, TooLargeError
from lesson_utils.algebra.meanings import Meanings
from lesson_utils.algebra.notation import Mean
from lesson_utils.algebra.trees import free_names, outermost, spelt_out


def carried_out(derivative: Derivative, meanings: Meanings) -> Expr | None:
    """The derivative in a symbol or in one entry of a column, or None if it cannot be found.

    A derivative in an unknown is partial: the other unknowns are held fixed, whatever is given.
    """
    notation = meanings.notation
    function = derivative.expr.replace(
        lambda node: isinstance(node, Derivative),
        lambda node: node if (inner := carried_out(node, meanings)) is None else inner,
    )
    for variable, order in derivative.variable_count:
        if not isinstance(variable, Symbol | Indexed) or not order.is_Integer:
            return None
        if order > MAX_DEGREE:
            raise TooLargeError(f"its degree is above {MAX_DEGREE}")
        name = getattr(variable, "base", variable).name
        if name in notation.all_definitions or name in notation.column_definitions:
            return None
        held = {name, *(notation.all_unknowns if name in notation.all_unknowns else ())}
        symbols = meanings.symbols | notation.all_definitions
        columns = meanings.columns | notation.column_definitions
        function = spelt_out(function, symbols, columns, frozenset(held))
        function = _differentiated(function, variable, order)
    return None if function.has(Derivative) else function


@lru_cache(maxsize=256)
def _differentiated(function: Expr, variable: Symbol | Indexed, order: int) -> Expr:
    """sympy's derivative, with one symbol to a name and no sum over the variable's own index."""
    indices = free_names(variable)
    return _plain(function, indices).diff(_plain(variable, indices), order)


def _plain(node: Basic, indices: frozenset[str]) -> Basic:
    if isinstance(node, Symbol | Idx):
        return Symbol(node.name, real=True)
    if isinstance(node, IndexedBase):
        return IndexedBase(node.name, real=True)
    if isinstance(node, Mean):
        return _plain(node.as_sum(), indices)
    if isinstance(node, Sum):
        term, limits = outermost(node, avoiding=indices)
        return Sum(_plain(term, indices), [_plain(part, indices) for part in limits])
    parts = [_plain(part, indices) for part in node.args]
    return node.func(*parts) if parts else node
