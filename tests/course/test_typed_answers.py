"""Answers as people type them. Both files of cases are model-labelled."""

import json
import random
from pathlib import Path

import pytest

from tests.algebra.test_parser import SOUP
from tests.learner import EXERCISES

CASES = json.loads(Path(__file__).with_name("answers.json").read_bytes())
SPELLINGS = json.loads(Path(__file__).with_name("spellings.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["exercise"])
def test_a_case_gets_its_verdict(case):
    feedback = EXERCISES[case["exercise"]].judge(case["text"])
    allowed = {
        "right": ["correct"],
        "ask": ["correct", "unclear"],
        "wrong": ["wrong", "form", "unclear"],
    }
    assert feedback.status in allowed[case["expect"]], feedback


@pytest.mark.parametrize("key", SPELLINGS)
def test_every_right_spelling_and_honest_route_passes(key):
    for text in SPELLINGS[key]:
        assert (feedback := EXERCISES[key].judge(text)).correct, (text, feedback)


@pytest.mark.parametrize("key", SPELLINGS)
def test_no_typo_makes_the_checker_fail(key):
    source = random.Random(key)
    for _ in range(10):
        text = source.choice(SPELLINGS[key])
        place = source.randrange(len(text))
        text = text[:place] + source.choice(SOUP) + text[place + source.randrange(2) :]
        assert "checker failed" not in repr(EXERCISES[key].judge(text)), text


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("m-equation", "mean(x e) = 0"),
        ("m-equation", "m x2_bar + b x_bar = 7 = xy_bar"),
        ("one-residual", "-2 squared = 4"),
        ("one-residual", "-2 thousand"),
        ("one-residual", "2 = -2"),
        ("slope-as-a-percentage", "0.492%"),
        ("what-best-means", "C is wrong"),
        ("what-best-means", "C or A"),
        ("first-formula", "m^2 - 9b^2 = m^2 - 6mb + 9b^2"),
    ],
)
def test_an_answer_that_hedges_or_says_something_else_is_refused(key, text):
    assert not EXERCISES[key].judge(text).correct


EXPANDED = "sum(y^2 - 2y ybar + ybar^2)\n"
LESS_BOTH = " - sum((y_hat - y_bar)^2) - sum(e^2)\n"
TWO_PARTS = "sum((y_hat - y_bar + e)^2)" + LESS_BOTH
SQUARED_APART = "sum((y_hat - y_bar)^2 + e^2)" + LESS_BOTH
COLLECTED_WRONGLY = EXPANDED + "n y2bar - 2n ybar^2 + n ybar^2\nn y2bar + n ybar^2"
PENALTY_NOT_DIVIDED = """-2 sum(y - mx - b) = 0
-2 sum(x(y - mx - b)) + 2 lambda m = 0
b = y_bar - m x_bar
xy_bar - m x2_bar - b x_bar - lambda m = 0
m = C/(V_x + lambda)"""
CHAIN_RULE = "sum(-2x(y - mx)) = 0\n"


