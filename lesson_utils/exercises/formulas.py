"""Exercises whose answer is one formula."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from sympy import Basic, Derivative, S, Symbol, Tuple

from lesson_utils.algebra.builder import ONLY_ONE
from lesson_utils.algebra.comparison import Comparison, Statement, equality_test, scale_between
from lesson_utils.algebra.derivations import Step, notation_of
from lesson_utils.algebra.nodes import difference, equation, unordered
from lesson_utils.algebra.notation import Notation, i
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.parser import Row, joined_chains, stated
from lesson_utils.algebra.printing import as_typed
from lesson_utils.algebra.trees import all_names, free_names, substituted
from lesson_utils.algebra.vocabulary import is_function, vocabulary
from lesson_utils.errors import InputError
from lesson_utils.exercises.algebraic import UNEQUAL_SIDES, Algebraic
from lesson_utils.exercises.deriving import steps_from
from lesson_utils.exercises.diagnosis import diagnose, try_it
from lesson_utils.exercises.exercise import OnPaper
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.forms import (
    FORM_NAMES,
    Demands,
    is_form,
    solved_names,
    value_of,
)
from lesson_utils.exercises.lemmas import is_name
from lesson_utils.exercises.text import Text, displayed, joined, say
from lesson_utils.exercises.tidying import tidied

UNDECIDED = "It could be neither proved nor refuted. Write it more plainly and try again."
ONLY_A_MULTIPLE = (
    "That is a multiple of the derivative, not the derivative itself. Keep every factor for now,"
    " and divide only once the derivative is set to 0."
)
_THE_QUESTION = "It is where the question starts, so there is a step still to take."
_NOT_AN_EQUATION = "This asks for a formula, and not for an equation that sets one to 0."
_NOT_EQUAL = "That is not equal to the right answer."
_NAME = re.compile(r"\w+(?:\[[ij]\])?")


@dataclass(frozen=True, kw_only=True)
class Formula(Algebraic):
    """Asks for an expression. If the answer is "m = …", its right side alone will do too.

    >>> square = Formula(id="square", prompt="Expand $(m + b)^2$.", uses="m, b",
    ...                  answer="m^2 + 2mb + b^2", forms=("expanded",))
    >>> square.judge("(m + b)^2").status
    'form'
    """

    #: The names that the question suggests. Any that the course lacks is added to the notation.
    uses: str
    forms: tuple[str, ...] = ()
    #: Names that the answer may not contain.
    avoid: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := [form for form in self.forms if not is_form(form)]:
            raise InputError(f"{self.id}: {unknown[0]!r} is not one of {', '.join(FORM_NAMES)}.")

    def _declared(self) -> Sequence[str]:
        listed = (part.strip() for part in self.uses.split(","))
        return [name for name in listed if _NAME.fullmatch(name) and not is_function(name)]

    def _solved_for(self) -> Iterable[str]:
        return solved_names(self.forms)

    @cached_property
    def right(self) -> Statement:
        """The right answer."""
        return self.statement(self._lines()[-1])

    @cached_property
    def demands(self) -> Demands:
        avoid = tuple(map(vocabulary(self.setting.notation).usual_name, self.avoid))
        asked = Demands(self.forms, avoid, self.setting.notation)
        return asked if self.is_sealed else asked.like(self.right)

    @property
    def _subject(self) -> Symbol | None:
        """The m of an answer that is written "m = …"."""
        is_solved = isinstance(self.right, Tuple) and self.right[0].lhs.is_Symbol
        return self.right[0].lhs if is_solved else None

    def _judge_rows(self, rows: Sequence[Row]) -> Feedback:
        yours = self._answer_in(rows)
        if not self.is_sealed:
            feedback = self._verdict(yours)
        elif problem := self._unmet(yours):
            feedback = Feedback("form", mistake="form").then(problem)
        else:
            feedback = Feedback("recorded")
        return feedback.after(self._echo(yours))

    def _answer_in(self, rows: Sequence[Row]) -> Statement:
        """The last formula, or the equation that it is part of if that says something else."""
        if len(rows[-1].chains) > 1:
            raise UnclearError(ONLY_ONE)
        *earlier, last = stated(joined_chains(rows)[-1])
        if not earlier:
            return last
        first = earlier[0]
        if subject := self._subject:
            if (value := value_of(subject.name, equation(first, last))) is not None:
                return value
            is_unknown = str(first) in self.setting.notation.all_unknowns
            if is_unknown or subject.name in free_names(Tuple(*earlier, last)):
                return Tuple(equation(first, last))
        if is_name(last) and not is_name(first) and last not in self.working():
            return first
        for side in earlier:
            # A side in other names may be where the work began, as before a number is put in.
            is_claim = not is_name(side) and all_names(side) <= all_names(last) | all_names(
                self.right
            )
            is_zero = last == 0 and not side.is_number and self.right != 0
            if is_zero or (is_claim and self.setting.compare(side, last).counterexample):
                return Tuple(equation(earlier[-1] if is_zero else side, last))
        return last

    def _right_lines(self, yours: Statement) -> list[Statement]:
        """The right working, as formulas or as equations, as the learner's answer is."""
        working = self.working()
        if isinstance(yours, Tuple) or not isinstance(self.right, Tuple):
            return [line for line in working if isinstance(line, Tuple) == isinstance(yours, Tuple)]
        name = str(self.right[0].lhs)
        values = (value_of(name, line[0]) for line in working if isinstance(line, Tuple))
        return [value for value in values if value is not None] or [self.right[0].rhs]

    def _verdict(self, yours: Statement) -> Feedback:
        if isinstance(yours, Tuple) and not isinstance(self.right, Tuple):
            return self._equation_for_formula(yours[0])
        working = self._right_lines(yours)
        comparison = self.setting.compare(yours, working[-1])
        if comparison:
            if problem := self._unmet(yours) or self._unworked(yours):
                summary = "True, but not in the form asked for."
                return Feedback("form", mistake="form", summary=summary).then(
                    say("That is true.") + problem
                )
            return Feedback("correct").then(self._extra_conditions(comparison, working[-1]))
        if self._is_the_question(yours):
            return named("wrong", "form", _THE_QUESTION)
        return self._known_mistake(yours) or self._diagnosis(yours, working, comparison)

    def _equation_for_formula(self, yours: Basic) -> Feedback:
        scale = scale_between(difference(yours), self.right, self.setting.notation)
        if scale not in (None, 1) and self.working()[0].has(Derivative):
            return named("form", "multiple-of-derivative", ONLY_A_MULTIPLE)
        if yours.rhs == 0:
            return named("form" if scale == 1 else "wrong", "form", _NOT_AN_EQUATION)
        return UNEQUAL_SIDES

    def _known_mistake(self, yours: Statement) -> Feedback | None:
        is_yours = equality_test(yours, self.setting.given, notation=self.setting.notation)
        return self._matching_mistake(is_yours)

    def _diagnosis(
        self, yours: Statement, working: list[Statement], comparison: Comparison
    ) -> Feedback:
        undecided = Feedback("unclear", undecided=True).then(UNDECIDED)
        if not comparison.counterexample and not isinstance(yours, Tuple):
            return undecided
        right = working[-1]
        if isinstance(yours, Tuple):
            equal = working
        else:  # A worked line need not equal the answer, if it leads to something else first.
            is_right = equality_test(right, self.setting.given, notation=self.setting.notation)
            equal = [line for line in working if is_right(line)]
        feedback = diagnose(yours, equal, self.setting)
        if stray := self._stray_name(yours, right):
            feedback = feedback if feedback.summary and not feedback.blamed else Feedback("wrong")
            feedback = feedback.then(stray)
        elif (
            working[0].is_Derivative
            and not feedback.mistake
            and scale_between(yours, right, self.setting.notation)
        ):
            feedback = named("wrong", "multiple-of-derivative", ONLY_A_MULTIPLE)
        if not comparison.counterexample:
            return feedback if feedback.mistake else undecided
        example = try_it(comparison.counterexample, "yours", "the right answer")
        return feedback.then(None if feedback.paragraphs else _NOT_EQUAL, example)

    def _stray_name(self, yours: Statement, right: Statement) -> Text | None:
        if i.name in free_names(yours) - free_names(right):
            return say("Yours has an $i$ outside any sum. No one point is called $i$ here.")
        if yours.is_number and not right.is_number:
            return say("That is one number. The question asks for a formula that holds in general.")
        return self.demands.stray_name(yours)

    def _is_the_question(self, yours: Statement) -> bool:
        if len(self.steps) < 2:
            return False
        # Only the order may differ: sympy would work out 2(m + b) or m·m, and so hide a step.
        question = unordered(self.statement(self.steps[0]))
        return unordered(yours) == question != unordered(self.right)

    def _unmet(self, yours: Statement) -> Text | None:
        if not isinstance(yours, Tuple):
            return self.demands.unmet(yours)
        if self._subject is None:
            return say(_NOT_AN_EQUATION)
        return self._say("It is not solved for <> yet: get that alone on one side.", self._subject)

    def _unworked(self, yours: Statement) -> Text | None:
        return say(_THE_QUESTION) if self._is_the_question(yours) else None

    def _extra_conditions(self, comparison: Comparison, right: Statement) -> Text | None:
        if comparison.conditions:
            usual = self.setting.compare(right, right).conditions
            for condition in (c for c in comparison.conditions if c not in usual):
                more = "Your form also needs <>, which the usual form does not."
                return self._say(more, arranged(condition))
        return None

    def instruction(self) -> str:
        return f"Type a formula. You can use `{self.uses}`."

    def on_paper(self) -> OnPaper:
        names = joined((self._say("<>", self.statement(k)) for k in self._declared()), ", ")
        letters = f"Your answer may use {names.markdown}." if names.markdown else ""
        answer = say("The answer is <>", displayed(self.right, self.setting.notation))
        is_derived = len(self.steps) > 1 and self.answer is None
        worked = self._derived() if is_derived else [*self._derived(), answer]
        return OnPaper(letters, max(3, 2 * len(self.steps)), worked)

    def _typed(self, statement: Statement) -> str:
        lines = statement if isinstance(statement, Tuple) else [statement]
        return "\n".join(
            as_typed(s, as_written=True, notation=self.setting.notation) for s in lines
        )

    def model_answer(self) -> str:
        return self._typed(self.right)

    def as_template(self, notation: Notation) -> Self:
        template = super().as_template(notation)
        if template.answer is not None:
            return template
        more = steps_from(template.right, template.forms, template.setting)
        more = [replace(step, statement=tidied(step.statement)) for step in more]
        return replace(template, steps=(*template.steps, *more))

    def _emptied(self) -> dict[str, Any]:
        """Keeps only the answer's shape: how many equations it has, and what each is solved for."""
        equations, solved = self._equations(), solved_names(self.forms)
        if len(equations) == 1:
            solved.append(str(self._subject))
        sides = [each.lhs if str(each.lhs) in solved else S.Zero for each in equations]
        shape = Tuple(*(equation(side, S.Zero) for side in sides)) if sides else S.Zero
        return {
            "answer": Step(shape),
            "steps": (),
            "given": self.setting.given,
            "using": None,
            "notation": self.setting.notation,
            "forms": self.demands.forms,
            "avoid": self.demands.avoid,
        }

    def _equations(self) -> list[Basic]:
        return list(self.right) if isinstance(self.right, Tuple) else []

    def require_sound(self, private: bool = False) -> None:
        declared = notation_of(self._declared(), self.notation).symbols.keys()
        offered = {*declared, *re.findall(r"\w+", self.uses)}
        if strange := sorted(all_names(self.right) - offered):
            raise InputError(f"The answer has {strange[0]} in it. Mend that, or list it in uses.")
        is_right = equality_test(self.right, self.setting.given, notation=self.setting.notation)
        for name in sorted(free_names(self.right) - self.notation.symbols.keys()):
            if is_right(substituted(self.right, name, 2 * self.setting.notation[name] + 1)):
                raise InputError(
                    f"{name} cancels out. If it differs from point to point, write {name}_i."
                )
        super().require_sound(private)
