import re
from itertools import pairwise

import nbformat
import pytest

from lesson_utils import fit
from lesson_utils.classroom.key import Task, read_key
from lesson_utils.course.catalogue import lesson_of, lessons
from lesson_utils.notebook.files import blank_handout_name
from tests.classroom.students import answer_place, filled_in, grades, place_of, zipped
from tests.kernel import errors, shown
from tests.learner import EXERCISES

PERSONAL = [key for key, exercise in EXERCISES.items() if exercise.is_personal]


def test_the_whole_course_can_be_assigned_and_its_solution_earns_every_point(
    command, run, tmp_path
):
    printed = command("assign", *(lesson.number for lesson in lessons()), "--out", tmp_path / "all")
    assert "practice only: sse-function" in printed
    notebook = nbformat.read(tmp_path / "all" / "private" / "solution.ipynb", as_version=4)
    notebook.cells[place_of(notebook, "student = ")].source = 'student = "s1"'
    assert not errors(run(notebook))
    command("grade", tmp_path / "all", zipped(tmp_path / "in.zip", {"a.ipynb": notebook}))
    row = grades(tmp_path / "all")["s1"]
    written = [key for key in EXERCISES if EXERCISES[key].marked_by == "person"]
    tasks = {key: task for key, task in read_key(tmp_path / "all").tasks.items() if task.points}
    assert [key for key, task in tasks.items() if row[key] != f"{task.points:g}"] == written


def test_a_handout_holds_no_solutions(command, run, tmp_path):
    command("assign", "03", "04", "05", "--out", tmp_path)
    handout, solution = (
        nbformat.read(tmp_path / name, as_version=4)
        for name in ("handout.ipynb", "private/solution.ipynb")
    )
    for notebook in handout, solution:
        assert [cell.source for cell in notebook.cells].count('student = ""') == 1
    assert (blank_handout_name(handout), blank_handout_name(solution)) == (tmp_path.name, None)
    assert blank_handout_name(filled_in(tmp_path, "s1")) is None
    assert not re.search(r"solution\(|Worked solution", nbformat.writes(handout))
    handout.cells.insert(-1, nbformat.v4.new_code_cell('solution("slope-formula")'))
    run(handout)
    assert not errors(handout)
    assert "Worked solution" not in nbformat.writes(handout)
    assert "no solution to show" in shown(handout, -2)
    assert "Your id is missing" in shown(handout, -1)
    assert f"0 of {len(read_key(tmp_path).tasks)} exercises done" in shown(handout, -1)
    assert "save this notebook" in shown(handout, -1)


@pytest.mark.parametrize(("feedback", "words"), [("full", "Not yet"), ("recorded", "recorded")])
def test_the_instructor_chooses_the_feedback(command, run, tmp_path, feedback, words):
    command("assign", "partial-m", "--out", tmp_path, "--feedback", feedback)
    notebook = run(filled_in(tmp_path, "s1", {"partial-m": "m"}))
    assert words in shown(notebook, answer_place(notebook, "partial-m"))


@pytest.mark.parametrize("options", [[], ["--no-partial-credit"]])
def test_the_key_says_where_each_exercise_is_taught(command, tmp_path, options):
    command("assign", "04", "fit-by-hand", "--out", tmp_path, "--as-written", *options)
    assignment = read_key(tmp_path)
    assert assignment.partial_credit == (not options)
    handout = (tmp_path / "handout.ipynb").read_text(encoding="utf-8")
    for key, task in assignment.tasks.items():
        assert f"### Exercise {task.number} · " in handout
        assert task.lesson == lesson_of(key).title
        assert f"## {task.section}" in lesson_of(key).text.split(f"{{{{exercise {key}}}}}")[0]
    first, *_, last = assignment.tasks.values()
    assert (first.number, last.number) == ("4.1", "1") and last.section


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
    task = Task(EXERCISES[key], 1, private=False, blank="")
    own = [task.for_student("hw1", f"s{k}") for k in range(200)]
    assert len({each.question() for each in own}) == 200
    assert all(0 < fit(each.points()).r_squared < 1 for each in own)
    copied = [mine.judge(theirs.model_answer()) for mine, theirs in pairwise(own[:30])]
    assert sum(feedback.correct for feedback in copied) <= 1
