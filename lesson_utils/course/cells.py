"""Turns a lesson's source into a notebook that has not been run."""

import re
from collections.abc import Callable
from typing import Any

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_utils.course.catalogue import PLACEMENT, Lesson, lessons
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.notebook.files import METADATA_KEY, cell_ids, version_of
from lesson_utils.notebook.notes import posed

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
#: A formula within a line. Code and displayed formulas are matched only to be passed over.
_INLINE = re.compile(r"`[^`]*`|\$\$[^$]*\$\$|\\\$|\$(?P<formula>[^$\n]+)\$")
#: Cells that start like this are there for their output, so their code is folded under a caption.
_CAPTIONS = {
    "derivation(": "# A derivation. Run this cell: it checks each step, then shows it.",
    "result(": "# A result. Run this cell: it proves the result, then shows it.",
}
_OFFER = """\
## More practice

Run the next cell for a problem on this lesson that you have not seen, and a cell to answer it in. \
For another, add a cell (**+** in the toolbar) and run the same line there. They never run out.\
"""


def lesson_notebook(lesson: Lesson, solved: bool = False) -> NotebookNode:
    """The learner's notebook; or, if ``solved``, the same with every answer filled in."""
    cells = lesson_cells(lesson, solved)
    if lesson.has_families:
        cells += [new_markdown_cell(_OFFER), new_code_cell(f'new_problem("{lesson.number}")')]
    if lesson.exercise_ids:
        cells += [
            new_markdown_cell("---\n\nRun the last cell to see which exercises you have done."),
            new_code_cell(f'progress("{lesson.number}")'),
        ]
    links = _links(lesson)
    cells[0].source = cells[0].source.replace("\n", f"\n\n{links}\n", 1)
    return notebook_of([*cells, new_markdown_cell(links)])


def lesson_cells(
    lesson: Lesson,
    solved: bool = False,
    placer: Callable[[Exercise], list[NotebookNode]] | None = None,
) -> list[NotebookNode]:
    """The lesson's own cells, with its exercises in their places. A ``placer`` makes theirs."""
    cells = []
    for cell in jupytext.reads(lesson.text, fmt="md").cells:
        if cell.cell_type == "code":
            captions = [text for start, text in _CAPTIONS.items() if cell.source.startswith(start)]
            cells.append(
                folded_cell(captions[0], cell.source, **cell.metadata) if captions else cell
            )
            continue
        prose, *rest = PLACEMENT.split(cell.source)
        cells += _prose(prose, cell.metadata)
        for kind, key, prose in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if kind == "exercise":
                exercise, number = lesson.exercises[key], lesson.numbers[key]
                cells += placer(exercise) if placer else exercise_cells(exercise, number, solved)
            else:
                caption = "# The worked solution. Run this cell, and it appears folded."
                cells.append(
                    folded_cell(caption, f'solution("{key}", folded=True)', tags=["solution"])
                )
            cells += _prose(prose, cell.metadata)
    return cells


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
    place = lessons().index(lesson)
    before, after = lessons()[:place][-1:], lessons()[place + 1 :][:1]
    links = [f"[← {other.title}]({other.notebook_name})" for other in before]
    links += [f"[{other.title} →]({other.notebook_name})" for other in after]
    return " &emsp; ".join(links)
