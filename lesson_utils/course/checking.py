"""`check`, `hint`, `solution`, `progress` and the rest: for the course, or an open handout."""

from functools import cache
from typing import TYPE_CHECKING

from lesson_utils.course.course_workbook import CourseWorkbook
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.notebook.notes import Note
from lesson_utils.notebook.shell import shell
from lesson_utils.notebook.workbook import ACTIVE, Workbook

if TYPE_CHECKING:
    from lesson_utils.exercises.families import Problem
    from lesson_utils.fitting.points import Points


@cache
def _outside_a_kernel() -> dict[str, Workbook]:
    """What stands for a notebook's names in a plain Python program."""
    return {}


def _workbook() -> Workbook:
    names: dict[str, Workbook] = shell().user_ns if shell() else _outside_a_kernel()
    if ACTIVE not in names:
        names[ACTIVE] = CourseWorkbook()
    return names[ACTIVE]


def check(exercise_id: str | Exercise, answer: object = ...) -> Feedback:
    """Show feedback on an answer, which is text as in an answer cell, or a Python value.

    An exercise object may stand for the id. The answer is saved in the cell's output.

    >>> check("first-formula", "m^2 - 6mb + 9b^2").correct
    True
    """
    return _workbook().check(exercise_id, answer)


def hint(exercise_id: str | Exercise) -> Note:
    """Show one more hint each time.

    >>> print(hint("slope-formula"))  # doctest: +ELLIPSIS
    Hint 1 of ...
    """
    return _workbook().hint(exercise_id)


def solution(exercise_id: str | Exercise, *, folded: bool = False) -> Note:
    """Show the worked solution. If ``folded``, it stays closed until it is clicked.

    >>> solution("slope-formula", folded=True)
    Worked solution: run solution("slope-formula") to see it.
    """
    return _workbook().solution(exercise_id, folded=folded)


def data_for(exercise_id: str | Exercise) -> "Points":
    """The points that an exercise is about.

    >>> len(data_for("fit-by-hand"))
    4
    """
    return _workbook().data_for(exercise_id)


def progress(lesson: str | int | None = None) -> Note:
    """List which of a lesson's exercises are done; or show the whole course, and what is next.

    It reads the notebooks that are saved in this folder, so it survives a restart.

    >>> "exercises done" in str(progress("00"))
    True
    """
    return _workbook().progress(lesson)


def new_problem(lesson: str | int, seed: int | str | None = None) -> "Problem":
    """Pose a practice problem on a lesson, and add a cell to answer it in.

    ``lesson`` is a number; "review", for any lesson that you have begun; or the id of a family or
    of a problem. Each cell keeps its own problem. A ``seed`` gives everyone the same one.

    >>> problem = new_problem("04", seed=7)
    >>> problem.id, check(problem.id, problem.model_answer()).correct
    ('p04-normal-equation-7', True)
    """
    if not isinstance(workbook := _workbook(), CourseWorkbook):
        raise InputError("This page has its own exercises. For practice, open one of the lessons.")
    return workbook.new_problem(lesson, seed)
