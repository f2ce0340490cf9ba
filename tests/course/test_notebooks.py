"""The built notebooks and the solved ones. nbval compares the outputs of the built ones."""

import re
from pathlib import Path

import nbformat
import pytest

from lesson_utils import InputError
from lesson_utils.course.building import executed
from lesson_utils.course.catalogue import Lesson, lessons
from lesson_utils.course.cells import lesson_cells, lesson_notebook, notebook_of
from tests.kernel import errors, shown

BUILT = Path(__file__).parents[2] / "notebooks"
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)


def built(lesson):
    return nbformat.read(BUILT / lesson.notebook_name, as_version=4)


def test_there_is_one_notebook_for_each_lesson():
    assert {path.name for path in BUILT.glob("*.ipynb")} == {x.notebook_name for x in lessons()}


@each_lesson
def test_the_notebook_matches_its_sources(lesson):
    def sources(notebook):
        return [(cell.id, cell.source, cell.metadata) for cell in notebook.cells]

    assert sources(built(lesson)) == sources(lesson_notebook(lesson)), "Run: least-squares build"


@each_lesson
def test_the_notebook_reads_without_a_kernel(lesson):
    notebook = built(lesson)
    assert not errors(notebook)
    assert "widgets" not in notebook.metadata
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        data = output.get("data", {})
        assert not any("widget" in kind for kind in data)
        if "image/png" in data:
            assert len(output.metadata["image/png"]["alt"]) > 20


@each_lesson
def test_visible_code_fits_a_narrow_page(lesson):
    cells = [
        c for c in lesson_cells(lesson) if c.cell_type == "code" and "jupyter" not in c.metadata
    ]
    assert [line for cell in cells for line in cell.source.splitlines() if len(line) > 80] == []


@each_lesson
def test_the_prose_keeps_to_the_style(lesson):
    text = " ".join(cell.source for cell in lesson_cells(lesson, solved=True))
    assert not re.findall(r"\b(?:SSR|[Ss]imply|[Oo]bviously)\b", text)


@each_lesson
def test_the_solved_lesson_passes_every_check(lesson, run):
    notebook = run(lesson_notebook(lesson, solved=True))
    count = len(lesson.exercise_ids)
    assert not errors(notebook)
    assert shown(notebook, -2).startswith(f"{count} of {count} exercises done")


def test_a_lesson_with_a_wrong_sign_cannot_be_built(tmp_path):
    source = lessons()[0].text.split("## Sums over the data")[0]
    (tmp_path / "own.md").write_text(
        re.sub(r"\{\{.*\}\}", "", source.replace("m^2 + 2mb", "m^2 - 2mb")), encoding="utf-8"
    )
    with pytest.raises(InputError, match="Step 3 does not follow"):
        executed(notebook_of(lesson_cells(Lesson(tmp_path / "own.md"))), "the lesson")
