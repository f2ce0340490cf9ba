"""Proves that some equations follow from others."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flint import fmpz_mpoly_vec
from sympy import Expr, Indexed, Symbol

from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import i, j, n, sigma
from lesson_utils.algebra.polynomials import (
    ONE,
    RING,
    ZERO,
    Polynomial,
    coefficients,
    factors,
    positions,
    product,
)
from lesson_utils.algebra.solutions import System
from lesson_utils.algebra.trees import free_names

#: Where the search for a Gröbner basis gives up: its size, terms a polynomial, bits a coefficient.
_BASIS_LIMITS = (60, 300, 512)


def assumptions_needed(
    form: NormalForm, claims: Sequence[tuple[System, System]]
) -> list[Polynomial] | None:
    """What must be non-zero for each claim's premises to imply its conclusions.

    None means that no proof was found. Only a fact about the data and the constants is ever
    assumed, as in dividing by the mean of x. Dividing by an unknown would lose solutions.
    """
    pairs = [[polynomials(form, system) for system in claim] for claim in claims]
    every = [polynomial for pair in pairs for system in pair for polynomial in system]
    nonzero = form.nonzero_factors()
    constraints = polynomials(form, form.meanings.constraints)

    def proved(assumed: list[Polynomial]) -> bool:
        return all(
            implies(form, premises + constraints, conclusion, nonzero + assumed)
            for premises, conclusions in pairs
            for conclusion in conclusions
        )

    if proved([]):
        return []
    if any(p and not _unknowns(form, p) for p in every):
        return None  # Such an equation states a fact about the data, which cannot be assumed away.
    determinants = [_triangular(form, premises)[1] for premises, _ in pairs]
    needed: list[Polynomial] = []
    for factor in (f for p in filter(None, every + determinants) for f, _ in factors(p)[1]):
        if not (
            factor in nonzero + needed or _unknowns(form, factor) or form.is_never_zero(factor)
        ):
            needed.append(factor)
    if not needed or not proved(needed):
        return None
    for factor in needed.copy():
        if (rest := [other for other in needed if other != factor]) and proved(rest):
            needed = rest
    return needed


def polynomials(form: NormalForm, system: System) -> list[Polynomial]:
    """For each equation, a polynomial that is 0 exactly when the equation holds."""
    return [form.roots.reduced(form.value(left) - form.value(right)).top for left, right in system]


def implies(
    form: NormalForm, premises: list[Polynomial], conclusion: Polynomial, nonzero: list[Polynomial]
) -> bool:
    """Whether the conclusion is 0 wherever the premises are, and nothing in ``nonzero`` is."""
    if conclusion.is_zero():
        return True
    premises = [_essential(form, premise, nonzero) for premise in premises if premise]
    if any(_divides(premise, conclusion) for premise in premises):
        return True
    relations = [variable**2 - square for variable, square in form.roots.squares]
    relations += [signs - 1 for signs in form.roots.domain]
    if len(premises) + len(relations) < 2:
        return False
    with suppress(TooLargeError):
        pivots, determinant = _triangular(form, premises)
        remainder = conclusion
        for row, number in pivots:
            remainder = _eliminated(remainder, row, number)
        if not remainder and _essential(form, determinant, nonzero).is_one():
            return True
        if remainder and len(pivots) == len(premises) and not relations:
            return False  # It fails at the linear system's own solution.
    return _by_elimination(form, premises + relations, conclusion, nonzero)


def _unknowns(form: NormalForm, polynomial: Polynomial) -> list[int]:
    """The numbers of the variables that hold more than data and constants."""
    meanings = form.meanings
    fixed = {n.name, i.name, j.name, sigma.name, *meanings.notation.constants}

    def is_unknown(quantity: Expr) -> bool:
        indices = (free_names(entry) for entry in quantity.atoms(Indexed))
        return any(
            name not in meanings.symbols
            or not meanings.reached(Symbol(name)).isdisjoint(meanings.notation.all_unknowns)
            for name in free_names(quantity).difference(fixed, *indices)
        )

    numbers = positions(polynomial.degrees()) if polynomial else []
    return [number for number in numbers if is_unknown(form.variables.meanings[number])]


def _essential(form: NormalForm, polynomial: Polynomial, nonzero: list[Polynomial]) -> Polynomial:
    """The product of the irreducible factors that could be 0."""
    parts = (f for f, _ in factors(polynomial)[1] if f not in nonzero and not form.is_never_zero(f))
    return math.prod(parts, start=ONE)


def _divides(factor: Polynomial, polynomial: Polynomial) -> bool:
    return not divmod(polynomial, factor)[1]


def _eliminated(polynomial: Polynomial, row: Polynomial, number: int) -> Polynomial:
    """Solve ``row`` = 0 for a variable in which it is linear, substitute, and clear fractions."""
    variable = RING.gen(number)
    slope, rest = divmod(row, variable)
    result, power = ZERO, ONE
    for degree, coefficient in enumerate(coefficients(polynomial, variable)):
        power = product(power, -rest) if degree else power
        result = product(result, slope) + product(coefficient, power)
    return result


def _triangular(
    form: NormalForm, premises: list[Polynomial]
) -> tuple[list[tuple[Polynomial, int]], Polynomial]:
    """Bareiss's elimination, on the premises that are linear in the unknowns.

    Gives each pivot's row and variable, and the determinant. By Cramer's rule, what vanishes on
    back-substitution vanishes wherever the determinant does not, even if an earlier pivot does.
    """
    unknowns = {number for premise in premises for number in _unknowns(form, premise)}
    rows = [
        p for p in premises if all(sum(powers[k] for k in unknowns) < 2 for powers in p.monoms())
    ]
    pivots, determinant = [], ONE
    while choices := [(row, k) for row in rows if row for k in unknowns if row.degrees()[k]]:
        row, number = min(choices, key=lambda choice: _size(choice[0].derivative(choice[1])))
        pivot = row.derivative(number)
        rows = [
            (product(pivot, other) - product(other.derivative(number), row)) / determinant
            for other in rows
            if other is not row
        ]
        pivots.append((row, number))
        determinant = pivot
    return pivots, determinant


def _size(polynomial: Polynomial) -> tuple[int, int]:
    return len(polynomial), polynomial.total_degree()


def _by_elimination(
    form: NormalForm, premises: list[Polynomial], conclusion: Polynomial, nonzero: list[Polynomial]
) -> bool:
    """Substitute each variable that can safely be solved for. Then find a Gröbner basis."""
    with suppress(TooLargeError):
        while conclusion and (choice := _solvable(form, premises, nonzero)):
            row, number = choice
            divisors = [_eliminated(factor, row, number) for factor in nonzero]
            if not all(divisors):
                return True
            kept = [factor for divisor in divisors for factor, _ in factors(divisor)[1]]
            rest = filter(None, (_eliminated(premise, row, number) for premise in premises))
            premises, conclusion, nonzero = (
                [_essential(form, premise, kept) for premise in rest],
                _eliminated(conclusion, row, number),
                kept,
            )
    if not conclusion or any(_divides(premise, conclusion) for premise in premises):
        return True
    if len(premises) < 2:
        return False
    # Rabinowitsch's trick: t * p = 1 has a solution exactly when p is not 0.
    inverse = form.variables.variable(Symbol("#inverse"))
    denial = inverse * math.prod(nonzero, start=conclusion) - 1
    system: Any = fmpz_mpoly_vec([*premises, denial], RING)
    basis, _ = system.buchberger_naive(limits=_BASIS_LIMITS)
    return any(member.is_constant() and not member.is_zero() for member in basis)


def _solvable(
    form: NormalForm, premises: list[Polynomial], nonzero: list[Polynomial]
) -> tuple[Polynomial, int] | None:
    """A premise, and a variable that it holds to the first power times something that is not 0."""
    for row in sorted(premises, key=len):
        for number in positions(degrees := row.degrees()):
            if degrees[number] == 1 and _essential(form, row.derivative(number), nonzero).is_one():
                return row, number
    return None
