"""What the exercises that are answered in maths share: their notation, reading, and storing."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from sympy import Basic

from lesson_utils.algebra.comparison import Statement, as_statement
from lesson_utils.algebra.derivations import Setting, Step
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.parser import Reading, Row, parting, readings
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import NO_ANSWER_YET, Exercise, Mistake, feedback_on
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.python_answers import reading_of
from lesson_utils.exercises.record import UNUSABLE, decode, encode
from lesson_utils.exercises.text import Text, code, displayed, say

UNEQUAL_SIDES = named("wrong", "unequal-sides", "The two sides of your equals sign are not equal.")


@dataclass(frozen=True, kw_only=True)
class Algebraic(Exercise):
    """An exercise with a worked derivation, whose lines are written as `derivation` takes them."""

    can_be_a_template: ClassVar = True
    #: The keywords of `readings` that suit this kind.
    _manner: ClassVar[dict[str, bool]] = {}

    #: The right answer. It may be left out when it is the last of the steps.
    answer: Any = None
    steps: tuple[Any, ...] = ()
    given: Mapping[Any, Any] = field(default_factory=dict)
    using: Any = None
    #: Names beyond the course's. Those in the exercise's own formulas are added by themselves.
    notation: Notation = COURSE

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.answer is None and not self.steps:
            raise InputError(f"The exercise {self.id} needs an answer, or steps that end in one.")

    @cached_property
    def setting(self) -> Setting:
        """The whole notation, and what is given, with all text read."""
        lines = [*self._declared(), *self._lines(), *(each.answer for each in self.mistakes)]
        return Setting.of(lines, self.notation, self.given, self.using, self._solved_for())

    def _declared(self) -> Sequence[str]:
        """Names that the learner may use, whether or not the answer has them."""
        return ()

    def _solved_for(self) -> Iterable[str]:
        return ()

    def _lines(self) -> tuple[Any, ...]:
        return self.steps if self.answer is None else (*self.steps, self.answer)

    def statement(self, line: object) -> Statement:
        """One of the exercise's own lines, read in its notation."""
        return Step.of(line, self.setting.notation).statement

    def working(self) -> list[Statement]:
        """The worked lines, ending with the answer."""
        return list(map(self.statement, self._lines()))

    def _say(self, template: str, *parts: Text | Basic | int | str) -> Text:
        return say(template, *parts, notation=self.setting.notation)

    def _echo(self, yours: Statement) -> Text:
        return say("You wrote <>", displayed(yours, self.setting.notation))

    def _matching_mistake(self, is_yours: Callable[[Statement], object]) -> Feedback | None:
        """The author's feedback on the first of their ``mistakes`` that the learner has made."""
        for mistake in self.mistakes:
            if is_yours(self.statement(mistake.answer)):
                return named("wrong", mistake.name, mistake.message)
        return None

    def _judge(self, answer: Any) -> Feedback:
        notation = self.setting.notation
        if not isinstance(answer, str):
            return self._judge_rows(reading_of(answer, notation).rows)
        first, *others = readings(answer, notation, **self._manner)
        if not first.rows:
            raise UnclearError(NO_ANSWER_YET, status="blank")
        feedback = self._tried(first)
        if feedback.correct or not others:
            return feedback
        is_open = False
        for other in others:
            theirs = self._tried(other)
            # A whole proof that holds shows what its writer meant, as one formula cannot.
            if theirs.correct and (not other.advice or self._manner.get("working")):
                return theirs
            is_open = is_open or theirs.correct or theirs.undecided
        rival = next((other for other in others if other.advice), None)
        if rival is None:
            return feedback
        return Feedback("unclear", undecided=is_open, progress=feedback.progress).then(
            self._say("This could mean <> or <>. Which is it?", *parting(first, rival)),
            rival.advice,
        )

    def _tried(self, reading: Reading) -> Feedback:
        if reading.rows not in self._verdicts:
            try:
                self._verdicts[reading.rows] = self._judge_rows(reading.rows)
            except (UnclearError, InputError) as error:
                return feedback_on(error)
        return self._verdicts[reading.rows]

    @cached_property
    def _verdicts(self) -> dict[tuple[Row, ...], Feedback]:
        """A class spells one answer in many ways, and it need be judged only once."""
        return {}

    @abstractmethod
    def _judge_rows(self, rows: Sequence[Row]) -> Feedback:
        """Feedback on one reading of an answer."""

    def worked(self) -> list[Text]:
        return [*self._derived(), say("You can type it like this:"), code(self.model_answer())]

    def _derived(self) -> list[Text]:
        """The explanation, and the steps as a derivation."""
        if len(self.steps) < 2:
            return super().worked()
        chain = self.setting.derivation([Step.of(s, self.setting.notation) for s in self.steps])
        return [*super().worked(), Text(chain.markdown(), repr(chain))]

    def notation_with(self, notation: Notation) -> Notation:
        return replace(self, notation=notation + self.notation).setting.notation

    def as_template(self, notation: Notation) -> Self:
        return replace(self, notation=notation)

    def _stored_fields(self) -> dict[str, Any]:
        def tree(line: object) -> list[Any]:
            return stored_formula(self.statement(line))

        setting = self.setting
        return {
            "answer": None if self.answer is None else tree(self.answer),
            "steps": list(map(tree, self.steps)),
            "reasons": [Step.of(step, setting.notation).reason for step in self.steps],
            "given": _stored_pairs(setting.given or {}),
            "using": stored_formula(list(setting.using)) if setting.using else None,
            "mistakes": [[each.name, tree(each.answer), each.message] for each in self.mistakes],
            "notation": stored_notation(setting.notation),
        }

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        values = super().restored_fields(stored)
        reasons = values.pop("reasons", None) or [""] * len(stored["steps"])
        steps = zip(stored["steps"], reasons, strict=True)
        return values | {
            **{k: restored_step(stored[k]) for k in ("answer", "using") if stored.get(k)},
            "steps": tuple(replace(restored_step(tree), reason=reason) for tree, reason in steps),
            "given": _restored_pairs(stored["given"]),
            "mistakes": tuple(Mistake(k, restored_step(v), m) for k, v, m in stored["mistakes"]),
            "notation": restored_notation(stored.get("notation", {})),
        }


def stored_formula(formula: object) -> list[Any]:
    """A formula as a tree of JSON."""
    if (tree := encode(formula)) == UNUSABLE:
        raise InputError(f"A key cannot hold {formula}. Use sums, powers, roots, Abs, exp, log.")
    return tree


def restored_step(tree: object) -> Step:
    return Step(as_statement(decode(tree)))


def _stored_pairs(pairs: Mapping[Any, Any]) -> list[list[Any]]:
    return [[stored_formula(as_statement(part)) for part in pair] for pair in pairs.items()]


def _restored_pairs(pairs: Iterable[Sequence[Any]]) -> dict[Any, Any]:
    return {restored_step(name).statement: restored_step(value).statement for name, value in pairs}


def stored_notation(notation: Notation) -> dict[str, Any]:
    roles = ("columns", "unknowns", "constants", "positive")
    values = {role: list(getattr(notation, role)) for role in roles}
    tables = {"latex": dict(notation.latex), "spellings": dict(notation.spellings)}
    stored = values | tables | {"definitions": _stored_pairs(notation.definitions)}
    return {name: value for name, value in stored.items() if value}


def restored_notation(stored: Mapping[str, Any]) -> Notation:
    return Notation(**{**stored, "definitions": _restored_pairs(stored.get("definitions", ()))})
