"""Cuts a formula into its terms and factors as they were written, with nothing collected."""

from sympy import Add, Basic, Expr, Mul, S, Sum

from lesson_utils.algebra.nodes import inverted, multiplied, negated, rebuilt, summed
from lesson_utils.algebra.notation import Mean
from lesson_utils.algebra.printing import Product

#: No fault is sought among more terms than this.
MOST_TERMS = 40


def terms_of(formula: Expr) -> list[Expr]:
    """The terms as written, less any that is only a 0."""
    if formula.is_Add:
        return [term for part in formula.args for term in terms_of(part)]
    return [] if formula in (0, negated(S.Zero)) else [formula]


def moved_left(claim: Basic) -> list[Expr]:
    """The terms of an equation, once those on its right have been taken to its left."""
    return [*terms_of(claim.lhs), *map(negated, terms_of(claim.rhs))]


def is_reciprocal(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp == -1)


def factors_of(formula: Expr) -> list[Expr]:
    """The factors as written, the sign and any number first, and each divisor as a power -1."""
    parts = Product.of(formula, as_written=True)
    above = [f for part in (*parts.top, *parts.after) for f in Mul.make_args(part)]
    below = [inverted(f) for part in parts.bottom for f in Mul.make_args(part)]
    number = Mul(-1 if parts.minus else 1, *(f for f in (*above, *below) if f.is_number))
    return [number, *(f for f in (*above, *below) if not f.is_number)]


def top_and_bottom(formula: Expr) -> tuple[Expr, Expr]:
    factors = [factor for factor in factors_of(formula) if factor != 1]
    top = multiplied([f for f in factors if not is_reciprocal(f)])
    return top, multiplied([f.base for f in factors if is_reciprocal(f)])


def distributed(formula: Expr) -> list[tuple[Expr, Expr]]:
    """Each term inside a lone bracket or sum: with all that acts on it, and as it was written."""
    if formula.is_Add:
        return [pair for term in terms_of(formula) for pair in distributed(term)]
    if isinstance(formula, Sum | Mean) and formula.args[0].has(Add):
        inside = distributed(formula.args[0])
        return [(rebuilt(formula, [term, *formula.args[1:]]), shown) for term, shown in inside]
    opening = [f for f in formula.args if len(distributed(f)) > 1] if formula.is_Mul else []
    if len(opening) != 1:
        return [(formula, formula)]
    others = [factor for factor in formula.args if factor is not opening[0]]
    return [(multiplied([*others, term]), shown) for term, shown in distributed(opening[0])]


def expanded_terms(formula: Expr) -> list[Expr]:
    """The terms with every bracket and sum opened, and like terms not yet collected."""
    if formula.is_Add:
        terms = [term for part in formula.args for term in expanded_terms(part)]
    elif isinstance(formula, Sum) and len(formula.limits) == 1:
        terms = [summed(term, formula.limits[0]) for term in expanded_terms(formula.function)]
    elif isinstance(formula, Mean):
        terms = [Mean(term) for term in expanded_terms(formula.args[0])]
    elif formula.is_Pow and formula.exp == 2 and formula.base.is_Add:
        parts = expanded_terms(formula.base)
        pairs = [(p, q) for k, p in enumerate(parts) for q in parts[k:]]
        terms = [multiplied([S(1 if p is q else 2), p, q]) for p, q in pairs]
    elif formula.is_Mul:
        terms = [S.One]
        for parts in map(expanded_terms, formula.args):
            terms = [multiplied([p, q]) for p in terms[: MOST_TERMS + 1] for q in parts]
    else:
        terms = [formula]
    return terms[: MOST_TERMS + 1]
