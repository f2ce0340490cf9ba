"""A straight line, y = m x + b."""

import math
from dataclasses import dataclass
from typing import Any

from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import block, equation, quoted


@dataclass(frozen=True, repr=False)
class Line:
    """The line y = slope · x + intercept.

    >>> Line(1.5, 4)
    y = 1.5 x + 4
    >>> Line(1.5, 4).predict(2)
    7.0
    """

    slope: float
    intercept: float

    def predict(self, x: Any) -> Any:
        """The line's height at a number, or at each number of a list or array."""
        import numpy as np

        if np.iterable(x) or isinstance(x, np.generic):
            # Narrow types such as int8 would overflow.
            return float(self.slope) * np.asanyarray(x, np.float64) + float(self.intercept)
        return self.slope * x + self.intercept

    def __repr__(self) -> str:
        return equation(self.slope, self.intercept)

    def _repr_html_(self) -> str:
        return block(equation_html(repr(self)), [])


def equation_html(text: str) -> str:
    """An equation set in type, with italic letters and true minus signs.

    >>> equation_html("y = 2 x - 1")
    '<p style="font-size: 1.2em"><i>y</i> = 2 <i>x</i> − 1</p>'
    """
    text = text.replace("y", "<i>y</i>").replace("x", "<i>x</i>").replace("-", "−")
    return f'<p style="font-size: 1.2em">{text}</p>'


def line_from_summary(*, r: float, s_x: float, s_y: float, x_mean: float, y_mean: float) -> Line:
    """The least-squares line from the correlation, the standard deviations and the means.

    >>> line_from_summary(r=0.8, s_x=2, s_y=10, x_mean=5, y_mean=60)
    y = 4 x + 40
    """
    for name, value in {"r": r, "s_x": s_x, "s_y": s_y, "x_mean": x_mean, "y_mean": y_mean}.items():
        require_finite(name, value)
    if abs(r) > 1:
        raise InputError(f"r is {r}, but a correlation lies between -1 and 1.")
    if s_x <= 0 or s_y < 0:
        raise InputError("s_x must be above 0, so that x varies, and s_y cannot be negative.")
    slope = r * s_y / s_x
    return Line(slope, y_mean - slope * x_mean)


def require_finite(name: str, value: Any) -> None:
    """Refuse anything but a finite real number.

    >>> require_finite("r", 0.8)
    """
    try:
        finite = math.isfinite(value)
    except (TypeError, OverflowError):
        finite = False
    if not finite:
        raise InputError(f"{name} is {quoted(value)}. Give a finite number.")
