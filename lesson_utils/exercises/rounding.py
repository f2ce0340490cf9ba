"""Whether a typed number is the right one, allowing for rounding."""

import math
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

#: A value with no more figures than this is exact, and is not a rounded one.
_SHORT, _MOST_FIGURES = 8, 12


def _rounded(value: float, figures: int) -> set[Decimal]:
    """The value to so many significant figures. One that lies halfway may go either way."""
    exact = Decimal(f"{value:.{_MOST_FIGURES + 1}g}")
    return {Context(figures, way).plus(exact) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)}


def is_rounded_to(yours: float, right: float, figures: int) -> bool:
    """Whether ``yours`` is ``right`` to exactly so many significant figures."""
    return Decimal(f"{yours:.{_MOST_FIGURES + 1}g}") in _rounded(right, figures)


def agrees(yours: float, right: float, figures: int, is_exact: bool = False) -> bool:
    """Whether ``yours`` is ``right``, correctly rounded to so many figures or more.

    Where ``right`` has to be rounded along the way, figures beyond those asked for may be a little
    out, unless ``yours`` is an exact expression.

    >>> [agrees(yours, 12345, 3) for yours in (12300, 12350, 12380.5, 12344)]
    [True, True, False, False]
    """
    if math.isclose(yours, right, rel_tol=1e-10, abs_tol=1e-12 * (right == 0)):
        return True
    if any(is_rounded_to(yours, right, more) for more in range(figures, _MOST_FIGURES)):
        return True
    if is_exact or is_rounded_to(right, right, _SHORT):
        return False
    unit = 10.0 ** (math.floor(math.log10(abs(right))) - figures + 1)
    return abs(yours - right) <= unit / 2 and _rounded(yours, figures) == _rounded(right, figures)


def near_miss(yours: float, right: float) -> tuple[str, str] | None:
    """The name and words for a wrong number that is plainly related to the right one."""
    if not right or not yours:
        return None
    if agrees(yours, -right, 3):
        return "sign", "The size is right, but the sign is not."
    if agrees(yours, 1 / right, 3):
        return "upside-down", "That is one over the answer, so a fraction may be upside down."
    if (
        abs(right) <= 1
        and agrees(yours, 100 * right, 3)
        and abs(100 * right) not in (10, 20, 50, 100)
    ):
        return "percent", "That looks like a percentage. Give it as a plain number."
    if right > 0 and yours > 0 and (agrees(yours, right**2, 3) or agrees(yours, right**0.5, 3)):
        return "no-root", "Look at any square or square root: one seems to be missing, or extra."
    shift = round(math.log10(abs(right)) - math.log10(abs(yours)))
    if 0 < abs(shift) <= _MOST_FIGURES and agrees(yours * 10**shift, right, 3):
        return "decimal-point", "The digits are right, but not their size. Check the unit."
    if abs(yours / right - 1) < 0.005:
        return "rounding", "That is close. Keep every digit until the end, and round only then."
    return None
