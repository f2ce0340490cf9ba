"""What every kind of exercise has: a prompt, hints, known mistakes and a worked solution."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, UnclearError
from lesson_utils.exercises.text import Text, say, typed


@dataclass(frozen=True)
class Mistake:
    """A wrong answer particular to one exercise, written as its right answer is.

    Slips of algebra need no entry, because general rules recognise them.
    """

    name: str
    answer: Any
    message: str


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """``prompt``, ``hints`` and ``explanation`` are Markdown. The last opens the solution."""

    id: str
    prompt: str
    hints: tuple[str, ...] = ()
    explanation: str = ""
    #: What a right answer is told, so that it teaches something too.
    takeaway: str = ""
    mistakes: tuple[Mistake, ...] = ()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", self.id):
            raise InputError(f"The id {self.id!r} must be lower-case letters, digits and hyphens.")
        if isinstance(self.hints, str):  # ("One hint") without its comma
            object.__setattr__(self, "hints", (self.hints,))
        if re.search(r"[\a\b\f\r\t\v]", " ".join([self.prompt, self.explanation, *self.hints])):
            raise InputError(f'Python has eaten a backslash in {self.id}. Write LaTeX as r"...".')

    def judge(self, answer: object) -> Feedback:
        """Feedback on any answer at all. It never raises."""
        try:
            if is_blank(answer):
                raise UnclearError(REPLACE_THE_DOTS, status="blank")
            feedback = self._judge(answer)
        except UnclearError as unclear:
            return unclear.feedback
        except InputError as error:
            too_large = isinstance(error, TooLargeError)
            return Feedback("unclear", undecided=too_large).then(say(str(error)))
        return feedback.then(self.takeaway) if feedback.correct else feedback

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback: ...

    def question(self) -> str:
        """The Markdown that stands above the answer's cell."""
        return self.prompt

    def cell(self, solved: bool = False) -> str:
        """The code of the answer's cell: with ``...`` to replace, or with the right answer."""
        answer = self.answer_code() if solved else self.blank_code()
        return f'# {self.instruction()}\nanswer = {answer}\ncheck("{self.id}", answer)'

    def blank_code(self) -> str:
        return "..."

    @abstractmethod
    def instruction(self) -> str:
        """One line on how to type the answer."""

    @abstractmethod
    def answer_code(self) -> str:
        """The right answer, as a learner would type it."""

    def worked(self) -> list[Text]:
        """The paragraphs of the worked solution."""
        return [say(self.explanation)] if self.explanation else []


REPLACE_THE_DOTS = say("Put your answer in place of the <> and run the cell again.", typed("..."))


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(". …\n\t")
    if isinstance(answer, list | tuple):
        return all(part is ... or part is None for part in answer)
    return answer is ... or answer is None
