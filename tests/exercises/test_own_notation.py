"""An author's own columns and letters get all that the course's do."""

import json

import pytest

from lesson_utils import InputError, Points, check
from lesson_utils.exercises import Choice, Equation, Formula, Number, Option, Steps, Written
from lesson_utils.exercises.storing import restored

WEIGHTED = Formula(id="w", prompt="", uses="w[i], x[i], y[i]", answer="sum(w x y)/sum(w x^2)")
RIDGE = Steps(
    id="ridge",
    prompt="",
    uses="beta_1, lambda",
    forms=("solved for beta_1",),
    steps=(
        "partial(sum((y - beta_1 x)^2) + lambda beta_1^2, beta_1) = 0",
        ("-2 sum(x (y - beta_1 x)) + 2 lambda beta_1 = 0", "the chain rule"),
        ("beta_1 = sum(x y)/(sum(x^2) + lambda)", "solve"),
    ),
)
SQUARE = Formula(id="c", prompt="", uses="c", forms=("completed square",), answer="(c - 1)^2 + 1")
SOLVED = Equation(
    id="s",
    prompt="",
    uses="beta_0, c",
    forms=("solved for beta_0",),
    answer="beta_0 = y_bar - c x_bar",
)
INTERCEPT = Formula(
    id="b", prompt="", uses="x_bar, y_bar", forms=("without sums",), answer="y_bar - 2x_bar"
)
WEIGHTED_MEAN = Number(
    id="n", prompt="", answer="sum(w y)/sum(w)", data=Points([1, 2], [3, 6]), columns={"w": (2, 1)}
)
SEVERAL = Choice(id="k", prompt="", options=tuple(Option(k, k, correct=k != "B") for k in "ABC"))
PROSE = Written(id="p", prompt="", model="The signs cancel.", checklist=("Signs cancel.",))

RIVAL = Steps(
    id="rival",
    prompt="",
    uses="u",
    using="sum(e) = 0; sum(x e) = 0",
    steps=("sum((u + x) e + u)", ("u sum(e) + sum(x e) + n u", "split"), ("n u", "the two facts")),
    moves="given",
)
LEVEL = Steps(
    id="level",
    prompt="",
    uses="w_i",
    forms="solved for b",
    steps=(
        "partial(sum(w (y - b)^2), b) = 0",
        ("-2 sum(w (y - b)) = 0", ""),
        ("b = wy_bar/w_bar", ""),
    ),
)

NUMBERED = Formula(id="x", prompt="", uses="x1[i], x2_i, b1, b2", answer="sum(b1*x1[i] + b2*x2[i])")

CASES = [
    (NUMBERED, "b1 Σx1 + n b2 x2_bar", "correct", ""),
    (NUMBERED, "b1 sum(x1_i) - b2 sum(x2_i)", "wrong", "sign"),
    (RIVAL, "u sum(e) + sum(xe) + sum(u) = n u", "correct", ""),
    (RIVAL, "sum(ue + xe + u) = u sum(e) + sum(xe) + n u", "form", "unfinished"),
    (RIVAL, "sum(ue + xe + u) = n u", "form", "step-skipped"),
    (LEVEL, "let W = sum(w)\n-2 sum(wy) + 2bW = 0\nb = sum(wy)/W", "correct", ""),
    (LEVEL, "-2 sum(w(y - b)) = 0\nsum(wy) = nb", "wrong", "weight-left-out"),
    (WEIGHTED, "sum(wxy)/(sum(w) - n w_bar)", "wrong", "no-value"),
    (WEIGHTED, "Σwxy/Σwx²", "correct", ""),
    (WEIGHTED, "wxy_bar/wx2_bar", "correct", ""),
    (WEIGHTED, "sum(xy)/sum(x^2)", "wrong", "weight-left-out"),
    (WEIGHTED, "sum(wxy)/sum(x^2)", "wrong", "weight-left-out"),
    (WEIGHTED, "w_i sum(xy)/(w_i sum(x^2))", "wrong", "weight-left-out"),
    (RIDGE, "2λβ₁ − 2Σx(y − β₁x) = 0\nβ₁ = xy_bar/(x2_bar + λ/n)", "correct", ""),
    (RIDGE, "2 sum(y - beta1 x) + 2 lambda beta1 = 0", "wrong", "chain-rule"),
    (SQUARE, "1 + (1 - c)^2", "correct", ""),
    (SQUARE, "(c+1)**2 - 4*c + 1", "form", "form"),
    (SOLVED, r"\beta_0 = \bar y - c \bar x", "correct", ""),
    (SOLVED, "beta_0 + c xbar = ybar", "form", "form"),
    (SOLVED, "beta_0 = ybar + c xbar", "wrong", "sign"),
    (INTERCEPT, "Eq(b, y_bar - 2*x_bar)", "correct", ""),
    (WEIGHTED_MEAN, "(2*3 + 6)/3", "correct", ""),
    (WEIGHTED_MEAN, "4.5", "wrong", "weight-left-out"),
    (SEVERAL, "c and a", "correct", ""),
    (SEVERAL, "A", "form", "option-missed"),
    (SEVERAL, "A, B, C", "wrong", "option-B"),
    (PROSE, "My friend is right, zero error is the best possible", "written", ""),
]


