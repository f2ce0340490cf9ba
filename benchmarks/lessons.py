"""Time `start`, and every cell of every lesson, each lesson in a fresh kernel."""

import statistics
import tempfile
import time
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from tests.browser.lab import Lab, chromium, isolated, launched
from tests.kernel import errors, kernel

DIRECTLY = "import sympy, matplotlib.pyplot, ipywidgets"
REPEATS = 3


def cell_times(notebook):
    """The median seconds that each code cell takes."""
    runs = []
    for _ in range(REPEATS):
        with kernel() as run:
            runs.append({})
            for index, cell in enumerate(notebook.cells):
                if cell.cell_type == "code":
                    start = time.perf_counter()
                    run(notebook, [index])
                    runs[-1][index] = time.perf_counter() - start
        assert not errors(notebook)
    return [statistics.median(times[index] for times in runs) for index in runs[0]]


def start_to_a_lesson():
    """Seconds from the command to lesson 00 on the screen, with its kernel ready."""
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        home, page = Path(scratch), browser.new_page()
        start = time.perf_counter()
        with launched(["lesson_utils", "start"], home, isolated(home)) as server:
            Lab(page, server).open(lessons()[0].notebook_name)
            return time.perf_counter() - start


def main():
    print(f"`start` to a usable lesson takes {start_to_a_lesson():.1f} s.")
    (directly,) = cell_times(new_notebook(cells=[new_code_cell(DIRECTLY)]))
    print(f"`{DIRECTLY}` takes {directly:.2f} s.\n")
    print("| Lesson | First cell (s) | Slowest later cell (s) | First `check` (s) | Run All (s) |")
    print("|---|--:|--:|--:|--:|")
    for lesson in lessons():
        notebook = lesson_notebook(lesson, solved=True)
        times = cell_times(notebook)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        check = next(taken for taken, source in zip(times, code, strict=True) if "check(" in source)
        figures = times[0], max(times[1:]), check, sum(times)
        print(f"| {lesson.number} | {' | '.join(f'{taken:.2f}' for taken in figures)} |")


if __name__ == "__main__":
    main()
