"""The pages' examples run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import nbformat
import pytest

from lesson_utils import algebra, compare
from lesson_utils.course.catalogue import lessons
from tests.classroom.students import filled_in, grades, zipped
from tests.kernel import errors
from tests.learner import typed

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def text_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def blocks(page, language):
    pattern = rf"^(`{{3,}}){language}\n(.*?)^\1$"
    return [code for _, code in re.findall(pattern, text_of(ROOT / "docs" / page), re.M | re.S)]


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(page.parent / target), re.MULTILINE)
            assert anchor.lower() in [
                h.replace("`", "").replace(" ", "-").lower() for h in headings
            ]


def test_the_readme_lists_every_lesson_and_page():
    readme = text_of(ROOT / "README.md")
    assert all(f"[{each.title}](notebooks/{each.notebook_name})" in readme for each in lessons())
    assert all(f"(docs/{page.name})" in readme for page in PAGES[2:])


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in text_of(p)], ids=lambda p: p.name)
def test_examples_give_what_they_show(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_notation_page_has_every_symbol():
    table = text_of(ROOT / "docs" / "notation.md").split("The typical miss")[0].split("|---|", 1)[1]
    named = set()
    for row in table.strip().splitlines()[1:]:
        as_typed, in_python = (re.findall("`(.+?)`", cell) for cell in row.split("|")[2:4])
        for text, code in zip(as_typed, in_python, strict=True):
            assert compare(text, typed(code))
            named |= set(map(str, typed(code).atoms()))
    assert {name for name in algebra.__all__ if hasattr(getattr(algebra, name), "name")} <= named


@pytest.fixture
def weighted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("weighted.py").write_text(blocks("instructors.md", "python")[0], encoding="utf-8")
    Path("weighted.md").write_text(blocks("authoring.md", "markdown")[0], encoding="utf-8")


@pytest.mark.parametrize("source", ["weighted.py", "weighted.md"])
def test_an_instructors_own_exercises(command, run, weighted, source):
    command(*shlex.split(blocks("instructors.md", "sh")[-1].replace("weighted.py", source))[1:])

    handout = Path("hw2", "handout.ipynb").read_text(encoding="utf-8")
    assert "Each weight stays inside its sum" in handout
    assert "'steps': [[" not in handout and "'steps': []" in handout
    right = run(filled_in(Path("hw2"), "s1"))
    assert not errors(right)
    copied = filled_in(Path("hw2"), "s1")
    copied.cells[1].source = 'student = "s2"'
    command("grade", "hw2", zipped(Path("in.zip"), {"a.ipynb": right, "b.ipynb": run(copied)}))
    rows = grades(Path("hw2")).values()
    keys = ("stiffness", "stiffness-by-hand", "your-own-law")
    assert [[row[key] for key in keys] for row in rows] == [["1", "1", "3"], ["1", "0", "0"]]


def test_the_lesson_on_the_authoring_page_is_built_and_printed(command, weighted):
    command("build", "weighted.md", "--solutions", "solved")
    (solved,) = Path("solved").iterdir()
    assert "3 of 3 exercises done" in solved.read_text(encoding="utf-8")
    assert "exercises 3" in command("assign", "weighted.md", "--out", "quiz", "--paper", 2)
    assert "exercises 3" in command(*shlex.split(blocks("instructors.md", "sh")[-2])[1:])
