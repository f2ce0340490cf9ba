"""Puts terms and factors in a textbook's order: y − mx − b, never −b − mx + y."""

from typing import Any

from sympy import Add, Basic, Eq, Expr, Indexed, Integer, Mul, Ne, Pow, S, Sum, Symbol, Tuple

from lesson_utils.algebra.nodes import added, inverted, is_negative, multiplied, rebuilt
from lesson_utils.algebra.notation import COURSE, LATEX, Bar, Notation
from lesson_utils.algebra.trees import free_names

_FACTOR_ORDER = [symbol.name for symbol in LATEX]
#: Which of two terms with the same powers of the unknowns comes first.
_TERM_ORDER = ["SSE", "var_y", "y2_bar", "xy_bar", "x2_bar", "y", "y_hat", "x", "y_bar", "x_bar"]


def ordered_terms(expression: Expr, notation: Notation = COURSE) -> list[Expr]:
    """Data first, then rising powers of the unknowns, then plain numbers; a minus never leads."""
    terms = sorted(Add.make_args(expression), key=lambda term: _term_key(term, notation))
    lead = next((k for k, term in enumerate(terms) if not is_negative(term)), 0)
    if terms[lead].is_Number:
        return [terms[lead], *terms[:lead], *terms[lead + 1 :]]
    return terms[lead:] + terms[:lead]


def with_leading_plus(expression: Expr) -> Expr:
    """The expression or its negative, whichever a textbook would start with a plus."""
    first = min(Add.make_args(expression), key=lambda term: _term_key(term, COURSE))
    return -expression if is_negative(first) else expression


def _term_key(term: Expr, notation: Notation) -> tuple[Any, ...]:
    names = {symbol.name for symbol in term.atoms(Symbol)}
    columns = {entry.base.name for entry in term.atoms(Indexed)}
    strangers = sorted(names - columns - notation.symbols.keys() - _bound_names(term))
    unknowns = [*notation.all_unknowns, *strangers]
    powers = [_power_of(name, term) for name in unknowns]
    degree, later_first = sum(powers), [-power for power in powers]
    if names <= set(unknowns):
        # With numbers for data, squared brackets go by their x, and then high powers lead.
        bracket = term.as_base_exp()[0] if term.is_Pow else S.Zero
        slope = bracket.coeff(notation[unknowns[0]]) if bracket.is_Add and unknowns else S.Zero
        point = abs(slope) if slope.is_Number else 0
        return (1, not term.has(Add), point, -degree, later_first, str(term))
    rank = min((k for k, name in enumerate(_TERM_ORDER) if name in names), default=99)
    places = sorted(str(entry.indices[0]) for entry in term.atoms(Indexed))
    completed = degree > 0 and any(f.is_Pow and f.base.is_Add for f in Mul.make_args(term))
    return (0, not completed, degree, later_first, rank, places, str(term))


def _bound_names(term: Expr) -> set[str]:
    return {index.name for total in term.atoms(Sum) for index in total.variables}


def _power_of(name: str, term: Expr) -> int:
    if name not in free_names(term):
        return 0
    if term.is_Pow and term.exp.is_Integer:
        return _power_of(name, term.base) * int(term.exp)
    powers = [_power_of(name, part) for part in term.args]
    return sum(powers) if term.is_Mul else max(powers, default=1)


def factor_key(factor: Expr) -> tuple[int, float, str]:
    """Sorts numbers first, then letters, columns, means, brackets and sums."""
    base = factor.as_base_exp()[0] if factor.is_Pow else factor
    if factor.is_number:
        return (0 if factor.is_Number else 1, 0, "")
    if not isinstance(base, Symbol | Indexed):
        return (4 if isinstance(base, Sum) else 2 if isinstance(base, Bar) else 3, 99, str(base))
    name = base.name if isinstance(base, Symbol) else base.base.name
    if name in _FACTOR_ORDER:
        return (2, _FACTOR_ORDER.index(name), str(base))
    # An author's letter leads. An author's column goes before x, as w does, or after y, as z does.
    beside = _FACTOR_ORDER.index("y") + 0.5 if name > "y" else _FACTOR_ORDER.index("x") - 0.5
    return (2, -1 if isinstance(base, Symbol) else beside, str(base))


def arranged(formula: Basic, notation: Notation = COURSE) -> Basic:
    """A formula that sympy has tidied, rebuilt as if it had been typed in a textbook's order."""
    if formula.is_Add:
        return added([arranged(term, notation) for term in ordered_terms(formula, notation)])
    if formula.is_Mul:
        size, factors = formula.as_coeff_mul()
        parts = [Integer(size.p), *factors, inverted(Integer(size.q))]
        parts = [part for part in parts if part != 1 and part != inverted(S.One)]
        parts.sort(key=lambda part: (bool(part.is_Pow and part.exp.is_negative), factor_key(part)))
        return multiplied([arranged(part, notation) for part in parts])
    if isinstance(formula, Eq | Ne | Pow | Sum | Tuple):
        return rebuilt(formula, [arranged(part, notation) for part in formula.args])
    return formula
