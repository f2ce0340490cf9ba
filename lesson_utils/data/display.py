"""A fit in words."""

import math
from typing import TYPE_CHECKING

from lesson_utils.data.sums import nearest_float, root
from lesson_utils.data.wording import equation, rounded

if TYPE_CHECKING:
    from lesson_utils.data.fitting import Fit


def reading(best: "Fit") -> list[str]:
    """The equation, then what it says in the columns' own names, then the notes.

    >>> from lesson_utils.data.fitting import fit
    >>> reading(fit([1, 2], [5, 3]))[2]
    'When x is 1 higher, the predicted y is 2 lower.'
    """
    points, sums = best.source, best.sums
    x, y = points.x_name, points.y_name
    x_spread = root(sums.xx / best.n)
    # Far from x = 0, an equation with four digits would miss the points.
    digits = min(15, 3 + len(str(int(abs(sums.x_mean) / x_spread / 10))))
    # Anything this small beside the spread of y comes from storing decimals such as 0.1 in binary.
    dust = nearest_float(root(sums.yy / best.n) / 10**14)
    intercept, s = (0 if abs(value) < dust else value for value in (best.intercept, best.s))
    named = "" if (x, y) == ("x", "y") else f", where x is {x} and y is {y}"
    step = "1 day more" if points.x_column.unit else "1 higher"
    step = "1 day later" if points.x_column.origin is not None else step
    change = f"{rounded(abs(best.slope))} {'higher' if best.slope > 0 else 'lower'}"
    return [
        equation(best.slope, intercept, digits),
        f"Fitted to {best.n:,} points{named}.",
        f"When {x} is {step}, the predicted {y} is {change if best.slope else 'the same'}.",
        _explained(best.r_squared, f"{y} about 0" if best.through_origin else y),
        "s is undefined, because a line passes through any two points."
        if math.isnan(s)
        else f"Its predictions typically miss by about s = {rounded(s)}.",
        *points.notes,
    ]


def _explained(r_squared: float, y: str) -> str:
    if math.isnan(r_squared):
        return f"r² is undefined, because {y} does not vary."
    if 0.99995 <= r_squared < 1:
        return f"The line explains over 99.99% of the variation in {y} (r² > 0.9999)."
    share = rounded(100 * r_squared)
    return f"The line explains {share}% of the variation in {y} (r² = {rounded(r_squared)})."
