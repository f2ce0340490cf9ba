"""The least-squares line, and the figures that describe it."""

import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Column, Floats, array_of, column_of, unwrapped
from lesson_utils.fitting.display import summary
from lesson_utils.fitting.line import Line, equation_html, require_finite
from lesson_utils.fitting.moments import (
    Sums,
    exact_sums,
    from_totals,
    nearest_float,
    quick_sums,
    root,
    totals,
    whole_numbers,
)
from lesson_utils.fitting.plain import FEW
from lesson_utils.fitting.points import Points, as_points, viewing
from lesson_utils.fitting.t_distribution import t_multiplier, t_p_value
from lesson_utils.fitting.wording import block

# Copying arrays longer than this would take longer than fitting them.
LONG = 20_000


def fit(x: Any, y: Any = None, *, weights: Any = None, through_origin: bool = False) -> "Fit":
    """The least-squares line of y on x, from two sequences, a list of pairs or a ``Points``.

    With ``weights``, one for each row, the line makes Σ weight · residual² least.

    >>> best = fit([0, 1, 2, 3, 4], [3, 7, 6, 10, 9])
    >>> best.slope, best.intercept, best.r_squared
    (1.5, 4.0, 0.75)
    >>> fit([0, 1, 2], [3, 7, 6], weights=[1, 1, 0]).line
    y = 4 x + 3
    """
    if type(x) is type(y) is list and len(x) > LONG:
        x, y = unwrapped(x, "x"), unwrapped(y, "y")
    plain = weights is None and not through_origin
    # A missing or infinite value spoils these sums, and is then dealt with below.
    if plain and _long_floats(x, y) and (sums := quick_sums(x, y)):
        shared = viewing(Column(x), Column(y))
        return Fit(line_of(sums.slope, sums.x_mean, sums.y_mean), sums, shared, borrowed=True)
    points = as_points(x, y)
    w = _weights_for(points, weights, by_row=points is not x)
    in_floats = points.x_column.unrounded is None and points.y_column.unrounded is None
    quick = in_floats and len(points) > FEW and not through_origin
    sums = quick_sums(points.x, points.y, None if w is None else w.floats) if quick else None
    sums = sums or exact_sums(points, through_origin, w)
    line = line_of(sums.slope, sums.x_mean, sums.y_mean)
    return Fit(line, sums, points, False, through_origin, w)


def _long_floats(x: Any, y: Any) -> bool:
    if not (type(x) is type(y) is np.ndarray and x.dtype == y.dtype == np.float64):
        return False
    return x.ndim == 1 and x.shape == y.shape and len(x) > LONG


