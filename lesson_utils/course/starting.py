"""Gives a learner their own copy of the lessons, and opens JupyterLab on it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import nbformat

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import METADATA_KEY, lesson_notebook


def copy_lessons(folder: Path) -> Iterator[str]:
    """Write each lesson that the folder lacks. A file that is there is never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lessons():
        path, notebook = folder / lesson.notebook_name, lesson_notebook(lesson)
        if not path.exists():
            nbformat.write(notebook, path)
        elif _version(path) not in (None, notebook.metadata[METADATA_KEY]["version"]):
            yield (
                f"{path.name} has a newer version. Your copy is untouched. For a clean copy,"
                " rename yours and start again."
            )


def _version(path: Path) -> object:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return json.loads(path.read_bytes())["metadata"][METADATA_KEY]["version"]
    return None


def open_lab(folder: Path, options: Sequence[str]) -> None:
    """Serve the folder until JupyterLab is shut down, opening at the first lesson."""
    from jupyterlab.labapp import LabApp

    first = f"--LabApp.default_url=/lab/tree/{lessons()[0].notebook_name}"
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", first, *options])
