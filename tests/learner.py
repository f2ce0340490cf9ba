"""The course's exercises, and Python answers written with the course's names."""

from statistics import fmean

import sympy

from lesson_utils import algebra
from lesson_utils.course.catalogue import CourseExercises

EXERCISES = dict(CourseExercises())
NAMES = {name: getattr(algebra, name) for name in algebra.__all__} | {
    **{name: getattr(sympy, name) for name in ("Abs", "Eq", "Rational", "Sum", "diff", "sqrt")},
    "fmean": fmean,
}


def typed(code):
    return eval(code, dict(NAMES))


def answer_in(exercise, solved):
    """What the exercise's cell passes on to be judged, blank or solved."""
    head, _, body = exercise.cell(solved).partition("\n")
    if head.startswith("%%answer"):
        return body
    answers = []
    exec(exercise.cell(solved), NAMES | {"check": lambda _, answer: answers.append(answer)})
    (answer,) = answers
    return answer


def of_kind(*kinds):
    return [key for key, exercise in EXERCISES.items() if type(exercise) in kinds]
