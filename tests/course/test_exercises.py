"""What must hold for every exercise of the course."""

import json
from dataclasses import replace

import pytest
from sympy import Eq, Tuple

from lesson_utils.course.catalogue import lessons
from lesson_utils.exercises import Choice, Equation, Formula, Function, Number, Steps, Written
from lesson_utils.exercises.record import decode, encode
from lesson_utils.exercises.storing import restored
from tests.learner import EXERCISES, answer_in, of_kind

MISTAKES = [(key, mistake) for key, each in EXERCISES.items() for mistake in each.mistakes]


@pytest.mark.parametrize("key", EXERCISES)
def test_the_worked_solution_passes_and_a_blank_does_not(key):
    exercise = EXERCISES[key]
    feedback = exercise.judge(answer_in(exercise, solved=True))
    assert feedback.status == ("written" if isinstance(exercise, Written) else "correct")
    assert exercise.judge(answer_in(exercise, solved=False)).status == "blank"
    assert exercise.worked() and exercise.hints and exercise.question()


@pytest.mark.parametrize("key", of_kind(Choice, Equation, Formula, Number, Steps, Written))
def test_the_solution_still_passes_once_saved(key):
    exercise = EXERCISES[key]
    answer = decode(encode(answer_in(exercise, solved=True)))
    for version, status in ((exercise, "correct written"), (exercise.sealed(), "recorded")):
        feedback = restored(json.loads(json.dumps(version.stored()))).judge(answer)
        assert feedback.status in status.split(), feedback


@pytest.mark.parametrize(
    ("key", "mistake"), MISTAKES, ids=[f"{key}:{mistake.name}" for key, mistake in MISTAKES]
)
def test_a_known_mistake_gets_its_own_message(key, mistake):
    exercise = EXERCISES[key]
    if isinstance(exercise, Function):
        answer = mistake.answer
    elif isinstance(exercise, Number):
        answer = float(replace(exercise, answer=mistake.answer).value())
    else:
        answer = exercise.statement(mistake.answer)
    feedback = exercise.judge(answer)
    assert (feedback.status, feedback.mistake) == ("wrong", mistake.name)
    assert mistake.message in feedback.text().markdown


@pytest.mark.parametrize("key", of_kind(Choice))
def test_every_wrong_option_has_its_own_explanation(key):
    exercise = EXERCISES[key]
    assert len({option.why for option in exercise.options}) == len(exercise.options)
    for letter, option in exercise.lettered().items():
        feedback = exercise.judge(letter)
        assert feedback.correct == option.correct
        assert option.why in feedback.text().markdown


@pytest.mark.parametrize(
    "key", [key for key in of_kind(Equation, Formula, Steps) if EXERCISES[key].steps]
)
def test_pasting_the_question_never_passes(key):
    exercise = EXERCISES[key]
    question = exercise.working()[0]
    question = list(question) if isinstance(question, Tuple) else question
    assert not exercise.judge(question).correct
    if isinstance(exercise, Steps):
        assert not exercise.judge([question] * 4).correct
    elif not isinstance(question, list):
        assert not exercise.judge(Eq(question, question, evaluate=False)).correct


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_each_lesson_has_enough_exercises(lesson):
    exercises = lesson.exercises.values()
    assert len(exercises) >= (2 if lesson.number == "00" else 5)
    if "01" <= lesson.number <= "10":
        assert any(isinstance(each, Number) and each.personal for each in exercises)


def test_no_two_exercises_share_an_id():
    assert len(EXERCISES) == sum(len(lesson.exercise_ids) for lesson in lessons())
