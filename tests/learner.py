"""Answers exercises as a learner does: by running code with the course's names."""

from statistics import fmean

import sympy

from lesson_utils import algebra, data_for
from lesson_utils.course.catalogue import CourseExercises

EXERCISES = dict(CourseExercises())
NAMES = {name: getattr(algebra, name) for name in algebra.__all__} | {
    **{name: getattr(sympy, name) for name in ("Abs", "Eq", "Rational", "Sum", "diff", "sqrt")},
    "fmean": fmean,
}


def typed(code):
    return eval(code, dict(NAMES))


def answer_in(exercise, solved):
    """What the exercise's cell passes to check, blank or solved."""
    answers = []
    names = NAMES | {"check": lambda _, answer: answers.append(answer)}
    if getattr(exercise, "personal", None):
        names["practice"] = data_for(exercise.id)
    exec(exercise.cell(solved), names)
    (answer,) = answers
    return answer


def of_kind(*kinds):
    return [key for key, exercise in EXERCISES.items() if type(exercise) in kinds]
