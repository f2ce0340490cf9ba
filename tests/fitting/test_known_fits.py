"""The bundled sets against published fits, and against ones computed separately in fractions."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from lesson_utils.data.loading import load
from lesson_utils.fitting.least_squares import exact_fit, fit
from lesson_utils.fitting.other_lines import least_absolute_line, perpendicular_line

EXPECTED = json.loads(Path(__file__).with_name("expected.json").read_text("utf-8"))
each_fit = pytest.mark.parametrize("case", EXPECTED.values(), ids=EXPECTED)


def points_of(case):
    return load(case["set"], case["x"], case["y"], where=case["where"])


def figures(points):
    best, perpendicular = fit(points), perpendicular_line(points)
    return {name: getattr(best, name) for name in ("slope", "intercept", "r", "s", "sse")} | {
        "r2": best.r_squared,
        "se_slope": best.slope_se,
        "se_intercept": best.intercept_se,
        "max_leverage": best.leverage.max(),
        "orthogonal_slope": perpendicular.slope,
        "orthogonal_intercept": perpendicular.intercept,
    }


@each_fit
def test_every_figure(case):
    points = points_of(case)
    found = figures(points)
    assert found == pytest.approx(case["computed"], rel=1e-13, abs=0)
    for name, text in case["published"].items():
        last_digit = 10.0 ** Decimal(text).as_tuple().exponent
        assert abs(found[name] - float(text)) <= 0.6 * last_digit, name
    assert len(points) == case["n"]
    assert any("left out" in note for note in points.notes) == bool(case["missing"])


@each_fit
def test_fractions(case):
    exact = exact_fit(points_of(case))
    expected = [Fraction(case["fractions"][name]) for name in ("slope", "intercept", "sse", "r2")]
    assert [exact.slope, exact.intercept, exact.sse, exact.r_squared] == expected


@each_fit
def test_least_absolute_sum(case):
    points = points_of(case)
    total = np.abs(points.y - least_absolute_line(points).predict(points.x)).sum()
    assert total == pytest.approx(float(Fraction(case["least_absolute_sum"])), rel=1e-12)


def test_thirteen_digits_of_norris_from_floats():
    points = load("nist_norris")
    found = figures(list(zip(points.x, points.y, strict=True)))
    for name, certified in EXPECTED["nist_norris"]["published"].items():
        assert found[name] == pytest.approx(float(certified), rel=1e-13, abs=0)


def test_default_columns_have_readable_names():
    assert load("penguins").x_name == "flipper length (mm)"
    assert load("seedlings").exact() == [(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]
    weekly = load("mauna_loa_weekly")
    assert weekly.x_axis_name == "date (days since 1958-03-29)"
    assert (len(weekly), weekly.x[1]) == (2284 - 59, 7)
