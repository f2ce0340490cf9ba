"""Exercises whose answer is a number, worked out from a formula and perhaps some data."""

import math
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sympy import Add, Basic, Expr, Float, Indexed, Symbol, Tuple

from lesson_utils.algebra.derivations import Line
from lesson_utils.algebra.evaluator import Given, UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.means import data_values, to_means
from lesson_utils.algebra.notation import DEFINITIONS
from lesson_utils.algebra.samples import Sample
from lesson_utils.algebra.trees import free_names
from lesson_utils.errors import InputError
from lesson_utils.exercises.diagnosis import evaluated
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.formulas import Algebraic, code_for
from lesson_utils.exercises.reading import read, unwrapped
from lesson_utils.exercises.slips import recognise
from lesson_utils.exercises.text import Text, say
from lesson_utils.fitting.points import Points

#: A wrong answer is recognised from this many figures, however many the right one needs.
_ENOUGH_TO_RECOGNISE = 3


@dataclass(frozen=True)
class Recipe:
    """How to make each student's own data in an assignment: n whole-number points in these ranges.

    >>> Recipe(n=5).x
    (1, 20)
    """

    n: int = 6
    x: tuple[int, int] = (1, 20)
    y: tuple[int, int] = (1, 20)


@dataclass(frozen=True, kw_only=True)
class Number(Algebraic):
    """Asks for the value of the answer's formula: exact, or rounded to ``digits`` figures.

    >>> centre = Number(id="centre", prompt="Find the mean of $x$.", answer="x_bar",
    ...                 data=Points([1, 2, 4], [0, 0, 0]))
    >>> centre.judge(7 / 3).correct, centre.judge(2.33).correct, centre.judge(2.3).correct
    (True, True, False)
    """

    data: Points | None = None
    #: With a recipe, a cell shows the data, and an assignment gives each student their own.
    personal: Recipe | None = None
    digits: int = 3

    def _meanings(self) -> Given:
        return {**self.given, **(data_values(self.data.exact()) if self.data else {})}

    def value(self) -> Expr:
        """The right answer, exactly."""
        return to_means(self.working()[-1], given=self._meanings())

    def _judge(self, answer: Any) -> Feedback:
        answer = unwrapped(answer)
        yours = read(answer)
        if isinstance(yours, Tuple) and len(yours) == 1 and yours[0].lhs.is_Symbol:
            answer = yours = yours[0].rhs
        if isinstance(yours, Tuple) or free_names(yours) or yours.atoms(Indexed):
            raise UnclearError(say("You wrote <>. This asks for a number, with no symbols.", yours))
        if (value := _approximately(yours, Sample(0))) is None:
            raise UnclearError(
                say("You wrote <>, which is not a real number of any usual size.", yours)
            )
        is_decimal = isinstance(answer, float | Decimal) or yours.has(Float) or yours.is_Integer
        shown = Float(value) if is_decimal and not yours.is_Integer else yours
        feedback = self._verdict(value, self.digits if is_decimal else 12)
        return Feedback(feedback.status, mistake=feedback.mistake).then(
            say("You wrote <>.", shown), *feedback.paragraphs
        )

    def _verdict(self, yours: float, digits: int) -> Feedback:
        sample = Sample(0, self._meanings())

        working = [line for line in self.working() if not isinstance(line, Tuple)]
        right = _approximately(working[-1], sample)
        if right is None:
            raise InputError(f"The answer to {self.id} is not a number. Its author must mend it.")
        if _agrees(yours, right, digits):
            return Feedback("correct")
        if any(yours == float(f"{right:.{few}g}") for few in range(2, self.digits)):
            more = f"That is right so far. Give {self.digits} significant figures or more."
            return Feedback("form", mistake="rounding").then(more)

        def is_yours(formula: Basic) -> bool:
            value = _approximately(formula, sample)
            is_wrong = value is not None and not _agrees(value, right, 9)
            return is_wrong and _agrees(yours, value or 0, _ENOUGH_TO_RECOGNISE)

        for mistake in self.mistakes:
            if is_yours(Line.of(mistake.answer).statement):
                return Feedback("wrong", mistake=mistake.name).then(mistake.message)
        if slip := recognise(working, is_yours):
            return Feedback("wrong", mistake=slip.name).then(slip.message)
        name, message = _numerical_fault(yours, right)
        if not name and any(is_yours(wrong) for wrong in _one_term_off(working[-1])):
            name, message = "term", "You get that if one term is left out or has the wrong sign."
        return Feedback("wrong", mistake=name).then(message)

    def instruction(self) -> str:
        return f"A number: exact, or to at least {self.digits} significant figures."

    def answer_code(self) -> str:
        if self.personal:
            formula = code_for(self.steps[-1] if self.answer is None else self.answer)
            given = f", given={dict(self.given)}" if self.given else ""
            return f"for_data({formula}, practice{given})"
        value = self.value()
        return str(value) if _is_tidy(value) else f"{float(value):.{self.digits + 1}g}"

    def worked(self) -> list[Text]:
        formula, value = self.working()[-1], self.value()
        names = sorted(free_names(formula) & {*DEFINITIONS, *map(str, self.given)})
        parts = [
            say("<> = <>", Symbol(k), to_means(Symbol(k), given=self._meanings())) for k in names
        ]
        about = "" if value.is_Integer else f", or {float(value):.{self.digits + 2}g} as a decimal"
        ending = say(f"The answer is <>{about}.", value)
        if not _is_tidy(value):
            ending = say(f"The answer is about {float(value):.{self.digits + 2}g}.")
        if parts and not formula.is_Symbol:
            ending = say("Here " + ", ".join(["<>"] * len(parts)) + ".", *parts) + ending
        return [*super().worked(), ending]


