"""One learner's work on a set of exercises: checks, hints, solutions and progress."""

import difflib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, framed
from lesson_utils.exercises.numbers import Number
from lesson_utils.exercises.record import MEDIA_TYPE, record
from lesson_utils.exercises.text import Text, say, typed
from lesson_utils.fitting.points import Points


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a list of progress, as a notebook shows it."""

    text: Text

    def _repr_markdown_(self) -> str:
        return self.text.markdown

    def __repr__(self) -> str:
        return self.text.plain


@dataclass(frozen=True, repr=False)
class ShownFeedback(Feedback):
    """Feedback that `check` has displayed, so that ending the cell does not show it twice."""

    shown_in: int = 0

    def _ipython_display_(self) -> None:
        if shell().execution_count != self.shown_in:
            display(Note(self.text()))


class Workbook:
    """Remembers what has been tried since the kernel started.

    ``neighbours`` gives, for an exercise's id, the ids of all the exercises in its lesson.
    """

    def __init__(
        self, exercises: Mapping[str, Exercise], neighbours: Callable[[str], Sequence[str]]
    ) -> None:
        self.exercises, self.neighbours = exercises, neighbours
        self.latest: dict[str, Feedback] = {}
        self.hints_taken: Counter[str] = Counter()

    def check(self, exercise_id: str, answer: object = ...) -> Feedback:
        """Show feedback on an answer, and save the answer in the cell's output.

        >>> from lesson_utils import check
        >>> from lesson_utils.algebra import x2_bar, x_bar, xy_bar, y_bar
        >>> check("slope-formula", (xy_bar - x_bar * y_bar) / (x2_bar - x_bar**2)).correct
        True
        """
        if problem := self._unknown(exercise_id):
            return _show(Feedback("unclear").then(problem), {})
        feedback = self.latest[exercise_id] = self.judge(exercise_id, answer)
        saved = self.saved(exercise_id, answer)
        return _show(feedback.then(self._footer(exercise_id, feedback)), {MEDIA_TYPE: saved})

    def judge(self, exercise_id: str, answer: object) -> Feedback:
        return self.exercises[exercise_id].judge(answer)

    def saved(self, exercise_id: str, answer: object) -> dict[str, Any]:
        return record(exercise_id, answer, running_cell())

    def hint(self, exercise_id: str) -> Note:
        """Show one more hint each time.

        >>> from lesson_utils import hint
        >>> print(hint("slope-formula"))  # doctest: +ELLIPSIS
        Hint 1 of ...
        """
        if problem := self._unknown(exercise_id):
            return Note(framed(problem))
        hints = self.exercises[exercise_id].hints
        self.hints_taken[exercise_id] += 1
        taken = hints[: self.hints_taken[exercise_id]]
        lines = [say(f"**Hint {k} of {len(hints)}.** {hint}") for k, hint in enumerate(taken, 1)]
        more = (
            "Run this again for another."
            if len(taken) < len(hints)
            else self._after_hints(exercise_id)
        )
        return _note([*lines, say(more)])

    def _after_hints(self, exercise_id: str) -> str:
        return f'There are no more hints. `solution("{exercise_id}")` shows the working.'

    def solution(self, exercise_id: str, *, folded: bool = False) -> Note:
        """Show the worked solution. If ``folded``, it stays closed until it is clicked.

        >>> from lesson_utils import solution
        >>> "In Python" in str(solution("slope-formula"))
        True
        """
        if problem := self._unknown(exercise_id):
            return Note(framed(problem))
        shown = _note(self.exercises[exercise_id].worked()).text
        if not folded:
            return Note(shown)
        summary = "<summary>Worked solution (try it first, then click to open)</summary>"
        markdown = f"<details>{summary}\n\n{shown.markdown}\n\n</details>"
        return Note(Text(markdown, f'Worked solution: run solution("{exercise_id}") to see it.'))

    def data_for(self, exercise_id: str) -> Points:
        """The points that an exercise is about.

        >>> from lesson_utils import data_for
        >>> len(data_for("fit-by-hand"))
        4
        """
        if problem := self._unknown(exercise_id):
            raise InputError(problem.plain)
        exercise = self.exercises[exercise_id]
        if not isinstance(exercise, Number) or exercise.data is None:
            raise InputError(f"The exercise {exercise_id} has no data of its own.")
        return exercise.data

    def summary(self, ids: Sequence[str]) -> Note:
        """Where each of these exercises stands."""
        rows = [f"{self._standing(key)}: `{key}`" for key in ids]
        return _note(
            [say(f"**{self._count(ids)}** since the kernel last started."), say("  \n".join(rows))]
        )

    def _standing(self, exercise_id: str) -> str:
        feedback = self.latest.get(exercise_id, Feedback("blank"))
        if feedback.passed:
            return "✓ done"
        return "○ to do" if feedback.status == "blank" else "◐ started"

    def _count(self, ids: Sequence[str]) -> str:
        done = sum(key in self.latest and self.latest[key].passed for key in ids)
        return f"{done} of {len(ids)} exercises done"

    def _footer(self, exercise_id: str, feedback: Feedback) -> str:
        if feedback.passed:
            return f"*{self._count(self.neighbours(exercise_id))}.*"
        if feedback.status in ("wrong", "form") and self.exercises[exercise_id].hints:
            return f'*For a nudge, run* `hint("{exercise_id}")` *in a new cell.*'
        return ""

    def _unknown(self, exercise_id: object) -> Text | None:
        if not isinstance(exercise_id, str):
            return say(
                'The name of the exercise comes first, in quotation marks: `check("name", answer)`.'
            )
        if exercise_id in self.exercises:
            return None
        message = say("There is no exercise called <>.", typed(exercise_id))
        if close := difflib.get_close_matches(exercise_id.lower(), list(self.exercises), n=1):
            return message + say("Did you mean <>?", typed(close[0]))
        return message + say("Its name stands in the heading above the cell.")


def shell() -> Any:
    return get_ipython()


def running_cell() -> str:
    """The code of the notebook cell that is being run."""
    request = shell().get_parent() if hasattr(shell(), "get_parent") else {}
    return str(request.get("content", {}).get("code", ""))


def _note(paragraphs: Sequence[Text]) -> Note:
    markdown = "\n\n".join(paragraph.markdown for paragraph in paragraphs)
    return Note(framed(Text(markdown, "\n".join(paragraph.plain for paragraph in paragraphs))))


def _show(feedback: Feedback, extra: Mapping[str, object]) -> Feedback:
    """Display at once, so that the answer is saved wherever in its cell `check` stands."""
    if shell() is None:
        return feedback
    text = feedback.text()
    display({"text/markdown": text.markdown, "text/plain": text.plain, **extra}, raw=True)
    return ShownFeedback(
        feedback.status, feedback.paragraphs, feedback.mistake, shell().execution_count
    )