@pytest.mark.parametrize(
    ("key", "text", "mistake", "credit"),
    [
        ("residuals-and-x", "sum(x - xbar)\n0", "step-skipped", 0),
        ("residuals-and-x", "xy_bar - m x2_bar - b x_bar\n0", "step-skipped", 0),
        ("residuals-and-x", "sum(x e) + 0\n5 sum(x e)\n0", "step-skipped", 0),
        (
            "residuals-and-x",
            "sum(x(y - mx - b))\nn(xy_bar - m x2_bar - b x_bar)",
            "unfinished",
            0.25,
        ),
        ("baseline-in-means", "sum((ybar - y)^2)\nn y2bar - n ybar^2", "step-skipped", 0),
        ("baseline-in-means", "n V_y\nsum(y^2 - ybar^2)\nn y2bar - n ybar^2", "step-skipped", 0),
        ("baseline-in-means", "sum(y^2) - sum(ybar^2)\nn V_y", "square-of-difference", 0),
        ("baseline-in-means", EXPANDED, "unfinished", 0.25),
        ("baseline-in-means", EXPANDED * 5, "unfinished", 0.25),
        ("baseline-in-means", EXPANDED + "sum(y^2) - 2ybar sum(y) + ybar^2", "lost-n", 0.25),
        ("sum-of-predictions", "mn xbar + nb\nn(m xbar + b)", "step-skipped", 0),
        (
            "chain-rule-in-m",
            "2n(m x2bar + b xbar - xybar)\n-2n(xybar - m x2bar - b xbar)",
            "step-skipped",
            0,
        ),
        ("slope-from-r", "r sy/sx\n2 r sy/(2 sx)\nr sy/sx", "unfinished", 0),
        ("through-the-origin", "m x2bar = xybar\nm = xybar/x2bar", "multiple-of-derivative", 0),
        ("through-the-origin", "m = xybar/x2bar\nm = sum(xy)/sum(x^2)", "step-skipped", 0),
        ("through-the-origin", CHAIN_RULE, "unfinished", 0.5),
        ("residuals-and-x", "sum(x) sum(e) = n xbar*0 = 0", "sum-of-products", 0),
        ("residuals-and-x", "m x2bar + b xbar = xybar\nsum(x e) = 0", "unfinished", 0),
        (
            "baseline-in-means",
            "sum(y^2) - 2ybar sum(y) + ybar^2\n= n y2bar - 2n ybar^2 + ybar^2",
            "lost-n",
            0,
        ),
        (
            "baseline-in-means",
            "2 sum((y - ybar)^2) = 2n V_y\nn V_y\nn y2bar - n ybar^2",
            "step-skipped",
            0,
        ),
        ("first-working", "m^2 + 5m + 2m + 10 - 10\nm^2 + 5m + 2m", "unfinished", 0),
        ("slope-is-unbiased", "2beta_1 - beta_1\nbeta_1", "unfinished", 0),
        ("slope-from-r", "2C/(2 V_x)\nr sy/sx", "unfinished", 0),
        ("slope-from-r", "m\nr sy/sx", "unfinished", 0),
        ("residuals-and-x", "x_bar sum(e_i)\n0", "mean-of-products", 0),
        ("split-the-total", TWO_PARTS + SQUARED_APART + "0", "missing-cross-term", 0.2),
        ("variance-of-two-errors", "20 sigma", "sd-for-variance", 0),
        ("predict-a-penguin", "4.65 kg", "decimal-point", 0),
        ("by-substitution", "m x2bar + b xbar - xybar = 0\nm = C/V_x", "step-skipped", 0),
    ],
)
def test_working_is_judged_by_its_moves(key, text, mistake, credit):
    feedback = EXERCISES[key].judge(text)
    assert (feedback.mistake, feedback.credit) == (mistake, credit), feedback


@pytest.mark.parametrize(
    ("key", "text", "said", "unsaid"),
    [
        (
            "baseline-in-means",
            EXPANDED + "n y2bar - 2n ybar^2 + ybar^2",
            "again at y_bar^2",
            "number in front",
        ),
        (
            "through-the-origin",
            CHAIN_RULE + "m x2bar = xybar\nm = ybar/xbar",
            "Line 3 is",
            "chain rule",
        ),
        ("split-the-total", TWO_PARTS + "sum((y_hat - y_bar) e)", "y_bar) e_i) = 0", "sum(e_i) ="),
        ("gauss-markov", "sum(a^2 - 2a k + k^2)\nsum(a^2) + 1/S_xx", "if S_xx ≠ 0", "weight"),
        ("f-and-t", "sum((m x + b - y_bar)^2)/s^2\nm sum((x - x_bar)^2)/s^2", "Line 2", "no b in"),
        ("baseline-in-means", COLLECTED_WRONGLY, "like terms", "missing"),
        ("first-sum", "sum(x_i^3)", "right to have x_i", "What is inside"),
        ("straighten-a-power-law", "ln(a) + ln(w)", "ln(a) + ln(w)", "log("),
        ("penalised-line", PENALTY_NOT_DIVIDED, "5. ✓", "5. ✗"),
        ("n-cancels", "2/3 * 5/7", "(2/3)*5", "((2/3)*5)/7"),
        ("n-cancels", "1e-320", "not the value", "checker failed"),
        ("n-cancels", "18/4 / (8/5)", "(18/4)/(8/5)", "Correct"),
        ("along-the-diagonal", "2m^2 - 3m", "not equal", "term"),
        ("slope-from-r", "r_xy*s_x*s_y/var_x", "n - 1", "factor"),
        ("residuals-and-x", "n(xybar - m x2bar + b xbar)\n0", "m = 3/2; b = 1/2", "m = 2"),
        ("sse-of-a-line", "30", "not the value", "×"),
        ("first-formula", "m^2 - 6mb - 3mb + 9b^2", "-6 m b and -3 m b together", "belong"),
        ("partial-m", "m x2bar + b xbar - xybar = 0", "multiple of the derivative", "term"),
        (
            "sse-of-a-line",
            "(5-3)^2 + (3-4)^2",
            "(5 - 3)^2 + (3 - 4)^2, which comes to 5",
            "Correct",
        ),
    ],
)
def test_feedback_blames_nothing_that_is_right(key, text, said, unsaid):
    words = repr(EXERCISES[key].judge(text))
    assert said in words
    assert unsaid not in words
