"""Exercises from version 1 keys and handouts, which must go on grading as they did.

Their working is judged by value alone, and two forms ask for less than they do now.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sympy import Basic, Derivative, S, Sum, Tuple

from lesson_utils.algebra.comparison import Comparison, Statement, equality_test
from lesson_utils.algebra.nodes import evaluated
from lesson_utils.algebra.trees import free_names, unfolded
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.forms import Demands
from lesson_utils.exercises.formulas import Formula
from lesson_utils.exercises.numbers import Number
from lesson_utils.exercises.recipes import Recipe
from lesson_utils.exercises.rewriting import Rewriting
from lesson_utils.exercises.solving import Solving
from lesson_utils.exercises.steps import Steps
from lesson_utils.exercises.systems import Equation
from lesson_utils.exercises.text import Text, say, typed
from lesson_utils.exercises.working import Working


def exercise(kind: type[Exercise], values: dict[str, Any]) -> Exercise:
    """The exercise with these fields, as version 1 understood them."""
    if "forms" in values:
        renamed = {"in terms of the means": "constants outside sums"}
        values["forms"] = tuple(renamed.get(form, form) for form in values["forms"])
    earlier: dict[type, type[Exercise]] = {
        Formula: _FormulaByValue,
        Equation: _EquationByValue,
        Steps: _StepsByValue,
    }
    return earlier.get(kind, kind)(**values)


def stand_in(kind: str, key: str, hints: Sequence[str], recipe: Recipe | None) -> Exercise:
    """A sealed exercise for a version 1 handout, which says no more of it than this."""
    if kind == Number.__name__:
        return Number(id=key, prompt="", hints=tuple(hints), answer="0", personal=recipe).sealed()
    return _AnyAnswer(id=key, prompt="", hints=tuple(hints), is_sealed=True)


@dataclass(frozen=True, kw_only=True)
class _AnyAnswer(Exercise):
    def _judge(self, answer: Any) -> Feedback:
        return Feedback("recorded").then(say("You wrote <>.", typed(str(answer), 2_000)))

    def instruction(self) -> str:
        return ""

    model_answer = instruction


class _FormulaByValue(Formula):
    @cached_property
    def demands(self) -> Demands:
        """A completed square may have its unknown in several squared brackets."""
        return replace(super().demands, forms=self.forms)


class _EquationByValue(_FormulaByValue, Equation):
    def _unworked(self, yours: Statement) -> Text | None:
        """Any system with the same solutions is right."""
        return Formula._unworked(self, yours)


class _StepsByValue(_FormulaByValue, Steps):
    @cached_property
    def rules(self) -> Working:
        kind = _SolvingByValue if isinstance(self.right, Tuple) else _RewritingByValue
        return kind(self.working(), self.setting, ())


class _SolvingByValue(Solving):
    def objection(
        self, number: int, sound: Sequence[Statement], line: Statement, lemmas: Sequence[Basic]
    ) -> None:
        return None

    def count(self, lines: Sequence[Statement]) -> int:
        return len(set(map(evaluated, lines)) - {evaluated(self.start)})


class _RewritingByValue(Rewriting):
    def step(self, before: Statement, line: Statement) -> Comparison:
        """On the way to 0, what is given does not apply to a letter that is in both lines."""
        if self.goal != 0 or equality_test(line)(S.Zero):
            return self.setting.step(before, line)
        staying = free_names(unfolded(before)) & free_names(unfolded(line))
        given = {k: v for k, v in (self.setting.given or {}).items() if str(k) not in staying}
        return replace(self.setting, given=given).step(before, line)

    def objection(
        self, number: int, sound: Sequence[Statement], line: Statement, lemmas: Sequence[Basic]
    ) -> Feedback | None:
        has_one_sum = len(line.atoms(Sum)) == 1
        return super().objection(number, sound, line, lemmas) if has_one_sum else None

    def is_reached(self, lines: Sequence[Statement]) -> bool:
        needs_a_sum = isinstance(self.start, Derivative) and self.model[1].has(Sum)
        is_new = evaluated(lines[-1]) != evaluated(self.start)
        return is_new and (Tuple(*lines).has(Sum) or not needs_a_sum)

    def count(self, lines: Sequence[Statement]) -> int:
        return len(set(map(evaluated, lines)) - {evaluated(self.start)})
