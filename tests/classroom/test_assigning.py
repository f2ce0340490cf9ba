import re
from itertools import pairwise

import nbformat
import pytest

from lesson_utils import fit
from lesson_utils.classroom.key import read_key
from lesson_utils.classroom.personal import personalised, recipe_of
from lesson_utils.course.catalogue import lessons
from tests.classroom.students import answer_place, filled_in, grades, place_of, zipped
from tests.kernel import errors, shown
from tests.learner import EXERCISES

PERSONAL = [key for key, exercise in EXERCISES.items() if recipe_of(exercise)]


def test_the_whole_course_can_be_assigned_and_its_solution_earns_every_point(
    command, run, tmp_path
):
    printed = command("assign", *(lesson.number for lesson in lessons()), "--out", tmp_path / "all")
    assert "practice only: sse-function, centred-slope" in printed
    notebook = run(filled_in(tmp_path / "all", "s1"))
    assert not errors(notebook)
    command("grade", tmp_path / "all", zipped(tmp_path / "in.zip", {"a.ipynb": notebook}))
    row = grades(tmp_path / "all")["s1"]
    written = [key for key in EXERCISES if hasattr(EXERCISES[key], "model")]
    assert [key for key in read_key(tmp_path / "all").tasks if row[key] != "1"] == written


def test_a_handout_holds_no_solutions(command, run, tmp_path):
    command("assign", "03", "04", "05", "--out", tmp_path)
    handout, solution = (
        nbformat.read(tmp_path / name, as_version=4)
        for name in ("handout.ipynb", "private/solution.ipynb")
    )
    for notebook in handout, solution:
        assert [cell.source for cell in notebook.cells].count('student = ""') == 1
    assert not re.search(r"solution\(|Worked solution", nbformat.writes(handout))
    handout.cells.insert(-1, nbformat.v4.new_code_cell('solution("slope-formula")'))
    run(handout)
    assert not errors(handout)
    assert "no solutions to show" in shown(handout, -2)
    assert "Your id is missing" in shown(handout, -1)
    assert "0 of 23 exercises done" in shown(handout, -1)
    assert "save this notebook" in shown(handout, -1)


@pytest.mark.parametrize(("feedback", "words"), [("full", "Not yet"), ("recorded", "recorded")])
def test_the_instructor_chooses_the_feedback(command, run, tmp_path, feedback, words):
    command("assign", "partial-m", "--out", tmp_path, "--feedback", feedback)
    notebook = run(filled_in(tmp_path, "s1", {"partial-m": "m"}))
    assert words in shown(notebook, answer_place(notebook, "partial-m"))


def test_a_student_who_changes_id_is_told_to_work_again(command, run, tmp_path):
    command("assign", "fit-by-hand", "--out", tmp_path, "--feedback", "recorded")
    notebook = run(filled_in(tmp_path, "s1", {"fit-by-hand": "0.5"}))
    notebook.cells[place_of(notebook, "student = ")].source = 'student = "s2"'
    run(notebook, range(len(notebook.cells)))
    assert "to do again" in shown(notebook, -1)


def test_an_assignment_is_never_overwritten(command, hw):
    before = (hw / "private" / "key.json").read_bytes()
    assert "already holds an assignment" in command("assign", "01", "--out", hw, status=1)
    assert (hw / "private" / "key.json").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["partial-n"], "Did you mean partial-m?"),
        (["04", "partial-m"], "set twice"),
        (["sse-function"], "practice only"),
        (["missing.md"], "no file missing.md"),
        (["partial-m", "--points", "two"], "Cannot read --points two"),
        (["partial-m", "--points", "other=2"], "--points names other"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(command, tmp_path, words, message):
    assert message in command("assign", *words, "--out", tmp_path / "hw", status=1)
    assert not (tmp_path / "hw").exists()


def test_the_list_has_every_exercise(command):
    assert set(EXERCISES) <= set(command("list").split())


@pytest.mark.parametrize("key", PERSONAL)
def test_personal_data_is_ones_own_and_a_classmates_answer_rarely_passes(key):
    own = [personalised(EXERCISES[key], "hw1", f"s{k}") for k in range(200)]
    assert len({tuple(each.data.exact()) for each in own}) == 200
    assert all(0 < fit(each.data).r_squared < 1 for each in own)
    copied = [mine.judge(float(theirs.value())) for mine, theirs in pairwise(own[:60])]
    assert sum(feedback.correct for feedback in copied) <= 2
