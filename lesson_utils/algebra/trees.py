"""Questions about an expression's tree, and changes to it, with symbols matched by name."""

from collections.abc import Mapping
from functools import lru_cache

from sympy import Basic, Expr, Idx, Indexed, IndexedBase, Sum, Symbol

from lesson_utils.algebra.notation import COURSE, DEFINITIONS, SSE, SYMBOLS, Mean, Notation
from lesson_utils.errors import InputError


class CircularError(InputError):
    """A name stands, in the end, for something that holds that name."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The meaning of {name} is circular: it leads back to {name}.")


@lru_cache(maxsize=4096)
def free_names(expression: Basic) -> frozenset[str]:
    """The names of the symbols that no sum binds. Data, such as the x of x[i], is left out."""
    if isinstance(expression, Symbol | Idx):
        return frozenset([expression.name])
    if isinstance(expression, Mean):
        return free_names(expression.args[0]) - {"i"} | {"n"}
    if isinstance(expression, Sum):
        names = free_names(expression.function)
        for index, *ends in expression.limits:
            names = (names - free_names(index)).union(*map(free_names, ends))
        return names
    parts = expression.indices if isinstance(expression, Indexed) else expression.args
    return frozenset().union(*map(free_names, parts))


@lru_cache(maxsize=4096)
def column_names(expression: Basic) -> frozenset[str]:
    """The names of the columns that have an entry in the expression."""
    own = [expression.base.name] if isinstance(expression, Indexed) else []
    return frozenset(own).union(*map(column_names, expression.args))


def all_names(expression: Basic) -> frozenset[str]:
    """The names of the free symbols and of the columns."""
    return free_names(expression) | column_names(expression)


@lru_cache(maxsize=4096)
def leaves(expression: Basic) -> frozenset[Basic]:
    """The symbols and numbers in an expression, like sympy's ``atoms`` but sooner."""
    if isinstance(expression, IndexedBase):
        return frozenset([expression.label])
    if not expression.args:
        return frozenset([expression])
    return frozenset().union(*map(leaves, expression.args))


def in_symbols(expression: Basic, symbols: Mapping[str, Expr]) -> Basic:
    """The same expression, with each symbol and column replaced by its namesake among these."""
    swaps = {}
    for node in expression.atoms(Symbol, IndexedBase, Idx):
        other = symbols.get(node.name, node)
        same_kind = isinstance(other, IndexedBase) == isinstance(node, IndexedBase)
        swaps[node] = other if same_kind else node
    swaps = {old: new for old, new in swaps.items() if old != new}
    # A column's label is a symbol too, and must not be mistaken for a number of the same name.
    columns = {column: column for column in expression.atoms(IndexedBase)}
    labels = {column.label for column in columns} & swaps.keys()
    return expression.xreplace(columns | swaps if labels else swaps)


def in_course_symbols(expression: Basic) -> Basic:
    """The same expression, with the course's own symbol wherever the caller made a namesake."""
    return in_symbols(expression, SYMBOLS)


def substituted(expression: Basic, name: str, value: Expr) -> Basic:
    """The expression with a value in place of a free symbol. No sum captures the value's index."""
    if name not in free_names(expression) or isinstance(expression, IndexedBase):
        return expression
    if isinstance(expression, Symbol | Idx):
        return value
    if isinstance(expression, Mean):
        return substituted(expression.as_sum(), name, value)
    if isinstance(expression, Sum):
        term, (index, *ends) = outermost(expression, avoiding=free_names(value) | {name})
        ends = [substituted(end, name, value) for end in ends]
        return Sum(substituted(term, name, value), (index, *ends))
    return expression.func(*(substituted(part, name, value) for part in expression.args))


def outermost(
    node: Sum, avoiding: frozenset[str] = frozenset()
) -> tuple[Expr, tuple[Symbol, Expr, Expr]]:
    """The term and the limits of the outermost sum. An index that is to be avoided is renamed."""
    *inner, (index, first, last) = node.limits
    term = Sum(node.function, *inner) if inner else node.function
    if (name := index.name) in avoiding:
        while name in avoiding or name in free_names(term):
            name += "_"
        fresh = Symbol(name, integer=True)
        term, index = substituted(term, index.name, fresh), fresh
    return term, (index, first, last)


def unfolded(
    expression: Basic, keep: frozenset[str] = frozenset(), *, notation: Notation = COURSE
) -> Basic:
    """The expression with every named quantity, but those to keep, replaced by its definition."""
    return spelt_out(expression, notation.all_definitions, notation.column_definitions, keep)


def unfolded_to_means(expression: Basic, notation: Notation) -> Basic:
    """As `unfolded`, but the course's means, variances and the like keep their names."""
    return unfolded(expression, frozenset(DEFINITIONS) - {SSE.name}, notation=notation)


def spelt_out(
    expression: Basic,
    symbols: Mapping[str, Expr],
    columns: Mapping[str, tuple[str, Expr]],
    keep: frozenset[str],
    inside: tuple[str, ...] = (),
) -> Basic:
    """`unfolded`, by any meanings of symbols and columns. ``inside`` names those being replaced."""

    def meaning(name: str, definition: Expr) -> Basic:
        if name in inside:
            raise CircularError(name)
        return spelt_out(definition, symbols, columns, keep, (*inside, name))

    names = free_names(expression).intersection(symbols) - keep
    swaps: dict[Basic, Basic] = {
        s: meaning(s.name, symbols[s.name]) for s in expression.atoms(Symbol) if s.name in names
    }
    for entry in expression.atoms(Indexed):
        if (name := entry.base.name) in columns and name not in keep:
            index, definition = columns[name]
            swaps[entry] = substituted(meaning(name, definition), index, entry.indices[0])
    return expression.xreplace(swaps)
