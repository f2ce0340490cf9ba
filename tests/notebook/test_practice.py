"""`new_problem`, apart from the editor. tests/browser/test_practice.py has the rest."""

from collections import Counter

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils import InputError, new_problem
from lesson_utils.course.catalogue import lesson_numbered, lesson_of, lessons
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.course_workbook import CourseWorkbook
from tests.kernel import errors, run_in, shown


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return CourseWorkbook()


def test_an_id_is_enough_to_make_a_problem_again(workbook):
    problem = new_problem(4)
    assert new_problem(problem.id).question() == problem.question()
    assert workbook.check(problem.id, problem.model_answer()).correct
    assert problem.model_answer() not in repr(problem)
    assert len({new_problem("04").id for _ in range(5)}) > 1


def test_a_seed_gives_everyone_the_same_problem(workbook):
    assert new_problem("p05-slope", seed=12).id == "p05-slope-12"
    assert new_problem("review", seed="Monday").id == workbook.new_problem("review", "Monday").id


@pytest.mark.parametrize("lesson", ["00", "99", "p04-nothing", "", None, "p04-partial-x"])
def test_a_lesson_without_problems_is_told_which_have_them(lesson):
    with pytest.raises(InputError, match=r"01, 02.*13, 14"):
        new_problem(lesson)


def test_problems_count_in_progress(workbook):
    right, wrong = (workbook.new_problem("p04-partial", seed) for seed in (1, 2))
    workbook.check(wrong.id, "0")
    assert "1 of 2 solved" in str(workbook.check(right.id, right.model_answer()))
    assert "1 of 2 solved" in str(workbook.progress("04"))
    assert "solved" not in str(workbook.progress("05"))
    assert "practice: 1 of 2 solved" in str(workbook.progress())


def test_a_review_mixes_the_lessons_begun_and_leans_to_mistakes(workbook, monkeypatch):
    seeds = map(str, range(1_000))
    monkeypatch.setattr("secrets.token_hex", lambda: next(seeds))
    workbook.check("residual-formula", "y_i - m x_i - b")
    workbook.check("partial-m", "m")
    workbook.check("p04-partial-1", "0")
    ids = [workbook.new_problem("review", None).id for _ in range(100)]
    by_lesson = Counter(lesson_of(key).number for key in ids)
    assert by_lesson.keys() == {"01", "04"}
    assert by_lesson["04"] > 2 * by_lesson["01"]
    assert Counter(key.rpartition("-")[0] for key in ids).most_common(1)[0][0] == "p04-partial"


def test_each_lesson_with_families_offers_them():
    for lesson in lessons():
        sources = [cell.source for cell in lesson_notebook(lesson).cells]
        assert (f'new_problem("{lesson.number}")' in sources) == bool(lesson.families)
    assert lesson_numbered(14).families


def test_run_all_poses_the_same_problems_where_cells_have_no_ids(run, tmp_path):
    sources = ["from lesson_utils import new_problem", 'new_problem("03")', 'new_problem("03")']
    runs = [
        run_in(run, tmp_path, new_notebook(cells=list(map(new_code_cell, sources))))
        for _ in range(2)
    ]
    assert not errors(runs[0])
    assert shown(runs[0], 1).count("Practice") == 1
    assert shown(runs[0], 1) == shown(runs[1], 1) != shown(runs[1], 2) == shown(runs[0], 2)
