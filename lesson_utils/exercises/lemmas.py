"""Sorts typed chains into the steps that rewrite the question, and lemmas proved on the side."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from sympy import Basic, Derivative, Indexed, S, Sum, Symbol, Tuple

from lesson_utils.algebra.comparison import Statement, equality_test
from lesson_utils.algebra.derivations import Setting
from lesson_utils.algebra.nodes import equation, inverted, multiplied, rebuilt
from lesson_utils.algebra.notation import Mean, expected, n, variance
from lesson_utils.exercises.working import WorkingLine

#: Makes a side of some chain into a rewriting of the whole question.
Lift = Callable[[Basic], Basic]


def working_lines(
    chains: Sequence[Sequence[Basic]], question: Statement | None, setting: Setting
) -> list[WorkingLine]:
    """The lines of working in some chains. A sealed exercise has no ``question``."""
    lines: list[WorkingLine] = []
    before = question
    for place, sides in enumerate(chains, 1):
        is_chain = len(sides) > 1
        has_label = is_chain and (is_name(sides[0]) or sides[0] == question)
        lift: Lift | None = _unchanged
        if question is not None and before is not None and is_chain and place < len(chains):
            lift = _lift(sides, before, question, setting)
        if lift is None:  # It rewrites no part of the question.
            if all(setting.step(*pair) for pair in pairwise(sides)):
                lines += [_aside(*pair) for pair in pairwise(sides)]
                continue
            if has_label and not setting.step(before or sides[0], sides[0]):
                lines.append(_aside(sides[0], sides[-1]))
                continue
            lift = _unchanged
        lines += [WorkingLine(side, lift(side)) for side in (sides[1:] if has_label else sides)]
        before = lines[-1].meant
    # A proof may also be written from the result back to the question.
    is_backwards = len(lines) > 1 and lines[-1].meant == question != lines[0].meant
    return lines[-2::-1] if is_backwards else lines


def _aside(left: Basic, right: Basic) -> WorkingLine:
    claim = Tuple(equation(left, right))
    return WorkingLine(claim, claim, is_aside=True)


def _lift(sides: Sequence[Basic], before: Basic, question: Basic, setting: Setting) -> Lift | None:
    """How a chain rewrites the question: whole, n times over, or inside its sum or expectation."""
    # If what is given makes the question 0, it would make any other 0 pass for the question.
    is_zero = question == 0 or setting.step(question, S.Zero)
    given = None if is_zero else setting.given
    opening = sides[1] if is_name(sides[0]) else sides[0]
    is_opening = equality_test(opening, given, notation=setting.notation)
    if is_opening(before) or is_opening(question):
        return _unchanged
    if is_name(sides[0]) and is_opening(multiplied([n, question])):
        return lambda side: multiplied([side, inverted(n)])
    if isinstance(question, Sum | Mean | expected | variance):
        operand, *limits = question.args
        if equality_test(opening, setting.given, notation=setting.notation)(operand):
            return lambda side: rebuilt(question, [side, *limits])
    return None


def _unchanged(side: Basic) -> Basic:
    return side


def is_name(side: Basic) -> bool:
    """Whether a side only names a quantity, as m, e_i, nC, SSE/n, Δm, ∂SSE/∂m and Var(m) do."""
    if side.is_Mul:
        named = [part for part in side.args if str(part) not in ("n", "1/n", "delta", "Delta")]
        return len(named) == 1 and is_name(named[0])
    subject = side.args[0] if isinstance(side, Derivative | expected | variance) else side
    return isinstance(subject, Symbol | Indexed)
