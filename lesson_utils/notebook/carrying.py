"""Carries a learner's work into a newer version of a lesson or a handout."""

import ast
import copy
import itertools
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from lesson_utils.errors import InputError
from lesson_utils.notebook.answer_cells import AnswerCell, answer_cell
from lesson_utils.notebook.answers import Answer, answers_in
from lesson_utils.notebook.files import (
    Cell,
    Notebook,
    cell_ids,
    is_course_cell,
    own_metadata,
    read_notebook,
    source_of,
    write_notebook,
)

EARLIER = "earlier-versions"
_CHANGED = "*You had changed the next cell, so it is kept from the earlier version of this page.*"


def update(path: Path, new: Notebook) -> Path:
    """Replace a notebook by ``new`` with its work carried over. Returns where the old one is."""
    if (old := read_notebook(path)) is None:
        raise InputError(f"{path} is not a notebook, or is damaged.")
    merged = carried_over(old, new)
    kept = set_aside(path)
    write_notebook(merged, path)
    shutil.copystat(kept, path)  # The date tells which lesson was worked on last.
    return kept


def set_aside(path: Path) -> Path:
    """Keep a copy of a notebook that is about to be replaced. Returns where it is."""
    (folder := path.parent / EARLIER).mkdir(exist_ok=True)
    copies = (folder / f"{path.stem}.{count}.ipynb" for count in itertools.count(1))
    return Path(shutil.copy2(path, next(each for each in copies if not each.exists())))


def carried_over(old: Notebook, new: Notebook) -> Notebook:
    r"""The new notebook, with the old one's answers, its edits, and the cells that were added.

    >>> old = {"cells": [{"cell_type": "code", "source": 'answer = 2*m\ncheck("a", answer)'}]}
    >>> blank = {"cell_type": "code", "source": "%%answer a\n",
    ...          "metadata": {"least_squares": {"exercise": "a"}}}
    >>> carried_over(old, {"cells": [blank]})["cells"][0]["source"]
    '%%answer a\n2*m'
    """
    answers = answers_in(old, own_metadata(old).get("assignment"))
    places = {cell["id"]: place for place, cell in enumerate(old["cells"]) if "id" in cell}
    merged = copy.deepcopy(new)
    #: For each old cell that has a counterpart, the index of that one.
    moved: dict[int, int] = {}
    for index, cell in enumerate(merged["cells"]):
        answer = answers.get(own_metadata(cell).get("exercise", ""))
        if answer and not answer.is_blank:
            _fill_in(cell, answer, old["cells"][answer.place])
            moved[answer.place] = index
        elif (place := places.get(cell.get("id"))) is not None:
            # A cell's id is a hash of its first text, so the course has not changed this one.
            _copy_work(old["cells"][place], cell)
            moved[place] = index
    left = _left_over(old["cells"], moved, merged["cells"])
    cells = ([cell, *left[index]] for index, cell in enumerate(merged["cells"]))
    merged["cells"] = list(itertools.chain.from_iterable(cells))
    for name in old.get("metadata", {}).keys() & {"kernelspec", "language_info"}:
        merged["metadata"][name] = old["metadata"][name]
    return merged


def _left_over(cells: list[Cell], moved: dict[int, int], new: list[Cell]) -> dict[int, list[Cell]]:
    """The old cells that the learner added or changed, and that no ``new`` cell stands for.

    They are listed by the index of the new cell that they are to follow.
    """
    untouched = set(cell_ids("".join(cell["source"]) for cell in cells))
    left: dict[int, list[Cell]] = defaultdict(list)
    after = 0
    for place, cell in enumerate(cells):
        after = moved.get(place, after)
        # A cell of the learner's own may have held more than the answer that was taken from it.
        is_carried = place in moved and (
            is_course_cell(cell) or source_of(cell) == source_of(new[after])
        )
        if is_carried or cell.get("id") in untouched or not source_of(cell).strip():
            continue
        if is_course_cell(cell):
            # Neither id has the form of the course's, so both cells are the learner's from now on.
            note = {"cell_type": "markdown", "metadata": {}, "source": _CHANGED}
            left[after] += [note | {"id": uuid4().hex}, cell | {"id": uuid4().hex}]
        else:
            left[after].append(cell)
    return left


def _copy_work(old: Cell, new: Cell) -> None:
    new["source"] = old["source"]
    if old["cell_type"] == new["cell_type"]:
        new.update({name: old[name] for name in old.keys() & {"outputs", "attachments"}})


def _fill_in(cell: Cell, answer: Answer, old: Cell) -> None:
    """Put the answer from an ``old`` cell in a new one: as text if it can be, or else as it was."""
    blank = answer_cell(source_of(cell))
    text = None if blank is None or answer_cell(source_of(old)) else _as_text(answer, old)
    if blank is None or text is None:
        _copy_work(old, cell)
    else:
        cell["source"] = AnswerCell(blank.exercise, text).source()


def _as_text(answer: Answer, old: Cell) -> str | None:
    """An answer that was given in Python, as it is typed in an answer cell. None if it cannot be.

    The record is used if there is one, since the code may use names that other cells define.
    """
    from lesson_utils.exercises.record import Unusable

    if not answer.problem:
        with suppress(InputError):
            if not isinstance(value := answer.value(), Unusable):
                return _printed(value)
    # The first version's cells. The line is not parsed as a whole, since it may hold a typo.
    found = re.fullmatch(r"(?:#.*\n)*answer *=((?s:.*))\ncheck\(.*", source_of(old).strip())
    return _unquoted(found[1].strip()) if found else None


def _printed(value: Any) -> str:
    from lesson_utils.algebra.printing import as_typed

    if isinstance(value, list):
        return "\n".join(_printed(part) for part in value if part is not ...)
    return value.strip() if isinstance(value, str) else as_typed(value)


def _unquoted(code: str) -> str:
    """A Python expression without the quotation marks, or a list's lines without its brackets."""
    try:
        tree = ast.parse(code, mode="eval").body
    except (SyntaxError, ValueError):
        return code
    parts = tree.elts if isinstance(tree, ast.List) else [tree]
    lines = (
        part.value if isinstance(part, ast.Constant) else ast.get_source_segment(code, part)
        for part in parts
    )
    return "\n".join(
        filter(None, (str(line).strip() for line in lines if line not in (..., "...")))
    )
