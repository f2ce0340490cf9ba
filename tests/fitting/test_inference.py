"""Weights, intervals, p-values and bands, against statsmodels and scipy."""

import datetime as dt
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import WLS

from lesson_utils import (
    InputError,
    Points,
    exact_fit,
    fit,
    load,
    t_density,
    t_multiplier,
    t_p_value,
)

pytestmark = pytest.mark.filterwarnings("error")
X, Y = [0, 1, 2, 3, 4], [3, 7, 6, 10, 9]


@pytest.mark.parametrize("n", [3, 30, 600, 9000])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("through_origin", [False, True])
def test_every_figure_agrees_with_statsmodels(n, weighted, through_origin):
    random = np.random.default_rng(n)
    x, w = random.uniform(5, 20, n), random.uniform(0.1, 9, n) if weighted else np.ones(n)
    y = 1 + 0.05 * x + random.normal(size=n) / np.sqrt(w)
    ours = fit(x, y, weights=w if weighted else None, through_origin=through_origin)

    def design(values):
        return np.column_stack([values] if through_origin else [values, np.ones(len(values))])

    theirs, new = WLS(y, design(x), w).fit(), np.array([-3, 12.5, 40])
    bands = theirs.get_prediction(design(new), weights=np.full(3, 2.0))
    rows = design(x) * np.sqrt(w)[:, None]
    count = len(theirs.params)
    for found, expected in [
        ([ours.slope, ours.intercept][:count], theirs.params),
        ([ours.slope_se, ours.intercept_se][:count], theirs.bse),
        ([ours.sse, ours.s**2, ours.r_squared], [theirs.ssr, theirs.scale, theirs.rsquared]),
        ([ours.slope_t, ours.p_value], [theirs.tvalues[0], theirs.pvalues[0]]),
        (ours.degrees_of_freedom, theirs.df_resid),
        (ours.slope_interval(), theirs.conf_int()[0]),
        (ours.mean_band(new, 0.9), bands.conf_int(alpha=0.1).T),
        (ours.prediction_band(new, 0.99, weight=2), bands.conf_int(obs=True, alpha=0.01).T),
        (ours.residuals, theirs.resid),
        (ours.leverage, (np.linalg.qr(rows)[0] ** 2).sum(axis=1)),
    ]:
        np.testing.assert_allclose(found, expected, rtol=1e-8)


@pytest.mark.parametrize("df", [1, 2, 3, 7.5, 341, 10**4 + 1, 10**7])
def test_the_t_distribution_agrees_with_scipy(df):
    for t in 0, 1e-3, -0.3, 2, 8, 37, 1e30, math.inf:
        assert t_p_value(t, df) == pytest.approx(2 * stats.t.sf(abs(t), df), rel=1e-10, abs=0)
    for level in 0.01, 0.5, 0.95, 1 - 1e-9:
        assert t_multiplier(level, df) == pytest.approx(stats.t.isf((1 - level) / 2, df), 1e-10)
    assert t_density([-1, 3], df) == pytest.approx(stats.t.pdf([-1, 3], df))


def test_a_whole_weight_repeats_a_point_and_0_removes_it():
    weighted = exact_fit(X, Y, weights=[0.2, 0.1, 0, 0.1, 0.1])
    repeated = exact_fit([0, 0, 1, 3, 4], [3, 3, 7, 10, 9])
    assert (weighted.slope, weighted.sse) == (repeated.slope, repeated.sse * Fraction(1, 10))
    without = fit([0, 1, 3, 4], [3, 7, 10, 9])
    assert fit(X, Y, weights=[1, 1, 0, 1, 1]).slope_interval() == without.slope_interval()


def test_weights_stay_with_their_rows():
    y = [3, None, 6, 10, 9]
    assert fit(X, y, weights=[1, None, 3, 4, 5]).weights.tolist() == [1, 3, 4, 5]
    assert "4 weighted points" in repr(fit(Points(X, y), weights=[1, 3, 4, 5]))
    with pytest.raises(InputError, match="Give 5"):
        fit(X, y, weights=[1, 3, 4, 5])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(X, Y, weights=[1, 1, -1, 1, 1]), "negative"),
        (lambda: fit(X, Y, weights=[0, 0, 0, 0, 1]), "two of them"),
        (lambda: fit(X, Y, weights=[1, None, 1, 1, 1]), "Row 2 has no weight"),
        (lambda: fit(X, Y).slope_interval(95), "such as 0.95"),
        (lambda: fit(X, Y).prediction_band(1, weight=0), "above 0"),
        (lambda: t_multiplier(0.95, 0), "degrees of freedom"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_what_the_data_do_not_define_is_nan():
    two, perfect = fit([1, 2], [3, 5]), fit([1, 2, 3], [2, 4, 6])
    assert np.isnan([two.p_value, *two.slope_interval(), *two.mean_band(1)]).all()
    assert (perfect.p_value, perfect.slope_interval()) == (0, (2, 2))
    assert math.isnan(fit([1, 2, 3], [5, 5, 5]).p_value)


def test_a_band_at_a_date():
    days = [dt.date(2024, 1, 1 + day) for day in X]
    assert fit(days, Y).prediction_band(days[3]) == fit(X, Y).prediction_band(3)


def test_the_mammals_follow_a_power_law():
    mammals = load("mammals")
    best = fit(np.log(mammals.x), np.log(mammals.y))
    assert (best.n, round(best.slope, 3)) == (62, 0.752)
