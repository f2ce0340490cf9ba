"""Turns a lesson's source into a notebook that has not been run."""

import ast
import base64
import mimetypes
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_utils.course.catalogue import PLACEMENT, Lesson, about, is_the_courses, lessons
from lesson_utils.course.pictures import relinked
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.notebook.files import METADATA_KEY, cell_ids, version_of
from lesson_utils.notebook.notes import posed
from lesson_utils.notebook.packing import packed

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
#: A formula within a line. Code and displayed formulas are matched only to be passed over.
_INLINE = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\\\$|\$(?P<formula>[^$\n]+)\$")
#: A cell that only calls one of these is there for its output, so it is folded under a caption.
_CAPTIONS = {
    "derivation": "# A derivation. Run this cell: it checks each step, then shows it.",
    "result": "# A result. Run this cell: it proves the result, then shows it.",
}
_OFFER = """\
## More practice

Run the next cell for a problem on this lesson that you have not seen, and a cell to answer it in. \
For another, add a cell (**+** in the toolbar) and run the same line there. They never run out.\
"""
SET_UP_CAPTION = "# The set-up. Run this cell, and leave it as it is."
_SET_UP = """\
from lesson_utils import begin_lesson
from lesson_utils.course.standalone import LessonWorkbook

LessonWorkbook(globals(), {lesson!r})
begin_lesson()"""
_LARGEST_FILE = 5_000_000


def lesson_notebook(lesson: Lesson, solved: bool = False) -> NotebookNode:
    """The learner's notebook; or, if ``solved``, the same with every answer filled in."""
    cells = lesson_cells(lesson, solved)
    if lesson.original.has_families:
        cells += [new_markdown_cell(_OFFER), new_code_cell(f'new_problem("{lesson.number}")')]
    if lesson.exercise_ids:
        cells += [
            new_markdown_cell("---\n\nRun the last cell to see which exercises you have done."),
            new_code_cell(f'progress("{lesson.number}")' if lesson.number else "progress()"),
        ]
    if not cells:
        raise InputError(f"{lesson.path} is empty.")
    if links := _links(lesson):
        if cells[0].cell_type == "markdown":
            cells[0].source = cells[0].source.replace("\n", f"\n\n{links}\n", 1)
        cells.append(new_markdown_cell(links))
    return _standing_alone(lesson, cells) if lesson.is_own else notebook_of(cells)


def _standing_alone(lesson: Lesson, cells: list[NotebookNode]) -> NotebookNode:
    """An instructor's notebook. It carries its exercises, in a set-up cell and in its metadata."""
    exercises = {}
    for key, exercise in lesson.exercises.items():
        with about(key):
            exercises[key] = packed(exercise)
    carried = {name: getattr(lesson, name) for name in ("title", "number", "numbers")}
    carried |= {"is_edition": not lesson.original.is_own, "exercises": exercises}
    first = int(cells[0].cell_type == "markdown" and "tags" not in cells[0].metadata)
    cells.insert(first, folded_cell(SET_UP_CAPTION, _SET_UP.format(lesson=carried)))
    own = [key for key, each in lesson.exercises.items() if not is_the_courses(each, reworded=True)]
    return notebook_of(cells, lesson=carried, own=own)


def lesson_cells(
    lesson: Lesson,
    solved: bool = False,
    placer: Callable[[Exercise], list[NotebookNode]] | None = None,
) -> list[NotebookNode]:
    """The lesson's own cells, with its exercises in their places. A ``placer`` makes theirs."""
    cells = []
    for cell in jupytext.reads(lesson.text, fmt="md").cells:
        if cell.cell_type == "code":
            caption = _CAPTIONS.get(_function_called_by(cell.source))
            cells.append(folded_cell(caption, cell.source, **cell.metadata) if caption else cell)
            continue
        prose, *rest = PLACEMENT.split(cell.source)
        cells += _prose(prose, cell.metadata)
        for kind, key, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if kind == "exercise":
                exercise, number = lesson.exercises[key], lesson.numbers[key]
                cells += placer(exercise) if placer else exercise_cells(exercise, number, solved)
            elif kind == "file":
                cells.append(_file_cell(lesson.path.parent / key))
            else:
                caption = "# The worked solution. Run this cell, and it appears folded."
                cells.append(
                    folded_cell(caption, f'solution("{key}", folded=True)', tags=["solution"])
                )
            cells += _prose(prose, cell.metadata)
    return with_pictures(cells, lesson.path.parent)


