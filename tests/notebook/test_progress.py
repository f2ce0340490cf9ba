"""Reading answers from saved notebooks, and `progress`."""

import os
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lesson_utils.course.catalogue import lesson_numbered
from lesson_utils.course.cells import lesson_notebook, notebook_of
from lesson_utils.course.course_workbook import CourseWorkbook
from lesson_utils.notebook.answers import answers_in
from lesson_utils.notebook.files import notebooks_in
from tests.classroom.students import answer_place, answering
from tests.kernel import run_in, shown

LESSON = lesson_numbered("04")
COUNT = len(LESSON.exercise_ids)
RELEASED = Path(__file__).with_name("version_1")


def with_answers(lesson, answers):
    notebook = lesson_notebook(lesson)
    for key, text in answers.items():
        notebook.cells[answer_place(notebook, key)].source = answering(key, text)
    return notebook


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_saved_and_unsaved_answers_count_together():
    first, second, third, fourth, *_ = LESSON.exercises.values()
    saved = {each.id: each.model_answer() for each in (first, second)} | {third.id: "1234"}
    nbformat.write(with_answers(LESSON, saved), LESSON.notebook_name)
    Path("damaged.ipynb").write_text('{"cells": [3]}')
    workbook = CourseWorkbook()
    workbook.check(fourth.id, fourth.model_answer())
    listed = str(workbook.progress("04"))
    assert listed.startswith(f"3 of {COUNT} exercises done")
    assert f"✓ correct: 4.1 {first.title}" in listed and f"◐ started: 4.3 {third.title}" in listed
    course = str(workbook.progress())
    assert f"Next: {LESSON.title}, at exercise 4.3" in course
    assert f"{LESSON.title}: 3 of {COUNT}" in course


def test_a_new_learner_is_sent_to_the_first_lesson():
    assert "Next: 00" in str(CourseWorkbook().progress())


def test_an_answer_that_is_spoilt_after_it_was_saved_is_not_done():
    right = LESSON.exercises["partial-m"].model_answer()
    nbformat.write(with_answers(LESSON, {"partial-m": right}), LESSON.notebook_name)
    workbook = CourseWorkbook()
    workbook.check("partial-m", "m")
    assert workbook.statuses(["partial-m"]) == {"partial-m": "wrong"}


def test_saving_an_old_copy_of_a_lesson_undoes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / LESSON.notebook_name))
    right = {key: LESSON.exercises[key].model_answer() for key in LESSON.exercise_ids[:2]}
    saved, unsaved = right
    nbformat.write(with_answers(LESSON, {saved: right[saved]}), LESSON.notebook_name)
    workbook = CourseWorkbook()
    workbook.check(unsaved, right[unsaved])
    nbformat.write(with_answers(LESSON, dict.fromkeys(right, "1234")), "copy.ipynb")
    os.utime("copy.ipynb", (4e9, 4e9))
    assert workbook.statuses(list(right)) == dict.fromkeys(right, "correct")
    workbook.check(saved, "1234")
    assert workbook.statuses([saved]) != {saved: "correct"}


def test_progress_links_to_the_copy_that_holds_the_work():
    nbformat.write(with_answers(LESSON, {"partial-m": "m"}), "my (own) 04.ipynb")
    nbformat.write(lesson_notebook(LESSON), LESSON.notebook_name)
    scratch = [new_code_cell(answering(key, "m")) for key in LESSON.exercise_ids[:2]]
    nbformat.write(new_notebook(cells=scratch), "scratch.ipynb")
    page = CourseWorkbook().progress().text.markdown
    assert page.count(f"[{LESSON.title}](my%20%28own%29%2004.ipynb)") == 2


def test_answers_count_while_jupyter_is_saving_their_notebook():
    right = LESSON.exercises["partial-m"].model_answer()
    nbformat.write(with_answers(LESSON, {"partial-m": right}), ".~mine.ipynb")
    Path("mine.ipynb").write_text('{"cells": [')
    assert [path.name for path in notebooks_in()] == ["mine.ipynb"]
    assert CourseWorkbook().statuses(["partial-m"]) == {"partial-m": "correct"}


def test_a_written_answer_is_answered_and_not_correct():
    workbook = CourseWorkbook()
    workbook.check("why-both-flat", "My friend is right, zero error is the best possible.")
    listed = str(workbook.progress("02"))
    assert "✎ answered" in listed and "✓" not in listed


def test_a_handout_in_the_folder_is_not_counted(command):
    command("assign", "partial-m", "--out", "hw")
    shutil.copy("hw/private/solution.ipynb", "solution.ipynb")
    assert str(CourseWorkbook().progress("04")).startswith("0 of")


def test_a_function_exercise_is_still_done_after_a_restart(run):
    exercise = lesson_numbered("01").exercises["sse-function"]
    cells = ["from lesson_utils import begin_lesson\nbegin_lesson()", exercise.cell(solved=True)]
    nbformat.write(run(new_notebook(cells=list(map(new_code_cell, cells)))), "mine.ipynb")
    assert CourseWorkbook().statuses([exercise.id]) == {exercise.id: "correct"}


def test_a_lesson_of_the_first_version_counts_and_still_runs(run, tmp_path):
    shutil.copy(RELEASED / "lesson_04.json", LESSON.notebook_name)
    assert CourseWorkbook().statuses(["partial-m"]) == {"partial-m": "correct"}
    notebook = run_in(run, tmp_path, nbformat.read(RELEASED / "lesson_04.json", 4))
    for key in "partial-m", "slope-of-a-slice", "when-x-bar-is-zero":
        assert shown(notebook, answer_place(notebook, key)).startswith("✓ Correct")


def test_a_cell_turned_into_text_counts_but_a_quoted_example_does_not():
    cells = [new_markdown_cell("%%answer a\n2m"), new_markdown_cell("```\n%%answer b\n2m\n```")]
    assert {key: each.value() for key, each in answers_in({"cells": cells}).items()} == {"a": "2m"}


def test_an_answer_without_its_first_line_is_not_taken_for_a_blank():
    notebook = lesson_notebook(LESSON)
    notebook.cells[answer_place(notebook, "partial-m")].source = "2mn"
    answer = answers_in(notebook)["partial-m"]
    assert answer.text == "2mn" and "first line" in answer.problem


def test_a_python_cell_is_started_only_once_it_is_changed():
    notebook = notebook_of([new_code_cell('answer = ...\ncheck("partial-m", answer)')])
    for expected in "blank", "unclear":
        nbformat.write(notebook, "mine.ipynb")
        assert CourseWorkbook().statuses(["partial-m"]) == {"partial-m": expected}
        notebook.cells[0].source = 'answer = m\ncheck("partial-m", answer)'


def test_an_exercises_own_cell_wins_over_a_later_example():
    notebook = with_answers(LESSON, {"partial-m": "mine"})
    notebook.cells.append(new_code_cell(answering("partial-m", "an example")))
    assert answers_in(notebook)["partial-m"].value() == "mine"


def test_a_lessons_own_example_is_not_the_learners_answer():
    assert answers_in(notebook_of([new_code_cell(answering("partial-m", "m"))])) == {}
