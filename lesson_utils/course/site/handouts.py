"""Reads the handouts that are to be published, and refuses everything else."""

import re
from collections.abc import Iterable
from pathlib import Path

from lesson_utils.errors import InputError
from lesson_utils.notebook.files import Notebook, blank_handout_name, own_metadata, read_notebook


def read_handouts(paths: Iterable[Path], taken: Iterable[str]) -> dict[str, Notebook]:
    """Each handout by its name on the site, which must differ from those ``taken``.

    A path is a handout, or an assignment's folder, of which nothing else is read.
    """
    handouts, names = {}, {name.lower() for name in taken}
    for path in paths:
        file = path / "handout.ipynb" if path.is_dir() else path
        if not file.is_file():
            raise InputError(f"There is no handout at {path}. Name the one that `assign` wrote.")
        notebook = read_notebook(file)
        if notebook is None or (title := blank_handout_name(notebook)) is None or _ran(notebook):
            raise InputError(
                f"{file} is not a blank handout, just as this version's `assign` writes it."
                " It may hold answers, so it cannot be published."
            )
        name = re.sub(r"[^\w-]+", "_", title) + ".ipynb"
        if name.lower() in names:
            raise InputError(f"{file} would be the second {name} on the site. Leave one out.")
        names.add(name.lower())
        handouts[name] = notebook
    return handouts


def title_of(handout: Notebook) -> str:
    return str(own_metadata(handout)["name"])


def _ran(notebook: Notebook) -> bool:
    """An output may hold an answer that has since been deleted from its cell."""
    return any(cell.get("outputs") for cell in notebook["cells"])
