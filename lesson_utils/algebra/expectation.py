"""The expected value of one monomial in the errors and in sums of them."""

from sympy import Expr, Indexed, KroneckerDelta, Mul, S, Sum

from lesson_utils.algebra.meanings import Meanings
from lesson_utils.algebra.notation import eps, sigma
from lesson_utils.algebra.trees import free_names, outermost


def moment(monomial: Expr, meanings: Meanings) -> Expr | None:
    """The expected value, or None unless the monomial is of degree 1 or 2 in the errors.

    A product of sums is one multiple sum. In its term, a single error averages 0, and a pair
    averages sigma² where its two indices agree and 0 elsewhere.
    """
    waiting, taken = [monomial], free_names(monomial)
    fixed, places = list[Expr](), list[Expr]()
    limits: list[tuple[Expr, Expr, Expr]] = []
    while waiting and len(places) <= 2:
        factor = waiting.pop()
        if not meanings.is_random(factor):
            fixed.append(factor)
        elif factor.is_Mul:
            waiting += factor.args
        elif factor.is_Pow and factor.exp == 2:
            waiting += [factor.base] * 2
        elif isinstance(factor, Indexed) and factor.base.name == eps.name:
            places.append(factor.indices[0])
        elif isinstance(factor, Sum):
            term, limit = outermost(factor, avoiding=taken)
            taken |= {limit[0].name}
            waiting.append(term)
            limits.insert(0, limit)
        else:
            return None
    if len(places) != 2:
        return S.Zero if len(places) == 1 else None
    term = Mul(*fixed, KroneckerDelta(*places, evaluate=False))
    return sigma**2 * (Sum(term, *limits) if limits else term)
