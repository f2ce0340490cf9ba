"""Proves that some equations follow from others."""

import math
from collections.abc import Sequence
from typing import Any

from flint import fmpz_mpoly_vec
from sympy import Eq, Symbol

from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import DEFINITIONS, var_x, x_bar
from lesson_utils.algebra.polynomials import ONE, RING, Polynomial, factors
from lesson_utils.algebra.trees import free_names

#: Where the search for a Gröbner basis gives up: its size, terms a polynomial, bits a coefficient.
_BASIS_LIMITS = (60, 300, 512)


def assumptions_needed(
    form: NormalForm, claims: Sequence[tuple[Sequence[Eq], Sequence[Eq]]]
) -> list[Polynomial] | None:
    """What must be non-zero for each claim's premises to imply its conclusions.

    None means that no proof was found. Only a fact about the data is ever assumed, as in dividing
    by the mean of x. Dividing by an unknown would lose solutions.
    """
    pairs = [[_polynomials(form, system) for system in claim] for claim in claims]
    every = [polynomial for pair in pairs for system in pair for polynomial in system]
    nonzero = form.nonzero_factors()

    def proved(assumed: list[Polynomial]) -> bool:
        return all(
            _implies(form, premises, conclusion, nonzero + assumed)
            for premises, conclusions in pairs
            for conclusion in conclusions
        )

    if proved([]):
        return []
    if any(p and _is_about_data(form, p) for p in every):
        return None  # Such an equation states a fact about the data, which cannot be assumed away.
    candidates = [f for p in every for f, _ in factors(p)[1] if _is_about_data(form, f)]
    present = [meaning for p in every for meaning in form.variables.within(p)]
    if x_bar in present and any(len(system) > 1 for pair in pairs for system in pair):
        candidates += [form.value(x_bar).top, form.value(var_x).top]
    needed = [f for k, f in enumerate(candidates) if f not in nonzero + candidates[:k]]
    if not needed or not proved(needed):
        return None
    for factor in needed.copy():
        if proved(rest := [other for other in needed if other != factor]):
            needed = rest
    return needed


def _polynomials(form: NormalForm, system: Sequence[Eq]) -> list[Polynomial]:
    """For each equation, a polynomial that is 0 exactly when the equation holds."""
    return [form.roots.reduced(form.value(e.lhs) - form.value(e.rhs)).top for e in system]


def _is_about_data(form: NormalForm, polynomial: Polynomial) -> bool:
    names = set().union(*map(free_names, form.variables.within(polynomial)))
    return names <= {*DEFINITIONS, "n"}


def _implies(
    form: NormalForm, premises: list[Polynomial], conclusion: Polynomial, nonzero: list[Polynomial]
) -> bool:
    """Whether the conclusion is 0 wherever the premises are, and nothing in ``nonzero`` is."""
    if conclusion.is_zero():
        return True
    essential = []
    for premise in filter(None, premises):
        parts = [f for f, _ in factors(premise)[1] if f not in nonzero]
        essential.append(
            math.prod((f for f in parts if not form.roots.is_never_zero(f)), start=ONE)
        )
    if any(conclusion.gcd(premise) in (premise, -premise) for premise in essential):
        return True
    relations = [variable**2 - square for variable, square in form.roots.squares]
    relations += [signs - 1 for signs in form.roots.domain]
    if len(essential) + len(relations) < 2:
        return False
    # Rabinowitsch's trick: t * p = 1 has a solution exactly when p is not 0.
    inverse = form.variables.variable(Symbol("#inverse"))
    denial = inverse * math.prod(nonzero[2:], start=conclusion) - 1
    system: Any = fmpz_mpoly_vec([*essential, *relations, denial], RING)
    basis, _ = system.buchberger_naive(limits=_BASIS_LIMITS)
    return any(member.is_constant() and not member.is_zero() for member in basis)
