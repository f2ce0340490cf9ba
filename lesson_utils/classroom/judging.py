"""Judges a class's answers with the key. No verdict in a student's file is looked at."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lesson_utils.classroom.doubts import doubt
from lesson_utils.classroom.key import KEY, Assignment, Task, read_key
from lesson_utils.classroom.outcomes import AWAITING, UNANSWERED, UNDECIDED, UNMARKED, Outcome
from lesson_utils.classroom.pages import prose
from lesson_utils.classroom.work import Work
from lesson_utils.classroom.workers import Workers
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.record import Unusable
from lesson_utils.notebook.answers import Answer

_UNCLEAR = "unclear to the checker"
_NO_ANSWER = "The cell stopped with an error, or gave something that is no answer to this question."
_UNEXPLAINED = "This is not what the question asks for, and no single slip accounts for it."


class Case(NamedTuple):
    """All that an outcome depends on. ``student`` is empty unless the exercise is personal."""

    key: str
    student: str
    text: str


def judge_all(
    folder: Path, works: Sequence[Work], workers: Workers, known: dict[Case, Outcome]
) -> list[dict[str, Outcome]]:
    """Each work's outcomes by exercise, for the assignment in a folder.

    Each different answer is judged once, and added to those that are ``known``.
    """
    tasks = read_key(folder).tasks
    graded = [work for work in works if work.file.answers]
    cases = (dict.fromkeys(_case(work, task) for work in graded) for task in tasks.values())
    batches = [new for each in cases if (new := [case for case in each if case not in known])]
    # The longest go first, so that no process is left alone with one at the end.
    batches.sort(key=lambda batch: -sum(len(each.text) for each in batch))
    found = workers.each("Judging answers", partial(_judged_batch, folder), batches)
    known.update(zip(chain(*batches), found, strict=True))
    return [
        {key: _outcome(work, task, known) for key, task in tasks.items() if work.file.answers}
        for work in works
    ]


def _case(work: Work, task: Task) -> Case:
    """An answer that cannot be read is judged as a blank, which still gives its question."""
    answer = work.file.answers[task.exercise.id]
    student = (answer.student or "") if task.exercise.is_personal else ""
    return Case(task.exercise.id, student, Answer().text if answer.problem else answer.text)


def _outcome(work: Work, task: Task, known: Mapping[Case, Outcome]) -> Outcome:
    """The checker's outcome for a work's answer, held if there is any reason to doubt it."""
    answer, outcome = work.file.answers[task.exercise.id], known[_case(work, task)]
    if answer.problem:
        outcome = replace(outcome, work=answer.text).held(answer.problem)
    elif problem := doubt(work, task, outcome):
        outcome = outcome.held(problem)
    # Nobody need mark practice that carries no points.
    if outcome.problem and not task.points:
        return replace(outcome, points=0, verdict="Not checked", problem="")
    return outcome


def _judged_batch(folder: Path, cases: Sequence[Case]) -> list[Outcome]:
    """The outcomes of answers to one exercise, which share much of their algebra."""
    # Each process reads the key itself, since sympy tidies a formula that is pickled.
    assignment, outcomes = _assignment(folder, (folder / KEY).read_bytes()), []
    for case in cases:
        exercise = assignment.tasks[case.key].for_student(assignment.id, case.student)
        outcome = _judged(assignment, exercise, case.text)
        outcomes.append(replace(outcome, question=prose(exercise.question())))
    return outcomes


@lru_cache(maxsize=1)
def _assignment(folder: Path, key: bytes) -> Assignment:
    """The assignment, read anew only when the bytes of its key have changed."""
    return read_key(folder)


def _judged(assignment: Assignment, exercise: Exercise, text: str) -> Outcome:
    """The outcome of an answer, given as the JSON ``text`` of its tree."""
    try:
        answer = Answer(text).value()
    except InputError as error:
        return Outcome(None, UNMARKED, str(error), problem="unreadable answer")
    if isinstance(answer, Unusable):
        return Outcome(0, "Not right", paragraphs=(prose(_NO_ANSWER),))
    if answer is ...:
        return Outcome(0, UNANSWERED)
    work = _as_written(answer)
    if exercise.marked_by == "person" and isinstance(answer, str):
        return Outcome(None, UNMARKED, work, problem=AWAITING)
    feedback = exercise.judge(answer)
    # A cell need never have been run, so its writer may not know that it cannot be read.
    if feedback.status == "unclear" and assignment.version > 1:
        return Outcome(None, UNMARKED, work, _without_key(feedback), problem=_UNCLEAR)
    share = feedback.credit if assignment.partial_credit else feedback.correct
    return _from_feedback(feedback, round(share * assignment.tasks[exercise.id].points, 4), work)


def _as_written(answer: object) -> str:
    """An answer cell's text, or the Python value that `check` was given."""
    if isinstance(answer, list | tuple):
        return "\n".join(map(_as_written, answer))
    try:
        return str(answer).encode(errors="replace").decode()
    except (ValueError, TypeError, RecursionError):
        return "(a formula that is too large to show)"


def _from_feedback(feedback: Feedback, points: float, work: str) -> Outcome:
    paragraphs = _without_key(feedback)
    if feedback.undecided:
        return Outcome(None, UNMARKED, work, paragraphs, problem=UNDECIDED)
    if feedback.correct:
        return Outcome(points, "Correct", work, paragraphs)
    if feedback.status == "blank":
        return Outcome(0, UNANSWERED)
    # The first paragraph only repeats the answer, and the rest may all have been spoilers.
    if len(paragraphs) < 2 and not feedback.summary:
        paragraphs += (prose(_UNEXPLAINED),)
    verdict = "Partly right" if points else "Not right"
    return Outcome(points, verdict, work, paragraphs, feedback.summary)


def _without_key(feedback: Feedback) -> tuple[str, ...]:
    """The feedback's paragraphs as HTML, but for any that would give the answer away."""
    return tuple(
        prose(each.markdown) for each in feedback.paragraphs if not isinstance(each, Spoiler)
    )
