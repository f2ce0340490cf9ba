"""What a student does in a handout, and what `grade` then reads from it."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lesson_utils.classroom.assigning import assign
from lesson_utils.classroom.downloads import File
from lesson_utils.classroom.judging import judge_all
from lesson_utils.classroom.key import read_key
from lesson_utils.classroom.submissions import submissions_in
from lesson_utils.classroom.work import Work
from lesson_utils.classroom.workers import Workers
from tests.classroom.students import answer_place, answering, filled_in, grades, place_of
from tests.kernel import errors, run_in, shown

PERSONAL = ["sse-of-a-line", "fit-by-hand"]
RELEASED = Path(__file__).with_name("version_1")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts") / "hw1"
    assign([*PERSONAL, "partial-m"], folder, feedback=False)
    return folder


def outcomes(folder, notebook):
    """Each exercise's points, or the reason why a person must look."""
    assignment = read_key(folder)
    (found,) = submissions_in(File("a.ipynb", nbformat.writes(notebook).encode), assignment)
    (judged,) = judge_all(folder, [Work(found)], Workers(), {})
    return [each.problem or each.points for each in judged.values()]


def set_id(notebook, student):
    notebook.cells[place_of(notebook, "student = ")].source = f"student = {student!r}"


def test_answers_count_though_no_cell_was_run(folder):
    notebook = filled_in(folder, "S1 ")
    notebook.cells.insert(3, new_code_cell("a typo("))
    assert outcomes(folder, notebook) == [1, 1, 1]


def test_the_cell_counts_and_not_its_old_output(folder, run):
    notebook = run(filled_in(folder, "s1", {"partial-m": "m"}))
    assert outcomes(folder, notebook) == [1, 1, 0]
    place = answer_place(notebook, "partial-m")
    notebook.cells[place].source = filled_in(folder, "s1").cells[place].source
    assert outcomes(folder, notebook) == [1, 1, 1]


def test_one_personal_exercise_does_not_disturb_another(folder, run):
    notebook = run(filled_in(folder, "s1"))
    run(notebook, [answer_place(notebook, PERSONAL[0]), len(notebook.cells) - 1])
    assert "3 of 3 exercises done" in shown(notebook, -1)
    assert outcomes(folder, notebook) == [1, 1, 1]


def test_no_data_is_shown_until_there_is_an_id(folder, run):
    notebook = run(filled_in(folder, "", solved=False))
    place = place_of(notebook, "handout.question")
    assert "Your id is missing" in shown(notebook, place) and not errors(notebook)
    page = [notebook.cells[place - 1].source, shown(notebook, place)]
    assert not any("|" in text for text in page)
    set_id(notebook, "s1")
    assignment = read_key(folder)
    question = assignment.tasks[PERSONAL[0]].for_student(assignment.id, "s1").question()
    assert question in run(notebook).cells[place].outputs[0].data["text/markdown"]


@pytest.mark.parametrize("restarts", [0, 1, 2])
def test_work_for_another_id_stays_flagged_until_it_is_done_again(folder, run, tmp_path, restarts):
    notebook = run(filled_in(folder, "s1"))
    set_id(notebook, "s2")
    for _ in range(restarts):
        nbformat.write(notebook, tmp_path / "handout.ipynb")
        run_in(run, tmp_path, notebook)
    if not restarts:
        run(notebook, range(len(notebook.cells)))
    assert shown(notebook, -1).count("to do again") == 2
    assert "not worked for your present id" in shown(notebook, answer_place(notebook, PERSONAL[0]))
    assert outcomes(folder, notebook) == [*["stale: worked with the data for s1"] * 2, 1]

    nbformat.write(notebook, tmp_path / "handout.ipynb")
    place = answer_place(notebook, PERSONAL[0])
    notebook.cells[place].source = filled_in(folder, "s2").cells[place].source
    run_in(run, tmp_path, notebook)
    assert shown(notebook, -1).count("to do again") == 1
    assert outcomes(folder, notebook)[0] == 1


def test_an_unrun_answer_to_another_ids_question_is_held(folder, run):
    notebook = run(filled_in(folder, "s1", solved=False))
    set_id(notebook, "s2")
    notebook.cells[answer_place(notebook, PERSONAL[0])].source = answering(PERSONAL[0], "12")
    assert outcomes(folder, notebook) == ["stale: worked with the data for s1", 0, 0]


@pytest.mark.parametrize("student", ["s1", "s2"])
def test_cleared_outputs_hide_a_change_of_id_so_wrong_answers_are_held(
    command, folder, tmp_path, student
):
    notebook, copy = filled_in(folder, "s1"), shutil.copytree(folder, tmp_path / "hw1")
    set_id(notebook, student)
    nbformat.write(notebook, tmp_path / "work.ipynb")
    command("grade", copy, tmp_path / "work.ipynb")
    row = grades(copy)[student]
    assert ("perhaps worked for another id" in row["status"]) == (student == "s2")
    assert (row["score"] == "") == (student == "s2")
    assert ("to look at" in (copy / "report.html").read_text("utf-8")) == (student == "s2")


def test_a_handout_of_the_first_version_still_runs_and_grades(run, tmp_path):
    folder = shutil.copytree(RELEASED, tmp_path / "hw1")
    notebook = nbformat.read(folder / "submission.json", 4)
    before = outcomes(folder, notebook)
    assert not read_key(folder).partial_credit
    assert not errors(run(notebook))
    assert outcomes(folder, notebook) == before == [2, 2, 2, 2, 0, 2, "awaiting a mark"]
