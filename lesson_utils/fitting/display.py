"""A fit in words."""

import math

from lesson_utils.fitting.moments import Sums, nearest_float, root
from lesson_utils.fitting.points import Points
from lesson_utils.fitting.wording import equation, rounded


def summary(
    points: Points, sums: Sums, s: float, through_origin: bool, weighted: bool
) -> list[str]:
    """The equation, then what it says in the columns' own names, then the notes."""
    slope, intercept = float(sums.slope), float(sums.intercept)
    x, y = points.x_name, points.y_name
    x_spread = root(sums.xx / sums.weight)
    # Far from x = 0, an equation with four digits would miss the points.
    digits = min(15, 3 + len(str(int(abs(sums.x_mean) / x_spread / 10))))
    # Anything this small beside the spread of y comes from storing decimals such as 0.1 in binary.
    noise = nearest_float(root(sums.yy / sums.weight) / 10**14)
    intercept, s = (0 if abs(value) < noise else value for value in (intercept, s))
    named = "" if (x, y) == ("x", "y") else f", where x is {x} and y is {y}"
    step = "1 day more" if points.x_column.unit else "1 higher"
    step = "1 day later" if points.x_column.origin is not None else step
    change = f"{rounded(abs(slope))} {'higher' if slope > 0 else 'lower'}"
    kind, variation = (
        ("weighted points", "weighted variation") if weighted else ("points", "variation")
    )
    variation += f" in {y} about 0" if through_origin else f" in {y}"
    fitted = "Points of weight 1" if weighted else "The points"
    return [
        equation(slope, intercept, digits),
        f"Fitted to {len(points):,} {kind}{named}.",
        f"When {x} is {step}, the predicted {y} is {change if slope else 'the same'}.",
        _explained(float(sums.r_squared), y, variation),
        "s is undefined, because a line passes through any two points."
        if math.isnan(s)
        else f"{fitted} typically lie about s = {rounded(s)} from the line.",
        *points.notes,
    ]


def _explained(r_squared: float, y: str, variation: str) -> str:
    if math.isnan(r_squared):
        return f"r² is undefined, because {y} does not vary."
    if 0.99995 <= r_squared < 1:
        return f"The line explains over 99.99% of the {variation} (r² > 0.9999)."
    share = rounded(100 * r_squared)
    return f"The line explains {share}% of the {variation} (r² = {rounded(r_squared)})."
