"""What it takes to judge lines of working. `rewriting` and `solving` are the two ways."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Basic

from lesson_utils.algebra.comparison import Comparison, Statement
from lesson_utils.algebra.derivations import Setting
from lesson_utils.algebra.parser import Row
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.text import Text, say


@dataclass(frozen=True)
class WorkingLine:
    """A line as it was typed, and as it is judged. An aside is an equation that is no step."""

    shown: Statement
    meant: Statement
    is_aside: bool = False


class Working(ABC):
    """The rules for one exercise, whose ``model`` runs from the question to the goal.

    Throughout, ``sound`` is the learner's lines so far, all of which have been accepted.
    """

    def __init__(
        self, model: Sequence[Statement], setting: Setting, moves: Sequence[str] | None
    ) -> None:
        self.model, self.setting, self.asked_moves = model, setting, moves
        self.start, self.goal = model[0], model[-1]

    @property
    def moves(self) -> Sequence[str]:
        """The moves that must each be seen in a step of their own."""
        return self.asked_moves or ()

    @abstractmethod
    def lines_in(self, rows: Sequence[Row]) -> list[WorkingLine]:
        """The lines of working in what was typed."""

    @abstractmethod
    def step(self, before: Statement, line: Statement) -> Comparison:
        """Whether a line is true, if all up to the one ``before`` it are."""

    def carried_on(self, above: Sequence[Statement], line: Statement) -> Comparison:
        """Whether a line follows from those ``above`` it, even though one of them is wrong."""
        return self.setting.step(above[-1], line)

    def is_lemma(self, claim: Basic, lemmas: Sequence[Basic]) -> bool:
        """Whether a true aside has been shown well enough for later steps to lean on it."""
        return True

    def are_working(self, lemmas: Sequence[Basic]) -> bool:
        """Whether the lemmas together count as a line of working."""
        return False

    def source(self, sound: Sequence[Statement]) -> str:
        """What the next line must follow from, in words."""
        return "the line above it" if sound else "the question"

    @abstractmethod
    def objection(
        self, number: int, sound: Sequence[Statement], line: Statement, lemmas: Sequence[Basic]
    ) -> Feedback | None:
        """What is wrong with a true line as the next step, if anything is."""

    @abstractmethod
    def diagnosis(self, sound: Sequence[Statement], line: Statement) -> Feedback:
        """What is wrong with a false line."""

    @abstractmethod
    def conclusion(self, lines: Sequence[Statement]) -> Statement:
        """What the lines end with."""

    @abstractmethod
    def is_reached(self, lines: Sequence[Statement]) -> bool:
        """Whether true lines end at the goal."""

    @abstractmethod
    def count(self, lines: Sequence[Statement]) -> int:
        """How many different lines there are, apart from the question."""

    @abstractmethod
    def progress(self, sound: Sequence[Statement]) -> float:
        """The share of the way to the goal that unfinished working has come."""


def skipped(number: int, advice: Text | str) -> Feedback:
    """Feedback on a line that is true, but leaves out what the exercise is about."""
    summary = "A true line, with the step that leads to it left out."
    return Feedback("form", mistake="step-skipped", summary=summary).then(
        say(f"Line {number} is true, but show how you get there. <>", advice)
    )
