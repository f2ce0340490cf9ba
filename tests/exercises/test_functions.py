"""Exercises that are answered with a Python function."""

import pytest

from lesson_utils.exercises.functions import Function
from lesson_utils.exercises.python_answers import POWER_SIGN


def square(value):
    return value**2


@pytest.mark.parametrize(
    ("function", "is_told"),
    [
        (lambda value: value ^ 2, True),
        (lambda value: sum(each ^ 2 for each in [value]), True),
        (lambda value: float(f"{value}^2"), False),
    ],
)
def test_a_caret_is_explained_only_where_it_is_the_operation_that_failed(function, is_told):
    feedback = Function(id="square", prompt="", answer=square, inputs=((1.5,),)).judge(function)
    assert feedback.status == "unclear"
    assert (POWER_SIGN in feedback.text().markdown) == is_told