def saved(exercise):
    return restored(json.loads(json.dumps(exercise.stored())))


@pytest.mark.parametrize(
    ("exercise", "text", "status", "mistake"), CASES, ids=lambda v: getattr(v, "id", "")
)
def test_an_answer_is_judged_alike_before_and_after_storing(exercise, text, status, mistake):
    for feedback in (check(exercise, text), saved(exercise).judge(text)):
        assert (feedback.status, feedback.mistake) == (status, mistake), feedback


def test_a_counterexample_and_the_echo_use_the_authors_letters():
    assert "w = " in repr(WEIGHTED.judge("sum(xy)/sum(x^2)"))
    assert (
        r"\beta_{0} = \bar{y} + c\,\bar{x}" in SOLVED.judge("beta0 = ybar + c xbar").text().markdown
    )


@pytest.mark.parametrize(
    ("exercise", "text", "status"),
    [
        (INTERCEPT, "b = 7 xbar", "recorded"),
        (INTERCEPT, "sum(x)", "form"),
        (INTERCEPT, "ybar - q", "unclear"),
        (SOLVED, "beta_0 = 1", "recorded"),
        (SOLVED, "2 beta_0 = 1", "form"),
        (SOLVED, "ybar", "unclear"),
        (SQUARE, "c^2", "form"),
        (RIDGE, "2 beta_1 = 2\nbeta_1 = 1", "recorded"),
        (RIDGE, "beta_1 = 1", "form"),
        (WEIGHTED_MEAN, "m", "unclear"),
        (SEVERAL, "B", "recorded"),
        (SEVERAL, "Z", "unclear"),
        (PROSE, "They cancel each other out.", "recorded"),
    ],
    ids=lambda v: getattr(v, "id", ""),
)
def test_a_sealed_exercise_checks_kind_and_form(exercise, text, status):
    assert saved(exercise.sealed()).judge(text).status == status


@pytest.mark.parametrize(
    "exercise", [WEIGHTED, RIDGE, SOLVED, WEIGHTED_MEAN, PROSE], ids=lambda e: e.id
)
def test_a_sealed_exercise_holds_no_answer(exercise):
    telling = ("Sum", "Mul", "cancel")
    assert any(word in json.dumps(exercise.stored()) for word in telling)
    assert not any(word in json.dumps(exercise.sealed().stored()) for word in telling)


def test_a_listed_letter_is_the_authors_own_and_an_unlisted_one_is_an_error():
    assert Formula(id="e", prompt="", uses="E, S", answer="E - S").judge("-S + E").correct
    with pytest.raises(InputError, match="has q in it"):
        Formula(id="q", prompt="", uses="m", answer="m + q").require_sound()


def test_a_weight_that_was_taken_for_a_constant_is_an_error():
    with pytest.raises(InputError, match="write w_i"):
        Formula(id="w", prompt="", uses="w, x, y", answer="sum(wxy)/sum(wxx)").require_sound()


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("12345", "12300 12350 12340 12345 1.23e4", "12380.5 12344 12000 12400"),
        ("4653.9", "4650 4654 4653.9", "4658 4653 4700"),
        ("115", "115 115.0 230/2", "114.5 115.4 120"),
        ("7/3", "2.33 2.333 2.3334 14/6", "2.3 2.34 2.336"),
        ("0", "0 0.0 1-1", "0.001"),
    ],
)
def test_a_number_must_be_rounded_correctly(answer, right, wrong):
    exercise = Number(id="n", prompt="", answer=answer)
    assert [
        text for text in f"{right} {wrong}".split() if exercise.judge(text).correct
    ] == right.split()
