"""Students for the tests and the benchmark: they answer a real handout in a real kernel."""

import copy
import csv
import json
import zipfile

import nbformat

from lesson_utils.classroom.notebooks import ID_CELL
from lesson_utils.exercises.record import MEDIA_TYPE


def place_of(notebook, text):
    """The index of the first code cell that holds this text."""
    cells = enumerate(notebook.cells)
    return next(k for k, cell in cells if cell.cell_type == "code" and text in cell.source)


def answer_place(notebook, key):
    return place_of(notebook, f'check("{key}"')


def answering(key, code):
    return f'answer = {code}\ncheck("{key}", answer)'


def filled_in(folder, student, answers=None, solved=True):
    """The handout with an id, the solution's answers if ``solved``, and then ``answers``."""
    notebook = nbformat.read(folder / "handout.ipynb", as_version=4)
    solution = nbformat.read(folder / "private" / "solution.ipynb", as_version=4)
    right = (cell for cell in solution.cells if "answer" in cell.metadata.get("tags", ()))
    for cell in notebook.cells:
        if cell.source == ID_CELL:
            cell.source = f"student = {student!r}"
        elif solved and "answer" in cell.metadata.get("tags", ()):
            cell.source = next(right).source
    for key, code in (answers or {}).items():
        notebook.cells[answer_place(notebook, key)].source = answering(key, code)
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
        record["student"] = student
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
