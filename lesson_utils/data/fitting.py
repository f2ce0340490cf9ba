"""The least-squares line, and the figures that describe it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from lesson_utils.data.columns import Floats, array_of, column_of
from lesson_utils.data.line import Line, equation_html
from lesson_utils.data.points import Points, as_points
from lesson_utils.data.sums import (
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
from lesson_utils.data.wording import block, equation, rounded
from lesson_utils.errors import InputError


def fit(x: Any, y: Any = None, *, through_origin: bool = False) -> "Fit":
    """The least-squares line of y on x, from two sequences, a list of pairs or a ``Points``.

    >>> best = fit([0, 1, 2, 3, 4], [3, 7, 6, 10, 9])
    >>> best.slope, best.intercept, best.r_squared
    (1.5, 4.0, 0.75)
    """
    points = as_points(x, y)
    in_floats = points.x_column.unrounded is None and points.y_column.unrounded is None
    quick = in_floats and len(points) > FEW and not through_origin
    sums = (quick and quick_sums(points.x, points.y)) or exact_sums(points, through_origin)
    return Fit(points, line_of(sums.slope, sums.x_mean, sums.y_mean), sums, through_origin)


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

    points: Points
    line: Line
    sums: Sums
    through_origin: bool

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
        return len(self.points)

    @property
    def notes(self) -> tuple[str, ...]:
        """Which rows were left out, and how dates were counted."""
        return self.points.notes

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
        return self._standard_error(Fraction(1, self.n) + self.sums.x_mean**2 / self.sums.xx)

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
        single = np.ndim(x) == 0
        array, missing = array_of([x] if single else x, "x")
        present = np.ones(len(array), bool) if missing is None else ~missing
        heights = np.full(len(array), math.nan)
        if present.any():
            origin = self.points.x_column.origin
            if array.dtype.kind == "M" and origin is None:
                raise InputError("This line was fitted to numbers, not dates. Give a number.")
            heights[present] = self._heights(column_of(array[present], "x", origin).stored())
        return float(heights[0]) if single else heights

    def _heights(self, x: Any) -> Any:
        sums = self.sums
        if isinstance(sums.slope, float) and x.dtype == np.float64:
            # At a large offset the float x̄ is coarse, so the rest of it is taken off as well.
            rest = np.mean(self.points.x - sums.x_mean)
            return sums.y_mean + sums.slope * (x - sums.x_mean - rest)
        return _combination(Fraction(sums.intercept), (Fraction(sums.slope), x))

    def _sentences(self) -> list[str]:
        """The equation, then its reading in the columns' own names."""
        points = self.points
        x, y = points.x_name, points.y_name
        largest_x, largest_y = float(np.abs(points.x).max()), float(np.abs(points.y).max())
        # Far from x = 0, an equation with four digits would miss the points.
        offset = abs(self.sums.x_mean) / root(self.sums.xx / self.n)
        digits = min(15, 3 + len(str(int(offset / 10))))
        # Anything this small comes from storing decimals such as 0.1 in binary.
        dust = 1e-15 * max(largest_y, abs(self.slope) * largest_x)
        intercept = self.intercept if abs(self.intercept) > dust or offset > 1e3 else 0
        s = self.s if not self.s <= dust or offset > 1e3 else 0
        named = "" if (x, y) == ("x", "y") else f", where x is {x} and y is {y}"
        step = "1 day later" if points.x_column.unit else "1 higher"
        change = f"{rounded(abs(self.slope))} {'higher' if self.slope > 0 else 'lower'}"
        about = " about 0" if self.through_origin else ""
        return [
            equation(self.slope, intercept, digits),
            f"Fitted to {self.n:,} points{named}.",
            f"When {x} is {step}, the predicted {y} is {change if self.slope else 'the same'}.",
            f"r² is undefined, because {y} does not vary."
            if math.isnan(self.r_squared)
            else f"The line explains {rounded(100 * self.r_squared)}% of the variation in "
            f"{y}{about} (r² = {rounded(self.r_squared)}).",
            "s is undefined, because a line passes through any two points."
            if math.isnan(s)
            else f"Its predictions typically miss by about s = {rounded(s)}.",
            *points.notes,
        ]

    def __repr__(self) -> str:
        return "\n".join(self._sentences())

    def _repr_html_(self) -> str:
        first, *rest = self._sentences()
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
    (total, *factors), unit = whole_numbers([constant, *weights])
    for factor, whole in zip(factors, wholes, strict=True):
        total = total + factor * np.array(whole, dtype=object)
    return np.array(total / unit.denominator, dtype=np.float64)
