from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.other_lines import (
    deming_line,
    least_absolute_line,
    perpendicular_line,
    x_on_y_line,
)
from lesson_utils.fitting.points import Points

SEEDLINGS = Points([0, 1, 2, 3, 4], [3, 7, 6, 10, 9])
# Small whole numbers give many ties.
VALUES = st.integers(-3, 3) | st.integers(-9999, 9999).map(lambda value: value / 100)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(VALUES, VALUES), min_size=2, max_size=10))
def test_no_line_through_two_points_has_a_smaller_absolute_sum(pairs):
    assume(len({x for x, _ in pairs}) > 1)
    points = Points(*zip(*pairs, strict=True))
    exact = points.exact()
    lines = [((d - b) / (c - a), a, b) for (a, b), (c, d) in combinations(exact, 2) if a != c]
    least = min(sum(abs(y - b - m * (x - a)) for x, y in exact) for m, a, b in lines)
    found = np.abs(points.y - least_absolute_line(points).predict(points.x)).sum()
    assert found == pytest.approx(float(least), abs=1e-8)


@pytest.mark.parametrize("start", [0, 1_700_000_000, 2**60])
@pytest.mark.parametrize("outlier", [50, 1e15, -1e80])
def test_least_absolute_ignores_an_outlier_at_any_offset(start, outlier):
    line = least_absolute_line(Points([start + k for k in range(7)], [0, 2, 4, outlier, 8, 10, 12]))
    assert (line.slope, line.intercept) == (2, -2 * start)


def test_least_absolute_on_many_points_cannot_be_improved():
    x, errors = np.random.default_rng(0).standard_cauchy((2, 20_000))
    y = 2 * x + errors
    slope = least_absolute_line(Points(x, y)).slope
    sums = [np.abs(y - m * x - np.median(y - m * x)).sum() for m in slope + np.r_[0, -1e-7, 1e-7]]
    assert sums[0] < min(sums[1:])


def test_deming_runs_from_x_on_y_to_least_squares():
    assert deming_line(SEEDLINGS, 1e30).slope == fit(SEEDLINGS).slope
    assert deming_line(SEEDLINGS, 1e-30).slope == x_on_y_line(SEEDLINGS).slope
    assert x_on_y_line(SEEDLINGS).slope == 1 / fit(SEEDLINGS.swapped()).slope
    halved = perpendicular_line(Points(SEEDLINGS.x, SEEDLINGS.y / 2))
    assert deming_line(SEEDLINGS, 4).slope == pytest.approx(2 * halved.slope)


def test_lines_that_have_no_slope():
    assert perpendicular_line([(0, 0), (5, 1), (10, 0)]).slope == 0
    for line in perpendicular_line, x_on_y_line:
        with pytest.raises(InputError, match="vertical"):
            line([(0, 0), (1, 9), (2, 0)])
    with pytest.raises(InputError, match="does not vary"):
        least_absolute_line([(1, 2), (1, 3)])
    with pytest.raises(InputError, match="above 0"):
        deming_line(SEEDLINGS, 0)
