"""Exercises whose answer is several lines of working, each of which is marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from sympy import Basic, Tuple

from lesson_utils.algebra.comparison import Comparison, Statement
from lesson_utils.algebra.layout import fitted
from lesson_utils.algebra.moves import MOVES
from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.parser import Row
from lesson_utils.algebra.printing import as_typed
from lesson_utils.algebra.trees import free_names
from lesson_utils.errors import InputError
from lesson_utils.exercises.diagnosis import diagnose, try_it
from lesson_utils.exercises.exercise import OnPaper
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.formulas import UNDECIDED, Formula
from lesson_utils.exercises.rewriting import Rewriting
from lesson_utils.exercises.solving import Solving
from lesson_utils.exercises.text import Text, joined, say
from lesson_utils.exercises.working import Working, WorkingLine

MAX_LINES = 40
_MARKS = {"form": "◐", "unclear": "?"}
_INDEX_OUTSIDE = (
    "Anything with an $i$ on it differs from point to point, so it must stay in the sum."
)


@dataclass(frozen=True, kw_only=True)
class Steps(Formula):
    """Asks for the lines that lead from the first of ``steps`` to the last, by any honest route.

    >>> split = Steps(id="split", prompt="Simplify.", uses="n, x_bar", forms=("without sums",),
    ...               steps=("sum(2x + 1)", ("2 sum(x) + n", "split"), ("2n x_bar + n", "a mean")))
    >>> split.judge("sum(2x) + sum(1) = 2n x_bar + n").status, split.judge("2n x_bar + n").mistake
    ('correct', 'step-skipped')
    """

    _manner: ClassVar = {"working": True}

    #: How many different lines, other than the question itself, count as showing the working.
    fewest_lines: int = 2
    #: The moves that must each be seen in a step of their own. If left out, it is the first hard
    #: move that ``steps`` shows in that way.
    moves: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := [move for move in self.moves or () if move not in MOVES]:
            raise InputError(f"{self.id}: {unknown[0]!r} is not one of {', '.join(MOVES)}.")

    @cached_property
    def rules(self) -> Working:
        """How lines are judged: as equations to solve, or as one formula that is rewritten."""
        kind = Solving if isinstance(self.right, Tuple) else Rewriting
        return kind(self.working(), self.setting, self.moves)

    def _judge_rows(self, rows: Sequence[Row]) -> Feedback:
        if sum(len(chain) for row in rows for chain in row.chains) > 2 * MAX_LINES:
            raise UnclearError(f"That is more than {MAX_LINES} lines. A few will do.")
        lines = self.rules.lines_in(rows)
        if self.is_sealed:
            problem = self._unfinished(lines)
            listing = [self._marked(k, line, "") for k, line in enumerate(lines, 1)]
            verdict = (
                Feedback("form", mistake="form").then(problem) if problem else Feedback("recorded")
            )
        else:
            listing, verdict = self._marked_lines(lines)
        return verdict.after("You wrote:", joined(listing, "\n\n"))

    def _marked_lines(self, lines: Sequence[WorkingLine]) -> tuple[list[Text], Feedback]:
        """Each line with its mark, and the feedback on the first fault or on the ending."""
        rules, listing = self.rules, []
        sound: list[Statement] = []
        lemmas: list[Basic] = []
        said = set(self.setting.compare(rules.goal, rules.goal).conditions) if self.given else set()
        for number, line in enumerate(lines, 1):
            before = sound[-1] if sound else rules.start
            if line.is_aside:
                step = self.setting.step(*line.meant[0].args)
                fault = None if step else self._wrong_aside(number, line.meant[0])
                lemmas += line.meant if step and rules.is_lemma(line.meant[0], lemmas) else ()
            else:
                step = rules.step(before, line.meant)
                fault = self._fault(number, sound, line.meant, step, lemmas)
                sound += [] if fault else [line.meant]
            mark = "✓" if not fault else _MARKS.get(fault.status, "✗")
            listing.append(self._marked(number, line, mark))
            if fault:
                listing += self._after_a_fault(lines, number)
                return listing, replace(fault, progress=rules.progress(sound))
            needs = self.setting.worth_saying(
                [c for c in step.conditions if c not in said], line.meant
            )
            said.update(step.conditions)
            if needs:
                listing[-1] += self._say("if <>", needs[0])
        verdict = self._ending(lines, lemmas)
        if not verdict.correct:
            verdict = replace(verdict, progress=rules.progress(sound))
        return listing, verdict

    def _after_a_fault(self, lines: Sequence[WorkingLine], count: int) -> Iterator[Text]:
        """The later lines, each judged from the one above it, so that one slip is blamed once."""
        above = _without_asides(lines[:count]) or [self.rules.start]
        for number, line in enumerate(lines[count:], count + 1):
            if line.is_aside:
                mark, note = "✓" if self.setting.step(*line.meant[0].args) else "✗", ""
            elif step := self.rules.carried_on(above, line.meant):
                mark, note = "✓", "(follows from what is above)"
            elif self.rules.step(self.rules.start, line.meant):
                mark, note = "✓", "(true in itself)"
            else:
                mark, note = "✗" if step.counterexample else "?", ""
            above += _without_asides([line])
            yield self._marked(number, line, mark) + say(note)

    def _marked(self, number: int, line: WorkingLine, mark: str) -> Text:
        shown = line.shown[0] if isinstance(line.shown, Tuple) else line.shown
        options: dict[str, Any] = {"as_written": True, "notation": self.setting.notation}
        return Text(
            rf"{number}. {mark} $\displaystyle\quad {{{fitted(shown, **options)}}}\quad$",
            f"{number}. {mark} {as_typed(shown, **options)}",
        )

    def _fault(
        self,
        number: int,
        sound: Sequence[Statement],
        line: Statement,
        step: Comparison,
        lemmas: Sequence[Basic],
    ) -> Feedback | None:
        """What is wrong with the next line, if anything is."""
        source = self.rules.source(sound)
        opening = f"Line {number} is the first that does not follow from {source}."
        if "i" in free_names(line) - free_names(self.rules.start):
            return named("wrong", "index-outside-sum", _INDEX_OUTSIDE).after(opening)
        if step:
            return self.rules.objection(number, sound, line, lemmas)
        found = self._known_mistake(line) or self.rules.diagnosis(sound, line)
        example = step.counterexample
        if not example and not found.mistake:
            return Feedback("unclear", undecided=True).then(f"Look at line {number}. {UNDECIDED}")
        if isinstance(line, Tuple):
            trial = try_it(example, "the question", f"line {number}")
        elif example and isinstance(example.left, bool):  # The step was tried as an equation.
            trial = try_it(example, "all that is given", f"the step to line {number}")
        else:
            trial = try_it(example, source, f"line {number}")
        return found.after(opening).then(trial)

    def _wrong_aside(self, number: int, claim: Basic) -> Feedback:
        found = diagnose(claim.rhs, [claim.lhs], self.setting)
        return found.after(f"The two sides of line {number} are not equal.")

    def _unfinished(
        self, lines: Sequence[WorkingLine], lemmas: Sequence[Basic] = ()
    ) -> Text | None:
        """What is missing from the form of the working, whatever the right answer is."""
        chain = _without_asides(lines)
        if not chain:
            return say("No line starts from the question yet.")
        if problem := self.demands.unmet(self.rules.conclusion(chain)):
            return say("Now look at where you end.") + problem
        if self.rules.count(chain) + self.rules.are_working(lemmas) < self.fewest_lines:
            return say(
                f"Now show more of the way from the question: {self.fewest_lines} different lines"
                " of your own, which are not all the result rearranged."
            )
        return None

    def _ending(self, lines: Sequence[WorkingLine], lemmas: Sequence[Basic]) -> Feedback:
        problem = self._unfinished(lines, lemmas)
        if not problem and not self.rules.is_reached(_without_asides(lines)):
            problem = say("But the last is not yet what was asked for.")
        if problem:
            summary = "The working is true as far as it goes, but unfinished."
            return Feedback("form", mistake="unfinished", summary=summary).then(
                say("Every line is true.") + problem
            )
        return Feedback("correct").then("Every line follows.")

    def instruction(self) -> str:
        each = "one equation" if isinstance(self.right, Tuple) else "one step"
        return f"Show your working, {each} to a line. You can use `{self.uses}`."

    def on_paper(self) -> OnPaper:
        letters, lines, worked = super().on_paper()
        return OnPaper(f"Show your working. {letters}", lines + 2, worked)

    def model_answer(self) -> str:
        between = "\n" if isinstance(self.right, Tuple) else "\n= "
        return between.join(map(self._typed, self.working()[1:]))

    def as_template(self, notation: Notation) -> Self:
        template = super().as_template(notation)
        if template.moves is not None:
            return template
        return replace(template, moves=tuple(template.rules.moves))

    def _emptied(self) -> dict[str, Any]:
        return super()._emptied() | {"moves": ()}

    def _stored_fields(self) -> dict[str, Any]:
        return super()._stored_fields() | {"moves": list(self.rules.moves)}


def _without_asides(lines: Sequence[WorkingLine]) -> list[Statement]:
    return [line.meant for line in lines if not line.is_aside]
