"""The running IPython shell, if there is one, and the cell that it is running."""

import sys
from typing import Any


def shell() -> Any:
    """The shell, or None in a plain Python program, which then need not import IPython."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def running_cell() -> dict[str, Any]:
    """The cell that is being run, as far as the editor has sent it: its source and metadata."""
    request = shell().get_parent() if hasattr(shell(), "get_parent") else {}
    source = request.get("content", {}).get("code", "")
    return {"source": source, "metadata": request.get("metadata", {})}


def tell(template: str, *code: str) -> None:
    """Show a note under the running cell, with a piece of ``code`` in place of each ``<>``."""
    from IPython.display import display

    from lesson_utils.exercises.text import say, typed
    from lesson_utils.notebook.notes import note

    display(note(say(template, *map(typed, code))))
