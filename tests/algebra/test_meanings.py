"""`compare` in a notation of one's own, and with ``given``."""

import pytest
from sympy import Derivative, Eq, IndexedBase, Matrix, Ne, Symbol, sqrt

from lesson_utils import InputError, compare
from lesson_utils.algebra import (
    BEST_LINE,
    SSE,
    Notation,
    b,
    cov_xy,
    for_data,
    i,
    j,
    m,
    mean,
    n,
    resid,
    s_x,
    to_means,
    total,
    var_x,
    x,
    x2_bar,
    x_bar,
    y,
    y_bar,
)
from lesson_utils.algebra.comparison import follows
from lesson_utils.algebra.trees import unfolded
from tests import exact
from tests.algebra.test_comparison import values_of

OWN = Notation(columns="w", unknowns="c", constants="lambda")
POSITIVE = OWN + Notation(positive="w, lambda")
w, c, penalty = OWN["w"], OWN["c"], OWN["lambda"]


@pytest.mark.parametrize(
    ("columns", "weight", "ridge"),
    [
        ((x[i], 1), w[i], 0),
        ((x[i], 1), 1, penalty),
        ((x[i], 1, x[i] ** 2), 1, 0),
        ((x[i], 1, w[i]), 1, 0),
    ],
    ids=["weights", "ridge", "parabola", "two predictors"],
)
def test_normal_equations_have_cramers_solution(columns, weight, ridge):
    unknowns = (m, b, c)[: len(columns)]
    line = sum(unknown * column for unknown, column in zip(unknowns, columns, strict=True))
    loss = total(weight * (y[i] - line) ** 2) + ridge * m**2
    normal = [Eq(Derivative(loss, unknown), 0, evaluate=False) for unknown in unknowns]
    moments = Matrix([[total(weight * p * q) for p in columns] for q in columns])
    moments[0, 0] += ridge
    right = Matrix([total(weight * p * y[i]) for p in columns])
    solution = moments.adjugate(method="laplace") * right / moments.det(method="laplace")
    solved = [Eq(*sides, evaluate=False) for sides in zip(unknowns, solution, strict=True)]
    found = compare(normal, solved, notation=OWN)
    assert found and len(found.conditions) == 1
    assert follows(normal, Eq(m, cov_xy / var_x), notation=OWN).verdict == "different"


def test_an_equation_may_be_divided_by_a_constant_but_not_by_an_unknown():
    for divisor in penalty, total(w[i]):
        scaled = Eq(divisor * m, divisor * b)
        assert compare(scaled, Eq(m, b), notation=OWN).conditions == (
            Ne(divisor, 0, evaluate=False),
        )
        assert repr(compare(scaled, Eq(m, b), notation=POSITIVE)) == "Equal."
    for divisor in c, Symbol("a"), total(w[i] * resid[i]):
        assert compare(Eq(divisor * m, divisor * b), Eq(m, b), notation=OWN).verdict == "different"


def test_a_positive_column_has_a_positive_sum():
    assert compare(sqrt(total(w[i]) ** 2), total(w[i]), notation=POSITIVE)
    assert compare(sqrt(total(w[i]) ** 2), total(w[i]), notation=OWN).verdict == "different"


def test_a_counterexample_shows_an_authors_column():
    example = compare(total(w[i] * x[i]) * c, total(w[i]) * x_bar * c, notation=OWN).counterexample
    assert example.setting == "x = 1, 2, 6; w = 2, 3, 1; c = 4"
    assert (example.left, example.right) == (56, 72)


def test_definitions_act_as_the_courses_do():
    u, centre = IndexedBase("u"), Symbol("centre")
    definitions = {centre: total(w[i] * x[i]) / total(w[i]), u[i]: x[i] - mean(x[i])}
    notation = OWN + Notation(definitions=definitions)
    assert compare(total(w[i] * (x[i] - centre)), 0, notation=notation)
    assert compare(Derivative(total(u[i] ** 2), x[j]), 2 * u[j], notation=notation)
    assert compare(unfolded(u[2], notation=notation), x[2] - x_bar)
    assert for_data(centre, [(1, 0, 3), (5, 0, 1)], notation=notation) == 2
    with pytest.raises(InputError, match="x_bar already has a meaning"):
        Notation(definitions={x_bar: centre})


def test_named_quantities_follow_a_given_column():
    given = {y[i]: 2 * x[i]}
    assert compare(y_bar + cov_xy, 2 * x_bar + 2 * var_x, given=given)
    assert compare(cov_xy, var_x, given=given).counterexample.setting == "x = 1, 2, 6; y = 2, 4, 12"


def test_a_counterexample_lists_what_is_implied():
    example = compare(m, b, given=BEST_LINE).counterexample
    assert example.setting == "x = 1, 2, 6; y = 4, 1, 10; m = 3/2; b = 1/2"


def test_a_given_variance_restricts_the_data():
    assert compare(x2_bar, x_bar**2 + 4, given={var_x: 4})
    for left, right in (x2_bar, x_bar**2 + 5), (s_x**2, 4):
        example = compare(left, right, given={var_x: 4}).counterexample
        assert values_of(example)["var_x"] == 4
        assert exact.differ(left, right, values_of(example))


def test_a_given_sum_is_used_in_rewriting():
    assert to_means(total(w[i] * (x[i] + 1)), given={total(w[i]): 1}) == total(w[i] * x[i]) + 1


def test_nothing_is_proved_from_a_contradiction():
    assert not compare(x2_bar, 7, given={var_x: 4, total((x[i] - x_bar) ** 2): 0})


def test_a_derivative_holds_only_the_other_unknowns_fixed():
    assert compare(Derivative(SSE, m), 0, given=BEST_LINE)
    assert compare(Derivative(m, y[j]), (x[j] - x_bar) / (n * var_x), given=BEST_LINE)
    assert compare(Derivative(Symbol("a"), m), 2 * m, given={Symbol("a"): m**2})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({m: b + 1, b: m}, "circular"),
        ({y[i]: y_bar}, "circular"),
        ({y[i]: m * x[i]} | BEST_LINE, "circular"),
        ({y: 2}, "needs an index"),
        ({m: "b"}, "sympy expressions"),
    ],
    ids=str,
)
def test_a_bad_given_names_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        compare(m + y_bar, 1, given=given)
