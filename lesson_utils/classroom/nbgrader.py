"""An assignment as a source notebook for nbgrader, which this module does not import."""

import json
import re
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from lesson_utils.classroom.key import Assignment, Task, task_entry, task_from
from lesson_utils.classroom.personal import personalised
from lesson_utils.classroom.submissions import exercises_checked_in, student_id
from lesson_utils.course.cells import notebook_of
from lesson_utils.exercises import Written

_HIDDEN_TEST = """\
# This cell marks {key}. Leave it as it is.
### BEGIN HIDDEN TESTS
from lesson_utils.classroom import require_correct
require_correct(globals(), {assignment!r}, {entry!r})
### END HIDDEN TESTS"""


def nbgrader_source(assignment: Assignment, solution: NotebookNode) -> NotebookNode:
    """The solution notebook, with its answers marked off and a hidden test after each."""
    cells = []
    for cell in solution.cells:
        cells.append(cell)
        tags = cell.metadata.get("tags", ())
        if "set-up" in tags:
            cell.metadata.nbgrader = _metadata("set-up", locked=True)
        if "answer" in tags:
            (key,) = exercises_checked_in(cell.source.splitlines()[-1])
            cells += _marked_off(cell, key, assignment)
    return notebook_of(cells)


def _marked_off(cell: NotebookNode, key: str, assignment: Assignment) -> list[NotebookNode]:
    """Turn an answer's cell into nbgrader's kind. Returns the cell that tests it, if any does."""
    task: Task | None = assignment.tasks.get(key)
    pattern = r"((?:#.*\n)*)((?s:.*?))\n+(check\(.*)"
    comments, answer, check = re.fullmatch(pattern, cell.source).groups()  # type: ignore[union-attr]
    # Without the first line, a skipped exercise would be marked on the answer before it.
    cell.source = f"{comments}answer = ...\n### BEGIN SOLUTION\n{answer}\n### END SOLUTION\n{check}"
    cell.metadata.nbgrader = _metadata(key, solution=True)
    if task is None:
        return []
    if isinstance(task.exercise, Written):
        cell.metadata.nbgrader.update(grade=True, points=task.points)
        return []
    entry = json.dumps(task_entry(task))
    test = _HIDDEN_TEST.format(key=key, assignment=assignment.id, entry=entry)
    marks = _metadata(f"{key}_test", grade=True, locked=True, points=task.points)
    return [new_code_cell(test, metadata={"nbgrader": marks})]


def _metadata(grade_id: str, **settings: object) -> dict[str, object]:
    unset = dict.fromkeys(("grade", "locked", "solution", "task"), False)
    return {"schema_version": 3, "grade_id": grade_id, **unset, **settings}


def require_correct(names: dict[str, Any], assignment: str, entry: str) -> None:
    """Raise unless the notebook's ``answer`` is right: a quiet cell earns full marks."""
    # A cell with a syntax error sets nothing, so this answer must not be left for the next test.
    answer, names["answer"] = names.get("answer", ...), ...
    task = task_from(json.loads(entry))
    student = student_id(names.get("student"))
    feedback = personalised(task.exercise, assignment, student, task.private).judge(answer)
    if not feedback.correct:
        raise AssertionError(feedback)
