"""Judges a class's answers with the key. No verdict in a student's file is looked at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lesson_utils.classroom.key import KEY, Assignment, read_key
from lesson_utils.classroom.pages import prose
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.workers import Workers
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.record import Unusable
from lesson_utils.notebook.answers import Answer

AWAITING, UNDECIDED, UNANSWERED = "awaiting a mark", "could not be judged", "Not answered"
UNCLEAR, UNMARKED = "unclear to the checker", "Not marked yet"
_UNTRACED = "no outputs, so perhaps worked for another id"
_NO_ANSWER = "The cell stopped with an error, or gave something that is no answer to this question."
_UNEXPLAINED = "This is not what the question asks for, and no single slip accounts for it."


@dataclass(frozen=True)
class Outcome:
    """An answer's points; or None, with the ``problem`` that a person must settle."""

    points: float | None
    verdict: str
    #: The answer as the student wrote it.
    work: str = ""
    #: What the checker says, as HTML.
    paragraphs: tuple[str, ...] = ()
    #: What went wrong, in a sentence of Markdown that is the same for everyone who did so.
    mistake: str = ""
    problem: str = ""
    #: What the people who marked it wrote.
    comments: tuple[str, ...] = ()
    #: The question as HTML, with this student's data.
    question: str = ""


class Case(NamedTuple):
    """All that an outcome depends on. ``student`` is empty unless the exercise is personal."""

    key: str
    student: str
    text: str


def judge_all(
    folder: Path,
    files: Sequence[Submission],
    workers: Workers | None = None,
    earlier: dict[Case, Outcome] | None = None,
) -> list[dict[str, Outcome]]:
    """Each file's outcomes for the assignment in a folder.

    Each different answer is judged once, and added to any that were judged ``earlier``.
    """
    known = {} if earlier is None else earlier
    tasks = read_key(folder).tasks

    def case(key: str, answer: Answer) -> Case:
        student = (answer.student or "") if tasks[key].exercise.is_personal else ""
        return Case(key, student, Answer().text if answer.problem else answer.text)

    def outcome(file: Submission, key: str) -> Outcome:
        answer = file.answers[key]
        found = known[own := case(key, answer)]
        if answer.problem:
            return replace(_for_a_person(answer.problem, answer.text), question=found.question)
        if tasks[key].exercise.is_personal and own.student != file.student and found.work:
            return _doubted(
                found, f"stale: worked with the data for {own.student or 'an empty id'}"
            )
        return found

    def counted(file: Submission) -> dict[str, Outcome]:
        found = {key: outcome(file, key) for key in tasks if file.answers}
        # Without outputs, a changed id shows only as several personal answers that are wrong.
        untraced = [key for key in file.untraced if key in found and tasks[key].points]
        missed = [key for key in untraced if not found[key].points]
        for key in missed if len(missed) > max(1, len(untraced) / 2) else ():
            found[key] = _doubted(found[key], _UNTRACED)
        # Nobody need mark practice that carries no points.
        for key, each in found.items():
            if each.problem and not tasks[key].points:
                found[key] = replace(each, points=0, verdict="Not checked", problem="")
        return found

    graded = [file for file in files if file.answers]
    cases = (dict.fromkeys(case(key, file.answers[key]) for file in graded) for key in tasks)
    batches = [new for each in cases if (new := [one for one in each if one not in known])]
    # The longest go first, so that no process is left alone with one at the end.
    batches.sort(key=lambda batch: -sum(len(each.text) for each in batch))
    found = (workers or Workers()).each("Judging answers", partial(_judged_batch, folder), batches)
    known.update(zip(chain(*batches), found, strict=True))
    return [counted(file) for file in files]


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
    try:
        answer = Answer(text).value()
    except InputError as error:
        return _for_a_person("unreadable answer", str(error))
    if isinstance(answer, Unusable):
        return Outcome(0, "Not right", paragraphs=(prose(_NO_ANSWER),))
    if answer is ...:
        return Outcome(0, UNANSWERED)
    work = _as_written(answer)
    if exercise.marked_by == "person" and isinstance(answer, str):
        return _for_a_person(AWAITING, work)
    feedback = exercise.judge(answer)
    # A cell need never have been run, so its writer may not know that it cannot be read.
    if feedback.status == "unclear" and assignment.version > 1:
        return replace(_for_a_person(UNCLEAR, work), paragraphs=_without_key(feedback))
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
        return replace(_for_a_person(UNDECIDED, work), paragraphs=paragraphs)
    if feedback.correct:
        return Outcome(points, "Correct", work, paragraphs)
    if feedback.status == "blank":
        return Outcome(0, UNANSWERED)
    # The first paragraph repeats the answer. The rest may all have told of the key.
    if len(paragraphs) < 2 and not feedback.summary:
        paragraphs += (prose(_UNEXPLAINED),)
    verdict = "Partly right" if points else "Not right"
    return Outcome(points, verdict, work, paragraphs, feedback.summary)


def _without_key(feedback: Feedback) -> tuple[str, ...]:
    return tuple(
        prose(each.markdown) for each in feedback.paragraphs if not isinstance(each, Spoiler)
    )


def _doubted(outcome: Outcome, problem: str) -> Outcome:
    return replace(outcome, points=None, verdict=UNMARKED, mistake="", problem=problem)


def _for_a_person(problem: str, work: str) -> Outcome:
    return Outcome(None, UNMARKED, work, problem=problem)
