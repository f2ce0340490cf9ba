"""The IPython extension that `start` loads, so that a notebook works from any of its cells."""

import asyncio
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from lesson_utils.notebook.files import (
    OPENED,
    is_handout,
    own_metadata,
    read_notebook,
    this_notebook,
)
from lesson_utils.notebook.kernel import begin_lesson
from lesson_utils.notebook.magic import enable_answer_cells


def load_ipython_extension(kernel: Any) -> None:
    """Enable answer cells now, and do the rest of the first cell's work when any cell is run."""
    enable_answer_cells(kernel)
    notebook = read_notebook(path) if (path := this_notebook()) else None
    if notebook is None or not (noted := own_metadata(notebook)):
        return
    kernel.user_ns[OPENED] = notebook

    def begin(_cell: object) -> None:
        kernel.events.unregister("pre_run_cell", begin)
        if "settings" in noted:
            from lesson_utils.classroom.handout import Handout

            names = kernel.user_ns
            names["handout"] = Handout(names, noted["assignment"], noted["settings"])
        elif "lesson" in noted:
            from lesson_utils.course.standalone import LessonWorkbook

            LessonWorkbook(kernel.user_ns, noted["lesson"])
        begin_lesson()
        if find_spec("matplotlib"):  # It is slow to import, so do that while the learner reads.
            asyncio.get_running_loop().call_later(1, import_module, "lesson_utils.plots.drawing")

    # A handout of the first version must wait for its set-up cell, which alone has its settings.
    if "settings" in noted or not is_handout(notebook):
        kernel.events.register("pre_run_cell", begin)
