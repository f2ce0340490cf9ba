"""The sums that a line is made from: quickly in floats where that is safe, otherwise exactly."""

import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Column, Floats
from lesson_utils.fitting.plain import FEW
from lesson_utils.fitting.points import Points

# A chunk and its working copies stay in the processor's cache.
CHUNK = 8192
# A dot product with ones is numpy's quickest sum.
ONES = np.ones(CHUNK)
ONES.setflags(write=False)
# CHUNK products of two such digits add up to less than 2⁵³, so floats add them exactly.
DIGIT_BITS = 20
# A common denominator of about 3,000 digits. Past it, exact sums would take minutes.
DENOMINATOR_BITS = 10_000


@dataclass(frozen=True)
class Sums:
    """The means, Σ(x − x̄)², the best slope and its SSE: all floats, or all fractions.

    For a line through the origin, 0 stands in for both means. With weights, each mean and sum is
    weighted, and ``weight`` is their total; without, it is n.

    >>> sums = exact_sums(Points([0, 1, 2], [3, 7, 6]))
    >>> print(sums.xx, sums.xy, sums.yy)
    2 3 26/3
    """

    x_mean: Any
    y_mean: Any
    xx: Any
    slope: Any
    sse: Any
    weight: Any
    x_mean_rest: float = 0.0  # What rounding took from a float x̄; it matters at a large offset.

    @property
    def intercept(self) -> Any:
        """ȳ − m x̄."""
        return self.y_mean - self.slope * self.x_mean

    @property
    def xy(self) -> Any:
        """Σ(x − x̄)(y − ȳ)."""
        return self.slope * self.xx

    @property
    def yy(self) -> Any:
        """Σ(y − ȳ)², the explained part plus SSE."""
        return self.slope * self.xy + self.sse

    @property
    def r_squared(self) -> Any:
        """The explained part of Σ(y − ȳ)², as a fraction of it; nan if y does not vary."""
        return self.slope * self.xy / self.yy if self.yy else math.nan


def quick_sums(x: Floats, y: Floats, weights: Floats | None = None) -> Sums | None:
    """The sums in one pass of float arithmetic, or None if rounding could spoil them.

    A sample gives a rough line. Fitting a line to the residuals from it gives the correction.
    Those residuals are small, so no two large sums are ever subtracted.

    >>> quick_sums(np.array([0.0, 1, 2, 3, 4]), np.array([3.0, 7, 6, 10, 9])).slope
    1.5
    """
    with np.errstate(all="ignore"):
        n = len(x) if weights is None else float(weights.sum())
        x0, y0, rough_slope = _rough_line(x, y)
        parts = []
        for start in range(0, len(x), CHUNK):
            d = x[start : start + CHUNK] - x0
            e = y[start : start + CHUNK] - y0
            e -= rough_slope * d
            w = ONES[: len(d)] if weights is None else weights[start : start + CHUNK]
            wd, we = (d, e) if weights is None else (w * d, w * e)
            parts.append((d.dot(w), e.dot(w), wd.dot(d), wd.dot(e), we.dot(e)))
        d_sum, e_sum, dd, de, ee = map(float, np.sum(parts, axis=0) if parts[1:] else parts[0])
    xx = dd - d_sum * d_sum / n
    # Each test is written so that a nan fails it.
    if not (1e-100 < dd < 1e100 and 1e-100 < ee < 1e100 and xx > dd / 100):
        return None
    correction = (de - d_sum * e_sum / n) / xx
    sse = ee - e_sum * e_sum / n - correction * correction * xx
    x_mean, y_mean = x0 + d_sum / n, y0 + (e_sum + rough_slope * d_sum) / n
    sums = Sums(x_mean, y_mean, xx, rough_slope + correction, sse, n, d_sum / n - (x_mean - x0))
    scatter_is_clear = sse > ee / 100 and sse > 1e-15 * sums.yy
    far_from_zero = n * x_mean * x_mean > 1e6 * xx
    intercept_cancels = far_from_zero and abs(sums.intercept) < abs(y_mean) / 1000
    return sums if scatter_is_clear and not intercept_cancels else None


def _rough_line(x: Floats, y: Floats) -> tuple[float, float, float]:
    """A central point and a slope, from a sample spread over the data."""
    step = len(x) // CHUNK + 1
    x, y = x[::step], y[::step]
    one = ONES[: len(x)]
    x0, y0 = float(x.dot(one)) / len(x), float(y.dot(one)) / len(y)
    d = x - x0
    return x0, y0, float(d.dot(y - y0) / d.dot(d))


def exact_sums(points: Points, through_origin: bool = False, weights: Column | None = None) -> Sums:
    """The sums as fractions, with no rounding at all.

    >>> exact_sums(Points([0, 1, 2], [3, 7, 6])).slope
    Fraction(3, 2)
    """
    x, y = points.x_column.stored(), points.y_column.stored()
    if len(x) > FEW and x.dtype == y.dtype == np.float64 and weights is None:
        return from_totals(points, _totals_by_digits(x, y), through_origin)
    w = None if weights is None else weights.stored().tolist()
    return from_totals(points, totals(x.tolist(), y.tolist(), w), through_origin)


