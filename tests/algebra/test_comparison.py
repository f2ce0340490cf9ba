"""`compare` on known cases. identities.json is model-labelled, and confirmed here by evaluation."""

import json
from pathlib import Path

import pytest
import sympy
from sympy import (
    Abs,
    Derivative,
    Eq,
    Idx,
    IndexedBase,
    Matrix,
    Ne,
    Pow,
    Rational,
    Sum,
    Symbol,
    exp,
    log,
    sqrt,
)

from lesson_utils import InputError, compare
from lesson_utils.algebra import (
    b,
    cov_xy,
    for_data,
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
from lesson_utils.algebra.comparison import follows
from lesson_utils.algebra.nodes import decimal
from lesson_utils.algebra.notation import Bar, Mean
from tests import exact

IDENTITIES = json.loads((Path(__file__).parent / "identities.json").read_text(encoding="utf-8"))
p, q = sympy.symbols("p q", positive=True)
M_EQUATION, B_EQUATION = Eq(m * x2_bar + b * x_bar, xy_bar), Eq(m * x_bar + b, y_bar)
SLOPE = (x_bar * y_bar - xy_bar) / (x_bar**2 - x2_bar)


def values_of(example):
    """A counterexample as the independent evaluator takes it."""
    size = max(map(len, example.columns.values()), default=int(example.values.get("n", 3)))
    values = exact.random_values("unused", size)
    values |= {name: Rational(value) for name, value in example.values.items()}
    values |= {name: list(map(Rational, column)) for name, column in example.columns.items()}
    return exact.with_named_quantities(values)


@pytest.mark.parametrize("case", IDENTITIES, ids=lambda case: case["id"])
def test_identities(case):
    left, right = exact.formula(case["a"]), exact.formula(case["b"])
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
        (sqrt(m) * sqrt(Abs(m)), m),
        (Abs(m * b), Abs(m) * Abs(b)),
        (r_xy * s_y / s_x, SLOPE),
        (sqrt(1 - r_xy**2) * sqrt(var_y), sqrt(var_y - cov_xy**2 / var_x)),
        (m / 3, m * (1 / 3)),
        (Symbol("m") * x_bar, m * Symbol("x_bar", positive=True)),
        (Sum(IndexedBase("x")[Symbol("k")], (Symbol("k"), 1, Symbol("n"))), n * x_bar),
        (Derivative(m**2, Symbol("m")), 2 * m),
        (sympy.diff(total(x[i] * y[i]), y[j]), x[j]),
        (Derivative(var_x, x[i]), 2 * (x[i] - x_bar) / n),
        (Derivative(x2_bar, x[Idx("k")]), 2 * x[Idx("k")] / n),
        (Derivative(Mean(m * x[i]), m), x_bar),
        (Sum(x[Idx("k")], (Idx("k"), 1, n)), n * x_bar),
        (total(x[j]), total(x[i])),
        (total(total(x[i] * y[j])), n**2 * x_bar * y_bar),
        (total(x[i] - Mean(x[i])), 0),
        (Bar(x[i] ** 3), mean(x[i] ** 3)),
        (Matrix([[n, total(x[i])]]), n * Matrix([[1, x_bar]])),
        (log(p * q**m), log(p) + m * log(q)),
        (exp(m * log(p) + b), exp(b) * p**m),
        ((p * q) ** m, p**m * q**m),
        (total(log(exp(x[i]) / sqrt(2 * p))), n * x_bar - n * log(2 * p) / 2),
        (1.1 * m - m, 0.1 * m),
        (1000.1 * m - 1000 * m, m / 10),
        (0.1 * 3 * m - 0.3 * m + b, b),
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
        (log(m + b), log(m) + log(b)),
        (m**n, Abs(m) ** n),
        (0.333333333333333 * m, m / 3),
        (decimal("0.999999999999999") * m, m),
        (decimal("0.10000000000000009") * m, m / 10),
        (sqrt(m * b) + sqrt(m * x_bar) + Abs(b * x_bar), sqrt(m * b) + sqrt(m * x_bar) + b * x_bar),
    ],
    ids=str,
)
def test_different_expressions_come_with_data_that_shows_it(left, right):
    found = compare(left, right)
    assert found.verdict == "different"
    assert exact.differ(left, right, values_of(found.counterexample))


def test_no_counterexample_is_not_a_proof():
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


