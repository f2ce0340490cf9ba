"""Right answers, spoilt by machine, are refused and diagnosed."""

from functools import cache

import pytest
from sympy import Eq, Tuple, sympify, zoo

from lesson_utils.algebra.trees import unfolded
from lesson_utils.exercises import Equation, Formula, Number, Steps
from lesson_utils.exercises.diagnosis import evaluated
from tests import exact
from tests.course.mutants import mutants
from tests.learner import EXERCISES, answer_in, of_kind

KEYS = of_kind(Equation, Formula, Number, Steps)


@cache
def trials(key):
    """The right answer, and each mutant with the feedback that it gets."""
    exercise = EXERCISES[key]
    if isinstance(exercise, Number):
        right = evaluated(exercise.working()[-1])
        values = (value_of(exercise, wrong) for wrong in mutants(right))
        wrongs = [value for value in dict.fromkeys(values) if value is not None]
        return value_of(exercise, right), [(wrong, exercise.judge(wrong)) for wrong in wrongs]
    right = answer_in(exercise, solved=True)
    right = list(map(sympify, right)) if isinstance(right, list) else right
    wrongs = [wrong for wrong in mutants(right) if not Tuple(*listed(wrong)).has(zoo)]
    return right, [(wrong, exercise.judge(wrong)) for wrong in wrongs]


def listed(answer):
    return answer if isinstance(answer, list) else [answer]


def value_of(exercise, formula):
    values = exact.random_values(key := exercise.id, 3)
    if exercise.data:
        xs, ys = zip(*exercise.data.exact(), strict=True)
        values |= {"x": list(map(sympify, xs)), "y": list(map(sympify, ys)), "n": len(xs)}
    given = {
        name.name: sympify(str(value), rational=True) for name, value in exercise.given.items()
    }
    value = exact.value(formula, exact.with_named_quantities(values | given) | given)
    assert not value.free_symbols, key
    return float(value) if value.is_real else None


def changes_the_value(exercise, right, wrong):
    if isinstance(exercise, Number):
        return abs(wrong - right) > 10.0 ** (1 - exercise.digits) * abs(right)
    values = exact.random_values(exercise.id, 4) | ({"m": "best"} if exercise.given else {})
    values = exact.with_named_quantities(values)
    for before, after in zip(listed(right), listed(wrong), strict=True):
        if isinstance(before, Eq):
            # Two equations agree if one is a fixed multiple of the other.
            ratio = unfolded(after.lhs - after.rhs) / unfolded(before.lhs - before.rhs)
            if abs(exact.value(ratio, values) - exact.value(ratio, values | {"m": 5})) > 0:
                return True
        elif exact.differ(before, after, values):
            return True
    return False


@pytest.mark.parametrize("key", KEYS)
def test_no_mutant_that_changes_the_value_is_accepted(key):
    right, tried = trials(key)
    assert any(not feedback.correct for _, feedback in tried)
    accepted = [wrong for wrong, feedback in tried if feedback.correct]
    assert not [wrong for wrong in accepted if changes_the_value(EXERCISES[key], right, wrong)]


def test_nine_in_ten_get_a_specific_diagnosis():
    refused = [feedback for key in KEYS for _, feedback in trials(key)[1] if not feedback.correct]
    diagnosed = sum(bool(feedback.mistake) for feedback in refused)
    print(f"{diagnosed} of {len(refused)} refused mutants get a specific diagnosis")
    assert len(refused) > 500
    assert diagnosed >= 0.9 * len(refused)
