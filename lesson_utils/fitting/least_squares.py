"""The least-squares line, and the figures that describe it."""

import math
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Floats, array_of, column_of
from lesson_utils.fitting.display import reading
from lesson_utils.fitting.line import Line, equation_html
from lesson_utils.fitting.moments import (
    FEW,
    Sums,
    centred,
    exact_sums,
    nearest_float,
    quick_sums,
    root,
    totals,
    whole_numbers,
)
from lesson_utils.fitting.points import Points, as_points, viewing
from lesson_utils.fitting.wording import block

# Copying arrays longer than this would take longer than fitting them.
LONG = 20_000


def fit(x: Any, y: Any = None, *, through_origin: bool = False) -> "Fit":
    """The least-squares line of y on x, from two sequences, a list of pairs or a ``Points``.

    >>> best = fit([0, 1, 2, 3, 4], [3, 7, 6, 10, 9])
    >>> best.slope, best.intercept, best.r_squared
    (1.5, 4.0, 0.75)
    """
    if _long_floats(x) and _long_floats(y) and len(x) == len(y) and not through_origin:
        # A missing or infinite value spoils these sums, and is then dealt with below.
        sums = quick_sums(x, y)
        if sums:
            return Fit(line_of(sums.slope, sums.x_mean, sums.y_mean), sums, viewing(x, y), True)
    points = as_points(x, y)
    in_floats = points.x_column.unrounded is None and points.y_column.unrounded is None
    quick = in_floats and len(points) > FEW and not through_origin
    sums = (quick and quick_sums(points.x, points.y)) or exact_sums(points, through_origin)
    return Fit(line_of(sums.slope, sums.x_mean, sums.y_mean), sums, points, False, through_origin)


def _long_floats(values: Any) -> bool:
    is_array = type(values) is np.ndarray
    return is_array and values.ndim == 1 and len(values) > LONG and values.dtype == np.float64


