import datetime as dt
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import LONG, exact_fit, fit
from lesson_utils.fitting.line import Line, line_from_summary
from lesson_utils.fitting.moments import CHUNK, exact_sums, quick_sums
from lesson_utils.fitting.plain import FEW
from lesson_utils.fitting.points import Points, as_points

pytestmark = pytest.mark.filterwarnings("error")


def assert_matches_fractions(x, y, rel):
    """Every figure against its definition, worked in fractions."""
    best = fit(x, y)
    x, y = ([Fraction(value) for value in np.array(v, dtype=object)] for v in (x, y))
    n = len(x)
    x_mean, y_mean = sum(x) / n, sum(y) / n
    xx, yy = sum((u - x_mean) ** 2 for u in x), sum((v - y_mean) ** 2 for v in y)
    m = sum((u - x_mean) * (v - y_mean) for u, v in zip(x, y, strict=True)) / xx
    b = y_mean - m * x_mean
    residuals = [v - m * u - b for u, v in zip(x, y, strict=True)]
    variance = sum(e**2 for e in residuals) / (n - 2)
    for found, exact in [
        (Fraction(best.slope), m),
        (Fraction(best.intercept), b),
        (Fraction(best.s) ** 2, variance),
        (Fraction(best.slope_se) ** 2, variance / xx),
        (Fraction(best.intercept_se) ** 2, variance * (Fraction(1, n) + x_mean**2 / xx)),
        (Fraction(best.predict(x[0])), m * x[0] + b),
        (Fraction(best.leverage[0]), Fraction(1, n) + (x[0] - x_mean) ** 2 / xx),
    ]:
        assert abs(found - exact) <= Fraction(rel) * abs(exact)
    if yy:
        assert best.r_squared == pytest.approx(float(m * m * xx / yy), rel=rel)
    expected = np.array(residuals, dtype=float)
    assert np.abs(best.residuals - expected).max() <= 100 * rel * np.abs(expected).max()


NUMBERS = (
    st.floats(-1e30, 1e30).filter(lambda value: value == 0 or abs(value) > 1e-30)
    | st.integers(-(10**30), 10**30)
    | st.fractions(-100, 100, max_denominator=50)
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=3, max_size=10))
def test_any_few_numbers(pairs):
    x, y = zip(*pairs, strict=True)
    assume(len(set(x)) > 1)
    assert_matches_fractions(x, y, 1e-15)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    offsets=st.tuples(*[st.sampled_from([0, 1e3, -1.7e9, 1e15])] * 2),
    scales=st.tuples(*[st.sampled_from([1, 1, 1, 1e-140, 1e-30, 1e30, 1e140])] * 2),
    noise=st.sampled_from([0, 1e-14, 1e-9, 1e-6, 1e-3, 1, 100]),
    seed=st.integers(0, 99),
)
def test_many_floats_at_any_offset_scale_and_scatter(offsets, scales, noise, seed):
    x, errors = np.random.default_rng(seed).normal(size=(2, FEW + 1))
    y = 3 * x + 7 + noise * errors
    x, y = (x + offsets[0]) * scales[0], (y + offsets[1]) * scales[1]
    assert_matches_fractions(x, y, 1e-9)
    assert fit(x, y).slope == pytest.approx(float(exact_sums(Points(x, y)).slope), 1e-13, 0)


@pytest.mark.parametrize("noise", [0, 1])
@pytest.mark.parametrize("n", [CHUNK + 1, LONG + 1])
def test_several_chunks(n, noise):
    x = 1.7e9 + np.arange(n) / 7
    assert_matches_fractions(x, x / 3 + 1e7 + noise * np.sin(x), 1e-11)


def test_ordinary_data_takes_the_quick_route_and_a_misleading_sample_does_not():
    x = np.arange(4 * CHUNK - 1.0)
    y = x + np.sin(x)
    assert quick_sums(x, y).sse == pytest.approx(float(exact_sums(Points(x, y)).sse), rel=1e-12)
    x[::4] = 1e-9 * np.sin(x[::4])
    assert quick_sums(x, np.cos(y)) is None


@pytest.mark.parametrize("scale", [1e-300, 1e-170, 1e170, 1e300])
def test_scales_whose_squares_do_not_fit_a_float(scale):
    assert_matches_fractions(np.array([1, 2, 4]) * scale, np.array([1, 3, 4]) * scale, 1e-15)


