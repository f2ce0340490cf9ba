"""`least-squares list`: the lessons, and what can be assigned from each."""

from collections.abc import Iterator, Sequence

from lesson_utils.course.catalogue import lesson_named, lessons
from lesson_utils.exercises.exercise import Exercise


def listing(numbers: Sequence[str]) -> Iterator[str]:
    """A line for each of these lessons, or for all, and for each exercise and family in them.

    >>> next(listing(["5"]))[:2]
    '05'
    """
    for lesson in [lesson_named(word) for word in numbers] or lessons():
        yield lesson.title
        for key, exercise in (lesson.exercises | lesson.families).items():
            kind = type(exercise).__name__.lower()
            yield f"    {key:<32}{kind:<10}{exercise.title}{_remark(exercise)}"


def _remark(exercise: Exercise) -> str:
    remarks = {"nobody": " (practice only)", "person": " (marked by you)"}
    return remarks.get(exercise.marked_by, " (each student's own)" if exercise.is_personal else "")
