"""`least-squares copy`, and `build` for an instructor's own lesson."""

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from nbformat import NotebookNode

from lesson_utils.course.building import executed
from lesson_utils.course.catalogue import Lesson, about, lessons
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.errors import InputError
from lesson_utils.notebook.carrying import set_aside
from lesson_utils.notebook.files import (
    Notebook,
    own_metadata,
    read_notebook,
    version_of,
    write_notebook,
)
from lesson_utils.notebook.packing import packed, unpacked

NEEDS_FILES = "Learners get only the notebook, so place each file that it reads: {{file NAME}}."


def copy_out(lesson: Lesson, name: Path | None = None) -> list[str]:
    """Copy a lesson's two source files as NAME.md and NAME.py. Returns the lines to print."""
    name = name or Path(lesson.path.stem)
    stem = name / lesson.path.stem if name.is_dir() else name
    stem = stem.with_suffix("") if stem.suffix in (".md", ".py") else stem
    text, exercises = Path(f"{stem}.md"), Path(f"{stem}.py")
    for path in (text, exercises):
        if path.exists():
            raise InputError(f"{path} exists. Give the copy another name, after the lesson's.")
    text.parent.mkdir(parents=True, exist_ok=True)
    for path in (text, exercises):
        shutil.copyfile(lesson.path.with_suffix(path.suffix), path)
    return [
        f"The text is in {text}, and the exercises are in {exercises}.",
        f"After editing, give {text} to build, assign or site.",
    ]


def course_with(own: Sequence[Lesson], handouts: Iterable[Notebook] = ()) -> list[Lesson]:
    """The course's lessons with each edition in its original's place, and then any new ones.

    A lesson is refused if it would publish an answer that one of the ``handouts`` keeps private.
    """
    entries = (pair for each in handouts for pair in own_metadata(each)["settings"].items())
    private = {key for key, entry in entries if entry.get("private")}
    by_name = {lesson.notebook_name: lesson for lesson in lessons()}
    for lesson in own:
        if (taken := by_name.get(lesson.notebook_name)) and taken.is_own:
            raise InputError(f"{taken.path} and {lesson.path} are the same lesson. Leave one out.")
        if told := private.intersection(own_metadata(lesson_notebook(lesson))["own"]):
            raise InputError(
                f"{lesson.path} would publish the answer to {min(told)}, which a handout keeps"
                " private. Leave one of them out."
            )
        tried_out(lesson)
        by_name[lesson.notebook_name] = lesson
    return list(by_name.values())


def needs_its_folder(notebook: NotebookNode, lesson: Lesson) -> bool:
    """Run a lesson's notebook. Says whether it ran only beside its source; raises if it did not."""
    try:
        executed(notebook, lesson.path.name)
    except InputError:
        executed(notebook, lesson.path.name, lesson.path.parent)
        return True
    return False


def tried_out(lesson: Lesson) -> Notebook:
    """The solved lesson after Run All in an empty folder, which proves that it stands alone."""
    for key, exercise in lesson.exercises.items():
        with about(key):
            if exercise.marked_by != "nobody":
                exercise.require_sound()
            unpacked(packed(exercise)).worked()
    if needs_its_folder(solved := lesson_notebook(lesson, solved=True), lesson):
        raise InputError(f"{lesson.path} runs only in its own folder. {NEEDS_FILES}")
    return dict(solved)


def build_own(lesson: Lesson, solutions: Path | None = None) -> list[str]:
    """Write the learners' notebook beside its source, or the solved one in ``solutions``.

    Returns the lines to print.
    """
    solved = tried_out(lesson)
    path = (solutions or lesson.path.parent) / lesson.notebook_name
    path.parent.mkdir(parents=True, exist_ok=True)
    news = []
    if path.exists() and not _is_as_built(read_notebook(path)):
        news.append(f"{path} may hold work, so it is kept as {set_aside(path)}")
    write_notebook(solved if solutions else lesson_notebook(lesson), path)
    return [*news, f"wrote      {path}", "It holds its exercises' answers. To grade, use assign."]


def _is_as_built(notebook: Notebook | None) -> bool:
    return notebook is not None and own_metadata(notebook).get("version") == version_of(notebook)
