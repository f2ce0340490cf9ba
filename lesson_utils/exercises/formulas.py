"""Exercises whose answer is a formula, an equation or a system of equations."""

from dataclasses import dataclass, field, replace
from typing import Any

from sympy import Tuple

from lesson_utils.algebra.comparison import Comparison, Statement, compare, equality_test
from lesson_utils.algebra.derivations import Line, derivation
from lesson_utils.algebra.evaluator import Given
from lesson_utils.algebra.notation import BEST_LINE, m
from lesson_utils.algebra.trees import free_names
from lesson_utils.errors import InputError
from lesson_utils.exercises.diagnosis import diagnose, evaluated, try_it
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.forms import FORMS, left_to_do, name_to_avoid, value_of
from lesson_utils.exercises.reading import read
from lesson_utils.exercises.slips import SLIPS
from lesson_utils.exercises.text import Text, displayed, say

_NAMED = {slip.name for slip in SLIPS}
UNDECIDED = "It could be neither proved nor refuted. Write it more plainly and try again."


@dataclass(frozen=True, kw_only=True)
class Algebraic(Exercise):
    """An exercise with a worked derivation, whose lines are written as `derivation` takes them."""

    #: The right answer. It may be left out when it is the last of the steps.
    answer: Any = None
    steps: tuple[Any, ...] = ()
    given: Given = field(default_factory=dict)
    using: Any = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.answer is None and not self.steps:
            raise InputError(f"The exercise {self.id} needs an answer, or steps that end in one.")

    def working(self) -> list[Statement]:
        """The worked lines, ending with the answer."""
        lines = self.steps if self.answer is None else (*self.steps, self.answer)
        return [Line.of(line).statement for line in lines]

    def worked(self) -> list[Text]:
        if len(self.steps) < 2:
            return super().worked()
        chain = derivation(*self.steps, given=self.given, using=self.using)
        return [*super().worked(), Text(chain.markdown(), repr(chain))]