def _weights_for(points: Points, weights: Any, by_row: bool) -> Column | None:
    """One weight for each point. ``by_row`` says that they include the rows that were left out."""
    if weights is None:
        return None
    used = points.used if by_row and points.used is not None else np.ones(len(points), bool)
    array, missing = array_of(weights, "weights")
    if len(array) != len(used):
        raise InputError(f"There are {len(array):,} weights. Give {len(used):,}, one for each x.")
    if missing is not None and (gaps := missing & used).any():
        raise InputError(f"Row {gaps.argmax() + 1} has no weight. Give one, or 0 to leave it out.")
    column = column_of(array[used], "weights")
    if column.unit or column.floats.min() < 0 or np.count_nonzero(column.floats) < 2:
        raise InputError("Weights must be numbers that are not negative, two of them above 0.")
    return column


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
    The points typically lie about s = 1.581 from the line.
    """

    line: Line
    sums: Sums
    source: Points
    borrowed: bool  # Whether source is a view of the caller's own arrays.
    through_origin: bool = False
    weight_column: Column | None = None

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
    def weights(self) -> Floats | None:
        """The weight of each point used, or None if the fit has no weights."""
        return None if self.weight_column is None else self.weight_column.floats

    @property
    def degrees_of_freedom(self) -> int:
        """n − 2, or n − 1 through the origin. A point of weight 0 does not count."""
        count = self.n if self.weights is None else int(np.count_nonzero(self.weights))
        return count - (1 if self.through_origin else 2)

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
        return float(self.sums.r_squared)

    @property
    def r(self) -> float:
        """The correlation."""
        return math.copysign(root(self.sums.r_squared), self.slope)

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
        return self._standard_error(self._centre_variance + self.sums.x_mean**2 / self.sums.xx)

    @property
    def slope_t(self) -> float:
        """The slope, counted in standard errors."""
        if self.slope_se == 0:
            return math.inf * self.slope
        return self.slope / self.slope_se

    @property
    def p_value(self) -> float:
        """If the true slope were 0, the chance of a ``slope_t`` at least this far from 0."""
        freedom = self.degrees_of_freedom
        return t_p_value(self.slope_t, freedom) if freedom else math.nan

    def slope_interval(self, level: float = 0.95) -> tuple[float, float]:
        """The low and high ends of the confidence interval for the true slope.

        >>> [round(end, 2) for end in fit([0, 1, 2, 3, 4], [3, 7, 6, 10, 9]).slope_interval()]
        [-0.09, 3.09]
        """
        margin = self._multiplier(level) * self.slope_se
        return self.slope - margin, self.slope + margin

    def mean_band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """The low and high ends of the confidence interval for the mean y, at one x or many."""
        return self._band(x, level, 0)

    def prediction_band(self, x: Any, level: float = 0.95, weight: float = 1) -> tuple[Any, Any]:
        """The low and high ends of the interval for the y of one new point of this weight."""
        require_finite("weight", weight)
        if weight <= 0:
            raise InputError(f"weight is {weight}. Give the new point a weight above 0.")
        return self._band(x, level, 1 / weight)

    def _band(self, x: Any, level: float, own_variance: float) -> tuple[Any, Any]:
        reach = self._multiplier(level) * self.s
        margin = self._at(x, lambda at: reach * np.sqrt(self._variances(at) + own_variance))
        heights = self.predict(x)
        return heights - margin, heights + margin

    def _multiplier(self, level: float) -> float:
        # With no degrees of freedom s is nan, and so is the interval.
        return t_multiplier(level, max(self.degrees_of_freedom, 1))

    def _standard_error(self, factor: Any) -> float:
        freedom = self.degrees_of_freedom
        return nearest_float(root(factor * self.sums.sse / freedom)) if freedom else math.nan

    @property
    def _centre_variance(self) -> Any:
        """The variance of the line's height at x̄, in units of σ²."""
        return 0 if self.through_origin else 1 / self.sums.weight

    def _variances(self, x: Any) -> Any:
        """The variance of the line's height at each x, in units of σ²: 1/n + (x − x̄)²/Σ(x − x̄)²."""
        z = self._through_mean(x, 0, 1 / root(self.sums.xx))
        return z**2 + nearest_float(self._centre_variance)

    @property
    def residuals(self) -> Floats:
        """Observed minus predicted y, for each point used."""
        points, sums = self.points, self.sums
        if isinstance(sums.slope, float):
            x, y = (_centred(values, self.weights) for values in (points.x, points.y))
            return _centred(y - sums.slope * x, self.weights)
        x, y = points.x_column.stored(), points.y_column.stored()
        return _combination(-sums.intercept, (Fraction(1), y), (-sums.slope, x))

    @property
    def leverage(self) -> Floats:
        """1/n + (x − x̄)²/Σ(x − x̄)², for each point used, times any weight that it has."""
        variances = self._variances(self.points.x_column.stored())
        leverage: Floats = variances if self.weights is None else self.weights * variances
        return np.minimum(leverage, 1)

    def predict(self, x: Any) -> Any:
        """The line's height at one x or at each of many. After a fit to dates, x may be dates."""
        return self._at(x, lambda at: self._through_mean(at, self.sums.y_mean, self.sums.slope))

    def _at(self, x: Any, function: Callable[[Any], Any]) -> Any:
        """A function of one x or many, given as the user has them. It is nan where x is missing."""
        single = isinstance(x, str) or not np.iterable(x)
        array, missing = array_of([x] if single else x, "x")
        present = np.ones(len(array), bool) if missing is None else ~missing
        heights = np.full(len(array), math.nan)
        if present.any():
            origin = self.source.x_column.origin
            if array.dtype.kind == "M" and origin is None:
                raise InputError("This line was fitted to numbers, not dates. Give a number.")
            heights[present] = function(column_of(array[present], "x", origin).stored())
        return float(heights[0]) if single else heights

    def _through_mean(self, x: Any, height: Any, slope: Any) -> Any:
        """height + slope · (x − x̄)."""
        sums = self.sums
        if isinstance(slope, float) and x.dtype == np.float64:
            return height + slope * (x - sums.x_mean - sums.x_mean_rest)
        slope, x_mean = Fraction(slope), Fraction(sums.x_mean) + Fraction(sums.x_mean_rest)
        return _combination(Fraction(height) - slope * x_mean, (slope, x))

    def _summary(self) -> list[str]:
        weighted = self.weights is not None
        return summary(self.source, self.sums, self.s, self.through_origin, weighted)

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _repr_html_(self) -> str:
        first, *rest = self._summary()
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


def exact_fit(
    x: Any, y: Any = None, *, weights: Any = None, through_origin: bool = False
) -> ExactFit:
    """The least-squares line in fractions, reading each number as it is written.

    >>> exact_fit([0.1, 0.2, 0.4], [1, 2, 3]).slope
    Fraction(45, 7)
    """
    points = as_points(x, y)
    w = _weights_for(points, weights, by_row=points is not x)
    written = None if w is None else w.fractions()
    raw = totals(points.x_column.fractions(), points.y_column.fractions(), written)
    sums = from_totals(points, raw, through_origin)
    return ExactFit(sums.slope, sums.intercept, sums.sse, sums.r_squared)


def _centred(values: Floats, weights: Floats | None) -> Floats:
    """Values less their mean. The second subtraction removes the rounding of the first mean."""
    deviations = values - np.average(values, weights=weights)
    return deviations - np.average(deviations, weights=weights)


def _combination(constant: Fraction, *terms: tuple[Fraction, Any]) -> Floats:
    """constant + Σ weight · values, worked exactly and then rounded."""
    wholes, units = zip(*(whole_numbers(values.tolist()) for _, values in terms), strict=True)
    weights = [weight * unit for (weight, _), unit in zip(terms, units, strict=True)]
    (start, *factors), unit = whole_numbers([constant, *weights])
    total = np.full(len(wholes[0]), start, dtype=object)
    for factor, whole in zip(factors, wholes, strict=True):
        total += factor * np.array(whole, dtype=object)
    return np.array([nearest_float(top, unit.denominator) for top in total])
