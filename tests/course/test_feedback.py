"""What `check`, `hint` and `solution` say."""

import html
import re

import pytest
from sympy import Symbol

from lesson_utils import check
from lesson_utils.exercises import Formula
from tests.learner import EXERCISES, typed

SSE = "n*y2_bar - 2*m*n*xy_bar - 2*b*n*y_bar + m**2*n*x2_bar + 2*m*b*n*x_bar + n*b**2"
SLOPE = "(x_bar*y_bar - xy_bar)/(x_bar**2 - x2_bar)"


def judged(key, code):
    return EXERCISES[key].judge(typed(code))


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("sse-in-means", SSE),
        ("sse-in-means", "n*(var_y + m**2*var_x - 2*m*cov_xy + (y_bar - m*x_bar - b)**2)"),
        ("partial-m", "2*n*(m*x2_bar + b*x_bar - xy_bar)"),
        ("partial-m", "-2*total(x[i]*(y[i] - m*x[i] - b))"),
        ("slope-formula", SLOPE),
        ("slope-formula", "(xy_bar - x_bar*y_bar)/(x2_bar - x_bar**2)"),
        ("slope-formula", f"Eq(m, {SLOPE})"),
        ("slope-formula", "total((x[i] - x_bar)*y[i])/total((x[i] - mean(x[i]))**2)"),
        ("m-equation", "Eq(xy_bar - b*x_bar, x2_bar*m)"),
        ("seedling-equations", "[Eq(b, 7 - 2*m), Eq(3*m + b, 8.5)]"),
        ("fit-by-hand", "-1.5"),
        ("fit-by-hand", "Rational(-3, 2)"),
        ("plan-an-experiment", "0.404"),
        ("what-best-means", "'c'"),
    ],
)
def test_every_equivalent_answer_passes(key, code):
    assert judged(key, code).correct


@pytest.mark.parametrize(
    ("key", "code", "words"),
    [
        ("first-formula", "m*(m - 6*b) + 9*b**2", "not expanded"),
        ("sse-in-means", "total((y[i] - m*x[i] - b)**2)", "not in terms of the means"),
        ("slope-formula", "Eq(m*(x_bar**2 - x2_bar), x_bar*y_bar - xy_bar)", "not solved for m"),
        ("plan-an-experiment", "0.4", "3 significant figures"),
    ],
)
def test_an_equal_answer_in_the_wrong_form_is_told_just_that(key, code, words):
    feedback = judged(key, code)
    assert feedback.status == "form"
    assert words in repr(feedback)


@pytest.mark.parametrize(
    ("mistake", "key", "code"),
    [
        ("lost-brackets", "residual-formula", "y[i] - m*x[i] + b"),
        ("lost-brackets", "sse-as-a-sum", "total((y[i] - m*x[i] + b)**2)"),
        (
            "lost-brackets",
            "sse-in-means",
            SSE.replace("- 2*b", "+ 2*b").replace("+ 2*m*b", "- 2*m*b"),
        ),
        ("square-of-difference", "first-formula", "m**2 - 9*b**2"),
        ("square-of-difference", "sse-as-a-sum", "total(y[i]**2 - (m*x[i] + b)**2)"),
        ("missing-cross-term", "expand-the-prediction", "m**2*x[i]**2 + b**2"),
        ("missing-cross-term", "sse-in-means", SSE.replace("+ 2*m*b*n*x_bar", "")),
        ("lost-n", "sum-of-a-constant", "b**2"),
        ("lost-n", "sse-in-means", SSE.replace("n*b**2", "b**2")),
        ("lost-n", "sum-of-predictions", "[m*total(x[i]) + b, m*n*x_bar + b]"),
        ("mean-of-squares", "sse-in-means", SSE.replace("x2_bar", "x_bar**2")),
        ("mean-of-squares", "m-equation", "Eq(m*x_bar**2 + b*x_bar, xy_bar)"),
        ("mean-of-products", "partial-m", "2*n*(m*x2_bar + b*x_bar - x_bar*y_bar)"),
        ("mean-of-products", "mean-of-the-products", "9"),
        ("chain-rule", "partial-m", "2*total(y[i] - m*x[i] - b)"),
        ("chain-rule", "chain-rule-in-m", "[total(2*x[i]*(y[i] - m*x[i] - b)), 0]"),
        ("top-negated", "slope-formula", "(xy_bar - x_bar*y_bar)/(x_bar**2 - x2_bar)"),
        ("top-negated", "fit-by-hand", "1.5"),
        ("fraction-brackets", "slope-formula", "x_bar*y_bar - xy_bar/x_bar**2 - x2_bar"),
        ("spreads-swapped", "slope-from-r", "r_xy*s_x/s_y"),
        ("n-or-n-minus-1", "n-cancels", "(18/5)/(8/4)"),
        ("predicted-minus-observed", "residual-formula", "m*x[i] + b - y[i]"),
        ("predicted-minus-observed", "one-residual", "2"),
        ("r-for-r-squared", "product-of-the-slopes", "r_xy"),
        ("hits-the-most-points", "what-best-means", "'A'"),
        ("as-many-above-as-below", "what-best-means", "'B'"),
        ("r-squared-counts-points", "meaning-of-r-squared", "'A'"),
        ("high-r-squared-proves-a-line", "high-r-squared", "'A'"),
        ("s-for-standard-error", "s-or-standard-error", "'A'"),
        ("turned-round", "predict-the-dose", "4"),
    ],
)
def test_a_common_mistake_is_named(mistake, key, code):
    assert judged(key, code).mistake == mistake