@pytest.mark.parametrize("n", [4, FEW + 1])
@pytest.mark.parametrize(
    ("start", "dtype"), [(2**60, "int64"), (2**63 + 5, "uint64"), (10**40, object)]
)
def test_integers_beyond_floats(start, dtype, n):
    x = [start + k for k in range(n)]
    for values in x, np.array(x, dtype):
        assert_matches_fractions(values, [k * k % 7 for k in range(n)], 1e-15)


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "float16", "float32", "longdouble"])
@pytest.mark.parametrize("repeats", [1, FEW])
def test_narrow_types(dtype, repeats):
    best = fit(np.array([0, 50, 100, 125] * repeats, dtype), np.array([125, 75, 25, 0] * repeats))
    assert (best.slope, best.intercept, best.r) == (-1, 125, -1)


def test_fits_that_are_easy_to_get_wrong():
    assert fit([1700000000, 1700000001, 1700000002], [1, 2, 3]).line == Line(1, -1699999999)
    flat = fit([1, 2, 4], [0.1, 0.1, 0.1])
    assert (flat.slope, flat.intercept, flat.s) == (0, 0.1, 0) and math.isnan(flat.r)
    two = fit([1, 2], [3, 5])
    assert two.line == Line(2, 1) and np.isnan([two.s, two.slope_se, two.intercept_se]).all()
    narrow = fit(np.array([0, 50000, 100000, 150000], "int32"), [10, 20, 30, 40])
    assert (narrow.slope, narrow.r_squared) == (0.0002, 1)
    close = fit([1, 2, 3, 4], [1, 2 + 1e-9, 3 - 1e-9, 4])
    assert close.slope_se == pytest.approx(4.243e-10, rel=1e-4)


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, math.nan, 4],
        (1, 2, None, 4),
        np.ma.array([1, 2, 99, 4], mask=[0, 0, 1, 0]),
        np.ma.masked_invalid([1, 2, math.inf, 4]),
        np.ma.array([Fraction(1), 2, "?", 4], mask=[0, 0, 1, 0], dtype=object),
        pd.Series([1, 2, None, 4], dtype="Int64"),
        pl.Series([1, 2, None, 4]),
        pd.DataFrame({"x": [1, 2, None, 4]}),
        [Decimal(1), sympy.Integer(2), Decimal("nan"), sympy.Float(4)],
    ],
)
def test_a_missing_value_is_left_out_and_reported(x):
    best = fit(x, [3, 5, 7, 9])
    assert (best.slope, best.intercept, best.n) == (2, 1, 3)
    assert "1 row was left out because x or y is missing: row 3." in repr(best)


def test_long_arrays_with_a_gap_or_an_infinity():
    x = np.arange(LONG + 1.0)
    y = np.sin(x)
    y[5] = math.nan
    assert fit(x, y).n == LONG
    y[5] = math.inf
    with pytest.raises(InputError, match="Row 6 of y is infinite"):
        fit(x, y)


def test_changing_the_arrays_afterwards_never_changes_a_fit():
    x = np.arange(LONG + 1.0)
    y = np.sin(x)
    short, long = fit(x[:9], y[:9]), fit(x, y)
    before = short.residuals, repr(long), long.predict(3)
    y[2] += 1
    assert (short.residuals == before[0]).all() and (repr(long), long.predict(3)) == before[1:]
    with pytest.raises(InputError, match="have changed"):
        long.residuals  # noqa: B018


@pytest.mark.parametrize(
    "dates",
    [
        [dt.date(2024, 1, day) for day in (1, 2, 3)],
        np.arange("2024-01-01", "2024-01-04", dtype="datetime64[D]").astype("datetime64[ns]"),
        pd.Series(pd.date_range("2024-01-01", periods=3)),
        pd.date_range("2024-01-01 01:00", periods=3, tz="Europe/Berlin"),
        pl.Series([dt.datetime(2024, 1, day) for day in (1, 2, 3)], dtype=pl.Datetime("ns")),
        pl.Series([dt.date(2024, 1, day) for day in (1, 2, 3)]),
    ],
)
def test_dates_are_days_since_the_first(dates):
    best = fit(dates, [1, 3, 5])
    assert best.line == Line(2, 1) and "days since 2024-01-01." in repr(best)
    assert best.predict(dt.datetime(2023, 12, 31, 12)) == 0
    assert best.predict([dt.date(2024, 1, 11), None])[0] == 21


