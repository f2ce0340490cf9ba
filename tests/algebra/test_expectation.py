"""`expected` and `variance`. expectations.json is model-labelled, and confirmed here."""

import json
import random
from pathlib import Path

import pytest
from sympy import Abs, Eq, Rational, Sum, sqrt

from lesson_utils.algebra import (
    BEST_LINE,
    SSE,
    Notation,
    b,
    eps,
    expected,
    i,
    j,
    m,
    mean,
    n,
    resid,
    sigma,
    to_means,
    total,
    var_x,
    variance,
    x,
    x2_bar,
    x_bar,
    y,
    y_bar,
    y_hat,
)
from lesson_utils.algebra.comparison import compare, follows
from tests import exact

CASES = json.loads((Path(__file__).parent / "expectations.json").read_text(encoding="utf-8"))
MODEL = Notation(columns="a", constants="beta_0, beta_1")
a, beta_0, beta_1 = (MODEL[name] for name in ("a", "beta_0", "beta_1"))
TRUTH = {y[i]: beta_0 + beta_1 * x[i] + eps[i]} | BEST_LINE
UNBIASED = {total(a[i]): 0, total(a[i] * x[i]): 1}
SXX = total((x[i] - x_bar) ** 2)
LEVERAGE = 1 / n + (x[0] - x_bar) ** 2 / SXX
RIVAL = total(a[i] * y[i])
BEST_WEIGHT = (x[i] - x_bar) / SXX


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["a"])
def test_known_cases(case):
    left, right = exact.formula(case["a"]), exact.formula(case["b"])
    found = compare(left, right)
    assert found.verdict == ("equal" if case["equal"] else "different")
    assert exact.differ_somewhere(left, right, sizes=(3, 4)) != case["equal"]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (expected(m), beta_1),
        (expected(b), beta_0),
        (variance(m), sigma**2 / SXX),
        (variance(b), sigma**2 * x2_bar / (n * var_x)),
        (sqrt(variance(m)), sigma / sqrt(SXX)),
        (variance(y_bar), sigma**2 / n),
        (expected(m * y_bar), expected(m) * expected(y_bar)),
        (expected(SSE), (n - 2) * sigma**2),
        (total(expected(resid[i] ** 2)), (n - 2) * sigma**2),
        (variance(resid[j]), sigma**2 * (1 - 1 / n - (x[j] - x_bar) ** 2 / SXX)),
        (variance((y[n] - y[1]) / (x[n] - x[1])), 2 * sigma**2 / (x[n] - x[1]) ** 2),
        (variance(y_hat[0]), sigma**2 * LEVERAGE),
        (variance(y[0] - y_hat[0]), sigma**2 * (1 + LEVERAGE)),
        (expected(eps[n + 1] * mean(eps[i])), 0),
        (expected(eps[j] * total(x[i] * eps[i])), sigma**2 * x[j]),
        (expected(eps[1] * eps[2]), 0),
        (variance(RIVAL), sigma**2 * total(a[i] ** 2)),
        (Sum(expected(eps[i] * eps[j]), (i, 1, n), (j, 1, n)), n * sigma**2),
    ],
    ids=str,
)
def test_results_of_the_model_are_proved_and_their_neighbours_refuted(left, right):
    assert compare(left, right, given=TRUTH, notation=MODEL).verdict == "equal"
    wrong = compare(left, right + sigma**2 / n, given=TRUTH, notation=MODEL)
    assert wrong.verdict == "different"


def test_gauss_markov():
    given = TRUTH | UNBIASED
    excess = sigma**2 * total((a[i] - BEST_WEIGHT) ** 2)
    assert compare(expected(RIVAL), beta_1, given=given, notation=MODEL)
    assert compare(variance(RIVAL), variance(m) + excess, given=given, notation=MODEL)
    claim = Eq(variance(RIVAL), variance(m) + excess)
    premises = [Eq(*pair) for pair in UNBIASED.items()]
    assert follows(premises, claim, given=TRUTH, notation=MODEL)
    assert follows(premises[0], claim, given=TRUTH, notation=MODEL).verdict == "different"
    example = compare(variance(RIVAL), variance(m), given=given, notation=MODEL).counterexample
    assert sum(example.columns["a"]) == 0
    assert sum(p * q for p, q in zip(example.columns["a"], example.x, strict=True)) == 1


def test_a_counterexample_says_what_the_errors_do():
    assert repr(compare(variance(3 * eps[1]), 3 * sigma**2)) == (
        "Different. With sigma = 4; each error 4 with chance 1/2 or -4 with chance 1/2, "
        "the first comes to 144 and the second comes to 48."
    )


def test_two_free_indices_may_be_one_point():
    example = compare(expected(eps[i] * eps[j]), 0).counterexample
    assert example.values["i"] == example.values["j"]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (expected(eps[1] ** 4), sigma**4),
        (expected(eps[1] ** 4), 3 * sigma**4),
        (expected(total(eps[i]) ** 3), 0),
        (expected(Abs(eps[1])), sigma),
        (variance(SSE), 2 * (n - 2) * sigma**4),
        (expected(m * SSE), expected(m) * expected(SSE)),
        (expected(1 / (eps[1] + 3 * sigma)), 1 / (3 * sigma)),
    ],
    ids=str,
)
def test_a_claim_that_needs_a_higher_moment_is_never_equal(left, right):
    assert not compare(left, right, given=TRUTH, notation=MODEL)


def test_one_random_entry_makes_its_mean_random():
    assert not compare(expected(y_bar), y_bar, given={y[1]: eps[1]})


def random_linear(source):
    """Something of degree 1 in the errors."""
    weight = source.choice([1, x[i], x[i] - x_bar, y[i] * m, i])
    pieces = [
        total(weight * eps[i]),
        Sum(weight * eps[i], (i, 2, n)),
        Sum(x[i] * (eps[i + 1] - eps[i]), (i, 1, n - 1)),
        total(x[i] * (eps[i] - mean(eps[i]))),
        *(eps[1], eps[n], eps[j], eps[0], x_bar),
    ]
    return sum(Rational(source.randint(1, 5), 2) * piece for piece in source.sample(pieces, 2))


@pytest.mark.parametrize("seed", range(40))
def test_expected_values_agree_with_enumeration(seed):
    source = random.Random(seed)
    first, second = random_linear(source), random_linear(source)
    for formula in expected(first * second + total(y[i] * eps[i] ** 2)), variance(first):
        rewritten = to_means(formula)
        assert not rewritten.has(eps)
        assert not exact.differ_somewhere(formula, rewritten, sizes=(2, 3), seeds=1)
