"""Sorts typed chains into the steps that rewrite the question, and lemmas proved on the side."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from sympy import Add, Basic, Derivative, Indexed, S, Sum, Symbol, Tuple

from lesson_utils.algebra.comparison import Statement, equality_test
from lesson_utils.algebra.derivations import Setting
from lesson_utils.algebra.nodes import equation, inverted, multiplied, rebuilt
from lesson_utils.algebra.notation import Mean, expected, n, variance
from lesson_utils.exercises.working import WorkingLine

#: Makes a side of some chain into a rewriting of the whole question.
Lift = Callable[[Basic], Basic]


def sorted_lines(
    chains: Sequence[Sequence[Basic]], question: Statement | None, setting: Setting
) -> list[WorkingLine]:
    """The lines of working in some chains. A sealed exercise has no ``question``."""
    lines: list[WorkingLine] = []
    before = question
    for place, sides in enumerate(chains, 1):
        lift: Lift | None = _unchanged
        if question is not None and before is not None and len(sides) > 1 and place < len(chains):
            lift = _lift(sides, before, question, setting)
        if lift is None and all(setting.step(*pair) for pair in pairwise(sides)):
            claims = [Tuple(equation(*pair)) for pair in pairwise(sides)]
            lines += [WorkingLine(claim, claim, is_aside=True) for claim in claims]
            continue
        has_label = len(sides) > 1 and (is_name(sides[0]) or sides[0] == question)
        if lift is None and has_label and not setting.step(before or sides[0], sides[0]):
            lines.append(WorkingLine(claim := Tuple(equation(sides[0], sides[-1])), claim, True))
            continue
        lines += [WorkingLine(side, (lift or _unchanged)(side)) for side in sides[has_label:]]
        before = lines[-1].meant
    # A proof may also be written from the result back to the question.
    is_backwards = len(lines) > 1 and lines[-1].meant == question != lines[0].meant
    return lines[-2::-1] if is_backwards else lines


def _lift(sides: Sequence[Basic], before: Basic, question: Basic, setting: Setting) -> Lift | None:
    """How a chain rewrites the question: whole, n times over, or inside its sum or expectation."""
    given = setting.given if question != 0 and not setting.step(question, S.Zero) else None
    opening = sides[1] if is_name(sides[0]) else sides[0]
    is_opening = equality_test(opening, given, notation=setting.notation)
    if is_opening(before) or is_opening(question):
        return _unchanged
    if is_name(sides[0]) and is_opening(multiplied([n, question])):
        return lambda side: multiplied([side, inverted(n)])
    has_operand = isinstance(question, Sum | Mean | expected | variance)
    if has_operand and equality_test(opening, setting.given, notation=setting.notation)(
        question.args[0]
    ):
        return lambda side: rebuilt(question, [side, *question.args[1:]])
    return None


def _unchanged(side: Basic) -> Basic:
    return side


def is_name(side: Basic) -> bool:
    """True of m, e_i, nC, ∂SSE/∂m and Var(m)."""
    if side.is_Mul and side.args[0] == n and len(side.args) == 2 and not side.has(Add):
        side = side.args[1]
    subject = side.args[0] if isinstance(side, Derivative | expected | variance) else side
    return isinstance(subject, Symbol | Indexed)
