"""Exercises whose answer is a derivation: a list of lines, each of which is marked."""

from dataclasses import dataclass, replace
from typing import Any

from sympy import Derivative, S, Sum, Tuple

from lesson_utils.algebra.comparison import Comparison, Statement, compare, equality_test, follows
from lesson_utils.algebra.derivations import Line, worth_saying
from lesson_utils.algebra.evaluator import Given
from lesson_utils.algebra.printing import latex, plain
from lesson_utils.algebra.trees import free_names, unfolded
from lesson_utils.exercises.diagnosis import diagnose, evaluated, try_it
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.forms import left_to_do, value_of
from lesson_utils.exercises.formulas import UNDECIDED, Algebraic, Formula, code_for
from lesson_utils.exercises.slips import recognise
from lesson_utils.exercises.text import Text, say

MAX_LINES = 30
_INSIDE_BRACKETS = ("square-of-difference", "missing-cross-term")
_INDEX_OUTSIDE = (
    "Anything with an $i$ on it differs from point to point, so it must stay in the sum."
)


@dataclass(frozen=True, kw_only=True)
class Steps(Formula):
    """Asks for the lines that lead from the first of ``steps`` to the last, by any route.

    >>> halve = Steps(id="halve", prompt="Solve for m.", uses="m, b", forms=("solved for m",),
    ...               steps=("2*m + 2 = b", ("2*m = b - 2", "subtract"), ("m = b/2 - 1", "halve")))
    >>> halve.judge([]).status
    'blank'
    """

    #: How many different lines, other than the question itself, count as showing the working.
    fewest_lines: int = 2

    def _judge(self, answer: Any) -> Feedback:
        start, *_, goal = self.working()
        lines = self._lines(answer, equations=isinstance(start, Tuple))
        marks: list[Text] = []
        problem = None
        for number, (before, line) in enumerate(zip([start, *lines], lines, strict=False), 1):
            given = self._given(before, line)
            step = follows(self._premises(start, before), line, given=given)
            needs = worth_saying(step.conditions, [Line(line)], self.given)
            marks.append(_marked(number, line, replace(step, conditions=needs), bool(problem)))
            if not step and problem is None:
                problem = self._first_wrong_line(number, before, line, step, given)
            problem = problem or _right_by_luck(number, before, line)
        listing = Text("\n\n".join(t.markdown for t in marks), "\n".join(t.plain for t in marks))
        ending = problem or self._ending(start, lines, goal)
        return replace(ending, paragraphs=()).then("You wrote:", listing, *ending.paragraphs)

    def _lines(self, answer: Any, equations: bool) -> list[Statement]:
        given = list(answer) if isinstance(answer, list | tuple) else [answer]
        if len(given) > MAX_LINES:
            raise UnclearError(f"That is more than {MAX_LINES} lines. A few will do.")
        lines = []
        for number, line in enumerate((line for line in given if line is not ...), 1):
            try:
                lines.append(self._read(line))
            except UnclearError as unclear:
                raise UnclearError(
                    f"Look at line {number}.", *unclear.feedback.paragraphs
                ) from None
            if isinstance(lines[-1], Tuple) != equations:
                wanted = "an `Eq(left, right)`" if equations else "a formula, without `Eq`"
                raise UnclearError(f"Line {number} should be {wanted}, like every line here.")
        return lines

    def _given(self, before: Statement, line: Statement) -> Given:
        """On the way to 0, anything that vanishes would pass. So a symbol that stays is free."""
        if self.working()[-1] != 0 or equality_test(line)(S.Zero):
            return self.given
        staying = free_names(unfolded(before)) & free_names(unfolded(line))
        return {name: value for name, value in self.given.items() if str(name) not in staying}

    def _premises(self, start: Statement, before: Statement) -> Statement:
        """An equation may draw on the question too, and on what the exercise says to use."""
        if not isinstance(start, Tuple):
            return before
        extra = Line.of(self.using).statement if self.using else ()
        whole = start if len(start) > 1 and follows(start, before, given=self.given) else ()
        return Tuple(*dict.fromkeys([*before, *whole, *extra]))

    def _first_wrong_line(
        self, number: int, before: Statement, line: Statement, step: Comparison, given: Given
    ) -> Feedback:
        source = "the line above it" if number > 1 else "the question"
        opening = f"Line {number} is the first that does not follow from {source}."
        if "i" in free_names(line) - free_names(before):
            return Feedback("wrong", mistake="index-outside-sum").then(opening, _INDEX_OUTSIDE)
        working = self.working()
        goal = working[-1]
        is_solved = isinstance(goal, Tuple) and value_of(str(goal[0].lhs), line[0]) is not None
        found = diagnose(line, [*working, goal if is_solved else before], given)
        if not step.counterexample and not found.mistake:
            return Feedback("unclear", undecided=True).then(f"Look at line {number}. {UNDECIDED}")
        example = try_it(step.counterexample, source, f"line {number}")
        return Feedback("wrong", mistake=found.mistake).then(opening, *found.paragraphs, example)

    def _ending(self, start: Statement, lines: list[Statement], goal: Statement) -> Feedback:
        unfinished = Feedback("form", mistake="unfinished")
        if problem := left_to_do(lines[-1], self.forms, self.avoid):
            return unfinished.then(say("Every line follows. Now look at the last.") + problem)
        if evaluated(lines[-1]) == evaluated(start) or not compare(
            lines[-1], goal, given=self.given
        ):
            return unfinished.then(
                "Every line follows, but the last is not yet what was asked for."
            )
        if len(set(map(evaluated, lines)) - {evaluated(start)}) < self.fewest_lines:
            return unfinished.then(
                "The result is right. Now add another step on the way to it. A line that repeats"
                " the question does not count, and nor does one that sympy tidies into the next."
            )
        opens_with_a_sum = isinstance(start, Derivative) and self.working()[1].has(Sum)
        if opens_with_a_sum and not Tuple(*lines).has(Sum):
            return unfinished.then("The result is right. Now start from a line that is one sum.")
        return Feedback("correct").then("Every line follows.")

    def instruction(self) -> str:
        each = "an Eq(left, right)" if isinstance(self.working()[0], Tuple) else "a formula"
        return f"Each line is {each}; add as many as you need.\n# Use {self.uses}."

    def blank_code(self) -> str:
        return "[\n" + "    ...,\n" * max(self.fewest_lines, min(3, len(self.steps) - 1)) + "]"

    def answer_code(self) -> str:
        return "[\n" + "".join(f"    {code_for(line)},\n" for line in self.steps[1:]) + "]"

    def worked(self) -> list[Text]:
        return Algebraic.worked(self)


def _right_by_luck(number: int, before: Statement, line: Statement) -> Feedback | None:
    """A slip inside a sum whose effect happens to cancel over the points."""
    old, new = ([total.function for total in side.atoms(Sum)] for side in (before, line))
    if len(old) != 1 or len(new) != 1 or (is_new := equality_test(new[0]))(old[0]):
        return None
    if (slip := recognise(old, is_new)) is None or slip.name not in _INSIDE_BRACKETS:
        return None
    lucky = f"Line {number} has the right total, but only by luck: what is inside the sum changed."
    return Feedback("wrong", mistake=slip.name).then(lucky, slip.message)


def _marked(number: int, line: Statement, step: Comparison, after_a_fault: bool) -> Text:
    mark = "✓" if step else "✗" if step.counterexample else "?"
    text = Text(
        rf"{number}. {mark} $\displaystyle\quad {latex(line)}\quad$",
        f"{number}. {mark} {plain(line)}",
    )
    if step and after_a_fault:
        return text + say("(follows from the line above)")
    return text + say("if <>", step.conditions[0]) if step.conditions else text
