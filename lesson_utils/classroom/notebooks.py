"""The cells of a handout, and of its solution."""

import re
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lesson_utils.classroom.choosing import Part
from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.personal import ID_CELL
from lesson_utils.classroom.settings import write_setting
from lesson_utils.classroom.sheets import written_number
from lesson_utils.course.cells import (
    SET_UP_CAPTION,
    exercise_cells,
    folded_cell,
    heading,
    lesson_cells,
    notebook_of,
    with_pictures,
)
from lesson_utils.exercises.exercise import Exercise

_OPENING = """\
# {name}

This assignment is marked out of {points}.

1. Type your student id between the quotation marks in the next cell, before anything else. \
Some questions are made from it, so if you change it later, work those out again.
2. Run the cells in order with **Shift+Enter**. Type each answer under its `%%answer` line, as you \
would write it on paper, and run the cell to see how it is read.
3. Run the last cell, save, and hand in this file with its outputs. What stands in the answer \
cells is marked.\
"""
_SET_UP = """\
from lesson_utils import begin_lesson
from lesson_utils.classroom import Handout

handout = Handout(globals(), {assignment!r}, {{
{settings}
}})
begin_lesson(notation=True)"""


def assignment_notebook(
    assignment: Assignment, parts: Sequence[Part], feedback: bool, solved: bool = False
) -> NotebookNode:
    """The handout. If ``solved`` it is answered, with worked solutions after the answers."""
    name = re.sub(r"[^\w .-]|_", lambda sign: f"&#{ord(sign[0])};", assignment.name)
    settings = {
        key: write_setting(
            exercise, part.numbers[key], key in part.own, feedback, key in part.shared
        )
        for part in parts
        for key, exercise in part.exercises.items()
        if part.hands_out(exercise)
    }
    rows = "\n".join(f"    {key!r}: {setting!r}," for key, setting in settings.items())
    set_up = _SET_UP.format(assignment=assignment.id, settings=rows)
    cells = [
        new_markdown_cell(_OPENING.format(name=name, points=written_number(assignment.points))),
        new_code_cell(ID_CELL),
        folded_cell(SET_UP_CAPTION, set_up, tags=["set-up"]),
        *(cell for part in parts for cell in _part_cells(part, assignment, solved)),
        new_markdown_cell("---\n\n## Before you hand in\n\nRun this cell to see what is answered."),
        new_code_cell("progress()"),
    ]
    noted = {"assignment": assignment.id, "name": assignment.name, "settings": settings}
    return notebook_of(cells, **noted, blank=not solved)


def _part_cells(part: Part, assignment: Assignment, solved: bool) -> Iterator[NotebookNode]:
    """A part's exercises; in their lesson, without its solutions, if the whole of that is set."""

    def placer(exercise: Exercise) -> list[NotebookNode]:
        return _task_cells(part.exercises[exercise.id], part, assignment, solved)

    if part.lesson is None:
        for exercise in part.exercises.values():
            yield from with_pictures(placer(exercise), part.folder)
        return
    for cell in lesson_cells(part.lesson, placer=placer):
        if "solution" not in cell.metadata.get("tags", ()):
            yield cell
    if own := [e for key, e in part.exercises.items() if key not in part.lesson.exercises]:
        yield new_markdown_cell("## Your own problems\n\nThese are made from your id.")
        yield from (cell for exercise in own for cell in placer(exercise))


def _task_cells(
    exercise: Exercise, part: Part, assignment: Assignment, solved: bool
) -> list[NotebookNode]:
    if not part.hands_out(exercise):
        return []
    number, worth = part.numbers[exercise.id], "practice, no points"
    if (task := assignment.tasks.get(exercise.id)) and task.points:
        worth = f"{written_number(task.points)} point{'s' * (task.points != 1)}"
    cells = exercise_cells(exercise, number, solved, worth)
    worked = ["**Worked solution**"]
    if exercise.is_personal:
        cells[0].source = heading(exercise, number, worth)
        caption = "# Your own question. Run this cell to see it."
        cells.insert(1, folded_cell(caption, f'handout.question("{exercise.id}")'))
        worked = ["**A worked example**", exercise.question()]
        if solved:
            caption = "# Run this cell to answer it for the id that is typed at the top."
            cells[-1] = folded_cell(caption, f"handout.solve({exercise.stored()!r})")
    if solved:
        worked += [text.markdown for text in exercise.worked()]
        cells.append(new_markdown_cell("\n\n".join(worked)))
    return cells
