"""Exercises whose answer is a derivation: a list of lines, each of which is marked."""

from dataclasses import dataclass, replace
from typing import Any

from sympy import Tuple

from ..algebra.comparison import Comparison, Statement, compare, follows
from ..algebra.derivations import Line, worth_saying
from ..algebra.printing import latex, plain
from .diagnosis import diagnose, evaluated, try_it
from .feedback import Feedback, UnclearError
from .forms import left_to_do
from .formulas import UNDECIDED, Algebraic, Formula, code_for
from .text import Text, say

MAX_LINES = 30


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
            step = follows(self._premises(start, before), line, given=self.given)
            needs = worth_saying(step.conditions, [Line(line)], self.given)
            marks.append(_marked(number, line, replace(step, conditions=needs), bool(problem)))
            if not step and problem is None:
                problem = self._first_wrong_line(number, before, line, step)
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

    def _premises(self, start: Statement, before: Statement) -> Statement:
        """An equation may draw on the question too, and on what the exercise says to use."""
        if not isinstance(start, Tuple):
            return before
        extra = Line.of(self.using).statement if self.using else ()
        whole = start if len(start) > 1 and follows(start, before, given=self.given) else ()
        return Tuple(*dict.fromkeys([*before, *whole, *extra]))

    def _first_wrong_line(
        self, number: int, before: Statement, line: Statement, step: Comparison
    ) -> Feedback:
        source = "the line above it" if number > 1 else "the question"
        opening = f"Line {number} is the first that does not follow from {source}."
        found = diagnose(line, [*self.working()[:-1], before], self.given)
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
                f"The result is right. Show your working in at least {self.fewest_lines} lines."
            )
        return Feedback("correct").then("Every line follows.")

    def instruction(self) -> str:
        each = "an Eq(left, right)" if isinstance(self.working()[0], Tuple) else "a formula"
        return f"Each line is {each}; add as many as you need.\n# Use {self.uses}."

    def blank_code(self) -> str:
        return "[\n" + "    ...,\n" * self.fewest_lines + "]"

    def answer_code(self) -> str:
        return "[\n" + "".join(f"    {code_for(line)},\n" for line in self.steps[1:]) + "]"

    def worked(self) -> list[Text]:
        return Algebraic.worked(self)


def _marked(number: int, line: Statement, step: Comparison, after_a_fault: bool) -> Text:
    mark = "✓" if step else "✗" if step.counterexample else "?"
    text = Text(
        rf"{number}. {mark} $\displaystyle\quad {latex(line)}\quad$",
        f"{number}. {mark} {plain(line)}",
    )
    if step and after_a_fault:
        return text + say("(follows from the line above)")
    return text + say("if <>", step.conditions[0]) if step.conditions else text