def test_a_rounded_float_is_not_refuted_by_its_rounding():
    assert compare(2**0.5 * m, sqrt(2) * m).verdict == "undecided"
    assert compare(2**0.5 * m, sqrt(3) * m).verdict == "different"


def test_one_wrong_entry_makes_matrices_differ():
    assert compare(Matrix([m, x2_bar]), Matrix([m, x_bar**2])).verdict == "different"
    moments = Matrix([[1, x_bar], [x_bar, x2_bar]])
    assert compare(Eq(moments * Matrix([b, m]), Matrix([y_bar, xy_bar])), [M_EQUATION, B_EQUATION])
    with pytest.raises(InputError, match="same shape"):
        compare(moments, Matrix([m, b]))


def test_a_sum_with_two_indices_must_say_which():
    with pytest.raises(InputError, match="over j or over k"):
        total(x[j] * y[Symbol("k")])


def test_the_root_of_a_negative_has_no_value():
    with pytest.raises(InputError, match="no real value"):
        for_data(sqrt(x_bar**2 - x2_bar), [(1, 1), (3, 2)])
    with pytest.raises(InputError, match="no real value"):
        compare(r_xy * sqrt(-(s_x**2) / s_y**2), r_xy * s_x / s_y)
    assert for_data(sqrt(m - x_bar), [(1, 1), (3, 2)]) == sqrt(m - 2)
    assert to_means(sqrt(var_x) + Abs(m)) == sqrt(x2_bar - x_bar**2) + Abs(m)


@pytest.mark.parametrize(
    ("premise", "conclusion"),
    [
        (Eq(m, 0), Eq(1 / m, 7)),
        (Eq(m**2, 2), Eq(1 / (m**2 - 2), 7)),
        (Eq(m, -1), Eq(Pow(sqrt(m), 2, evaluate=False), -1, evaluate=False)),
        (Eq(m, -sqrt(2)), Eq(Pow(sqrt(m), 2, evaluate=False), -sqrt(2), evaluate=False)),
        ([Eq(m * x_bar, 1), Eq(m * x_bar, 1 + m * y_bar)], Eq(b, 7)),
        (total(sqrt(x[i] - y[i])), total(sqrt(y[i] - x[i]))),
        (sqrt(m - 2) * sqrt(1 - m), sqrt((m - 2) * (1 - m))),
        (log(-m), log(m)),
        (1 / (Abs(m) - m) + 1 / (Abs(m) + m),) * 2,
    ],
    ids=str,
)
def test_a_claim_that_is_defined_nowhere_is_not_proved(premise, conclusion):
    assert not follows(premise, conclusion)


def test_a_root_in_a_sum_states_its_condition():
    found = compare(total(Pow(sqrt(x[i]), 2, evaluate=False)), n * x_bar)
    assert repr(found) == "Equal, provided that x[i] ≥ 0."


def test_a_root_of_zero_says_nothing_of_signs():
    inside = m * (b**2 + x_bar**2)
    found = compare(sqrt(inside.expand()) + Abs(m), sqrt(inside.expand()) + m)
    assert found.conditions == (inside.expand() > 0,)


def test_equations_in_standard_deviations_are_refuted_exactly():
    example = compare(Eq(m, r_xy * s_x / s_y), Eq(m, r_xy * s_y / s_x)).counterexample
    assert not exact.differ(m, cov_xy / var_y, values_of(example))


def test_a_result_is_in_the_callers_own_symbols():
    a, own_m = sympy.symbols("a m")
    assert for_data(a * x_bar + own_m, [(1, 2), (3, 4)]) == 2 * a + own_m
    assert to_means(total(a * x[i]), given={x_bar: own_m}) == a * n * own_m


def test_a_callers_names_stay_text_in_markdown():
    shown = compare(Symbol("<b>$a_1$"), 1000)._repr_markdown_()
    assert shown.startswith(r"Different. With ?b??a\_1? = ")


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
    [
        ("m +", "Something is missing"),
        (True, "=="),
        (float("nan"), "nan"),
        (x, "index"),
        (Eq(m, b), "equation"),
    ],
    ids=str,
)
def test_bad_input_names_its_cause(left, cause):
    with pytest.raises(InputError, match=cause):
        compare(left, m)


def test_a_sum_splits_when_only_some_of_its_terms_divide_by_a_column():
    assert compare(total(y[i] - m / x[i] + b), n * y_bar - m * total(1 / x[i]) + n * b)
