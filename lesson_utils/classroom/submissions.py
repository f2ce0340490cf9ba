"""Reads a student's notebook as data: the id that was typed, and the answer that counts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lesson_utils.classroom.downloads import File, inside
from lesson_utils.classroom.key import Assignment, Task
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError
from lesson_utils.exercises.record import BLANK, MEDIA_TYPE, UNUSABLE, VERSION, fingerprint

_CHECK = re.compile(r"""^[^#\n]*?\bcheck\(\s{0,99}["']([a-z][a-z0-9-]*)["']""", re.MULTILINE)
_ID = re.compile(r"""^ *student *= *(?:"([^"\n]*)"|'([^'\n]*)'|(\d+)) *(?:#.*)?$""", re.MULTILINE)
_LONGEST_ID, _LONGEST_ANSWER, _MOST_VALUES = 100, 200_000, 1_000_000


@dataclass(frozen=True)
class Answer:
    """A saved answer as JSON ``text``; or, if there is a ``problem``, the code of its cell."""

    text: str = json.dumps(BLANK)
    student: str = ""
    time: float = 0
    problem: str = ""
    #: Whether another cell gave a different answer.
    contested: bool = False


@dataclass(frozen=True)
class Submission:
    """One file. If it has a ``problem``, it has no answers."""

    file: File
    student: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    problem: str = ""


@dataclass(frozen=True)
class _Record:
    exercise: str
    answer: Answer
    code: str
    fresh: bool


def student_id(typed: object) -> str:
    """An id as it is compared, and as it seeds a student's data.

    >>> student_id(" AB123 "), student_id(123), student_id(...)
    ('ab123', '123', '')
    """
    text = folded(typed) if isinstance(typed, str | int) else ""
    return text.encode(errors="replace").decode()[:_LONGEST_ID].strip()


def exercises_checked_in(code: str) -> set[str]:
    """The exercises that some code passes to `check`.

    >>> exercises_checked_in('check("partial-m", answer)  # not check("partial-b")')
    {'partial-m'}
    """
    return set(_CHECK.findall(code))


def submissions_in(file: File, assignment: Assignment, unzip: bool = True) -> list[Submission]:
    """What a file holds: one submission, or several if it is a zip. It never raises."""
    try:
        content = file.read()
        if unzip and file.name.lower().endswith(".zip") and (files := inside(file, content)):
            found = [submissions_in(each, assignment, unzip=False)[0] for each in files]
            return [each for each in found if each.file.name.endswith(".ipynb")] or found[:1]
        return [_submission(file, _cells(content), assignment)]
    except (InputError, OSError) as error:
        return [Submission(file, problem=f"unreadable: {error}")]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return [Submission(file, problem="unreadable: it is not a notebook, or is damaged")]


def _cells(content: bytes) -> list[tuple[str, list[Any]]]:
    """Each code cell's code, and the records among its outputs."""
    # A few bytes of JSON make a much larger Python object.
    if sum(map(content.count, (b"[", b"{", b","))) > _MOST_VALUES:
        raise InputError("it has too many parts")
    cells = []
    for cell in json.loads(content)["cells"]:
        if cell["cell_type"] == "code":
            bundles = (output.get("data", {}) for output in cell.get("outputs") or ())
            saved = [bundle[MEDIA_TYPE] for bundle in bundles if MEDIA_TYPE in bundle]
            cells.append(("\n".join("".join(cell["source"]).splitlines()), saved))
    return cells


def _submission(
    file: File, cells: Sequence[tuple[str, list[Any]]], assignment: Assignment
) -> Submission:
    records: dict[str, list[_Record]] = defaultdict(list)
    codes: dict[str, list[str]] = defaultdict(list)
    for code, saved in cells:
        for record in _records(code, saved, assignment):
            records[record.exercise].append(record)
        for key in exercises_checked_in(code):
            codes[key].append(code)
    student = _student([code for code, _ in cells], [r for each in records.values() for r in each])
    if records:
        answers = {k: _answer(task, records[k], codes[k]) for k, task in assignment.tasks.items()}
        return Submission(file, student, answers)
    if any(assignment.id in code for code, _ in cells):
        return Submission(file, student, problem="outputs cleared, or never run and saved")
    return Submission(file, student, problem="wrong assignment")


def _records(code: str, saved: Sequence[Any], assignment: Assignment) -> Iterator[_Record]:
    # An editor that does not pass on the code of the running cell leaves the hash of nothing.
    hashes = (fingerprint(code), fingerprint("")) if saved else ()
    for record in saved:
        # Some editors save every output as text, or as lines of text.
        record = record if isinstance(record, dict) else json.loads("".join(record))
        if record.get("assignment") != assignment.id or record["exercise"] not in assignment.tasks:
            continue
        if record["version"] != VERSION:
            raise InputError("another version of the course saved it; upgrade, and grade again")
        text = json.dumps(record["answer"])
        if len(text) > _LONGEST_ANSWER:
            raise InputError("a saved answer is too large")
        answer = Answer(text, student_id(record["student"]), float(record["time"]))
        yield _Record(record["exercise"], answer, code, fresh=record["cell"] in hashes)


def _student(codes: Sequence[str], records: Sequence[_Record]) -> str:
    """The id in the id cell. If that is empty, gone or doubled, the latest record settles it."""
    typed = [student_id("".join(parts)) for code in codes for parts in _ID.findall(code)]
    latest = max((r.answer for r in records), key=lambda answer: answer.time, default=Answer())
    if latest.student and latest.student in typed:
        return latest.student
    return next(filter(None, typed), latest.student)


def _answer(task: Task, records: Sequence[_Record], codes: Sequence[str]) -> Answer:
    """The answer that was checked last. Blank and failed attempts yield to any real one."""
    blank, unusable = json.dumps(BLANK), json.dumps(UNUSABLE)
    records = sorted(records, key=lambda record: record.answer.time)
    if real := [record for record in records if record.answer.text not in (blank, unusable)]:
        last = real[-1].answer
        if not any(record.fresh and record.answer.text == last.text for record in real):
            return _unmarked(real[-1].code, "stale: edited after it was run")
        return replace(last, contested=any(record.answer.text != last.text for record in real))
    untouched = {_essence(task.blank), *(_essence(r.code) for r in records if r.fresh)}
    for record in records:
        if _essence(record.code) not in untouched:
            return _unmarked(record.code, "stale: edited after it was run")
    for code in codes:
        if _essence(code) not in untouched:
            return _unmarked(code, "not run, or its output was cleared")
    return Answer(unusable if any(r.answer.text == unusable for r in records) else blank)


def _unmarked(code: str, problem: str) -> Answer:
    return Answer(_without_comments(code)[:2_000], problem=problem)


def _without_comments(code: str) -> str:
    return "\n".join(line for line in code.splitlines() if not line.lstrip().startswith("#"))


def _essence(code: str) -> str:
    return "".join(_without_comments(code).split())
