"""Reads the answers out of a saved notebook, for `progress`, `grade` and carrying over.

An answer is the text of an answer cell, or a record that `check` left in an output. Nothing is run.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import is_blank
from lesson_utils.exercises.record import (
    BLANK,
    MEDIA_TYPE,
    READABLE_VERSIONS,
    UNUSABLE,
    decode,
    fingerprint,
)
from lesson_utils.notebook.answer_cells import answer_cell, exercises_named_in
from lesson_utils.notebook.files import Cell, Notebook, is_untouched, own_metadata, source_of

_BLANK, _UNUSABLE = json.dumps(BLANK), json.dumps(UNUSABLE)
_LONGEST_RECORD = 200_000


@dataclass(frozen=True)
class Answer:
    """One answer found in a notebook. ``text`` is the JSON of its tree, as in docs/formats.md.

    If there is a ``problem``, such as a cell that was edited after it was run, the answer cannot
    be judged. `answers_in` then gives the cell's code as the ``text``, for a person to read.
    """

    text: str = _BLANK
    #: In a handout, the id under which it was run and when. None if it has not been run as it is.
    student: str | None = None
    time: float = 0
    problem: str = ""
    #: Whether another cell gave a different answer.
    contested: bool = False
    #: The index of the cell that holds it.
    place: int = 0
    #: What the kernel said of it. Only practice that cannot be judged again relies on this.
    status: str = ""

    @property
    def is_blank(self) -> bool:
        return self.text == _BLANK

    def value(self) -> Any:
        """What to pass to an exercise's `judge`. A damaged record raises `InputError`."""
        return decode(json.loads(self.text))


def answers_in(
    notebook: Notebook, assignment: str | None = None, blanks: Mapping[str, str] | None = None
) -> dict[str, Answer]:
    r"""The answer that counts for each exercise that a notebook has a cell for.

    Only records of this ``assignment`` are read; a lesson's have none. ``blanks`` are the cells
    as they were handed out, by which an untouched Python cell is known.

    >>> cell = {"cell_type": "code", "source": "%%answer first-sum\nsum(x_i^2)"}
    >>> answers_in({"cells": [cell]})["first-sum"].value()
    'sum(x_i^2)'
    """
    # If it is not known which was run last, an exercise's own cell wins over any other.
    own: dict[str, list[Answer]] = defaultdict(list)
    others: dict[str, list[Answer]] = defaultdict(list)
    unrun: dict[str, list[Answer]] = defaultdict(list)
    sources = [source_of(cell) for cell in notebook["cells"]]
    for place, (cell, source) in enumerate(zip(notebook["cells"], sources, strict=True)):
        records = [(key, replace(each, place=place)) for key, each in records_in(cell, assignment)]
        # A cell that was turned into text by mistake still counts, but a quoted example does not.
        counts = cell["cell_type"] == "code" or source.startswith("%%")
        named = exercises_named_in(source) if counts else set()
        meant_for = own_metadata(cell).get("exercise", "")
        is_the_lessons = not assignment and is_untouched(cell)
        if is_the_lessons and "answer" not in cell.get("metadata", {}).get("tags", ()):
            continue  # One of its examples.
        if counts and (typed := answer_cell(source)):
            last = records[-1][1] if records else Answer(place=place)
            records = [(typed.exercise, _typed_answer(typed.text, last))]
        elif is_the_lessons and not any(r.status for _, r in records):
            continue
        else:
            for key in named:
                unrun[key].append(Answer(place=place, problem="not run, or its output was cleared"))
        for key, answer in records:
            (own if key == meant_for else others)[key].append(answer)
        if meant_for and meant_for not in named:
            problem = "its cell's first line was changed"
            unrun[meant_for].append(Answer(place=place, problem=problem))
    return {
        key: _answer_that_counts(
            others[key] + own[key], unrun[key], sources, (blanks or {}).get(key, "")
        )
        for key in {**own, **others, **unrun}
    }


def is_of_assignment(notebook: Notebook, assignment: str) -> bool:
    """Whether a notebook is this assignment's handout, by any trace that it keeps of that."""
    return own_metadata(notebook).get("assignment") == assignment or any(
        assignment in source_of(cell) or any(records_in(cell, assignment))
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
    )


def records_in(cell: Cell, assignment: str | None) -> Iterator[tuple[str, Answer]]:
    """Each record of this assignment among a cell's outputs, with its exercise's id."""
    for output in cell.get("outputs") or ():
        if (record := output.get("data", {}).get(MEDIA_TYPE)) is None:
            continue
        # Some editors save every output as text, or as lines of text.
        record = record if isinstance(record, dict) else json.loads("".join(record))
        if record.get("assignment") != assignment:
            continue
        if record["version"] not in READABLE_VERSIONS:
            raise InputError("another version of the course saved it; upgrade, and grade again")
        text = json.dumps(record["answer"])
        if len(text) > _LONGEST_RECORD:
            raise InputError("a saved answer is too large")
        # An editor that does not pass on the code of the running cell leaves the hash of nothing.
        is_fresh = record["cell"] in (fingerprint(source_of(cell)), fingerprint(""))
        answer = Answer(
            text,
            str(record["student"]) if assignment else None,
            float(record.get("time", 0)),
            problem="" if is_fresh else "stale: edited after it was run",
            status=str(own_metadata(output).get("status", "")),
        )
        yield str(record["exercise"]), answer


def _typed_answer(text: str, recorded: Answer) -> Answer:
    """An answer cell's text. Its output says only when, and under which id, it was run."""
    tree = _BLANK if is_blank(text) else json.dumps(["Text", text])
    student = recorded.student if recorded.text == tree else None
    return Answer(tree, student, recorded.time, place=recorded.place)


def _answer_that_counts(
    given: Sequence[Answer], unrun: Sequence[Answer], sources: Sequence[str], blank: str
) -> Answer:
    """The one of an exercise's ``given`` answers that was run last, unless it is blank or failed.

    With no such answer, a cell that differs from the ``blank`` one is returned as a problem, so
    that work is never taken for a blank. ``unrun`` are cells that name the exercise and gave no
    answer, and ``sources`` has the text of every cell.
    """

    def as_code(answer: Answer) -> Answer:
        code = _without_comments(sources[answer.place])[:2_000]
        return Answer(code, problem=answer.problem, place=answer.place)

    given = sorted(given, key=lambda answer: answer.time)
    if real := [answer for answer in given if answer.text not in (_BLANK, _UNUSABLE)]:
        last = real[-1]
        if all(answer.problem for answer in real if answer.text == last.text):
            return as_code(last)
        return replace(last, problem="", contested=any(each.text != last.text for each in real))
    fresh = [sources[answer.place] for answer in given if not answer.problem]
    untouched = set(map(_bare_code, ["", blank, *fresh]))
    for answer in [*given, *unrun]:
        if _bare_code(sources[answer.place]) not in untouched:
            return as_code(answer)
    failed = [replace(answer, problem="") for answer in given if answer.text == _UNUSABLE]
    return failed[-1] if failed else Answer()


def _without_comments(code: str) -> str:
    return "\n".join(line for line in code.splitlines() if not line.lstrip().startswith("#"))


def _bare_code(code: str) -> str:
    """Code without comments or white space, to compare two cells by."""
    return "".join(_without_comments(code).split())