def test_slips_are_recognised_in_an_exercise_that_lists_none():
    exercise = Formula(id="new", prompt="", uses="", answer="3*n*x2_bar + 5*m*xy_bar")
    assert exercise.judge(typed("3*n*x_bar**2 + 5*m*xy_bar")).mistake == "mean-of-squares"
    assert exercise.judge(typed("3*x2_bar + 5*m*xy_bar")).mistake == "lost-n"


def test_a_wrong_term_is_found_without_giving_the_answer_away():
    said = repr(judged("sse-in-means", SSE.replace("x2_bar", "x_bar**2")))
    assert "Of your 6 terms, 5 are right" in said
    assert "Look again at m^2 n x_bar^2" in said
    assert "Try x = 1, 2, 6" in said
    assert "x2_bar" not in said


def test_a_derivation_is_marked_line_by_line():
    lines = "[total(m*x[i]) + total(b), m*total(x[i]) + b, m*n*x_bar + b]"
    said = repr(judged("sum-of-predictions", lines))
    assert re.findall(r"^\d\. (.)", said, re.MULTILINE) == ["✓", "✗", "✓"]
    assert "Line 2 is the first that does not follow" in said


def test_a_function_is_shown_its_first_failing_input():
    said = repr(judged("sse-function", "lambda m, b, points: 9"))
    assert "squared_error(2, 3, [(0, 3), (1, 7), (2, 6)]) gave 9, but should give 5" in said


@pytest.mark.parametrize(
    ("key", "answer", "words"),
    [
        ("first-formula", ..., "Type your answer"),
        ("first-formula", "m**", "Something is missing"),
        ("first-formula", typed("m^b"), "a power is written"),
        ("first-formula", Symbol("q"), "q has no meaning"),
        ("first-formula", float("nan"), "no value"),
        ("first-formula", typed("(m + b)**5000"), "too large"),
        ("first-formula", object(), "Expected a sympy expression"),
        ("first-sum", typed("x"), "x[i]"),
        ("m-equation", typed("m == b"), "Eq(left, right)"),
        ("m-equation", typed("m + b"), "one side only"),
        ("fit-by-hand", typed("m"), "asks for a number"),
        ("what-best-means", "Z", "from A to D"),
        ("why-not-the-sum", 3, "asks for words"),
        ("sse-function", lambda m, b, points: 1 / 0, "ZeroDivisionError"),
        ("sse-function", lambda m, b, points: None, "return"),
        ("slope-formla", 1, "Did you mean slope-formula?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_typing_slip_gets_a_kind_message(key, answer, words):
    feedback = check(key, answer)
    assert not feedback.correct
    assert words in repr(feedback)


@pytest.mark.parametrize("key", ["first-formula", "why-not-the-sum", "what-best-means", None])
def test_typed_text_stays_text(key):
    text = "<img src=a onerror=b> $\\href{c}{d}$ **bold** [link](e) `code`"
    markdown = (check(key, text) if key else check(text, 1)).text().markdown
    assert text[1:] in html.unescape(markdown)
    assert not any(live in markdown for live in ("<img", "\\href", "**bold", "](e)", "`code"))


@pytest.mark.parametrize(
    ("key", "lines", "status"),
    [
        ("residuals-and-x", "total(x[i]*resid[i]), n*(xy_bar - m*x2_bar - b*x_bar), 0", "correct"),
        ("residuals-and-x", "n*(xy_bar - m*x2_bar - b*x_bar), n*(cov_xy - m*var_x), 0", "correct"),
        ("residuals-and-x", "total(x[i])*total(y[i] - m*x[i] - b), 0", "wrong"),
        ("residuals-and-x", "xy_bar - m*x2_bar - b*x_bar, 0", "form"),
        ("baseline-in-means", "total(y[i]**2 - y_bar**2), n*var_y", "wrong"),
        ("covariance-in-means", "mean(x[i]*y[i] - x_bar*y_bar), xy_bar - x_bar*y_bar", "wrong"),
        ("covariance-in-means", "mean((x[i] - x_bar)*y[i]), xy_bar - x_bar*y_bar", "form"),
        (
            "chain-rule-in-m",
            "2*n*(m*x2_bar + b*x_bar - xy_bar), 2*n*(b*x_bar - xy_bar) + 2*m*n*x2_bar",
            "form",
        ),
        ("through-the-origin", "Eq(2*m*n*x2_bar - 2*n*xy_bar, 0), Eq(m, xy_bar/x2_bar)", "correct"),
        ("sum-of-predictions", "total(m*x[i] + b), m*n*x_bar + n*b", "form"),
    ],
)
def test_a_derivation_needs_sound_working_and_not_only_true_lines(key, lines, status):
    assert judged(key, f"[{lines}]").status == status


@pytest.mark.parametrize(
    ("key", "code", "words"),
    [
        ("intercept-formula", "m*x_bar - y_bar", "overall sign"),
        ("partial-m", "2*m*n*x2_bar - 2*n*xy_bar", "One term is missing"),
        ("chain-rule-in-m", "[-2*x[i]*total(y[i] - m*x[i] - b)]", "must stay in the sum"),
        (
            "through-the-origin",
            "[Eq(2*m*n*x2_bar, 2*n*xy_bar), Eq(m, x2_bar/xy_bar)]",
            "upside down",
        ),
        ("overshoot", "2*n*delta - 1", "overall sign"),
        ("predict-backwards", "cov_xy/var_y", "It still has C"),
        ("second-point", "(x2_bar/x_bar, xy_bar/x_bar)", "only the one that is asked for"),
        ("slope-standard-error", "2.172/sqrt(26)", "comes to 0.42"),
    ],
)
def test_the_diagnosis_fits_the_exercise(key, code, words):
    said = repr(judged(key, code))
    assert words in said
    assert not re.search("residual|cross term|top and the bottom", said)