def _function_called_by(code: str) -> str:
    """The function's name if the code is one call and nothing else, and otherwise empty."""
    with suppress(SyntaxError):  # It may be IPython's syntax. Running the cell finds any error.
        match ast.parse(code).body:
            case [ast.Expr(ast.Call(ast.Name(name)))]:
                return name
    return ""


def with_pictures(cells: list[NotebookNode], folder: Path) -> list[NotebookNode]:
    """The cells, with the pictures that their text shows attached, from files in this folder."""

    def attach(cell: NotebookNode, kind: str, content: str) -> str:
        name = f"{len(cell.setdefault('attachments', {}))}{mimetypes.guess_extension(kind) or ''}"
        cell.attachments[name] = {kind: content}
        return f"attachment:{name}"

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source, folder, partial(attach, cell))
    return cells


def _file_cell(path: Path) -> NotebookNode:
    if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
        raise InputError(f"The lesson places {path}, which must be a file of at most 5 MB.")
    code = "from lesson_utils.course.standalone import unpack_file\n\n"
    code += f"unpack_file({path.name!r}, {base64.b64encode(path.read_bytes()).decode()!r})"
    return folded_cell(f"# Run this cell to put the file {path.name} beside this notebook.", code)


def exercise_cells(
    exercise: Exercise, number: str, solved: bool = False, remark: str = ""
) -> list[NotebookNode]:
    """The question under its heading, and the cell for the answer."""
    question = f"{heading(exercise, number, remark)}\n\n{posed(exercise)}"
    metadata = {"tags": ["answer"], METADATA_KEY: {"exercise": exercise.id}}
    return [
        new_markdown_cell(question, metadata={"tags": ["question"]}),
        new_code_cell(exercise.cell(solved), metadata=metadata),
    ]


def heading(exercise: Exercise, number: str, remark: str = "") -> str:
    return f"### Exercise {number} · {exercise.title}" + (f" ({remark})" if remark else "")


def notebook_of(cells: list[NotebookNode], **noted: Any) -> NotebookNode:
    """A notebook whose cell ids, and the version in its metadata, depend only on its text."""
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _INLINE.sub(_unbroken, cell.source)
    for cell, cell_id in zip(cells, cell_ids(cell.source for cell in cells), strict=True):
        cell.id = cell_id
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        METADATA_KEY: noted | {"version": version_of({"cells": cells})},
    }
    return new_notebook(cells=cells, metadata=metadata)


def _unbroken(found: re.Match[str]) -> str:
    """Braces keep a short formula from being split between two lines."""
    formula = found["formula"]
    is_breakable = formula and re.search("[=+,-]", formula[1:]) and not formula.startswith("{")
    return f"${{{formula}}}$" if is_breakable and len(formula) <= 60 else found[0]


def _prose(text: str, metadata: dict[str, Any]) -> list[NotebookNode]:
    """One cell for each section, so that a link can lead to it."""
    sections = text.replace("\n## ", "\n\0## ").split("\0")
    pieces = filter(None, map(str.strip, sections))
    return [new_markdown_cell(piece, metadata=dict(metadata)) for piece in pieces]


def folded_cell(caption: str, code: str, **metadata: Any) -> NotebookNode:
    """A cell that shows only its first line, the ``caption``, until it is clicked."""
    hidden = {"jupyter": {"source_hidden": True}}
    return new_code_cell(f"{caption}\n{code}", metadata=hidden | metadata)


def _links(lesson: Lesson) -> str:
    if lesson.original.is_own:
        return ""
    place = lessons().index(lesson.original)
    before, after = lessons()[:place][-1:], lessons()[place + 1 :][:1]
    links = [f"[← {other.title}]({other.notebook_name})" for other in before]
    links += [f"[{other.title} →]({other.notebook_name})" for other in after]
    return " &emsp; ".join(links)
