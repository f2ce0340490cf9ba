"""Lines that are best by some other measure than vertical squares."""

from fractions import Fraction
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats
from lesson_utils.fitting.least_squares import line_of
from lesson_utils.fitting.line import Line, require_finite
from lesson_utils.fitting.moments import exact_sums, root
from lesson_utils.fitting.points import as_points


def x_on_y_line(points: Any) -> Line:
    """The line with the least squared horizontal distances, written as y = m x + b.

    >>> x_on_y_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    y = 2 x + 3
    """
    sums = exact_sums(as_points(points))
    if sums.xy == 0:
        raise _no_slope()
    return line_of(sums.yy / sums.xy, sums.x_mean, sums.y_mean)


def deming_line(points: Any, variance_ratio: float) -> Line:
    """The best line when both x and y have errors, and y's have this many times the variance.

    >>> deming_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)], variance_ratio=3)
    y = 1.732 x + 3.536
    """
    require_finite("variance_ratio", variance_ratio)
    if variance_ratio <= 0:
        raise InputError("variance_ratio is y's error variance over x's, so it must be above 0.")
    sums, ratio = exact_sums(as_points(points)), Fraction(float(variance_ratio))
    gap = sums.yy - ratio * sums.xx
    if sums.xy == 0 and gap >= 0:
        raise _no_slope()
    length = root(gap**2 + 4 * ratio * sums.xy**2)
    # Two forms of one root of a quadratic. The one chosen subtracts nothing.
    slope = (gap + length) / (2 * sums.xy) if gap > 0 else 2 * ratio * sums.xy / (length - gap)
    return line_of(slope, sums.x_mean, sums.y_mean)


def perpendicular_line(points: Any) -> Line:
    """The line with the least squared perpendicular distances.

    >>> perpendicular_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    y = 1.869 x + 3.263
    """
    return deming_line(points, 1)


def least_absolute_line(points: Any) -> Line:
    """The line with the least sum of |residual|. Where several tie, the one of lowest slope.

    >>> least_absolute_line([(0, 0), (1, 2), (2, 4), (3, 60), (4, 8)])
    y = 2 x + 0
    """
    points = as_points(points)
    sums = exact_sums(points)
    if sums.sse == 0:
        return line_of(sums.slope, sums.x_mean, sums.y_mean)
    x, y = points.x_column.stored(), points.y_column.stored()
    u, v = _standardised(x), _standardised(y)
    residuals = v - _least_absolute_slope(u, v) * u
    # A best line passes through two of the points, so those two give it without rounding.
    first = np.argpartition(residuals, len(u) // 2)[len(u) // 2]
    others = np.flatnonzero(u != u[first])
    turns = (residuals[others] - residuals[first]) / (u[others] - u[first])
    pair = [first, others[np.abs(turns).argmin()]]
    (x1, x2), (y1, y2) = (map(Fraction, values[pair].tolist()) for values in (x, y))
    return line_of((y2 - y1) / (x2 - x1), x1, y1)


def _least_absolute_slope(x: Floats, y: Floats) -> float:
    """The slope at which the sum of |residual| stops falling.

    For any slope the best intercept is the median, with half of the points on each side. The sum
    is then a convex function of the slope, made of straight pieces. The cutting-plane method takes
    a falling piece and a rising one, and tries the slope at which they cross.
    """
    half = len(x) // 2
    flat = 1e-15 * np.abs(x).sum()  # A rate within rounding of 0 is not falling.

    def sides(slope: float) -> Floats:
        """1 above the line and −1 below, so that the sum is sides · (y − slope x)."""
        order, signs = np.argpartition(y - slope * x, (len(x) - 1) // 2), np.zeros(len(x))
        signs[order[:half]], signs[order[-half:]] = -1, 1
        return signs

    low, high = -2.0, 2.0
    while (falling := sides(low)) @ x <= flat:
        low *= 16
    while (rising := sides(high)) @ x > flat:
        high *= 16
    while low < (slope := float((crossed := falling - rising) @ y / (crossed @ x))) < high:
        if (signs := sides(slope)) @ x > flat:
            low, falling = slope, signs
        else:
            high, rising = slope, signs
    return slope


def _standardised(values: Any) -> Floats:
    """Distances from the middle value, scaled so that a typical one is 1 whatever the outliers."""
    if values.dtype != np.float64:
        values = np.array([Fraction(value) for value in values.tolist()])
    middle = np.partition(values, len(values) // 2)[len(values) // 2]
    with np.errstate(all="ignore"):
        distances = np.asarray(values / 2 - middle / 2, dtype=np.float64)
        scaled: Floats = distances / np.median(np.abs(distances[distances != 0]))
    if not np.abs(scaled).max() < 1e100:
        raise InputError("One value is over 1e100 times as far out as the rest. Check the data.")
    return scaled


def _no_slope() -> InputError:
    return InputError(
        "x and y are uncorrelated, so this line is vertical or not unique and has no form "
        "y = m x + b. The least-squares line, from fit, still exists."
    )