def line_of(slope: Any, x: Any, y: Any) -> Line:
    """The line of this slope through (x, y), rounded to floats only at the end.

    >>> line_of(Fraction(3, 2), 2, 7)
    y = 1.5 x + 4
    """
    m, b = nearest_float(slope), nearest_float(y - slope * x)
    if math.isinf(m) or math.isinf(b) or (slope != 0 and abs(m) < 1e-310):
        raise InputError(
            "The slope or intercept is too large or too small for a float. "
            "Measure x or y in another unit."
        )
    return Line(m, b)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted line. A figure that the data do not define is ``nan``.

    >>> fit([0, 1, 2, 3, 4], [3, 7, 6, 10, 9])
    y = 1.5 x + 4
    Fitted to 5 points.
    When x is 1 higher, the predicted y is 1.5 higher.
    The line explains 75% of the variation in y (r² = 0.75).
    Its predictions typically miss by about s = 1.581.
    """

    line: Line
    sums: Sums
    source: Points
    borrowed: bool  # Whether source is a view of the caller's own arrays.
    through_origin: bool = False

    @cached_property
    def points(self) -> Points:
        """The points that were fitted."""
        if not self.borrowed:
            return self.source
        now = quick_sums(self.source.x, self.source.y)
        if not now or not np.allclose(astuple(now)[:5], astuple(self.sums)[:5], 1e-12, 0):
            raise InputError("The arrays x and y have changed since this fit. Call fit again.")
        return Points(self.source.x, self.source.y)

    @property
    def slope(self) -> float:
        """m, in y = m x + b."""
        return self.line.slope

    @property
    def intercept(self) -> float:
        """b, in y = m x + b."""
        return self.line.intercept

    @property
    def n(self) -> int:
        """The number of points used."""
        return len(self.source)

    @property
    def notes(self) -> tuple[str, ...]:
        """Which rows were left out, and how dates were counted."""
        return self.source.notes

    @property
    def sse(self) -> float:
        """The sum of squared residuals."""
        return nearest_float(self.sums.sse)

    @property
    def r_squared(self) -> float:
        """The fraction of the variation in y that the line explains."""
        return float(_explained(self.sums))

    @property
    def r(self) -> float:
        """The correlation."""
        return math.copysign(root(_explained(self.sums)), self.slope)

    @property
    def s(self) -> float:
        """√(SSE/(n − 2)), the typical size of a residual."""
        return self._standard_error(1)

    @property
    def slope_se(self) -> float:
        """The slope's standard error."""
        return self._standard_error(1 / self.sums.xx)

    @property
    def intercept_se(self) -> float:
        """The intercept's standard error."""
        if self.through_origin:
            return math.nan
        return self._standard_error((1 + self.n * self.sums.x_mean**2 / self.sums.xx) / self.n)

    def _standard_error(self, factor: Any) -> float:
        freedom = self.n - (1 if self.through_origin else 2)
        return nearest_float(root(factor * self.sums.sse / freedom)) if freedom else math.nan

    @property
    def residuals(self) -> Floats:
        """Observed minus predicted y, for each point used."""
        points, sums = self.points, self.sums
        if isinstance(sums.slope, float):
            return _centred(_centred(points.y) - sums.slope * _centred(points.x))
        x, y = points.x_column.stored(), points.y_column.stored()
        return _combination(-sums.intercept, (Fraction(1), y), (-sums.slope, x))

    @property
    def leverage(self) -> Floats:
        """1/n + (x − x̄)²/Σ(x − x̄)², for each point used."""
        scale = 1 / root(self.sums.xx)
        if isinstance(scale, float):
            z = scale * _centred(self.points.x)
        else:
            z = _combination(-scale * self.sums.x_mean, (scale, self.points.x_column.stored()))
        return np.minimum(z**2 + (0 if self.through_origin else 1 / self.n), 1)

    def predict(self, x: Any) -> Any:
        """The line's height at one x or at each of many. After a fit to dates, x may be dates."""
        single = isinstance(x, str) or not np.iterable(x)
        array, missing = array_of([x] if single else x, "x")
        present = np.ones(len(array), bool) if missing is None else ~missing
        heights = np.full(len(array), math.nan)
        if present.any():
            origin = self.source.x_column.origin
            if array.dtype.kind == "M" and origin is None:
                raise InputError("This line was fitted to numbers, not dates. Give a number.")
            heights[present] = self._heights(column_of(array[present], "x", origin).stored())
        return float(heights[0]) if single else heights

    def _heights(self, x: Any) -> Any:
        sums = self.sums
        if isinstance(sums.slope, float) and x.dtype == np.float64:
            return sums.y_mean + sums.slope * (x - sums.x_mean - sums.x_mean_rest)
        slope, x_mean = Fraction(sums.slope), Fraction(sums.x_mean) + Fraction(sums.x_mean_rest)
        return _combination(Fraction(sums.y_mean) - slope * x_mean, (slope, x))

    def _reading(self) -> list[str]:
        return reading(self.source, self.sums, self.r_squared, self.s, self.through_origin)

    def __repr__(self) -> str:
        return "\n".join(self._reading())

    def _repr_html_(self) -> str:
        first, *rest = self._reading()
        return block(equation_html(first), rest)


@dataclass(frozen=True)
class ExactFit:
    """A fit in fractions. ``r_squared`` is ``nan`` when y does not vary.

    >>> print(exact_fit([0, 1, 2], [3, 7, 6]).intercept)
    23/6
    """

    slope: Fraction
    intercept: Fraction
    sse: Fraction
    r_squared: Fraction | float


def exact_fit(x: Any, y: Any = None, *, through_origin: bool = False) -> ExactFit:
    """The least-squares line in fractions, reading each number as it is written.

    >>> exact_fit([0.1, 0.2, 0.4], [1, 2, 3]).slope
    Fraction(45, 7)
    """
    points = as_points(x, y)
    raw = totals(points.x_column.fractions(), points.y_column.fractions())
    sums = centred(points, raw, through_origin)
    return ExactFit(sums.slope, sums.intercept, sums.sse, _explained(sums))


def _explained(sums: Sums) -> Any:
    return sums.slope * sums.xy / sums.yy if sums.yy else math.nan


def _centred(values: Floats) -> Floats:
    """Values less their mean. The second subtraction removes the rounding of the first mean."""
    deviations = values - values.mean()
    return deviations - deviations.mean()  # type: ignore[no-any-return]


def _combination(constant: Fraction, *terms: tuple[Fraction, Any]) -> Floats:
    """constant + Σ weight · values, worked exactly and then rounded."""
    wholes, units = zip(*(whole_numbers(values.tolist()) for _, values in terms), strict=True)
    weights = [weight * unit for (weight, _), unit in zip(terms, units, strict=True)]
    (start, *factors), unit = whole_numbers([constant, *weights])
    total = np.full(len(wholes[0]), start, dtype=object)
    for factor, whole in zip(factors, wholes, strict=True):
        total += factor * np.array(whole, dtype=object)
    return np.array([nearest_float(top, unit.denominator) for top in total])
