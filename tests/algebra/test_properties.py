"""Random formulas, with `compare` held against the independent evaluator."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sympy import Abs, Integer, Sum, expand

from lesson_utils import compare
from lesson_utils.algebra import b, i, j, m, mean, n, to_means, total, x, x2_bar, x_bar, y, y_bar
from tests import exact
from tests.algebra.test_comparison import values_of

seeded = settings(
    derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)


def combined(parts, most):
    def grow(part):
        return st.one_of(
            st.builds(lambda p, q: p + q, part, part),
            st.builds(lambda p, q: p - q, part, part),
            st.builds(lambda p, q: p * q, part, part),
        )

    return st.recursive(parts, grow, max_leaves=most)


constants = st.sampled_from([m, b, n, x_bar, y_bar, x2_bar, mean(x[i]), Integer(2), Integer(-3)])
summands = combined(st.sampled_from([x[i], y[i]]) | constants, 5)
pair_terms = combined(st.sampled_from([x[i], y[i], x[j], y[j], m]), 4)
sums = st.one_of(
    summands.map(total),
    summands.map(lambda term: Sum(term, (i, 2, n))),
    pair_terms.map(lambda term: Sum(term, (i, 1, n), (j, 1, n))),
)
formulas = combined(sums | constants | sums.map(Abs), 3)


def differ_somewhere(left, right):
    trials = (exact.random_values(seed, size) for seed in range(2) for size in (2, 3, 5))
    return any(exact.differ(left, right, exact.with_named_quantities(each)) for each in trials)


@seeded
@given(combined(sums | constants, 3))
def test_rewriting_in_means_keeps_the_value(formula):
    rewritten = to_means(formula)
    assert not differ_somewhere(formula, rewritten)
    assert compare(formula, rewritten).verdict == "equal"


@seeded
@given(summands, summands)
def test_true_identities_are_proved(first, second):
    assert compare(total(first * second), total(expand(first * second))).verdict == "equal"
    assert compare(total(first + m * second), total(first) + m * total(second)).verdict == "equal"


@seeded
@given(formulas, formulas)
def test_a_verdict_agrees_with_evaluation(left, right):
    found = compare(left, right)
    if found.verdict == "different":
        assert exact.differ(left, right, values_of(found.counterexample))
    else:
        assert not differ_somewhere(left, right)


@seeded
@given(summands, summands)
def test_a_factor_comes_out_of_a_sum_only_if_that_is_right(first, second):
    left, right = total(first * second), mean(first) * total(second)
    assert compare(left, right).verdict == (
        "different" if differ_somewhere(left, right) else "equal"
    )
