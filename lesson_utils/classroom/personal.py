"""Whose work a handout is: the student's id, and the seed that it gives each personal exercise."""

import re

from lesson_utils.data.values import folded
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.notebook.files import Notebook, own_metadata, source_of

ID_CELL = 'student = ""'
_ID = re.compile(r"""^ *student *= *(?:"([^"\n]*)"|'([^'\n]*)'|(\d+)) *(?:#.*)?$""", re.MULTILINE)
_LONGEST_ID = 100


def student_id(typed: object) -> str:
    """An id as it is compared, and as it seeds a student's data.

    >>> student_id(" AB123 "), student_id(123), student_id(...)
    ('ab123', '123', '')
    """
    text = folded(typed) if isinstance(typed, str | int) else ""
    return text.encode(errors="replace").decode()[:_LONGEST_ID].strip()


def seed_for(assignment: str, exercise: Exercise, student: str) -> str:
    """The text from which a student's version of an exercise is drawn. Stored keys rely on it."""
    return f"{assignment}\n{exercise.draw_name}\n{student}"


def typed_ids(notebook: Notebook) -> list[str]:
    """Each id that a saved notebook's code gives to ``student``, in order."""
    codes = (source_of(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    ids = (student_id("".join(parts)) for code in codes for parts in _ID.findall(code))
    return list(filter(None, ids))


def questions_shown(notebook: Notebook) -> dict[str, str]:
    """For each personal exercise whose question a saved notebook shows, the id that it is for."""
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs") or ())
    noted = map(own_metadata, outputs)
    return {str(n["question"]): student_id(n["student"]) for n in noted if "question" in n}
