"""Random formulas, with `compare` held against the independent evaluator."""

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from sympy import Abs, Integer, Pow, Sum, expand, sqrt

from lesson_utils import InputError, compare
from lesson_utils.algebra import (
    Notation,
    b,
    i,
    j,
    m,
    mean,
    n,
    to_means,
    total,
    x,
    x2_bar,
    x_bar,
    y,
    y_bar,
)
from tests import exact
from tests.algebra.test_comparison import values_of
from tests.exact import differ_somewhere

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


signed = st.builds(
    lambda p, sign: sign * p, combined(st.sampled_from([m, b, x_bar]), 3), st.sampled_from([1, -1])
)
TRIALS = [exact.with_named_quantities(exact.random_values(seed, 2)) for seed in range(24)]
rooted = st.one_of(
    signed.map(sqrt),
    signed.map(lambda p: sqrt(p**2)),
    signed.map(lambda p: Pow(sqrt(p), 2, evaluate=False)),
    signed.map(lambda p: total(sqrt(p * x[i]))),
    signed,
)


@seeded
@given(rooted, signed, st.sampled_from([1, -1]), st.booleans())
def test_roots_of_either_sign_agree_with_evaluation(formula, factor, sign, inside):
    left = sqrt(factor) * formula
    right = sqrt(sign * factor * formula**2) if inside else sqrt(sign * factor) * formula
    try:
        found = compare(left, right)
    except InputError:
        assert not any(
            exact.value(left, v).is_nonzero and exact.value(right, v).is_nonzero for v in TRIALS
        )
        return
    if found.verdict == "different":
        assert exact.differ(left, right, values_of(found.counterexample))
    elif found:
        assert not any(exact.differ(left, right, values) for values in TRIALS)


decimals = st.integers(-999, 999).map(lambda tenths: tenths / 10)
lines = st.builds(lambda p, q, r: p * m + q * b + r, decimals, decimals, decimals)


@seeded
@given(lines, lines, lines, decimals)
def test_decimals_equal_their_own_expansion_and_nothing_near(first, second, third, factor):
    formula = first * second + factor * third
    assert compare(formula, expand(formula)).verdict == "equal"
    assert compare(formula, expand(formula + 1e-6 * m)).verdict == "different"


WEIGHTED = Notation(columns="w")
w = WEIGHTED["w"]
weighted = combined(st.sampled_from([x[i], y[i], w[i], m, y_bar]), 4).map(total)


@seeded
@given(weighted, weighted, combined(st.sampled_from([x[i], w[i], x_bar, Integer(2)]), 3))
def test_a_given_column_acts_as_its_entries_would(left, right, column):
    def with_column(values):
        entries = [exact.value(column, values | {"i": k + 1}) for k in range(values["n"])]
        return exact.with_named_quantities(values | {"y": entries})

    options = {"given": {y[i]: column}, "notation": WEIGHTED}
    values = with_column(exact.with_named_quantities(exact.random_values(0, 4)))
    assert not exact.differ(left, to_means(left, **options), values)
    if example := compare(left, right, **options).counterexample:
        assert exact.differ(left, right, with_column(values_of(example)))
    else:
        assert not exact.differ(left, right, values)


@seeded
@given(weighted, weighted, st.sampled_from([total(w[i]), total(w[i] * x[i]), x_bar, x2_bar]))
def test_a_counterexample_obeys_a_constraint(left, right, subject):
    assert compare(left * subject, 5 * left, given={subject: 5}, notation=WEIGHTED)
    found = compare(left + subject * x[1], right, given={subject: 5}, notation=WEIGHTED)
    assume(found.counterexample)
    values = values_of(found.counterexample)
    assert not exact.differ(subject, 5, values)
    assert exact.differ(left + subject * x[1], right, values)
