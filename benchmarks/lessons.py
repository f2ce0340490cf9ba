"""Time `start`, and every cell of every lesson, each lesson in a fresh kernel."""

import tempfile
import time
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from tests.browser.lab import Lab, chromium, isolated, launched
from tests.kernel import errors, kernel

DIRECTLY = "import sympy, matplotlib.pyplot, ipywidgets"


def cell_times(notebook):
    """The seconds that each code cell takes."""
    times = []
    with kernel() as run:
        for index, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                start = time.perf_counter()
                run(notebook, [index])
                times.append(time.perf_counter() - start)
    assert not errors(notebook)
    return times


def seconds_to_a_lesson():
    """From the command to lesson 00 with its kernel ready: `start`, twice, and bare JupyterLab."""
    bare = ["jupyterlab", "--ServerApp.root_dir=my-lessons"]
    bare += [f"--LabApp.default_url=/lab/tree/{lessons()[0].notebook_name}"]
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        for words in ["lesson_utils", "start"], ["lesson_utils", "start"], bare:
            home, page = Path(scratch), browser.new_page()
            start = time.perf_counter()
            with launched(words, home, isolated(home)) as server:
                Lab(page, server).visit()
                yield time.perf_counter() - start
                page.close()


def main():
    first, again, bare = seconds_to_a_lesson()
    print(f"`start` to a usable lesson takes {first:.1f} s, and {again:.1f} s the next time.")
    print(f"Bare JupyterLab takes {bare:.1f} s.")
    (directly,) = cell_times(new_notebook(cells=[new_code_cell(DIRECTLY)]))
    print(f"`{DIRECTLY}` takes {directly:.2f} s.\n")
    print("| Lesson | First cell (s) | Slowest later cell (s) | First answer (s) | Run All (s) |")
    print("|---|--:|--:|--:|--:|")
    for lesson in lessons():
        notebook = lesson_notebook(lesson, solved=True)
        times = cell_times(notebook)
        tags = [c.metadata.get("tags", ()) for c in notebook.cells if c.cell_type == "code"]
        check = next(taken for taken, each in zip(times, tags, strict=True) if "answer" in each)
        figures = times[0], max(times[1:]), check, sum(times)
        print(f"| {lesson.number} | {' | '.join(f'{taken:.2f}' for taken in figures)} |")


if __name__ == "__main__":
    main()
