"""`check`, `hint`, `solution` and `progress`, for the course's own exercises."""

from lesson_utils.course.catalogue import CourseExercises, lesson_numbered, lesson_of
from lesson_utils.exercises.workbook import Note, Workbook

# Hints that come one at a time need a memory, so each kernel has one workbook.
_workbook = Workbook(CourseExercises(), lambda exercise_id: lesson_of(exercise_id).exercise_ids)

check = _workbook.check
hint = _workbook.hint
solution = _workbook.solution
data_for = _workbook.data_for


def progress(lesson: str | int) -> Note:
    """List which of a lesson's exercises are done.

    >>> print(progress("00"))  # doctest: +ELLIPSIS
    0 of ... exercises done...
    """
    return _workbook.summary(lesson_numbered(lesson).exercise_ids)
