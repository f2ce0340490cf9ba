"""`least-squares assign --paper`: versions to print, each with its worked key."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from lesson_utils.classroom.choosing import Part
from lesson_utils.classroom.key import KEY, Assignment
from lesson_utils.classroom.pages import page
from lesson_utils.classroom.personal import seed_for
from lesson_utils.course.building import executed
from lesson_utils.course.catalogue import Lesson, about
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.pictures import relinked
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.text import code as code_block
from lesson_utils.notebook.files import own_metadata

PAPERS, KEYS = Path("paper"), KEY.parent
MOST_VERSIONS = 500
#: A lesson's cell with this tag is printed with the next exercise.
_TAG = "paper"


@dataclass(frozen=True)
class Question:
    """One version of an exercise. ``text`` and ``worked`` are Markdown that holds its pictures."""

    exercise: Exercise
    points: float
    text: str
    instruction: str
    lines: int
    worked: list[str]


def for_paper(part: Part, as_written: bool) -> Part:
    """The part without what needs a computer. All the rest has points, and choices are shuffled."""
    kept = {
        key: each if as_written else each.for_homework()
        for key, each in part.exercises.items()
        if not each.needs_computer and _can_be_printed(each)
    }
    return replace(part, exercises=kept, practice=frozenset())


def paper_files(assignment: Assignment, parts: Sequence[Part], count: int) -> dict[Path, bytes]:
    """The pages by their paths: each version and its key, and all of each together."""
    shown = {key: text for part in parts if part.lesson for key, text in _context(part.lesson)}
    versions = {k: list(_questions(assignment, parts, shown, k)) for k in range(1, count + 1)}
    selections = {f"{k:0{len(str(count))}}": {k: each} for k, each in versions.items()}
    selections |= {"all": versions} if count > 1 else {}
    return {
        folder / f"{stem}-{name}.html": page(
            "paper.html", assignment=assignment, versions=selection, is_key=folder == KEYS
        )
        for folder, stem in ((PAPERS, "version"), (KEYS, "key"))
        for name, selection in selections.items()
    }


def _can_be_printed(exercise: Exercise) -> bool:
    with about(exercise.id):
        return exercise.on_paper() is not None


def _questions(
    assignment: Assignment, parts: Sequence[Part], shown: dict[str, str], version: int
) -> Iterator[Question]:
    for part in parts:
        for key, exercise in part.exercises.items():
            own = exercise.for_seed(
                seed_for(assignment.id, exercise, str(version)), key in part.own
            )
            if asked := own.on_paper():
                texts = [f"{shown.get(key, '')}\n\n{own.question()}"]
                texts += [each.markdown for each in asked.worked]
                text, *worked = (relinked(each, part.folder, _data_uri) for each in texts)
                points = assignment.tasks[key].points
                yield Question(own, points, text, asked.instruction, asked.lines, worked)


def _context(lesson: Lesson) -> Iterator[tuple[str, str]]:
    """Each exercise's id, with the text and outputs that its lesson tags for paper above it."""
    notebook = lesson_notebook(lesson)
    tagged = [k for k, cell in enumerate(notebook.cells) if _TAG in cell.metadata.get("tags", ())]
    if code := [k for k in tagged if notebook.cells[k].cell_type == "code"]:
        rest, notebook.cells = notebook.cells[code[-1] + 1 :], notebook.cells[: code[-1] + 1]
        executed(notebook, lesson.path.name, lesson.path.parent).cells += rest
    texts: list[str] = []
    for place, cell in enumerate(notebook.cells):
        if key := own_metadata(cell).get("exercise"):
            yield key, "\n\n".join(texts)
            texts = []
        elif place in tagged:
            texts += map(_markdown_of, cell.outputs) if "outputs" in cell else [_inlined(cell)]


def _markdown_of(output: NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "image/png" in data:
        return f"![]({_data_uri('image/png', data['image/png'].strip())})"
    rich = (data[kind] for kind in ("text/markdown", "text/latex", "text/html") if kind in data)
    return str(next(rich, code_block(data.get("text/plain", "")).markdown if data else ""))


def _inlined(cell: NotebookNode) -> str:
    """A cell's text, with its attachments in their places."""
    text = str(cell.source)
    for name, attached in cell.get("attachments", {}).items():
        text = text.replace(f"(attachment:{name})", f"({_data_uri(*next(iter(attached.items())))})")
    return text


def _data_uri(kind: str, content: str) -> str:
    return f"data:{kind};base64,{content}"
