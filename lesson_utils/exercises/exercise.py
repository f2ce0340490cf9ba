"""What every kind of exercise has, and all that a caller may ask of one."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from lesson_utils.algebra.comparison import NoValueError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.tokens import ReadError
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.text import Text, marked, say

if TYPE_CHECKING:
    from lesson_utils.fitting.points import Points

#: The format of `Exercise.stored`.
STORED_VERSION = 2
NO_ANSWER_YET = "Type your answer in the cell, and run it again."


@dataclass(frozen=True)
class Mistake:
    """A wrong answer particular to one exercise, written as its right answer is.

    Slips of algebra need no entry, because general rules recognise them.

    >>> Mistake("not-squared", "sum(e_i)", "Square each residual first.").name
    'not-squared'
    """

    name: str
    answer: Any
    message: str


class OnPaper(NamedTuple):
    """How to answer with a pen (Markdown), the lines of room that takes, and the worked key."""

    instruction: str
    lines: int
    worked: list[Text]


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """``prompt``, ``hints`` and ``explanation`` are Markdown. The last opens the solution."""

    marked_by: ClassVar[Literal["checker", "person", "nobody"]] = "checker"
    #: Whether a `Family` can put drawn values into it.
    can_be_a_template: ClassVar[bool] = False

    id: str
    prompt: str
    #: A few words for the heading. They are made from the id if left out.
    title: str = ""
    hints: tuple[str, ...] = ()
    explanation: str = ""
    #: What a right answer is told, so that it teaches something too.
    takeaway: str = ""
    mistakes: tuple[Mistake, ...] = ()
    #: The points that a good answer in words makes.
    checklist: tuple[str, ...] = ()
    #: Whether it cannot be done by hand, and so is left out of a printed paper.
    needs_computer: bool = False
    #: Whether the answer has been taken out, by `sealed`.
    is_sealed: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", self.id):
            raise InputError(f"The id {self.id!r} must be lower-case letters, digits and hyphens.")
        for name in ("hints", "checklist", "forms", "avoid", "moves"):
            if isinstance(getattr(self, name, None), str):  # ("One hint") without its comma
                object.__setattr__(self, name, (getattr(self, name),))
        if not self.title:
            object.__setattr__(self, "title", self.id.replace("-", " ").capitalize())
        if re.search(r"[\a\b\f\r\t\v]", " ".join([self.prompt, self.explanation, *self.hints])):
            raise InputError(f'Python has eaten a backslash in {self.id}. Write LaTeX as r"...".')

    def judge(self, answer: object) -> Feedback:
        """Feedback on the text of an answer cell, or on any Python value. It never raises."""
        try:
            if is_blank(answer):
                raise UnclearError(NO_ANSWER_YET, status="blank")
            feedback = self._judge(answer)
        except (UnclearError, InputError) as error:
            return feedback_on(error)
        except Exception as error:  # Whatever the algebra meets, the lesson must go on.
            failure = f"The checker failed on this ({type(error).__name__}). Write it more plainly."
            return Feedback("unclear", undecided=True).then(failure)
        return feedback.then(self.takeaway) if feedback.correct else feedback

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback: ...

    def question(self) -> str:
        """The Markdown that stands above the answer's cell, with any data and options."""
        return self.prompt

    @abstractmethod
    def instruction(self) -> str:
        """One line of Markdown on how to type the answer."""

    @abstractmethod
    def model_answer(self) -> str:
        """The right answer, as a learner would type it."""

    def cell(self, solved: bool = False) -> str:
        """The source of the answer's cell: empty, or with the right answer."""
        return f"%%answer {self.id}\n" + (self.model_answer() if solved else "")

    def worked(self) -> list[Text]:
        """The paragraphs of the worked solution."""
        return [say(self.explanation)] if self.explanation else []

    def on_paper(self) -> OnPaper | None:
        """What a printed paper needs besides the question. None if it cannot be printed."""
        return None

    @property
    def is_personal(self) -> bool:
        """Whether `for_seed` gives each student a version of their own."""
        return False

    @property
    def draw_name(self) -> str:
        """What to put in a student's seed. The parts of one question have the same name."""
        return self.id

    def for_seed(self, seed: str, private: bool = False) -> "Exercise":
        """One student's version. If ``private``, it is drawn as it would be without the answer."""
        return self

    def draws(self) -> str:
        """Text that changes with the values that `for_seed` draws from, and tells of no answer."""
        return ""

    def for_homework(self) -> Self:
        """The exercise as a class is set it by default. A choice then has its options shuffled."""
        return self

    def points(self) -> "Points | None":
        """The data that the question is about."""
        return None

    def notation_with(self, notation: Notation) -> Notation:
        """The notation, with the names that this exercise's formulas bring in."""
        return notation

    def as_template(self, notation: Notation) -> Self:
        """The exercise in a family's notation, with all worked out that its members share."""
        return self

    def as_part_after(self, first: "Exercise") -> Self:
        """The exercise as a further part of a question, on its data unless it has its own."""
        return self

    def sealed(self) -> Self:
        """The exercise without its answer. It still checks an answer's kind and form."""
        return replace(
            self, is_sealed=True, explanation="", takeaway="", mistakes=(), **self._emptied()
        )

    def _emptied(self) -> dict[str, Any]:
        """The values that `sealed` puts in the fields of this kind that tell of the answer."""
        raise InputError(f"The exercise {self.id} can be checked only where its answer is.")

    def stored(self) -> dict[str, Any]:
        """The exercise as inert JSON, which `storing.restored` reads back.

        Grading needs no explanation, and only a sealed exercise, which students get, has its hints.
        """
        values = {f.name: getattr(self, f.name) for f in fields(self)}
        unwanted = ["explanation", "takeaway", "needs_computer"] + ["hints"] * (not self.is_sealed)
        kept = {k: v for k, v in (values | self._stored_fields()).items() if k not in unwanted}
        return {"kind": type(self).__name__, "version": STORED_VERSION, "exercise": kept}

    def portable(self, solution: bool) -> dict[str, Any]:
        """Like `stored`, for a learner's notebook, which can hold kinds that a key cannot.

        ``solution`` says whether to keep anything that only the worked solution needs.
        """
        return self.stored()

    def _stored_fields(self) -> dict[str, Any]:
        """The fields that JSON cannot hold as they are, in a form that it can."""
        return {}

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """The reverse of `stored`: the arguments that make the exercise again."""
        return {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}

    def require_sound(self, private: bool = False) -> None:
        """Raise now, and not on the day of grading, if the exercise refuses its own answer."""
        version = self.for_seed("", private)
        if not (feedback := version.judge(version.model_answer())).passed:
            raise InputError(f"It refuses its own answer. {feedback}")


def feedback_on(error: UnclearError | InputError) -> Feedback:
    """What a learner is told of an answer that could not be read."""
    if isinstance(error, UnclearError):
        return error.feedback
    if isinstance(error, NoValueError):
        return named("wrong", "no-value", str(error))
    if isinstance(error, ReadError):
        place = marked(error.before, error.marked, error.after)
        return Feedback("unclear").then(say("Look at the marked place: <>", place), error.advice)
    return Feedback("unclear", undecided=isinstance(error, TooLargeError)).then(say(str(error)))


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(". …\n\r\t")
    if isinstance(answer, list | tuple):
        return all(part is ... or part is None for part in answer)
    return answer is ... or answer is None
