"""Turns a lesson's source into a notebook that has not been run."""

import hashlib
import re
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_utils.course.catalogue import PLACEMENT, Lesson, lessons
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.numbers import Number

METADATA_KEY = "least_squares"
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
#: A formula within a line. Code and displayed formulas are matched only to be passed over.
_INLINE = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\\\$|\$(?P<formula>[^$\n]+)\$")
#: Cells that start like this are there for their output, so their code is folded under a caption.
_CAPTIONS = {
    "derivation(": "# A derivation. Run this cell: it checks each step, then shows it.",
    "result(": "# A result. Run this cell: it proves the result, then shows it.",
}


def lesson_notebook(lesson: Lesson, solved: bool = False) -> NotebookNode:
    """The learner's notebook; or, if ``solved``, the same with every answer filled in."""
    cells = lesson_cells(lesson, solved)
    if lesson.exercise_ids:
        cells += [
            new_markdown_cell("---\n\nRun the last cell to see which exercises you have done."),
            new_code_cell(f'progress("{lesson.number}")'),
        ]
    links = _links(lesson)
    cells[0].source = cells[0].source.replace("\n", f"\n\n{links}\n", 1)
    return notebook_of([*cells, new_markdown_cell(links)])


def lesson_cells(lesson: Lesson, solved: bool = False) -> list[NotebookNode]:
    """The lesson's own cells, with its exercises in their places."""
    cells = []
    for cell in jupytext.reads(lesson.text, fmt="md").cells:
        if cell.cell_type == "code":
            captions = [text for start, text in _CAPTIONS.items() if cell.source.startswith(start)]
            cells.append(_folded(captions[0], cell.source, **cell.metadata) if captions else cell)
            continue
        prose, *rest = PLACEMENT.split(cell.source)
        cells += _prose(prose, cell.metadata)
        for kind, key, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if kind == "exercise":
                place = f"{lesson.number}.{lesson.exercise_ids.index(key) + 1}".lstrip(".")
                cells += exercise_cells(lesson.exercises[key], place.removeprefix("0"), solved)
            else:
                caption = "# The worked solution. Run this cell, and it appears folded."
                cells.append(_folded(caption, f'solution("{key}", folded=True)', tags=["solution"]))
            cells += _prose(prose, cell.metadata)
    return cells


def exercise_cells(exercise: Exercise, number: str, solved: bool = False) -> list[NotebookNode]:
    """The question, the exercise's own data if it has any, and the cell for the answer."""
    heading = f"### Exercise {number}: `{exercise.id}`"
    cells = [
        new_markdown_cell(f"{heading}\n\n{exercise.question()}", metadata={"tags": ["question"]})
    ]
    if isinstance(exercise, Number) and exercise.personal:
        cells.append(new_code_cell(f'practice = data_for("{exercise.id}")\npractice'))
    return [*cells, new_code_cell(exercise.cell(solved), metadata={"tags": ["answer"]})]


def notebook_of(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook whose cell ids, and the version in its metadata, depend only on its text."""
    seen: dict[str, int] = {}
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _INLINE.sub(_unbroken, cell.source)
        seen[cell.source] = seen.get(cell.source, 0) + 1
        cell.id = _digest(f"{seen[cell.source]} {cell.source}")
    version = _digest("".join(cell.id for cell in cells))
    metadata = {
        "kernelspec": _KERNEL,
        "language_info": {"name": "python"},
        METADATA_KEY: {"version": version},
    }
    return new_notebook(cells=cells, metadata=metadata)


def _unbroken(found: re.Match[str]) -> str:
    """Braces keep a short formula from being split between two lines."""
    formula = found["formula"]
    is_breakable = formula and re.search("[=+,-]", formula[1:]) and not formula.startswith("{")
    return f"${{{formula}}}$" if is_breakable and len(formula) <= 60 else found[0]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _prose(text: str, metadata: dict[str, Any]) -> list[NotebookNode]:
    """One cell for each section, so that a link can lead to it."""
    sections = text.replace("\n## ", "\n\0## ").split("\0")
    pieces = filter(None, map(str.strip, sections))
    return [new_markdown_cell(piece, metadata=dict(metadata)) for piece in pieces]


def _folded(caption: str, code: str, **metadata: Any) -> NotebookNode:
    hidden = {"jupyter": {"source_hidden": True}}
    return new_code_cell(f"{caption}\n{code}", metadata=hidden | metadata)


def _links(lesson: Lesson) -> str:
    place = lessons().index(lesson)
    before, after = lessons()[:place][-1:], lessons()[place + 1 :][:1]
    links = [f"[← {other.title}]({other.notebook_name})" for other in before]
    links += [f"[{other.title} →]({other.notebook_name})" for other in after]
    return " &emsp; ".join(links)