@dataclass(frozen=True, kw_only=True)
class Formula(Algebraic):
    """Asks for an expression. If the answer is "m = …", its right side alone will do too.

    >>> square = Formula(id="square", prompt="Expand $(m + b)^2$.", uses="m, b",
    ...                  answer="m**2 + 2*m*b + b**2", forms=("expanded",))
    >>> from lesson_utils.algebra import b, m
    >>> square.judge((m + b) ** 2).status
    'form'
    """

    #: The names that the answer's cell suggests.
    uses: str
    forms: tuple[str, ...] = ()
    #: Names that the answer may not contain.
    avoid: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := [form for form in self.forms if form not in FORMS]:
            raise InputError(f"{self.id}: {unknown[0]!r} is not one of {', '.join(FORMS)}.")

    def _judge(self, answer: Any) -> Feedback:
        yours = self._read(answer)
        as_asked, working = self._like_with_like(yours)
        feedback = self._verdict(as_asked, working)
        return replace(feedback, paragraphs=()).then(
            say("You wrote <>", displayed(yours)), *feedback.paragraphs
        )

    def _read(self, answer: Any) -> Statement:
        return read(answer, free_names(Tuple(*self.working())))

    def _like_with_like(self, yours: Statement) -> tuple[Statement, list[Statement]]:
        """The answer and the right working, both as expressions or both as equations."""
        *working, right = self.working()
        if not isinstance(right, Tuple):
            if isinstance(yours, Tuple):
                raise UnclearError("This asks for a formula, so give one side only, without `Eq`.")
            return yours, [*(line for line in working if not isinstance(line, Tuple)), right]
        subject = right[0].lhs.name
        if isinstance(yours, Tuple):
            if len(yours) > 1 or (value := value_of(subject, yours[0])) is None:
                return yours, [*working, right]
            yours = value
        values = (
            value_of(subject, line[0]) for line in (*working, right) if isinstance(line, Tuple)
        )
        return yours, [value for value in values if value is not None]

    def _verdict(self, yours: Statement, working: list[Statement]) -> Feedback:
        right = working[-1]
        comparison = compare(yours, right, given=self.given)
        if comparison:
            if problem := self._form_problem(yours):
                return Feedback("form", mistake="form").then(say("That is true.") + problem)
            return Feedback("correct").then(self._extra_conditions(comparison, right))
        if self._is_the_question(yours):
            return Feedback("wrong", mistake="form").then(_THE_QUESTION)
        is_yours = equality_test(yours, self.given)
        for mistake in self.mistakes:
            if is_yours(Line.of(mistake.answer).statement):
                return Feedback("wrong", mistake=mistake.name).then(mistake.message)
        undecided = Feedback("unclear", undecided=True).then(UNDECIDED)
        if not comparison.counterexample and not isinstance(yours, Tuple):
            return undecided
        feedback = diagnose(yours, working, self.given)
        if name_to_avoid(yours, self.avoid) and feedback.mistake not in _NAMED:
            feedback = Feedback("wrong")
        if not feedback.mistake:
            feedback = feedback.then(self._stray_name(yours, right))
        if not comparison.counterexample:
            return feedback if feedback.mistake else undecided
        is_best = self.given.get(m) == BEST_LINE[m] and "m" in free_names(yours)
        whose = "with that data's best line, yours" if is_best else "yours"
        example = try_it(comparison.counterexample, whose, "the right answer")
        return feedback.then(example or "That is not equal to the right answer.")

    def _stray_name(self, yours: Statement, right: Statement) -> Text | None:
        if "i" in free_names(yours) - free_names(right):
            return say("Yours is about one point, $i$. The answer is about all of them together.")
        if yours.is_number and not right.is_number:
            return say("That is one number. The question asks for a formula that holds in general.")
        return name_to_avoid(yours, self.avoid)

    def _is_the_question(self, yours: Statement) -> bool:
        if len(self.steps) < 2:
            return False
        question = Line.of(self.steps[0]).statement
        return bool(evaluated(yours) == evaluated(question) != evaluated(self.working()[-1]))

    def _form_problem(self, yours: Statement) -> Text | None:
        if isinstance(yours, Tuple) and not isinstance(self, Equation):
            return say(
                "It is not solved for <> yet: get that alone on one side.",
                self.working()[-1][0].lhs,
            )
        problem = left_to_do(yours, self.forms, self.avoid)
        return problem or (say(_THE_QUESTION) if self._is_the_question(yours) else None)

    def _extra_conditions(self, comparison: Comparison, right: Statement) -> Text | None:
        if comparison.conditions:
            usual = compare(right, right, given=self.given).conditions
            for condition in comparison.conditions:
                if condition not in usual:
                    return say("Your form also needs <>, which the usual form does not.", condition)
        return None

    def instruction(self) -> str:
        return f"Use {self.uses}."

    def answer_code(self) -> str:
        return code_for(self.steps[-1] if self.answer is None else self.answer, sides=False)

    def worked(self) -> list[Text]:
        return [*super().worked(), say(f"In Python: `{self.answer_code()}`")]


@dataclass(frozen=True, kw_only=True)
class Equation(Formula):
    """Asks for an equation, or a list of them. Any that has the same solutions is right.

    >>> halve = Equation(id="halve", prompt="Solve $2m = b$.", uses="m, b",
    ...                  answer="m = b/2", forms=("solved for m",))
    >>> halve.answer_code()
    'Eq(m, b/2)'
    """

    def _like_with_like(self, yours: Statement) -> tuple[Statement, list[Statement]]:
        if not isinstance(yours, Tuple):
            raise UnclearError(
                say("You wrote <>", displayed(yours)),
                "That is one side only. This asks for an equation: `Eq(left, right)`.",
            )
        return yours, self.working()

    def instruction(self) -> str:
        several = len(self.working()[-1]) > 1
        shape = "a list: [Eq(left, right), Eq(left, right)]" if several else "Eq(left, right)"
        return f"Write {shape}. Use {self.uses}."

    def answer_code(self) -> str:
        return code_for(self.steps[-1] if self.answer is None else self.answer)


_THE_QUESTION = "It is where the question starts, so there is a step still to take."


def code_for(line: Any, sides: bool = True) -> str:
    """A line as Python. Without ``sides``, an equation gives its right side only."""
    source = line[0] if isinstance(line, tuple) else line
    if not isinstance(source, str):
        source = _as_text(Line.of(line).statement)
    equations = [" ".join(part.split()).split(" = ") for part in source.split(";")]
    if not sides or len(equations[0]) == 1:
        return equations[0][-1]
    calls = ", ".join(f"Eq({left}, {right})" for left, right in equations)
    return calls if len(equations) == 1 else f"[{calls}]"


def _as_text(statement: Statement) -> str:
    if isinstance(statement, Tuple):
        return "; ".join(f"{equation.lhs} = {equation.rhs}" for equation in statement)
    return str(statement)
