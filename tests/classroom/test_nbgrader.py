import nbformat

from lesson_utils.classroom.key import read_key
from tests.classroom.nbgrader_course import NbgraderCourse
from tests.classroom.students import answer_place, answering, place_of

SET = {"partial-m": 1, "fit-by-hand": 2, "through-the-means": 4, "intercept-formula": 8}


def test_real_nbgrader_awards_points_only_for_right_answers(command, tmp_path):
    points = [f"--points={key}={worth}" for key, worth in SET.items()]
    command("assign", *SET, "why-both-flat", *points, "--out", tmp_path / "hw1", "--nbgrader")
    course = NbgraderCourse(tmp_path / "course", tmp_path / "hw1")
    assert "require_correct(" not in nbformat.writes(course.released())
    assignment = read_key(tmp_path / "hw1")
    right = {
        key: task.for_student(assignment.id, "s1").model_answer()
        for key, task in assignment.tasks.items()
    }
    assert right["partial-m"] not in nbformat.writes(course.released())

    notebook = course.released()
    notebook.cells[place_of(notebook, "student = ")].source = 'student = "s1"'
    # The last is left blank, although the answer before it would be right for it too.
    answers = ["m", right["fit-by-hand"], "y_bar - m x_bar"]
    for key, code in zip(SET, answers, strict=False):
        notebook.cells[answer_place(notebook, key)].source = answering(key, code)
    course.submit("s1", notebook)
    course.submit("blank", course.released())
    assert course.scores() == {"s1": 6, "blank": 0}
