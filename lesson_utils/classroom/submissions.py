"""Reads a student's notebook as data: the id that was typed, and the answer that counts."""

import hashlib
import json
from dataclasses import dataclass, field, replace

from lesson_utils.classroom.downloads import File, inside
from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.personal import questions_shown, student_id, typed_ids
from lesson_utils.errors import InputError
from lesson_utils.notebook.answers import Answer, answers_in, is_of_assignment, records_in
from lesson_utils.notebook.files import MALFORMED, Notebook

WRONG_ASSIGNMENT = "wrong assignment"
_MOST_VALUES = 1_000_000
_NO_OUTPUTS = "outputs cleared, or never run and saved"


@dataclass(frozen=True)
class Submission:
    """One file, under its path in a download. If it has a ``problem``, it has no answers."""

    path: str
    student: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    problem: str = ""
    #: A hash of its bytes, if they are a notebook.
    digest: str = ""
    #: The folder or zip that it came in, and the number of the run of `grade` that first read it.
    source: str = ""
    run: int = 0
    #: The personal exercises that are answered with no output to say for which id.
    untraced: list[str] = field(default_factory=list)


def submissions_in(file: File, assignment: Assignment, unzip: bool = True) -> list[Submission]:
    """What a file holds: one submission, or several if it is a zip. It never raises."""
    try:
        content = file.read()
        if unzip and file.name.lower().endswith(".zip") and (files := inside(file, content)):
            found = [submissions_in(each, assignment, unzip=False)[0] for each in files]
            return [each for each in found if each.path.endswith(".ipynb")] or found[:1]
        submission = _submission(file.name, _notebook(content), assignment)
        return [replace(submission, digest=hashlib.sha256(content).hexdigest()[:16])]
    except (InputError, OSError) as error:
        return [Submission(file.name, problem=f"unreadable: {error}")]
    except MALFORMED:
        return [Submission(file.name, problem="unreadable: it is not a notebook, or is damaged")]


def _notebook(content: bytes) -> Notebook:
    # A few bytes of JSON make a much larger Python object.
    if sum(map(content.count, (b"[", b"{", b","))) > _MOST_VALUES:
        raise InputError("it has too many parts")
    return dict(json.loads(content))


def _submission(path: str, notebook: Notebook, assignment: Assignment) -> Submission:
    found = (pair for cell in notebook["cells"] for pair in records_in(cell, assignment.id))
    records = [record for key, record in found if key in assignment.tasks]
    student = _student(typed_ids(notebook), records)
    if not is_of_assignment(notebook, assignment.id):
        return Submission(path, student, problem=WRONG_ASSIGNMENT)
    blanks = {key: task.blank for key, task in assignment.tasks.items()}
    given = answers_in(notebook, assignment.id, blanks)
    answers = {key: given.get(key, Answer()) for key in assignment.tasks}
    if not records and all(each.is_blank or each.problem for each in answers.values()):
        # In version 1, only the outputs held the answers.
        cause = "no answers, so perhaps never saved" if assignment.version > 1 else _NO_OUTPUTS
        return Submission(path, student, problem=cause)
    # An answer that was never run is to the question on the page.
    shown = questions_shown(notebook)
    unrun = (key for key, each in answers.items() if each.student is None and not each.is_blank)
    untraced = [k for k in unrun if assignment.tasks[k].exercise.is_personal and k not in shown]
    for key, answer in answers.items():
        worked_for = shown.get(key, student) if answer.student is None else answer.student
        answers[key] = replace(answer, student=student_id(worked_for))
    return Submission(path, student, answers, untraced=untraced)


def _student(typed: list[str], records: list[Answer]) -> str:
    """The id in the id cell. If that is empty, gone or doubled, the latest record settles it."""
    latest = student_id(max(records, key=lambda record: record.time, default=Answer()).student)
    return latest if latest in typed or not typed else typed[0]
