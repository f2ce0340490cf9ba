"""An assignment as a source notebook for nbgrader, which this module does not import."""

import json
from typing import TYPE_CHECKING, Any

from lesson_utils.classroom.key import Assignment, task_entry, task_from
from lesson_utils.classroom.personal import student_id
from lesson_utils.notebook.answer_cells import NBGRADER_LINES, AnswerCell
from lesson_utils.notebook.answers import Answer
from lesson_utils.notebook.files import own_metadata
from lesson_utils.notebook.workbook import ACTIVE

if TYPE_CHECKING:
    from nbformat import NotebookNode

_HIDDEN_TEST = """\
# This cell marks {key}. Leave it as it is.
### BEGIN HIDDEN TESTS
from lesson_utils.classroom import require_correct
require_correct(globals(), {assignment!r}, {entry!r})
### END HIDDEN TESTS"""


def nbgrader_source(assignment: Assignment, handout: "NotebookNode") -> "NotebookNode":
    """The handout with each answer filled in and marked off, and a hidden test after it."""
    from nbformat.v4 import new_code_cell

    from lesson_utils.course.cells import notebook_of

    cells = []
    for cell in handout.cells:
        cells.append(cell)
        if "set-up" in cell.metadata.get("tags", ()):
            cell.metadata.nbgrader = _metadata("set-up", locked=True)
        key = own_metadata(cell).get("exercise", "")
        if (task := assignment.tasks.get(key)) is None:
            continue
        begin, end, *_ = NBGRADER_LINES
        answer = task.for_student(assignment.id, "").model_answer()
        cell.source = AnswerCell(key, f"{begin}\n{answer}\n{end}").source()
        cell.metadata.nbgrader = _metadata(key, solution=True)
        if task.exercise.marked_by == "person":
            cell.metadata.nbgrader.update(grade=True, points=task.points)
            continue
        entry = json.dumps(task_entry(task))
        test = _HIDDEN_TEST.format(key=key, assignment=assignment.id, entry=entry)
        marks = _metadata(f"{key}_test", grade=True, locked=True, points=task.points)
        cells.append(new_code_cell(test, metadata={"nbgrader": marks}))
    return notebook_of(cells, **own_metadata(handout) | {"blank": False})


def _metadata(grade_id: str, **settings: object) -> dict[str, object]:
    unset = dict.fromkeys(("grade", "locked", "solution", "task"), False)
    return {"schema_version": 3, "grade_id": grade_id, **unset, **settings}


def require_correct(names: dict[str, Any], assignment: str, entry: str) -> None:
    """A hidden test. It raises unless the answer is right, which is how nbgrader gives points.

    ``names`` are the notebook's globals, and ``entry`` is the task's JSON from the key.
    """
    task = task_from(json.loads(entry))
    if task.number:
        answer = names[ACTIVE].given.get(task.exercise.id, Answer()).value()
    else:
        # In an export of the first version it is a variable, which must not serve the next test.
        answer, names["answer"] = names.get("answer", ...), ...
    feedback = task.for_student(assignment, student_id(names.get("student"))).judge(answer)
    if not feedback.correct:
        raise AssertionError(feedback)
