"""Students for the tests and the benchmark: they answer a real handout in a real kernel."""

import copy
import csv
import json
import zipfile

import nbformat

from lesson_utils.classroom.key import read_key
from lesson_utils.classroom.personal import ID_CELL, student_id
from lesson_utils.exercises.record import MEDIA_TYPE
from lesson_utils.notebook.answer_cells import AnswerCell, exercises_named_in


def place_of(notebook, text):
    """The index of the first code cell that holds this text."""
    cells = enumerate(notebook.cells)
    return next(k for k, cell in cells if cell.cell_type == "code" and text in cell.source)


def answer_place(notebook, key):
    """The index of the first code cell that answers this exercise."""
    cells = ((k, cell) for k, cell in enumerate(notebook.cells) if cell.cell_type == "code")
    return next(k for k, cell in cells if key in exercises_named_in(cell.source))


def answering(key, text):
    return AnswerCell(key, text).source()


def filled_in(folder, student, answers=None, solved=True):
    """The handout with an id, this student's right answers if ``solved``, and then ``answers``."""
    notebook = nbformat.read(folder / "handout.ipynb", as_version=4)
    notebook.cells[place_of(notebook, ID_CELL)].source = f"student = {student!r}"
    assignment = read_key(folder)
    for key, task in assignment.tasks.items() if solved else ():
        right = task.for_student(assignment.id, student_id(student)).model_answer()
        notebook.cells[answer_place(notebook, key)].source = answering(key, right)
    for key, text in (answers or {}).items():
        notebook.cells[answer_place(notebook, key)].source = answering(key, text)
    return notebook


def records(notebook, key=None):
    """The saved answers in a notebook, or those to one exercise."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    saved = (out["data"][MEDIA_TYPE] for out in outputs if MEDIA_TYPE in out.get("data", ()))
    return [record for record in saved if key in (None, record["exercise"])]


def as_student(notebook, student):
    """A copy under another id. It is honest work only if no exercise has personal data."""
    notebook = copy.deepcopy(notebook)
    notebook.cells[place_of(notebook, "student = ")].source = f"student = {student!r}"
    for record in records(notebook):
        record["student"] = student_id(student)
    return notebook


def zipped(path, files):
    """Write a download. Each file is a notebook, or bytes."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return path


def sheet(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=delimiter))


def grades(folder):
    rows = sheet(folder / "grades.csv")
    by_student = {row["student"]: row for row in rows}
    assert len(by_student) == len(rows)
    return by_student


def enter_marks(folder, mark_for, delimiter=",", encoding="utf-8"):
    """Fill in the marks sheet as a spreadsheet would. ``mark_for`` gives a row's new cells."""
    rows = [row | mark_for(row) for row in sheet(folder / "marks.csv")]
    with (folder / "marks.csv").open("w", encoding=encoding, newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
