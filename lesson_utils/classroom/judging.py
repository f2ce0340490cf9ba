"""Judges a class's answers with the key. No verdict in a student's file is looked at."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.submissions import Submission
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.record import Unusable
from lesson_utils.exercises.text import Text, say
from lesson_utils.notebook.answers import Answer

#: Wraps the items that are about to be worked through, given their number and a word for the work.
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]

AWAITING, UNDECIDED, UNANSWERED = "awaiting a mark", "could not be judged", "Not answered"
UNCLEAR = "could not be read"
_NO_ANSWER = "The cell stopped with an error, or gave something that is no answer to this question."
_UNEXPLAINED = "This is not equal to what the question asks for, and no one slip accounts for it."


@dataclass(frozen=True)
class Outcome:
    """An answer's points; or None, with the ``problem`` that a person must settle."""

    points: float | None
    verdict: str
    #: The answer as the student wrote it.
    work: str = ""
    paragraphs: tuple[Text, ...] = ()
    #: What went wrong, in a sentence of Markdown that is the same for everyone who did so.
    mistake: str = ""
    problem: str = ""
    #: What the people who marked it wrote.
    comments: tuple[str, ...] = ()


class _Case(NamedTuple):
    """All that an outcome depends on. ``student`` is empty unless the exercise is personal."""

    key: str
    student: str
    text: str


def silent(items: Iterable[Any], count: int, work: str) -> Iterable[Any]:
    """A `Progress` that shows nothing."""
    return items


def judge_all(
    assignment: Assignment, files: Sequence[Submission], progress: Progress = silent
) -> list[dict[str, Outcome]]:
    """Each file's outcomes, by exercise. Each different answer is judged only once."""

    def case(key: str, answer: Answer) -> _Case:
        is_personal = assignment.tasks[key].exercise.is_personal
        return _Case(key, (answer.student or "") if is_personal else "", answer.text)

    def outcome(file: Submission, key: str) -> Outcome:
        answer = file.answers[key]
        if answer.problem:
            return _for_a_person(answer.problem, answer.text)
        found = known[own := case(key, answer)]
        if (
            assignment.tasks[key].exercise.is_personal
            and own.student != file.student
            and found.work
        ):
            problem = f"stale: worked with the data for {own.student or 'an empty id'}"
            return replace(_for_a_person(problem, found.work), paragraphs=found.paragraphs)
        return found

    answers = ((key, file.answers.get(key)) for key in assignment.tasks for file in files)
    cases = list(dict.fromkeys(case(key, a) for key, a in answers if a and not a.problem))
    outcomes = (_judged(assignment, each) for each in cases)
    counted = progress(outcomes, len(cases), "Judging answers")
    known: dict[_Case, Outcome] = dict(zip(cases, counted, strict=True))

    def settled(file: Submission, key: str) -> Outcome:
        """Nobody need mark practice that carries no points."""
        found, task = outcome(file, key), assignment.tasks[key]
        is_practice = not task.points and task.exercise.marked_by == "checker"
        if found.problem and is_practice:
            return replace(found, points=0, verdict="Not checked", problem="")
        return found

    return [{key: settled(f, key) for key in assignment.tasks if f.answers} for f in files]


def _judged(assignment: Assignment, case: _Case) -> Outcome:
    task = assignment.tasks[case.key]
    try:
        answer = Answer(case.text).value()
    except InputError as error:
        return _for_a_person("unreadable answer", str(error))
    if isinstance(answer, Unusable):
        return Outcome(0, "Not right", paragraphs=(say(_NO_ANSWER),))
    if answer is ...:
        return Outcome(0, UNANSWERED)
    work = case.text[:2_000]
    try:
        work = _as_written(answer)
        if task.exercise.marked_by == "person" and isinstance(answer, str):
            return _for_a_person(AWAITING, work)
        feedback = task.for_student(assignment.id, case.student).judge(answer)
    except Exception:  # One student's answer must not stop the class's grading.
        return _for_a_person(UNDECIDED, work)
    # A cell need never have been run, so its writer may not know that it cannot be read.
    if feedback.status == "unclear" and assignment.version > 1:
        return replace(_for_a_person(UNCLEAR, work), paragraphs=_without_key(feedback))
    share = feedback.credit if assignment.partial_credit else feedback.correct
    return _from_feedback(feedback, round(share * task.points, 4), work)


def _as_written(answer: object) -> str:
    """An answer cell's text, or the Python value that `check` was given."""
    if isinstance(answer, list | tuple):
        return "\n".join(map(_as_written, answer))
    return str(answer).encode(errors="replace").decode()


def _from_feedback(feedback: Feedback, points: float, work: str) -> Outcome:
    paragraphs = _without_key(feedback)
    if feedback.undecided:
        return replace(_for_a_person(UNDECIDED, work), paragraphs=paragraphs)
    if feedback.correct:
        return Outcome(points, "Correct", work, paragraphs)
    if feedback.status == "blank":
        return Outcome(0, UNANSWERED)
    if feedback.status == "wrong" and not feedback.summary:
        paragraphs += (say(_UNEXPLAINED),)
    verdict = "Partly right" if points else "Not right"
    return Outcome(points, verdict, work, paragraphs, feedback.summary)


def _without_key(feedback: Feedback) -> tuple[Text, ...]:
    return tuple(each for each in feedback.paragraphs if not isinstance(each, Spoiler))


def _for_a_person(problem: str, work: str) -> Outcome:
    return Outcome(None, "Not marked yet", work, problem=problem)
