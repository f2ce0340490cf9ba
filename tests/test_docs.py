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


@pytest.mark.parametrize("source", ["centred.py", "centred.md"])
def test_an_instructors_own_exercises(command, run, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    Path("centred.py").write_text(blocks("instructors.md", "python")[0], encoding="utf-8")
    Path("centred.md").write_text(blocks("development.md", "markdown")[0], encoding="utf-8")
    command(*shlex.split(blocks("instructors.md", "sh")[-1].replace("centred.py", source))[1:])

    handout = Path("hw2", "handout.ipynb").read_text(encoding="utf-8")
    assert "Only one of the normal equations" in handout
    assert not re.search(r"y_bar ?- ?2 ?\* ?x_bar|xy_bar ?/ ?x2_bar", handout)
    right = run(filled_in(Path("hw2"), "s1"))
    wrong = run(filled_in(Path("hw2"), "s2", {"best-intercept": "y_bar", "origin-slope": "2"}))
    assert not errors(right)
    command("grade", "hw2", zipped(Path("in.zip"), {"a.ipynb": right, "b.ipynb": wrong}))
    rows = grades(Path("hw2")).values()
    assert [(row["best-intercept"], row["origin-slope"]) for row in rows] == [
        ("1", "3"),
        ("0", "0"),
    ]
