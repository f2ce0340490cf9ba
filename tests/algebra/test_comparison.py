"""`compare` on known cases. identities.json is model-labelled, and confirmed here by evaluation."""

import json
from pathlib import Path

import pytest
import sympy
from sympy import Abs, Eq, IndexedBase, Ne, Rational, Sum, Symbol, exp, sqrt

from lesson_utils import InputError, compare
from lesson_utils.algebra import (
    b,
    cov_xy,
    i,
    j,
    m,
    mean,
    n,
    r_xy,
    s_x,
    s_y,
    to_means,
    total,
    var_x,
    var_y,
    x,
    x2_bar,
    x_bar,
    xy_bar,
    y,
    y_bar,
)
from tests import exact
from tests.learner import typed

IDENTITIES = json.loads((Path(__file__).parent / "identities.json").read_text(encoding="utf-8"))
M_EQUATION, B_EQUATION = Eq(m * x2_bar + b * x_bar, xy_bar), Eq(m * x_bar + b, y_bar)
SLOPE = (x_bar * y_bar - xy_bar) / (x_bar**2 - x2_bar)


def values_of(example):
    """A counterexample as the independent evaluator takes it."""
    size = len(example.x or example.y) or int(example.values.get("n", 3))
    values = exact.random_values("unused", size)
    values |= {name: Rational(value) for name, value in example.values.items()}
    columns = {"x": example.x, "y": example.y}
    values |= {name: list(map(Rational, column)) for name, column in columns.items() if column}
    return exact.with_named_quantities(values)


@pytest.mark.parametrize("case", IDENTITIES, ids=lambda case: case["id"])
def test_identities(case):
    left, right = typed(case["a"]), typed(case["b"])
    found = compare(left, right)
    assert found.verdict == ("equal" if case["equal"] else "different")
    if case["equal"]:
        assert not any(exact.differ(left, right, exact.random_values(0, size)) for size in (2, 5))
    else:
        assert exact.differ(left, right, values_of(found.counterexample))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (Sum(x[j], (j, 1, n)), total(x[i])),
        (Sum(x[j + 1], (j, 0, n - 1)), total(x[i])),
        (Sum(x[n + 1 - j], (j, 1, n)), total(x[i])),
        (Sum(x[i], (i, 2, n)) + x[1], total(x[i])),
        (Sum(x[i + 1] - x[i], (i, 1, n - 1)), x[n] - x[1]),
        (Sum((x[i] - x[j]) ** 2, (i, 1, n), (j, 1, n)), 2 * n**2 * var_x),
        (Sum(x[i] * y[j], (i, 1, n), (j, 1, n)), n**2 * x_bar * y_bar),
        (mean((x[i] - mean(x[i])) * (y[i] - mean(y[i]))), cov_xy),
        (total(i), n * (n + 1) / 2),
        (sqrt(var_x**2), var_x),
        (sqrt(m**2), Abs(m)),
        (Abs(m * b), Abs(m) * Abs(b)),
        (r_xy * s_y / s_x, SLOPE),
        (sqrt(1 - r_xy**2) * sqrt(var_y), sqrt(var_y - cov_xy**2 / var_x)),
        (m / 3, m * (1 / 3)),
        (Symbol("m") * x_bar, m * Symbol("x_bar", positive=True)),
        (Sum(IndexedBase("x")[Symbol("k")], (Symbol("k"), 1, Symbol("n"))), n * x_bar),
        (sympy.Derivative(m**2, Symbol("m")), 2 * m),
    ],
    ids=str,
)
def test_equal_expressions(left, right):
    assert compare(left, right).verdict == "equal"


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (Sum(x[i], (i, 2, n)), total(x[i])),
        (Sum(x[i] * y[j], (i, 1, n), (j, 1, n)), n * total(x[i] * y[i])),
        (sqrt(m**2), m),
        (sqrt(r_xy**2), r_xy),
        (total(Abs(x[i])), Abs(total(x[i]))),
        (m + Rational(1, 10**30), m),
        ((n - 3) * m, 0),
    ],
    ids=str,
)
def test_different_expressions_come_with_data_that_shows_it(left, right):
    found = compare(left, right)
    assert found.verdict == "different"
    assert exact.differ(left, right, values_of(found.counterexample))


def test_no_counterexample_is_not_a_proof():
    assert compare(exp(m) * exp(b) + exp(m + b), 2 * exp(m + b)).verdict in ("equal", "undecided")
    assert compare(sympy.sin(m) ** 2 + sympy.cos(m) ** 2, 1).verdict == "undecided"


@pytest.mark.parametrize(
    ("left", "right", "verdict"),
    [
        (B_EQUATION, Eq(b, y_bar - m * x_bar), "equal"),
        (B_EQUATION, Eq(total(y[i] - m * x[i] - b), 0), "equal"),
        (B_EQUATION, M_EQUATION, "different"),
        (Eq(m**2, m), Eq(m, 1), "different"),
        ([M_EQUATION, B_EQUATION], [B_EQUATION, M_EQUATION], "equal"),
        ([M_EQUATION, B_EQUATION], [Eq(m, SLOPE), B_EQUATION], "equal"),
        ([M_EQUATION, B_EQUATION], [Eq(m, -SLOPE), B_EQUATION], "different"),
        ([M_EQUATION, B_EQUATION], [B_EQUATION], "different"),
    ],
    ids=str,
)
def test_equations_are_equal_when_their_solutions_are(left, right, verdict):
    assert compare(left, right).verdict == verdict


def test_dividing_by_the_mean_of_x_is_a_condition():
    needed = Ne(x_bar, 0, evaluate=False)
    two_points = (y_bar - xy_bar / x_bar) / (x_bar - x2_bar / x_bar)
    assert needed in compare(two_points, SLOPE).conditions
    assert needed in compare(M_EQUATION, Eq(m * x2_bar / x_bar + b, xy_bar / x_bar)).conditions
    assert needed not in compare(cov_xy / var_x, SLOPE).conditions


def test_sums_become_means():
    assert to_means(total((y[i] - b) * x[i])) == n * xy_bar - b * n * x_bar


def nested(depth):
    formula = m
    for _ in range(depth):
        formula = sqrt(formula + 1)
    return formula


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ((m + b) ** 10**6, "degree"),
        (total((y[i] - m * x[i] - b + x_bar + y_bar + xy_bar) ** 20), "terms"),
        (nested(30), "nested"),
        (m * 10**500, "digits"),
        (Sum(x[i], (i, 1, 10**9)), "symbols"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_large_an_expression_is_refused(formula, cause):
    with pytest.raises(InputError, match=f"too large to check.*{cause}"):
        compare(formula, 1)


@pytest.mark.parametrize(
    ("left", "cause"),
    [("m + b", "text"), (True, "=="), (float("nan"), "nan"), (x, "index"), (Eq(m, b), "equation")],
    ids=str,
)
def test_bad_input_names_its_cause(left, cause):
    with pytest.raises(InputError, match=cause):
        compare(left, m)
