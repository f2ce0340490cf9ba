"""The cells of a handout, and of its solution."""

import base64
import mimetypes
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from sympy import Tuple

from lesson_utils import algebra
from lesson_utils.algebra.notation import SYMBOLS
from lesson_utils.algebra.trees import free_names
from lesson_utils.classroom.choosing import Part
from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.personal import recipe_of
from lesson_utils.classroom.sheets import written_number
from lesson_utils.course.cells import exercise_cells, lesson_cells, notebook_of
from lesson_utils.errors import InputError
from lesson_utils.exercises import Function, Number, Written
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.formulas import Algebraic

ID_CELL = 'student = ""'
#: The names that the handout gives a meaning of its own.
_OURS = ("check", "hint", "solution", "data_for", "progress")
_SYMPY = "Abs, Eq, Rational, Sum, cos, diff, exp, expand, log, pi, sin, solve, sqrt, symbols"

_OPENING = """\
# {name}

This assignment is marked out of {points}.

1. Type your student id between the quotation marks in the next cell, before anything else. \
Some exercises make your own data from it, so if you change it later, work those out again.
2. Run every cell in order with **Shift+Enter**. An answer counts only once its cell has been \
run, so run it again after each change. The one that you ran last is marked.
3. Run the last cell, save, and hand in this file. Keep the outputs: they hold your answers.\
"""


def assignment_notebook(
    assignment: Assignment,
    parts: Sequence[Part],
    feedback: bool,
    solved: bool = False,
    worked: bool = True,
) -> NotebookNode:
    """The handout. If ``solved`` it is answered, with ``worked`` solutions after the answers."""
    name = re.sub(r"[^\w .-]|_", lambda sign: f"&#{ord(sign[0])};", assignment.name)
    cells = [
        new_markdown_cell(_OPENING.format(name=name, points=written_number(assignment.points))),
        new_code_cell(ID_CELL),
        _set_up(assignment, parts, feedback),
    ]
    count = 0
    for part in parts:
        if part.lesson:
            body = lesson_cells(part.lesson, solved)
        else:
            body = []
            for exercise in part.exercises.values():
                body += exercise_cells(exercise, str(count := count + 1), solved)
        cells += _adapted(body, part, assignment, worked=solved and worked)
    ending = "---\n\n## Before you hand in\n\nRun this cell to see what you have answered."
    return notebook_of([*cells, new_markdown_cell(ending), new_code_cell("progress()")])


def _adapted(
    cells: Sequence[NotebookNode], part: Part, assignment: Assignment, worked: bool
) -> Iterator[NotebookNode]:
    """A part's cells with their points, and without solutions or the course's own `check`."""
    exercises = iter(part.exercises.values())
    for cell in cells:
        tags = cell.metadata.get("tags", ())
        if "question" in tags:
            exercise = next(exercises)
            cell.source = cell.source.replace("\n", f" ({_worth(exercise, assignment)})\n", 1)
            cell.source += _table_of_points(exercise) if part.private else ""
        elif cell.cell_type == "code":
            cell.source = _without_our_imports(cell.source)
        elif part.lesson:
            _attach_pictures(cell, part.lesson.path.parent)
        is_secret = {"question", "answer"} & set(tags) and _is_own_function(exercise, part)
        if cell.source and "solution" not in tags and not is_secret:
            yield cell
        if "answer" in tags and worked:
            paragraphs = [text.markdown for text in _working(exercise)]
            yield new_markdown_cell("\n\n".join(["**Worked solution**", *paragraphs]))


def _table_of_points(exercise: Exercise) -> str:
    """Points that the whole class shares. Personal ones have a cell of their own."""
    if not isinstance(exercise, Number) or exercise.personal or exercise.data is None:
        return ""
    rows = (
        f"| {x:.12g} | {y:.12g} |" for x, y in zip(exercise.data.x, exercise.data.y, strict=True)
    )
    return "\n".join(["\n\n| x | y |", "|--:|--:|", *rows])