def _is_tidy(value: Expr) -> bool:
    return bool(value.is_Rational and value.q < 10_000)


def _approximately(formula: Basic, sample: Sample) -> float | None:
    with suppress(UnsupportedError, ZeroDivisionError, TooLargeError, OverflowError):
        return value if math.isfinite(value := float(sample.value(formula))) else None
    return None


def _agrees(yours: float, right: float, digits: int) -> bool:
    """Whether the two are within half a unit in the last of so many significant figures."""
    if right == 0:
        return abs(yours) < 1e-9
    unit = 10.0 ** (math.floor(math.log10(abs(right))) - digits + 1)
    # A whole number has nothing to round, so a neighbour of it is another answer.
    if right == round(right) and yours == round(yours):
        return yours == right
    return abs(yours - right) <= unit * 0.500001


def _numerical_fault(yours: float, right: float) -> tuple[str, str]:
    def is_yours(value: float) -> bool:
        return _agrees(yours, value, _ENOUGH_TO_RECOGNISE)

    if right and yours:
        if is_yours(-right):
            return "sign", "The size is right, but the sign is not."
        if is_yours(1 / right):
            return "upside-down", "That is one over the answer: a fraction is upside down."
        if abs(right) <= 1 and is_yours(100 * right):
            return "percent", "That looks like a percentage. Give it as a plain number."
        if abs(yours / right - 1) < 0.01:
            return "rounding", "That is close. Keep every digit until the end, and round only then."
        # One small whole number is often a multiple of another by chance.
        is_small = right in range(-12, 13) and yours in range(-12, 13)
        if not is_small and any(is_yours(right * k) or is_yours(right / k) for k in range(2, 13)):
            return "factor", "That is off by a whole-number factor. Check each × and ÷."
    return "", "That is not the value. Write each part down separately, or ask for a hint."


def _one_term_off(formula: Expr) -> list[Expr]:
    formula = evaluated(formula)
    return [
        formula.xreplace({total: total - times * term})
        for total in formula.atoms(Add)
        for term in total.args
        for times in (1, 2)
    ]
