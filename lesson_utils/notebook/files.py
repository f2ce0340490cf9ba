"""Saved notebooks as plain JSON, and where the kernel finds them."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]

#: The course's own entry in the metadata of a notebook, a cell or an output.
METADATA_KEY = "least_squares"
#: The name under which a kernel keeps its notebook as it was when the kernel started.
OPENED = "_least_squares_opened"
#: What reading JSON of the wrong shape can raise.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)


def read_notebook(path: Path) -> Notebook | None:
    """The notebook in a file, or None if the file is missing or holds something else."""
    # While Jupyter is writing a file, it keeps the last whole version under the second name.
    for version in (path, path.parent / f".~{path.name}"):
        with suppress(OSError, *MALFORMED):
            notebook: Notebook = json.loads(version.read_bytes())
            # Any part of the wrong shape raises here, so that callers need not check.
            for cell in notebook["cells"]:
                source_of(cell), own_metadata(cell), cell["cell_type"]
            own_metadata(notebook)
            return notebook
    return None


def write_notebook(notebook: Notebook, path: Path) -> None:
    """Write the file whole or not at all."""
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(json.dumps(notebook, indent=1) + "\n", encoding="utf-8")
    draft.replace(path)


def source_of(cell: Cell) -> str:
    """A cell's text with plain line ends, whether it was saved as one string or as lines."""
    return "\n".join("".join(cell["source"]).splitlines())


def own_metadata(part: dict[str, Any]) -> dict[str, Any]:
    """What the course has noted on a notebook, a cell or an output."""
    return dict(part.get("metadata", {}).get(METADATA_KEY, {}))


def is_learners_copy(notebook: Notebook) -> bool:
    """A notebook that Jupyter has saved records the version of Python; a built one does not."""
    return "version" in notebook.get("metadata", {}).get("language_info", {})


def is_handout(notebook: Notebook) -> bool:
    """Whether `assign` wrote it. A handout of the first version is known by its set-up cell."""
    tags = (cell.get("metadata", {}).get("tags", ()) for cell in notebook["cells"])
    return "assignment" in own_metadata(notebook) or any("set-up" in each for each in tags)


def blank_handout_name(notebook: Notebook) -> str | None:
    """The assignment's name, if this is its handout just as `assign` wrote it."""
    noted = own_metadata(notebook)
    is_blank = noted.get("blank") and noted["version"] == version_of(notebook)
    return str(noted["name"]) if is_blank else None


def is_course_cell(cell: Cell) -> bool:
    """Whether a cell has an id from `cell_ids`, as one that the learner added has not."""
    return bool(re.fullmatch("[0-9a-f]{12}", str(cell.get("id"))))


def is_untouched(cell: Cell) -> bool:
    """Whether a cell still has the text that the course gave it."""
    return [cell.get("id")] == cell_ids(["".join(cell["source"])])


def cell_ids(sources: Iterable[str]) -> list[str]:
    """Ids that depend only on the cells' text, so that building again changes nothing."""
    seen: Counter[str] = Counter()
    ids = []
    for source in sources:
        seen[source] += 1
        ids.append(_digest(f"{seen[source]} {source}"))
    return ids


def version_of(notebook: Notebook) -> str:
    """A hash of the text of all the cells."""
    return _digest("".join(cell_ids("".join(cell["source"]) for cell in notebook["cells"])))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def this_notebook() -> Path | None:
    """The file of the notebook that this kernel serves, if the server has named it."""
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return path if path.is_file() else None


def notebooks_in(folder: Path | None = None) -> list[Path]:
    """The notebooks in a folder, by default this notebook's. The one saved last comes last."""
    folder = folder or (here.parent if (here := this_notebook()) else Path.cwd())
    # A hidden one is Jupyter's backup, which vanishes when its save is done.
    paths = (path for path in folder.glob("[!.]*.ipynb") if path.is_file())
    return sorted(paths, key=lambda path: path.stat().st_mtime)
