"""A lesson as homework: each student has their own algebra, and copying earns almost nothing."""

import json
import shutil

import nbformat
import pytest

from lesson_utils.classroom.assigning import assign
from lesson_utils.classroom.key import read_key
from lesson_utils.classroom.settings import read_setting, write_setting
from lesson_utils.course.catalogue import lesson_numbered
from tests.classroom.students import answer_place, filled_in, grades, place_of, sheet, zipped
from tests.kernel import errors, shown

LESSON = lesson_numbered("04")


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework") / "hw"
    assign(["04"], folder)
    return folder


def test_copying_earns_almost_nothing(command, homework, tmp_path):
    homework = shutil.copytree(homework, tmp_path / "hw")
    key = read_key(homework)
    marked = {k: task for k, task in key.tasks.items() if task.exercise.marked_by == "checker"}
    ada = {k: task.for_student(key.id, "ada").model_answer() for k, task in marked.items()}
    public = {k: (LESSON.exercises | LESSON.families)[k].model_answer() for k in marked}
    students = {"ada": ada | {"partial-m": "2m +"}}
    students |= {f"s{k}": ada if k % 2 else public for k in range(12)}
    files = {f"{s}.ipynb": filled_in(homework, s, a, solved=False) for s, a in students.items()}
    command("grade", homework, zipped(tmp_path / "in.zip", files))
    rows = grades(homework)
    # Practice that cannot be read holds up nobody's score.
    assert float(rows.pop("ada")["score"]) == (full := sum(t.points for t in marked.values())) > 3
    # An answer in a classmate's letters cannot be read, so it is held with no points.
    earned = [float(row.get(key) or 0) for row in rows.values() for key in marked]
    assert sum(earned) < 12 * full / 8


def test_points_go_to_shared_exercises_only_when_asked(tmp_path):
    assign(["04"], tmp_path / "a", ["2", "partial-m=3"])
    points = {key: task.points for key, task in read_key(tmp_path / "a").tasks.items()}
    assert (points["first-partial"], points["partial-m"], points["p04-partial"]) == (0, 3, 2)
    assign(["04"], tmp_path / "b", as_written=True)
    tasks = read_key(tmp_path / "b").tasks
    assert list(tasks) == LESSON.exercise_ids
    assert {task.points for task in tasks.values()} == {1}


def test_the_student_and_the_instructor_see_the_same_question(run, homework):
    handout = run(filled_in(homework, "Ada"))
    solution = nbformat.read(homework / "private" / "solution.ipynb", as_version=4)
    solution.cells[place_of(solution, "student = ")].source = 'student = "ada"'
    assert not errors(handout) + errors(run(solution))
    for key, task in read_key(homework).tasks.items():
        if task.exercise.is_personal:
            asked = [shown(n, place_of(n, f'question("{key}")')) for n in (handout, solution)]
            assert asked[0] == asked[1]
            assert "Correct" in shown(handout, answer_place(handout, key))
            assert "Worked solution" in shown(
                solution, place_of(solution, f'question("{key}")') + 1
            )


def test_families_are_listed_and_can_be_assigned_by_id(command, tmp_path):
    assert "p05-slope" in command("list", "05")
    command("assign", "p05-slope", "p05-intercept", "--out", tmp_path)
    key = read_key(tmp_path)
    first, second = (task.for_student(key.id, "ada").points() for task in key.tasks.values())
    assert first.exact() == second.exact()


def test_a_handout_keeps_its_own_values_if_the_course_has_changed_them():
    family = LESSON.families["p04-partial"]
    entry = json.loads(json.dumps(write_setting(family, "1", private=False, feedback=True)))
    assert read_setting(family.id, entry).feedback
    entry["sealed"]["exercise"]["vary"][-1][1][0] = [77]
    assert read_setting(family.id, entry).exercise.is_sealed


def test_practice_has_no_column_and_ends_the_feedback_page(command, homework, tmp_path):
    folder = shutil.copytree(homework, tmp_path / "hw")
    answers = {"partial-m": "2m", "p04-partial": "2(\n3"}
    files = {
        "s1.ipynb": filled_in(folder, "s1", answers, solved=False),
        "s2.ipynb": filled_in(folder, "s2", solved=False),
    }
    command("grade", folder, zipped(tmp_path / "in.zip", files))
    assert "p04-partial" in grades(folder)["s1"] and "partial-m" not in grades(folder)["s1"]
    assert grades(folder)["s2"]["status"].startswith("no answers")
    assert [row["answer"] for row in sheet(folder / "marks.csv")] == ["2( ↵ 3"]
    page = (folder / "feedback" / "feedback-s1.html").read_text(encoding="utf-8")
    graded, practice = page.split("This is practice, with no points.")
    assert "out of 1" in graded and "out of" not in practice