def _attach_pictures(cell: NotebookNode, folder: Path) -> None:
    """Only the notebook is handed out, so it must hold the pictures that its text shows."""

    def attached(link: re.Match[str]) -> str:
        path = folder / link[2]
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not path.is_file() or not kind.startswith("image/"):
            raise InputError(f"The lesson shows {link[2]}, but there is no picture at {path}.")
        pictures = cell.setdefault("attachments", {})
        name = f"{len(pictures)}{path.suffix}"
        cell.attachments[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"{link[1]}(attachment:{name})"

    cell.source = re.sub(r"(!\[[^\]]*\])\((?!\w\w+:)([^)\"]+)\)", attached, cell.source)


def _working(exercise: Exercise) -> list[Any]:
    """A personal exercise's numbers depend on the id, so only its algebra is shown."""
    if isinstance(exercise, Algebraic) and recipe_of(exercise):
        return Algebraic.worked(exercise)
    return exercise.worked()


def _is_own_function(exercise: Exercise, part: Part) -> bool:
    """Such an exercise is left out: it could be checked only by handing out its answer."""
    return part.private and isinstance(exercise, Function)


def _worth(exercise: Exercise, assignment: Assignment) -> str:
    if (task := assignment.tasks.get(exercise.id)) is None:
        return "practice, not marked"
    return f"{written_number(task.points)} point{'s' * (task.points != 1)}"


def _without_our_imports(code: str) -> str:
    def rest(statement: re.Match[str]) -> str:
        names = re.sub(r"#.*|[()\\]", "", statement[1]).split(",")
        kept = [name.strip() for name in names if name.strip() not in ("", *_OURS)]
        if kept == ["*"]:
            return f"{statement[0]}\n{_BINDING}"
        return _import("lesson_utils", kept) if kept else ""

    pattern = r"^from lesson_utils import (\([^)]*\)|(?:\\\n|.)+)"
    return re.sub(pattern, rest, code, flags=re.MULTILINE).strip("\n")


def _import(module: str, names: Sequence[str]) -> str:
    line = f"from {module} import {', '.join(names)}"
    lines = textwrap.fill(", ".join(names), 84, initial_indent="    ", subsequent_indent="    ")
    return line if len(line) <= 88 else f"from {module} import (\n{lines}\n)"


_BINDING = "\n".join(f"{name} = handout.{name}" for name in _OURS)


def _set_up(assignment: Assignment, parts: Sequence[Part], feedback: bool) -> NotebookNode:
    settings = [
        f"    {key!r}: {_setting(exercise, part.private, feedback)!r},"
        for part in parts
        for key, exercise in part.exercises.items()
        if not _is_own_function(exercise, part)
    ]
    lines = [
        "# The set-up. Run this cell, and leave it as it is.",
        f"from sympy import {_SYMPY}\n",
        "from lesson_utils import Points, begin_lesson",
        _import("lesson_utils.algebra", dir(algebra)),
        "from lesson_utils.classroom import Handout\n",
        f"handout = Handout(globals(), {assignment.id!r}, {{",
        *settings,
        "})",
        _BINDING,
        *(f"{name} = symbols({name!r})" for name in _own_symbols(assignment)),
        "begin_lesson()",
    ]
    metadata = {"jupyter": {"source_hidden": True}, "tags": ["set-up"]}
    return new_code_cell("\n".join(lines), metadata=metadata)


def _setting(exercise: Exercise, private: bool, feedback: bool) -> dict[str, Any]:
    """All that a student's machine is told. Feedback on prose would show the model answer."""
    shown = feedback and not private and not isinstance(exercise, Written)
    setting = {"kind": type(exercise).__name__, "feedback": shown}
    if recipe := recipe_of(exercise):
        setting["recipe"] = asdict(recipe)
    return setting | ({"hints": tuple(exercise.hints)} if private else {})


def _own_symbols(assignment: Assignment) -> list[str]:
    """The names, beyond the course's, that an exercise's cell tells the student to use."""
    names: set[str] = set()
    for exercise in (task.exercise for task in assignment.tasks.values()):
        if isinstance(exercise, Algebraic):
            listed = re.findall(r"\w+", exercise.instruction())
            names |= free_names(Tuple(*exercise.working())).intersection(listed)
    return sorted(names - SYMBOLS.keys())