def test_centuries_in_nanoseconds_do_not_overflow():
    points = Points(np.array(["1700-01-01", "2200-01-01"], "datetime64[ns]"), [0, 1])
    assert points.x[1] == (dt.date(2200, 1, 1) - dt.date(1700, 1, 1)).days


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, 3], [1, 2], "different lengths, 3 and 2"),
        ([1], [2], "at least two"),
        ([], [], "at least two"),
        ([1, None], [2, 3], "at least two.*left out"),
        ([0.1, 0.1, 0.1], [1, 2, 4], "x does not vary"),
        (np.full(LONG + 1, 0.1), np.arange(LONG + 1.0), "x does not vary"),
        ([1, 2], [1, -math.inf], "Row 2 of y is infinite"),
        ([1, 10**400], [1, 2], "too large"),
        ([1, "2"], [1, 2], "Row 2 of x holds the text '2'"),
        (np.array([1j, 2]), [1, 2], "not a real number"),
        ({1, 2}, [1, 2], "Give a list"),
        (np.eye(2), [1, 2], "flat list"),
        ([1, 2, 3], None, "both x and y"),
        ([dt.date(2024, 1, 1), 5], [1, 2], "mixes dates"),
        ([0, 1e-200], [0, 1e200], "too large or too small"),
        ([0, 1e200], [0, 1e-200], "too large or too small"),
        ([Fraction(1, k) for k in range(1, 9001)], range(9000), "denominators"),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]), "different indexes"),
    ],
)
def test_bad_input_names_its_cause(x, y, cause):
    with pytest.raises(InputError, match=cause):
        fit(x, y)


def test_through_the_origin():
    best = fit([4, 5, 6], [3, 4, 4], through_origin=True)
    assert (best.slope, best.intercept, best.sse) == (56 / 77, 0, 3 / 11)
    assert best.s == pytest.approx(math.sqrt(3 / 11 / 2))
    assert best.r_squared == pytest.approx(1 - 3 / 11 / 41)
    assert best.leverage == pytest.approx([16 / 77, 25 / 77, 36 / 77])


def test_exact_fit_reads_decimals_as_written():
    exact = exact_fit([0.1, 0.2, sympy.Rational(1, 3)], [0.3, 0.6, 1])
    assert (exact.slope, exact.intercept, exact.sse, exact.r_squared) == (3, 0, 0, 1)


@pytest.mark.parametrize("pairs", [[(1, 3), (2, 5)], np.array([[1, 3], [2, 5]])])
def test_pairs(pairs):
    assert as_points(pairs).swapped().exact() == [(3, 1), (5, 2)]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("names", [("y", "x"), ("Y", "dose"), ("mass", "X")])
def test_a_column_called_x_or_y_is_used_as_such(frame, names):
    assert fit(frame(dict(zip(names, ([2, 4, 6], [1, 2, 3]), strict=True)))).slope == 2


@pytest.mark.parametrize("series", [lambda values: pd.Series(values, dtype="Int64"), pl.Series])
def test_a_gap_does_not_round_a_column_of_large_integers(series):
    assert fit(series([2**60, None, 2**60 + 1]), [0, 0, 3]).slope == 3


@pytest.mark.parametrize("first", [0, 0.0])
@pytest.mark.parametrize("n", [FEW + 9, LONG + 9])
def test_long_lists_are_checked_like_short_ones(first, n):
    x = [first, *range(1, n)]
    assert fit([*x, None], [*x, 1]).n == len(x)
    assert Points([*x, 2**60 + 1], [*x, 1]).exact()[-1] == (2**60 + 1, 1)
    assert fit(x, [*x[:-1], 0], weights=[1] * (n - 1) + [0]).slope == 1
    for bad in "7", 1j, [1, 2], dt.date(2024, 1, 1), math.inf, 10**400:
        with pytest.raises(InputError):
            fit([*x, bad], [*x, 1])


def test_the_display_uses_the_columns_names_as_text():
    table = pd.DataFrame({"<b>$a$": [1, 2, 3], "mass": [2, 4, 7]})
    best = fit(table)
    assert "When <b>$a$ is 1 higher, the predicted mass is 2.5 higher." in repr(best)
    for shown in best, best.points:
        assert "<b>" not in shown._repr_html_() and "&lt;b&gt;" in shown._repr_html_()


def test_the_display_rounds_without_misleading():
    assert repr(fit([0.1, 0.2, 0.3], [0.3, 0.6, 0.9])).startswith("y = 3 x + 0\n")
    assert repr(fit([1e9, 1e9 + 3], [0, 1])).startswith("y = 0.33333333333 x - 333333333.33\n")
    assert "over 99.99%" in repr(fit([1, 2, 3], [1, 2, 3.0001]))
    assert "The first 5 of 1,000 points." in repr(Points(range(1000), range(1000)))


@pytest.mark.parametrize("wrong", [{"r": 1.2}, {"s_x": 0}, {"s_y": -1}, {"x_mean": "5"}])
def test_an_impossible_summary(wrong):
    summary = {"r": 0.8, "s_x": 2, "s_y": 10, "x_mean": 5, "y_mean": 60}
    assert line_from_summary(**summary) == Line(4, 40)
    with pytest.raises(InputError, match=next(iter(wrong))):
        line_from_summary(**summary | wrong)