def from_totals(points: Points, raw: Sequence[Fraction], through_origin: bool = False) -> Sums:
    """The lessons' formulas, applied to n, Σx, Σy, Σx², Σxy and Σy².

    >>> from_totals(Points([1, 2], [3, 5]), totals([1, 2], [3, 5])).intercept
    Fraction(1, 1)
    """
    if len(points) < 2:
        raise InputError(" ".join(["A line needs at least two points; there is 1.", *points.notes]))
    n, x_sum, y_sum, xx, xy, yy = raw
    x_mean, y_mean = (Fraction(0), Fraction(0)) if through_origin else (x_sum / n, y_sum / n)
    xx, xy, yy = xx - n * x_mean**2, xy - n * x_mean * y_mean, yy - n * y_mean**2
    if xx == 0:
        raise InputError(
            f"{points.x_name} does not vary: every value is the same, so no one slope is best. "
            "Give at least two different values."
        )
    return Sums(x_mean, y_mean, xx, xy / xx, yy - xy**2 / xx, n)


def totals(
    x_values: Sequence[Any], y_values: Sequence[Any], weights: Sequence[Any] | None = None
) -> list[Fraction]:
    """Σw, Σwx, Σwy, Σwx², Σwxy and Σwy², exactly. With no weights, each w is 1.

    >>> print(*totals([1, 2], [0.5, 1]))
    2 3 3/2 5 5/2 5/4
    """
    (x, x_unit), (y, y_unit) = (whole_numbers(v, DENOMINATOR_BITS) for v in (x_values, y_values))
    total, wx, wy, w_unit = len(x), x, y, Fraction(1)
    if weights is not None:
        w, w_unit = whole_numbers(weights, DENOMINATOR_BITS)
        total, wx, wy = sum(w), list(map(operator.mul, w, x)), list(map(operator.mul, w, y))
    xx, xy, yy = (sum(map(operator.mul, p, q)) for p, q in ((wx, x), (wx, y), (wy, y)))
    first = total, sum(wx) * x_unit, sum(wy) * y_unit
    second = xx * x_unit**2, xy * x_unit * y_unit, yy * y_unit**2
    return [w_unit * value for value in (*first, *second)]


def whole_numbers(values: Sequence[Any], most_bits: float = math.inf) -> tuple[list[int], Fraction]:
    """The values as whole multiples of one unit, which Python adds far faster than fractions.

    >>> whole_numbers([0.5, Fraction(1, 3)])
    ([3, 2], Fraction(1, 6))
    """
    ratios = [value.as_integer_ratio() for value in values]
    common = 1
    for bottom in {bottom for _, bottom in ratios}:
        common = math.lcm(common, bottom)
        if common.bit_length() > most_bits:
            raise InputError(
                "These fractions have too many different denominators to add exactly. "
                "Convert them to floats."
            )
    return [top * (common // bottom) for top, bottom in ratios], Fraction(1, common)


def _totals_by_digits(x: Floats, y: Floats) -> list[Fraction]:
    """``totals`` for long arrays: long multiplication, in which numpy multiplies the digits."""
    finest = 1074  # Every float is a whole multiple of 2⁻¹⁰⁷⁴.
    total = np.zeros((3, 3), dtype=object)
    for start in range(0, len(x), CHUNK):
        chunks = [x[start : start + CHUNK], y[start : start + CHUNK]]
        rows = [(0, 0, ONES[: len(chunks[0])])]
        rows += [(which, *digit) for which in (1, 2) for digit in _digits(chunks[which - 1])]
        digits = np.array([digit for _, _, digit in rows])
        products = (digits @ digits.T).astype(np.int64).tolist()
        for (first, first_power, _), line in zip(rows, products, strict=True):
            for (second, second_power, _), product in zip(rows, line, strict=True):
                total[first, second] += product << (first_power + second_power + 2 * finest)
    wanted = (0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)
    return [Fraction(total[place], 4**finest) for place in wanted]


def _digits(values: Floats) -> Iterator[tuple[int, Floats]]:
    """Pairs of a power and small whole numbers, such that values = Σ digit · 2^power."""
    while largest := np.abs(values).max():
        power = max(math.frexp(largest)[1] - DIGIT_BITS, -1074)
        digit = np.trunc(values / 2.0**power)
        values = values - digit * 2.0**power
        yield power, digit


def root(value: Any) -> Any:
    """The square root. That of a fraction is a fraction good to 38 digits, however large or small.

    >>> root(Fraction(9, 4)), root(2.25)
    (Fraction(3, 2), 1.5)
    """
    if isinstance(value, float):
        return math.sqrt(value)
    top, bottom = value.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom << 256), bottom << 128)


def nearest_float(value: Any, divisor: int = 1) -> float:
    """The float nearest to value/divisor, which is infinite beyond about 1.8e308.

    >>> nearest_float(Fraction(10) ** 400)
    inf
    """
    try:
        return float(value if divisor == 1 else value / divisor)
    except OverflowError:
        return math.inf if value > 0 else -math.inf
