"""An instructor's edited or new lesson, as a learner who has only its notebook meets it."""

import json
from pathlib import Path

import nbformat
import pytest

from lesson_utils.course.authoring import course_with
from lesson_utils.course.catalogue import Lesson, lesson_numbered, lessons
from lesson_utils.course.checking import CourseWorkbook
from lesson_utils.course.starting import copy_lessons
from lesson_utils.notebook.packing import packed, unpacked
from tests.classroom.students import answer_place, answering, filled_in, grades, place_of
from tests.kernel import errors, run_in, shown

LESSON = lesson_numbered("05")
EXERCISES = """\
from statistics import fmean
from lesson_utils.exercises import Formula, Function

def centre(values):
    return fmean(values)

EXERCISES = [
    Formula(id="partial-m", prompt="Find it.", uses="c, w_i, sum", answer="4321c sum(w)",
            hints=("Think of $w$.",), explanation="Because of the weights."),
    Function(id="centre", prompt="Average.", answer=centre, inputs=(([1, 2],), ([3, 9],))),
]"""
TEXT = """\
# Trees

{{file trees.csv}}

```python
len(load("trees.csv"))
```

{{exercise partial-m}}

{{exercise centre}}
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def trees():
    Path("trees.py").write_text(EXERCISES)
    Path("trees.md").write_text(TEXT)
    Path("trees.csv").write_text("x,y\n1,2\n2,5\n4,6\n")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new, 1), encoding="utf-8")


def page(notebook, key):
    return notebook.cells[answer_place(notebook, key)].outputs[0].data["text/markdown"]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_an_exercise_teaches_the_same_after_its_journey(lesson):
    for exercise in lesson.exercises.values():
        carried = unpacked(json.loads(json.dumps(packed(exercise))))
        for aspect in ("question", "instruction", "model_answer", "worked"):
            assert getattr(carried, aspect)() == getattr(exercise, aspect)()
        assert (carried.hints, carried.takeaway) == (exercise.hints, exercise.takeaway)


def test_a_new_lesson_works_from_its_notebook_alone(command, trees, run, tmp_path, monkeypatch):
    command("build", "trees.md")
    notebook = nbformat.read("trees.ipynb", 4)
    (home := tmp_path / "learner").mkdir()
    assert not errors(run_in(run, home, notebook))
    assert shown(notebook, place_of(notebook, "len(load")).strip() == "3"
    assert "Think of $w$." in page(notebook, "partial-m")
    assert "Because of the weights." in page(notebook, "partial-m")
    notebook.cells[answer_place(notebook, "partial-m")].source += "4321 sum(c w)"
    cell = notebook.cells[answer_place(notebook, "centre")]
    cell.source = cell.source.replace("...", "sum(values) / 2")
    nbformat.write(run_in(run, home, notebook), home / "trees.ipynb")
    # After a restart, only the set-up and the last cell are run.
    notebook.cells = [notebook.cells[1], notebook.cells[-1]]
    assert "2 of 2 exercises done" in shown(run_in(run, home, notebook), -1)
    monkeypatch.chdir(home)
    assert CourseWorkbook().statuses(["partial-m"]) == {"partial-m": "blank"}


def test_a_lesson_that_needs_a_file_must_carry_it(command, trees):
    edit("trees.md", "{{file trees.csv}}", "")
    assert "{{file NAME}}" in command("build", "trees.md", status=1)


def test_a_copy_never_overwrites_and_must_place_its_exercises(command):
    command("copy", "05", "mine")
    edit("mine.md", "{{exercise fit-by-hand}}", "")
    assert "mine.md exists" in command("copy", "04", "mine", status=1)
    assert "must place the exercise fit-by-hand" in command("build", "mine.md", status=1)


def test_an_edition_is_kept_by_start_and_work_in_it_by_build(command):
    command("copy", "05")
    edit("lesson_05.md", "\n\n", "\n\nWelcome to week two.\n\n")
    command("build", "lesson_05.md")
    copy_lessons(Path(), update=True)
    notebook = nbformat.read(LESSON.notebook_name, 4)
    assert "Welcome to week two." in notebook.cells[0].source
    right = answering("fit-by-hand", LESSON.exercises["fit-by-hand"].model_answer())
    notebook.cells[answer_place(notebook, "fit-by-hand")].source = right
    nbformat.write(notebook, LESSON.notebook_name)
    assert CourseWorkbook().statuses(["fit-by-hand"]) == {"fit-by-hand": "correct"}
    assert "earlier-versions" in command("build", "lesson_05.md")
    assert CourseWorkbook().statuses(["fit-by-hand"]) == {"fit-by-hand": "blank"}


def test_an_edited_lesson_keeps_its_feedback_and_a_changed_answer_is_private(command, run):
    command("copy", "05", "mine")
    edit("mine.md", "\n\n", "\n\nWelcome to week two.\n\n")
    with Path("mine.py").open("a", encoding="utf-8") as file:
        file.write("""
from dataclasses import replace
CHANGES = {
    "fit-by-hand": {"prompt": "What is the slope here?"},
    "seedling-intercept": {"prompt": "Guess.", "answer": "987654", "steps": ()},
}
EXERCISES = [replace(each, **CHANGES.get(each.id, {})) for each in EXERCISES]""")
    news = command("assign", "mine.md", "--out", "hw", "--points", "slope-formula=1")
    assert "only records: seedling-intercept\n" in news and "p05-" in news
    assert "987654" not in Path("hw/handout.ipynb").read_text(encoding="utf-8")
    notebook = run(filled_in(Path("hw"), "s1"))
    keys = ("slope-formula", "fit-by-hand", "seedling-intercept")
    outputs = [notebook.cells[answer_place(notebook, key)].outputs[0] for key in keys]
    statuses = [output.metadata.least_squares.status for output in outputs]
    assert statuses == ["correct", "correct", "recorded"]
    nbformat.write(notebook, "s1.ipynb")
    command("grade", "hw", "s1.ipynb")
    assert [grades(Path("hw"))["s1"][key] for key in keys] == ["1"] * 3


def test_shared_answers_give_full_feedback_but_no_solution(command, trees, run, tmp_path):
    command("assign", "trees.md", "--out", "hw", "--share-answers")
    handout = Path("hw/handout.ipynb").read_text(encoding="utf-8")
    assert "Because of the weights" not in handout and "fmean" not in handout
    notebook = run_in(run, tmp_path / "hw", filled_in(Path("hw"), "s1"))
    assert "Correct" in page(notebook, "partial-m") and not errors(notebook)


def test_on_a_site_an_edition_takes_its_originals_place(command, trees):
    command("copy", "00", "mine")
    edit("mine.md", lessons()[0].title, "00 · Welcome")
    edition, new = Lesson(Path("mine.md")), Lesson(Path("trees.md"))
    assert course_with([new, edition]) == [edition, *lessons()[1:], new]


def test_a_site_does_not_publish_the_answers_to_its_own_handout(command, trees):
    command("assign", "trees.py", "--out", "hw")
    refusal = command("site", "hw", "trees.md", "--out", "public", status=1)
    assert "would publish the answer to partial-m" in refusal and not Path("public").exists()
