"""`start` and newer lessons: nothing that a learner wrote is lost."""

import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lesson_utils.course import starting
from lesson_utils.course.catalogue import lesson_numbered, lessons
from lesson_utils.course.cells import exercise_cells, lesson_notebook, notebook_of
from lesson_utils.course.starting import copy_lessons, last_worked_on
from lesson_utils.exercises.record import MEDIA_TYPE, record
from lesson_utils.notebook.answers import answers_in
from lesson_utils.notebook.carrying import carried_over
from tests.classroom.students import answer_place, answering, filled_in, place_of

LESSON = lesson_numbered("04")
RELEASED = Path(__file__).with_name("version_1")


def older(lesson):
    """The lesson as an earlier version had it, with another first paragraph."""
    cells = lesson_notebook(lesson).cells
    cells[0].source += "\n\nAn earlier wording."
    return notebook_of(cells)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("mine --port 8899 --no-browser", ("mine", ["--port", "8899", "--no-browser"], False)),
        ("--update mine", ("mine", [], True)),
        ("--no-browser --update", ("my-lessons", ["--no-browser"], True)),
    ],
)
def test_start_passes_the_rest_of_its_options_on(command, monkeypatch, words, expected):
    calls = []
    monkeypatch.setattr(starting, "start", lambda folder, *rest: calls.append((str(folder), *rest)))
    command("start", *words.split())
    assert calls == [expected]


@pytest.mark.parametrize("cache", ["half a file", '{"stamp": [], "lessons": {}}'])
def test_a_cache_that_is_damaged_or_out_of_date_is_not_used(tmp_path, cache):
    (tmp_path / ".lessons-cache.json").write_text(cache)
    assert copy_lessons(tmp_path) == []
    assert nbformat.read(tmp_path / LESSON.notebook_name, 4) == lesson_notebook(LESSON)


def test_a_copy_with_work_in_it_changes_only_on_request(tmp_path):
    worked, untouched, damaged = (tmp_path / lesson.notebook_name for lesson in lessons()[4:7])
    notebook = older(LESSON)
    place = answer_place(notebook, "partial-m")
    notebook.cells[place].source = "# Mine\n" + answering("partial-m", "2mn")
    notebook.cells.insert(place + 1, new_markdown_cell("Ask about this."))
    nbformat.write(notebook, worked)
    nbformat.write(older(lessons()[5]), untouched)
    damaged.write_text("half a file")
    before = files(tmp_path)

    news = "\n".join(copy_lessons(tmp_path))
    assert len(files(tmp_path)) == len(lessons())
    assert [name for name in before if files(tmp_path)[name] != before[name]] == [untouched.name]
    assert news.count("has a newer version") == news.count("cannot be read") == 1

    copy_lessons(tmp_path, update=True)
    assert list(files(tmp_path / "earlier-versions").values()) == [before[worked.name]]
    cells = nbformat.read(worked, 4).cells
    assert "earlier wording" not in cells[0].source
    assert [c.source for c in cells[place:][:2]] == [c.source for c in notebook.cells[place:][:2]]
    assert len(copy_lessons(tmp_path, update=True)) == 1


def test_work_in_cells_that_the_new_version_lacks_is_kept_through_two_updates():
    def version(number):
        texts = ["points", f"points = load('set-{number}')", f"fit(points)  # {number}"]
        cells = [*map(new_code_cell, texts), new_code_cell(answering(f"dropped-{number}", ""))]
        return notebook_of([*cells, *exercise_cells(LESSON.exercises["partial-m"], "1")])

    notebook = version(1)
    notebook.cells[1].source = "points = load('mine.csv')"
    notebook.cells[3].source += "2m"
    working = 'mine = 2 * m\ncheck("partial-m", mine)'
    saved = {MEDIA_TYPE: record("partial-m", "2m", working)}
    notebook.cells.append(new_code_cell(working, outputs=[new_output("display_data", saved)]))
    work = [notebook.cells[place].source for place in (1, 3, -1)]
    for number in 2, 3:
        notebook = nbformat.from_dict(carried_over(notebook, version(number)))
        nbformat.validate(notebook)
        new = [cell.source for cell in version(number).cells]
        extra = [c.source for c in notebook.cells if c.cell_type == "code" and c.source not in new]
        assert sorted(extra) == sorted([*work, answering("partial-m", "2m")])
        assert len(notebook.cells) == len(new) + 5


@pytest.mark.parametrize("number", ["01", "04"])
@pytest.mark.parametrize("has_outputs", [True, False])
def test_answers_in_python_are_carried_over_as_text(number, has_outputs):
    old, lesson = nbformat.read(RELEASED / f"lesson_{number}.json", 4), lesson_numbered(number)
    for cell in () if has_outputs else old.cells:
        cell.outputs = []
    new = nbformat.from_dict(carried_over(old, lesson_notebook(lesson)))
    nbformat.validate(new)
    for key in answers_in(old).keys() & lesson.exercises.keys():
        exercise, source = lesson.exercises[key], new.cells[answer_place(new, key)].source
        if exercise.marked_by == "nobody":
            assert source == old.cells[answer_place(old, key)].source
        elif has_outputs or not exercise.is_personal:
            assert exercise.judge(answers_in(new)[key].value()).passed, source
        else:
            assert "for_data" in source


def test_a_handout_keeps_its_id_and_answers(command, tmp_path):
    command("assign", "partial-m", "--out", tmp_path / "a")
    command("assign", "partial-m", "--out", tmp_path / "b", "--points", 2)
    old = filled_in(tmp_path / "a", "s1", {"partial-m": "2m"})
    old.cells.append(new_code_cell("1 + 1"))
    new = nbformat.from_dict(carried_over(old, nbformat.read(tmp_path / "b/handout.ipynb", 4)))
    assert new.cells[place_of(new, "student = ")].source == "student = 's1'"
    assert (answers_in(new)["partial-m"].value(), new.cells[-1].source) == ("2m", "1 + 1")


def test_the_lesson_last_worked_on_is_opened_even_after_an_update(tmp_path):
    assert last_worked_on(tmp_path).name == lessons()[0].notebook_name
    for age, number in enumerate(["04", "01"], 1):
        path = tmp_path / lesson_numbered(number).notebook_name
        shutil.copy(RELEASED / f"lesson_{number}.json", path)
        assert "version" in json.loads(path.read_bytes())["metadata"]["language_info"]
        os.utime(path, (1e9 / age, 1e9 / age))
    copy_lessons(tmp_path, update=True)
    assert last_worked_on(tmp_path).name == LESSON.notebook_name
