"""Runs the lessons and writes them with their outputs."""

import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from lesson_utils.course.catalogue import Lesson
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.errors import InputError
from lesson_utils.notebook.files import is_learners_copy

_WIDGET = "application/vnd.jupyter.widget-view+json"
_PNG = "image/png"
_SECONDS_A_CELL = 120


def build(
    chosen: Iterable[Lesson], folder: Path, solved: bool = False, force: bool = False
) -> Iterator[str]:
    """Write each lesson's notebook, unless only its pictures' bytes would change.

    Yields a line to print for each.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in chosen:
        path = folder / lesson.notebook_name
        old = nbformat.read(path, as_version=4) if path.exists() else None
        if old and is_learners_copy(old):
            raise InputError(
                f"{path} was saved from JupyterLab and may hold work. Move it away first."
            )
        notebook = executed(lesson_notebook(lesson, solved), lesson.title)
        if old and not force and _comparable(old) == _comparable(notebook):
            yield f"unchanged  {path}"
        else:
            nbformat.write(notebook, path)
            yield f"wrote      {path}"


def executed(notebook: NotebookNode, name: str, folder: Path | None = None) -> NotebookNode:
    """The notebook after Run All, without what only a live kernel could use."""
    metadata = dict(notebook.metadata)
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        client = NotebookClient(
            notebook, timeout=_SECONDS_A_CELL, record_timing=False, coalesce_streams=True
        )
        try:
            client.execute(cwd=folder or empty, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise InputError(f"A cell of {name} failed:\n{_last_run(notebook)}") from error
    notebook.metadata = nbformat.from_dict(metadata)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(_WIDGET, None)
    return notebook


def _last_run(notebook: NotebookNode) -> str:
    """The code of the cell at which the run stopped, and what it had to say."""
    cell = max(notebook.cells, key=lambda cell: cell.get("execution_count") or 0)
    said = (out.get("evalue") or out.get("data", {}).get("text/plain", "") for out in cell.outputs)
    return "\n".join([cell.source, *said])


def _comparable(notebook: NotebookNode) -> list[Any]:
    """What a reader sees of a notebook, less the bytes of its pictures, which vary by machine."""

    def without_pixels(output: NotebookNode) -> Any:
        data = {kind: value for kind, value in output.get("data", {}).items() if kind != _PNG}
        return output.get("text"), re.sub(r"base64,[\w+/=]+", "", json.dumps(data, sort_keys=True))

    cells = [
        (cell.id, cell.source, cell.metadata, list(map(without_pixels, cell.get("outputs", ()))))
        for cell in notebook.cells
    ]
    return [notebook.metadata, *cells]
