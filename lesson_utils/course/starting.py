"""Gives a learner their own copy of the lessons, and opens JupyterLab on it."""

import json
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.launching import skip_iri_grammar
from lesson_utils.notebook.files import (
    MALFORMED,
    Notebook,
    is_learners_copy,
    notebooks_in,
    own_metadata,
    read_notebook,
    version_of,
    write_notebook,
)


def start(folder: Path, options: Sequence[str] = (), update: bool = False) -> None:
    """Copy the lessons while JupyterLab loads, and serve them until it is shut down."""
    folder.mkdir(parents=True, exist_ok=True)
    notebook = last_worked_on(folder)
    with ProcessPoolExecutor(1, initializer=skip_iri_grammar) as pool:
        news = pool.submit(copy_lessons, folder, update)

        def report() -> None:
            print(*news.result(), f"Your lessons are in {folder.resolve()}", sep="\n", flush=True)
            pool.shutdown(wait=False)

        from lesson_utils.course.server import open_lab

        open_lab(notebook, options, report)


def last_worked_on(folder: Path) -> Path:
    """The lesson or handout that the learner saved last, or else the first lesson."""
    for path in reversed(notebooks_in(folder)):
        notebook = read_notebook(path)
        if notebook and own_metadata(notebook) and is_learners_copy(notebook):
            return path
    return folder / lessons()[0].notebook_name


def copy_lessons(folder: Path, update: bool = False) -> list[str]:
    """Write each lesson that the folder lacks or has an untouched older copy of. Returns news.

    An older copy with any change in it is replaced only on ``update``, and is kept as well.
    """
    news, older = [], []
    for name, new in _fresh_lessons(folder / ".lessons-cache.json").items():
        path = folder / name
        if not path.exists():
            write_notebook(new, path)
        elif (old := read_notebook(path)) is None:
            news.append(f"{path.name} cannot be read. For a clean copy, rename it and start again.")
        elif (version := _course_version(old)) in (None, version_of(new)):
            continue
        elif version == version_of(old) and not is_learners_copy(old):
            write_notebook(new, path)
        elif update:
            from lesson_utils.notebook import carrying

            kept = carrying.update(path, new).relative_to(folder)
            news.append(f"{path.name} is up to date, with your answers. The old one is {kept}.")
        else:
            older.append(f"{path.name} has a newer version. Your copy is untouched.")
    if older:
        older.append("To take the newer ones with your answers carried over, start with --update.")
    return news + older


def _course_version(notebook: Notebook) -> str | None:
    """None for a notebook that is not the course's, such as an instructor's edition of a lesson."""
    noted = own_metadata(notebook)
    return None if "lesson" in noted else noted.get("version")


def _fresh_lessons(cache: Path) -> dict[str, Notebook]:
    """Each lesson by its file's name. Making them takes seconds, so it is done once an upgrade."""
    sources = (p for p in Path(__file__).parents[1].rglob("*") if p.suffix in (".py", ".md"))
    stamp = sorted(f"{path.name} {path.stat().st_mtime_ns}" for path in sources)
    with suppress(OSError, *MALFORMED):
        if (cached := json.loads(cache.read_bytes()))["stamp"] == stamp:
            return dict(cached["lessons"])
    from lesson_utils.course.cells import lesson_notebook

    fresh = {lesson.notebook_name: lesson_notebook(lesson) for lesson in lessons()}
    cache.write_text(json.dumps({"stamp": stamp, "lessons": fresh}), encoding="utf-8")
    return fresh
